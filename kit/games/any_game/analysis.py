"""The coach and the experiment of a game that has none of its own."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import numpy as np

from kit.bots import BOTS
from kit.bots.tournaments import played_out
from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import SHARED, draw_to, made
from kit.coach.hands import Hands, Showdown
from kit.coach.playout import Playout, Rivals, read_everyone, reads_of
from kit.coach.reasons import Case, Holding, Reason, Sums, about, lighting, their_betting
from kit.coach.strategy import Turn
from kit.coach.weighing import (
    Assumption,
    Forecast,
    Outcome,
    Weighing,
    fixed_uniforms,
    flatten_weights,
    log_odds,
    logistic,
    sample_deals,
    with_alternatives,
)
from kit.data import Axes, number_words
from kit.engine.cards import labels
from kit.engine.errors import KitError
from kit.engine.game import Game
from kit.engine.hands import any_mix
from kit.engine.play import Play
from kit.engine.table import Spotlight, StepKind, Table
from kit.engine.words import counted
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Scorer
from kit.parts import Analysis, is_plain_poker, trial_plays, trial_verdicts
from kit.teaching.examples import one_hand
from kit.teaching.experiment import Experiment, next_seed
from kit.teaching.labs import Results, Trial, leaders

DEALS, REPEATS = 80, 12
"""Settling a deal is slow, so each is played out several times, with other hunches."""
CLEAREST_HUNCH = 1.8
"""With all its cards, how much better a winning hand looks, in standard deviations."""
ASSUMES = (
    "The coach is new to this game, so its figures are rough. It assumes that players can usually "
    "tell a good hand, and bet when they have one."
)


def _cards_in_use(table: Table) -> int:
    return len(table.seats[table.live[0]].cards) + len(table.showing(table.board))


@lru_cache(maxsize=32)
def _rounds(game: Game) -> list[int]:
    """How many cards a player can use in each round of betting."""
    moments = (one for play in trial_plays(game, tuple(game.table_sizes)) for one in play.moments)
    return sorted({_cards_in_use(table) for table, options in moments if "check" in options}) or [1]


class UnknownHands(Hands[Scorer[Any]]):
    """Only `settle` says what these hands are worth, so each player has a hunch of its verdict."""

    def __init__(self, scorer: Scorer[Any], turn: Turn, shares: Array) -> None:
        self.shares = np.tile(shares, REPEATS)
        super().__init__(scorer, turn, Deals([], np.zeros(0), np.ones(self.shares.shape[1])))
        self.rounds = len(_rounds(self.game))

    def round_of(self, table: Table) -> int:
        return sum(cards < _cards_in_use(table) for cards in _rounds(self.game)[:-1])

    def bet(self, round: int) -> int:
        return int(getattr(self.game, "bet", 1))

    def _clarity(self, round: int) -> float:
        return CLEAREST_HUNCH * _rounds(self.game)[round] / max(_rounds(self.game)[-1], 1)

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        """Bayes' rule, from a fair share and a hunch. The seat starts from what it knows now."""
        shares, clarity = self.shares[self.live.index(seat)], self._clarity(round)
        before = 1 / np.maximum(staying.sum(0), 2)
        if seat == self.turn.seat:
            before = shares @ self.deals.weights / self.deals.weights.sum()
            clarity = (clarity**2 - self._clarity(self.present_round) ** 2) ** 0.5
        noise = log_odds(fixed_uniforms(20, len(shares))[-1 - seat]) / 1.7
        hunch = clarity * ((shares > 0) - 0.5) + noise
        return logistic(log_odds(before) + clarity * hunch, 1)

    def showdown(self, staying: Array) -> Showdown:
        """A hand isn't scored again after a fold: its share goes equally to those who stay."""
        return lambda stay: stay * (self.shares + (self.shares * ~stay).sum(0) / stay.sum(0))


