"""The forecast in a betting game: read the others' hands from their bets, then play on."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from kit.coach.hands import Hands, Showdown
from kit.coach.strategy import Spot, Turn, has_big_bets, is_played_by
from kit.coach.weighing import (
    BLIND,
    CARD_SENSE,
    CHARACTERS,
    GROUPS,
    PRIOR,
    WARY,
    Assumption,
    Forecast,
    Outcome,
    Read,
    Tendency,
    chance_of_yes,
    effective_sample_size,
    fixed_uniforms,
    flatten_weights,
    groups_by,
    log_odds,
    log_odds_of_yes,
    mean_by,
    read_of,
    record_before_hand,
    record_so_far,
    resample,
    sample_rows,
    with_alternatives,
)
from kit.engine.betting import BETS, MOST_RAISES, STAYS
from kit.engine.choices import FOLDS
from kit.engine.table import Step, StepKind, Table
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Scorer

# Arrays have a row for each seat that is in now, and a column for each deal.


class Stakes(NamedTuple):
    """What each seat has put in, and whether it is still in, deal by deal."""

    table: Table
    reach: Array
    """The most that each can put in."""
    sides: Array
    """1 where two seats are on the same side."""
    dead: float
    """The chips that folded seats have left in the pot."""
    staying: Array
    staked: Array
    level: Array
    """What a player must have put in this hand, to stay."""
    base: Array | int
    """The level when this round began."""

    @classmethod
    def on(cls, table: Table, seat: int, deals: int) -> Self:
        players = [table.seats[other] for other in table.live]
        staked = np.array([[player.staked] for player in players], float)
        reach = staked + [[player.chips] for player in players]
        teams = np.array(
            [-1 - n if player.team is None else player.team for n, player in enumerate(players)]
        )
        fixed = table, reach, (teams == teams[:, None]).astype(float), table.pot - staked.sum()
        staying, level = np.ones((len(players), deals), bool), np.full(deals, staked.max())
        base = table.seats[seat].staked - table.seats[seat].bet
        return cls(*fixed, staying, staked.repeat(deals, 1), level, base)

    @property
    def pot(self) -> Array:
        return np.asarray(self.dead + self.staked.sum(0))

    @property
    def able(self) -> Array:
        """Who could put in more."""
        return np.asarray(self.staying & (self.reach > self.level))

    def is_opposed(self, row: int) -> Array:
        return np.asarray(self.staying[self.sides[row] == 0].any(0))

    def matched_by(self, who: Array) -> Self:
        owed = np.minimum(self.level, self.reach) * who
        return self._replace(staked=np.maximum(self.staked, owed))

    def raised_by(self, who: Array, size: Array | float) -> Self:
        """Where any of these seats can, the level goes up by so much."""
        level = np.minimum(self.level + size, (self.reach * who).max(0))
        return self._replace(level=np.maximum(level, self.level)).matched_by(who)

    @property
    def spots(self) -> Spot:
        """Each player's, all at once."""
        cost = np.maximum(np.minimum(self.level, self.reach) - self.staked, 0) * self.staying
        players, owing = np.maximum(self.staying.sum(0), 2), cost > 0
        has_teams = self.sides.sum() > len(self.sides)
        partners = np.maximum(self.sides @ self.staying, 1) if has_teams else 1
        yet_to_call, was_raised = np.maximum(owing.sum(0) - 1, 0), owing & (self.staked > self.base)
        return Spot(players, partners, self.pot, cost, yet_to_call, was_raised, self.staked)

    def winnings(self, row: int, showdown: Showdown) -> Array:
        """A seat's part of the main pot, and of each side pot that it is in."""
        folded = np.array([seat.staked for seat in self.table.seats if seat.status != "in"])
        top = min(self.reach[row, 0], self.level.max())
        won, below = np.zeros(len(self.level)), 0.0
        for depth in *np.unique(self.reach[self.reach < top]), top:
            too_deep = (folded - depth).clip(0).sum() * (depth < self.level.max())
            pot = self.dead - too_deep + np.minimum(self.staked, depth).sum(0)
            won += (pot - below) * showdown(self.staying & (self.reach >= depth))[row]
            below = pot
        return won


NEVER_SURE = 1e-9
WILD, WILD_IF_CAREFUL, MOST_RAISES_COUNTED = 0.1, 0.02, 3
"""For each bet or raise this hand, the least chance that a player would make it with any cards.

A few raises would otherwise rule out all but the best hands, on no more than a guess at a player.
A careful one has been seen to fold, or is the bot Steady.
"""


def habits(hands: Hands[Any]) -> dict[str, Tendency]:
    """The usual rates are roughly the steady player's, which fall as tables and stakes grow."""
    players, big = len(hands.turn.table.order), has_big_bets(hands.game)
    bets = hands.bets_usually * (4 / players) ** 0.5 * (0.55 if big else 1)
    stays = (0.88 if big else 0.98) * (2 / players) ** (0.4 if big else 0.12)
    return {
        "bet": Tendency(("bet",), ("check",), bets),
        "stay": Tendency(("call", "raise"), ("fold",), stays, shows_care=True),
        "raise": Tendency(("raise",), ("call",), hands.raises_usually),
    }


def read(hands: Hands[Any], seat: int, guess: Assumption) -> Array:
    """By character and deal, how likely it is that a player is like that and played as they did."""
    view, known = hands.turn.view, habits(hands)
    so_far, raises = record_before_hand(view, seat), 0
    chances = guess.characters(so_far, known.values()) * np.ones(len(hands.deals.weights))
    chances += NEVER_SURE
    chances *= hands.explains(seat)
    for before, step in zip(view.this_hand, view.this_hand[1:], strict=False):
        if step.actor == seat and step.kind in STAYS:
            for name, lead, said_yes in _questions(hands, before.table, step, seat):
                precision = hands.precision_of(said_yes, hands.round_of(before.table))
                yes = chance_of_yes(lead * precision, guess.leaning(so_far, known[name]))
                chances *= yes if said_yes else 1 - yes
            so_far[step.kind] += 1
            raises += step.kind in BETS
    is_careful = so_far["fold"] or is_played_by(view, seat, "Steady")
    least = min(raises, MOST_RAISES_COUNTED) * (WILD_IF_CAREFUL if is_careful else WILD)
    blind, overall = CHARACTERS.index(BLIND), chances @ hands.deals.weights
    odds = overall[blind] / (overall.sum() - overall[blind] + 1e-300)
    chances[blind] *= max(least / (1 - least) / odds, 1)
    return np.asarray(chances)


def read_everyone(hands: Hands[Any], guess: Assumption) -> tuple[Array, Array]:
    """That for each seat that is still in, and each deal's weight in the light of it."""
    unread = PRIOR * np.ones(len(hands.deals.weights))
    chances = np.array(
        [unread if seat == hands.turn.seat else read(hands, seat, guess) for seat in hands.live]
    )
    return chances, hands.deals.weights * chances.sum(1).prod(0)


def _questions(
    hands: Hands[Any], table: Table, step: Step, seat: int
) -> Iterator[tuple[str, Array, bool]]:
    """Each habit that an action bears on, the hand's lead over its bar, and the answer."""
    player, game, round = table.seats[seat], hands.game, hands.round_of(table)
    level = max(other.bet for other in table.seats)
    spot = Spot.on(table, seat, min(level - player.bet, player.chips))
    equity = hands.equity(seat, round, table.live, np.ones((len(table.live), 1), bool))
    raised = step.kind in BETS
    if spot.cost:
        yield "stay", lead_over(equity, spot.calling_bar(game, WARY), spot.ceiling(game)), True
    capped = not has_big_bets(game) and level > MOST_RAISES * hands.bet(round)
    opposed = any(table.seats[other].chips for other in table.live if other != seat)
    if raised or (opposed and not capped and player.chips > spot.cost):
        size = step.table.seats[seat].bet - level if raised else table.pot // 2
        lead = lead_over(equity, spot.betting_bar(game, size, WARY), spot.ceiling(game))
        yield "raise" if spot.cost else "bet", lead, raised