def forecast(scorer: Scorer[Any], turn: Turn) -> Forecast:
    """How each option fares."""
    # A fast one would not deal to those who have folded.
    scorer = scorer.through_settle(scorer.game, scorer.table)
    game, live, deals = scorer.game, turn.table.live, sample_deals(scorer, DEALS)
    tables = _tables(scorer, deals)

    @cache
    def results(declared: str) -> Array:
        """The shares and then the chips, by seat and deal. A table with no score gives none."""
        found = np.zeros((2, len(turn.table.seats), len(tables)))
        for deal, table in enumerate(tables if table_is_set(turn) else ()):
            try:
                verdict = game.settle(table.with_seat(turn.seat, declared=declared))
            except KitError:
                break
            found[:, :, deal] = verdict.shares, np.subtract(verdict.wins, verdict.pays)
        return found

    said = turn.table.seats[turn.seat].declared

    def at_best() -> Array:
        words = [said] if said else game.declarations or [""]
        return max(map(results, words), key=lambda found: found[0, turn.seat].sum())

    def betting(guess: Assumption) -> Forecast:
        hands = UnknownHands(scorer, turn, at_best()[0, live])
        chances, weights = read_everyone(hands, guess)
        hands.deals = hands.deals._replace(weights=flatten_weights(weights))
        reads = reads_of(hands, chances, hands.deals.weights)
        playout = Playout(hands, Rivals(hands, chances, guess))
        return Forecast(playout.outcome, hands.deals.weights, ASSUMES, reads, repeats=REPEATS)

    def outcome(choice: str) -> Outcome:
        found = results(choice) if choice in game.declarations else at_best()
        return Outcome(*found[:, turn.seat] * (choice != _way_out(turn)))

    if turn.decision.kind == "bet":
        return with_alternatives(betting)
    return Forecast(outcome, deals.weights, ASSUMES)


def _way_out(turn: Turn) -> str:
    return "out" if turn.decision.kind == "in-out" else "fold"


def table_is_set(turn: Turn) -> bool:
    return not turn.view.game.has_teams or len(turn.table.teams) * 2 == len(turn.table.order)


def _tables(scorer: Scorer[Any], deals: Deals) -> list[Table]:
    """Finished tables, at which anyone yet to declare has done so at random."""
    words, tables = scorer.game.declarations or ("",), scorer.tables(deals)
    for deal, picks in enumerate(fixed_uniforms(len(tables), len(deals.hands)) * len(words)):
        for seat, pick in enumerate(picks):
            declared = scorer.table.seats[seat].declared or words[int(pick)]
            tables[deal] = tables[deal].with_seat(seat, declared=declared)
    return tables


MOST_CARDS = 9


def make_case(game: Game, turn: Turn, weighing: Weighing) -> Case:
    holding, decision = _holding(game, turn), turn.decision
    if decision.kind == "bet":
        return betting_case(turn, weighing, holding)
    because = f"{holding.name} should do best that way"
    if weighing.best == _way_out(turn):
        because = f"{holding.name} should lose more than it wins"
    elif len(weighing.too_close) == len(decision.options) - 1:
        because = f"{holding.name} should do about as well whatever you choose"
    sums = Sums(weighing, holding.splits)
    the_sum = sums.compared(
        lambda choice: f"with “{decision.said(choice)}”", "it should cost you more chips"
    )
    others = Reason("others", "The coach doesn't know what the others' choices mean in this game.")
    if any(step.kind in (StepKind.CHECK, StepKind.BET) for step in turn.view.this_hand):
        others = Reason("others", "").then(*their_betting(turn, weighing.forecast.reads))
    return Case([because], holding.look, holding.cards, others.then(holding.showing), the_sum)