def lead_over(equity: Array, bar: Any, ceiling: Any) -> Array:
    """In log-odds, on a scale that ends a little above the best that a hand can hope for."""
    top = 1.02 * ceiling
    equity, bar = np.minimum(equity / top, 0.98) + 1e-3, np.minimum(bar / top, 0.99) + 1e-3
    return np.asarray(np.log(equity * (1 - bar) / (bar * (1 - equity))))


class Rivals:
    """How the others will play. In each deal, each has one character, and a mood for each habit."""

    def __init__(self, hands: Hands[Any], chances: Array, guess: Assumption) -> None:
        """`chances` has what `read` gives, for each seat that is still in."""
        dice, view = fixed_uniforms(4, *chances[:, 0].shape), hands.turn.view
        kinds = np.array(
            [sample_rows(chance, die) for chance, die in zip(chances, dice[0], strict=True)]
        )
        records = [record_so_far(view, seat) for seat in hands.live]
        self.game, self.card_sense, self.wary = (
            hands.game,
            hands.precision * CARD_SENSE.take(kinds),
            WARY.take(kinds),
        )
        self.leanings, self.moods = {}, dict(zip(habits(hands), log_odds(dice[1:]), strict=True))
        self.others = np.array(hands.live)[:, None] != view.seat
        for name, habit in habits(hands).items():
            leanings = np.hstack([guess.leaning(record, habit) for record in records]).T
            self.leanings[name] = np.take_along_axis(leanings, kinds, 1)

    def raising(self, stakes: Stakes, equities: Array, size: Array | float) -> Array:
        """Who would like to bet or raise."""
        spots = stakes.spots
        bar = spots.betting_bar(self.game, size, self.wary)
        lead = lead_over(equities, bar, spots.ceiling(self.game))
        to_raise, to_bet = (self.leanings[name] + self.moods[name] for name in ("raise", "bet"))
        leaning = np.where(spots.cost > 0, to_raise, to_bet)
        return np.asarray((log_odds_of_yes(lead, leaning, self.card_sense) > 0) & self.others)

    def answering(self, stakes: Stakes, equities: Array) -> Stakes:
        """Each matches the level or folds. A habit of folding fades as a player commits chips."""
        spots = stakes.spots
        bar = spots.calling_bar(self.game, self.wary)
        lead = lead_over(equities, bar, spots.ceiling(self.game))
        uncommitted = ~spots.was_raised * spots.cost / np.maximum(spots.staked, spots.cost + 1e-9)
        habit = self.leanings["stay"]
        leaning = np.maximum(habit, habit * uncommitted) + self.moods["stay"]
        folds = (log_odds_of_yes(lead, leaning, self.card_sense) < 0) & (spots.cost > 0)
        staying = stakes.staying & ~(folds & self.others)
        return stakes._replace(staying=staying).matched_by(staying & self.others)


# A round has at most one bet by the seat, and one bet or raise by the others. The seat bets later
# when that pays on the spot. It calls everything at first; and then, from the last round back, it
# folds wherever hands that look like its own have lost by going on.


OUR_BETS, THEIR_BETS = 0.7, 0.5
"""Later on, as a part of the pot, where the limit allows."""
CAUTION = 0.05
"""Of each chip that a bet adds, this is taken off its value: a close call goes the quiet way."""
WORTH_A_BET = 0.08
"""What a later bet must gain, as a part of the pot."""


class FoldPoint(NamedTuple):
    """A later moment at which the seat could fold."""

    is_asked: Array
    groups: Array
    staked: Array


class Playout:
    """Plays the rest of a hand in every sampled deal at once, to find each choice's outcome."""

    def __init__(self, hands: Hands[Any], rivals: Rivals) -> None:
        self.hands, self.rivals, self.weights = hands, rivals, hands.deals.weights
        self.decision, self.row = hands.turn.decision, hands.live.index(hands.turn.seat)
        self.me = np.arange(len(hands.live))[:, None] == self.row
        self.start = Stakes.on(hands.turn.table, hands.turn.seat, len(self.weights))
        self.played = cache(self._played)

    def outcome(self, choice: str) -> Outcome:
        """A bet of more than the pot rests on guesses, so it is never rated above a pot bet."""
        decision = self.decision
        if choice in FOLDS:
            nothing = np.zeros(len(self.weights))
            return Outcome(nothing, nothing)
        if choice in ("check", "call") or decision.kind != "bet":
            return self.played(0)
        total, pot_sized = decision.total(choice), max(decision.totals["pot"], decision.sizes[0])
        both = self.played(min(total, pot_sized)), self.played(total)
        worse = min(both, key=lambda outcome: outcome.chips @ self.weights)
        return worse._replace(chips=worse.chips - CAUTION * (total - decision.totals["call"]))

    def _played(self, total: int) -> Outcome:
        """After betting or raising to a total, or with 0 just staying in."""
        hands, stakes, row = self.hands, self.start, self.row
        owed = max(stakes.base + total, stakes.staked[row, 0] + self.decision.to_call)
        stakes = stakes._replace(level=np.maximum(stakes.level, owed)).matched_by(self.me)
        exits: list[FoldPoint] = []
        now = hands.round_of(stakes.table) if self.decision.kind == "bet" else hands.next_round - 1
        if self.decision.kind == "bet":
            equities = self.equities(stakes, now)
            stakes = self.answered(stakes, now, equities, self.may_raise(stakes, now), exits)
        unopposed, showdown = ~stakes.is_opposed(row), hands.showdown(self.start.staying)
        for round in range(now + 1, hands.rounds):
            if round == hands.rounds - 1:
                showdown = hands.showdown(stakes.staying)
            stakes = self.later(stakes._replace(base=stakes.level), round, showdown, exits)

        share, staked = showdown(stakes.staying)[row], stakes.staked[row]
        won = stakes.winnings(row, showdown)
        for is_asked, groups, so_far in reversed(exits):
            gain = mean_by(groups, won - staked + so_far, self.weights * is_asked)
            stays = ~is_asked | (gain >= 0)
            share, won, staked = share * stays, won * stays, np.where(stays, staked, so_far)
        chips = won - staked + self.start.staked[row]
        return Outcome(self.shares[row], chips, unopposed, staked - owed, taken=share)

    @cached_property
    def shares(self) -> Array:
        """Everybody's, if nobody folds."""
        return self.hands.showdown(self.start.staying)(self.start.staying)

    def may_raise(self, stakes: Stakes, round: int) -> Array:
        """Who is yet to speak in the present round, if the limit allows another raise."""
        seats, level = stakes.table.seats, stakes.level[0]
        waiting = [
            [seats[seat].did != StepKind.CHECK or not seats[seat].said] for seat in self.hands.live
        ]
        may = self.start.staked < level if level > stakes.base else np.array(waiting)
        capped = level - stakes.base > MOST_RAISES * self.hands.bet(round)
        return np.asarray(may & (has_big_bets(self.hands.game) or not capped))

    def later(
        self, stakes: Stakes, round: int, showdown: Showdown, exits: list[FoldPoint]
    ) -> Stakes:
        goes_on = (stakes.able.sum(0) > 1) & stakes.is_opposed(self.row)
        goes_on &= ~np.asarray(self.hands.is_over(round, stakes.staying))
        if not goes_on.any():
            return stakes
        equities, size = self.equities(stakes, round), self.size(stakes, round, OUR_BETS) * goes_on
        called = self.rivals.answering(stakes.raised_by(self.me, size), equities)
        if_bet, if_not = (
            showdown(case.staying)[self.row] * case.pot - case.staked[self.row]
            for case in (called, stakes)
        )
        gain = (if_bet - if_not) / (stakes.pot + 1)
        bets = mean_by(self.groups(equities, exits), gain, self.weights * goes_on) > WORTH_A_BET
        return self.answered(
            stakes.raised_by(self.me, size * bets), round, equities, goes_on, exits
        )

    def answered(
        self, stakes: Stakes, round: int, equities: Array, may_raise: Array, exits: list[FoldPoint]
    ) -> Stakes:
        """The others fold, call or raise, and then everybody answers that."""
        size = self.size(stakes, round, THEIR_BETS)
        raising = self.rivals.raising(stakes, equities, size) & may_raise
        stakes = self.rivals.answering(stakes, equities)
        raising &= stakes.able & stakes.is_opposed(self.row)
        if not raising.any():
            return stakes
        raised = self.rivals.answering(stakes.raised_by(raising, size), equities)
        raised = raised.matched_by(self.me)
        so_far, groups = stakes.staked[self.row], self.groups(equities, exits)
        was_raised = stakes.level > stakes.base
        exits.append(FoldPoint(raised.staked[self.row] > so_far, 2 * groups + was_raised, so_far))
        return raised

    def equities(self, stakes: Stakes, round: int) -> Array:
        live = self.hands.live
        return np.array([self.hands.equity(seat, round, live, stakes.staying) for seat in live])

    def groups(self, equities: Array, exits: list[FoldPoint]) -> Array:
        """What the seat will go by: its hand, and whether anybody has bet at it since now."""
        pressed = np.any([exit.is_asked for exit in exits], axis=0)
        return np.asarray(groups_by(equities[self.row]) + GROUPS * pressed)

    def size(self, stakes: Stakes, round: int, part: float) -> Array | float:
        least = self.hands.bet(round)
        if not has_big_bets(self.hands.game):
            return least
        return np.maximum(np.maximum(part * stakes.pot, stakes.level - stakes.base), least)