def _holding(game: Game, turn: Turn) -> Holding:
    table, own, board = turn.table, turn.view.cards, turn.view.board
    held = len(table.seats[turn.seat].cards + table.seats[turn.seat].discards)
    to_come = max(game.hand_size - held, 0) + max(game.board_sizes[0] - len(board), 0)
    name = f"your hand of {labels(own)}" if own[1:] else f"your {labels(own) or 'hand'}"
    text = f"You hold {labels(own)}" if own else "You have seen no cards of your own"
    text += f", with {labels(board)} in the middle." if board else "."
    cards, draw = Reason("cards", text, Spotlight(cards=own + board)), None
    weakness = ""
    if own and is_plain_poker(game) and len(own + board) <= MOST_CARDS:
        hand = made(any_mix(own + board))
        name, cards = f"your {hand.name}", hand.reason(f"You have {hand.words}.")
        if hand.is_shared(own):
            cards, weakness = cards.then(SHARED), "which everybody shares"
        draw = draw_to(own, board, table, hand.level, own) if to_come else None
    elif not to_come and (title := _title(game, turn)):
        cards = cards.then(Reason("cards", f"That counts as {title}.", facts={"hand": title}))
    if to_come:
        text = f"You have {counted(to_come, 'card')} still to come."
        cards = cards.then(Reason("cards", text, facts={"to_come": to_come}), draw)
    look = "Look at your cards and any that are face up. What would it take to beat you?"
    return Holding(
        name,
        Reason("look", look, Spotlight(cards=own + board)),
        cards,
        _showing(turn),
        weakness=weakness,
        splits=game.can_fold and not is_plain_poker(game),
        may_change=to_come > 0,
    )


def _title(game: Game, turn: Turn) -> str:
    """What the game itself calls the seat's hand, if it can say so before the end."""
    with suppress(Exception):  # it was written for finished tables, with no unknown cards
        has_declared = turn.table.seats[turn.seat].declared or not game.declarations
        if has_declared and _goes_by_claims(game):
            return game.claim(turn.table, turn.seat).title
    return ""


def _goes_by_claims(game: Game) -> bool:
    """Whether the game's verdicts read out its `claim`, and that is more than a poker hand."""
    return not is_plain_poker(game) and any(
        reason.claim == game.claim(verdict.table, verdict.table.live[0])
        for verdict in trial_verdicts(game)[:1]
        for reason in verdict.reasons
    )


def _showing(turn: Turn) -> Reason | None:
    table = turn.table
    up = {seat: cards for seat in turn.rivals if (cards := table.showing(table.cards(seat)))}
    if not up:
        return None
    text = "The coach counts the others' face-up cards too."
    if len(up) <= 3:
        text = " ".join(f"{table.name(seat)} shows {labels(cards)}." for seat, cards in up.items())
    return about(up, text).then(lighting(sum(up.values(), ())))


class BestSeat(Experiment[Game]):
    at_once = 20
    long_run = 3_000

    @property
    def axes(self) -> Axes:
        seats = (*(f"seat {number}" for number in range(1, self.players)), "the dealer")
        return Axes("Chips won in a hand, on average", "Seat", seats, unit="chips")

    def play(self, seed: int, trial: int) -> Play:
        hand = one_hand(self.game, self.players, next_seed(seed, trial)).finish(BOTS["steady"])
        return played_out(hand, ["steady"] * self.players, BOTS)

    def observe(self, seed: int, trials: int) -> Array:
        plays = (self.play(seed, trial) for trial in range(trials))
        return np.array([np.subtract(play.chips, play.setup.stacks) for play in plays]).T

    def once(self, seed: int) -> Trial:
        play = self.play(seed, 0)
        won = play.chips[-1] - play.setup.stacks[-1]
        result = f"is {counted(abs(won))} {'up' if won > 0 else 'down'}" if won else "breaks even"
        return Trial(play.steps[-1], f"{play.steps[-1].text} The dealer {result}.")

    def finding(self, truth: Results) -> str:
        seats = truth.of()
        best = leaders(seats)
        dealer = f"averages {number_words(seats['the dealer'].mean)} chips a hand"
        if best == ["the dealer"]:
            return f"True: the dealer {dealer}, more than any other seat."
        if "the dealer" in best:
            return f"Too close to tell: the dealer {dealer}, and luck could explain any gap."
        most = number_words(seats[best[0]].mean)
        return f"False: the dealer {dealer}, and {best[0]} averages {most}."


ANALYSIS = Analysis(Scorer, forecast, make_case, [BestSeat])