H = TypeVar("H", bound=Hands[Any])
FIRST_TRY, PLAYED_OUT = 2048, 1024
MOST_HANDS = 4 * 8192
"""In all the deals of a second try, so that a full table takes no longer than one of four."""
ASSUMES = (
    "The coach assumes that most players bet good hands and call when the price suits their cards, "
    "and allows for the habits that it has seen this evening."
)


def forecast_with(kind: type[Hands[Any]], scorer: Scorer[Any], turn: Turn) -> Forecast:
    """The forecast in a betting game whose hands are sized up by this kind of `Hands`."""
    return with_alternatives(partial(_forecast, kind, scorer, turn))


def read_deals(
    kind: type[H], scorer: Scorer[Any], turn: Turn, guess: Assumption, most: int = PLAYED_OUT
) -> tuple[H, Array, dict[int, Read]]:
    """Deals that fit what the others have done; each seat's characters in them; and the reads."""
    for count in FIRST_TRY, MOST_HANDS // max(len(turn.table.live), 4):
        hands = kind(scorer, turn, kind.sample_deals(scorer, turn, count))
        chances, weights = read_everyone(hands, guess)
        if effective_sample_size(weights) > most / 2 or len(weights) < count:
            break
    weights = flatten_weights(weights)
    reads = reads_of(hands, chances, weights)
    kept, weights = resample(weights, most)
    deals = Deals(
        [hand[:, kept] for hand in hands.deals.hands], hands.deals.board[:, kept], weights
    )
    return kind(scorer, turn, deals), chances[..., kept], reads


def _forecast(
    kind: type[Hands[Any]], scorer: Scorer[Any], turn: Turn, guess: Assumption
) -> Forecast:
    hands, chances, reads = read_deals(kind, scorer, turn, guess)
    rivals, deals = Rivals(hands, chances, guess), hands.deals
    if turn.decision.kind == "bet":
        playout = Playout(hands, rivals)
        shares = np.average(playout.shares, 1, deals.weights).round(9).tolist()
        seats = dict(zip(hands.live, shares, strict=True))
        return Forecast(playout.outcome, deals.weights, ASSUMES, reads, seats=seats, deals=deals)

    def declaring(choice: str) -> Outcome:
        return Playout(hands.having_chosen(choice), rivals).outcome(choice)

    return Forecast(declaring, deals.weights, ASSUMES, reads)


def reads_of(hands: Hands[Any], chances: Array, weights: Array) -> dict[int, Read]:
    round, everyone = hands.present_round, np.ones((len(hands.live), 1), bool)
    return {
        seat: read_of(chances[row], hands.equity(seat, round, hands.live, everyone), weights)
        for row, seat in enumerate(hands.live)
        if seat in hands.turn.rivals
    }
