"""Pick a Partner with NumPy: its fast scorer, its coach, and the lab's experiments."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import (
    FOUR,
    HIGH_CARD,
    Made,
    Ways,
    ceiling,
    drawing,
    improving,
    made,
    outs,
)
from kit.coach.hands import Hands, Showdown
from kit.coach.playout import forecast_with
from kit.coach.reasons import Case, Holding, Reason, Sums, about, lighting
from kit.coach.strategy import Turn
from kit.coach.weighing import (
    Forecast,
    Outcome,
    Weighing,
    fixed_uniforms,
    flatten_weights,
    hand_scores,
    logistic,
    sample_deals,
)
from kit.data import Axes, percent
from kit.engine.cards import SUIT_NAMES, Card, Pile, known, labels, rank_plural
from kit.engine.play import View
from kit.engine.table import Spotlight, Table
from kit.engine.words import counted, listed, spelled
from kit.games.pick_a_partner.bot import best_left, lead_over
from kit.games.pick_a_partner.rules import PickAPartner
from kit.odds.batch import Array, rank_lines
from kit.odds.scorer import Deals, Declared, FastScorer, best, padded, shared
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, blank_scorer, cards_of, deal
from kit.teaching.labs import Results, Trial, leaders

_HAS_KEPT = 4  # the cards of a picker who has chosen: the shown one, and the team's three


def team_value(
    first: Array, second: Array, kept: Iterable[int] = (), wild: int | None = None
) -> Array:
    """Two shown cards and the best three, which include any rows of the two hands that are kept."""
    cards, shown = np.vstack([first, second]), (0, len(first))
    hidden = [row for row in range(len(cards)) if row not in shown]
    threes = list(filter(set(kept).issubset, combinations(hidden, 3)))
    return np.asarray(rank_lines([cards[[*shown]]], cards, threes, used=2, wild=wild)[0])


def appeals(ranks: Array, wild: int | None) -> Array:
    """How much Steady likes to show each of a hand's ranks."""
    alike = (ranks == ranks[:, None]).sum(0, dtype=np.uint8)
    if wild is not None:
        alike[ranks == wild] = len(ranks)
    return np.asarray(13 * alike + ranks)


def pick_orders(shown: Array) -> Array:
    """For each deal, the rows of these shown cards in the order in which they pick."""
    return np.argsort(12 - shown // 4, axis=0, kind="stable")


class PickAPartnerScorer(FastScorer[PickAPartner]):
    assumes = "Each player's share of the pot if nobody folds and every team keeps its best cards"

    @classmethod
    def seen(cls, game: PickAPartner, view: View) -> Table | None:
        """Cards in the middle are a team's pool, and no secret from whoever sees them."""
        return super().seen(game, view) and view.table

    @classmethod
    def dealt_out(cls, game: PickAPartner, table: Table) -> Table:
        """Each team with the cards that it chooses from, or chose from, as far as is known."""
        for team in table.teams:
            holder, other = sorted(team, key=lambda seat: -len(table.seats[seat].cards))
            held, shown = table.seats[holder].cards, table.seats[other].cards
            if len(held) == 1:  # the pool lies in the middle
                table = table.with_seat(holder, cards=held + table.board)
            elif len(held) == _HAS_KEPT and None in held:  # five more were there to choose from
                table = table.with_seat(other, cards=padded(shown, 1 + 5))
        return table._replace(board=())

    def matters(self, seat: int) -> bool:
        return any(member in self.declared for member in self.game.team_of(self.table, seat))

    def role(self, seat: int | None, place: int) -> Hashable:
        return seat is not None and self.table.seats[seat].team, place == 0

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        teams = [team for team in self.table.teams if self.matters(team[0])]
        by_team = shared(best(np.vstack([self.value(deals, team[0]) for team in teams])))
        parts = {
            seat: share / sum(member in self.declared for member in team)
            for team, share in zip(teams, by_team, strict=True)
            for seat in team
        }
        for declared in cases:
            yield np.array([parts[seat] for seat in declared])

    def value(self, deals: Deals, seat: int) -> Array:
        """The value of a seat's team, given the cards that it is known to have kept."""
        seats, team = self.table.seats, self.game.team_of(self.table, seat)
        holder, other = sorted(team, key=lambda member: len(seats[member].cards) != _HAS_KEPT)
        held = seats[holder].cards
        kept = [row for row in range(1, len(held)) if held[row] and len(held) == _HAS_KEPT]
        return team_value(deals.hands[holder], deals.hands[other], kept, self.game.wild_rank)


POOLS = 8192
SHOWS_ANY_CARD, KEEPS_A_WORSE_HAND = 0.1, 0.003
"""The weights of doing so, beside 1 for the natural choice."""


class TeamHands(Hands[PickAPartnerScorer]):
    rounds = 3

    @classmethod
    def sample_deals(cls, scorer: PickAPartnerScorer, turn: Turn, count: int) -> Deals:
        """Each team's cards are drawn by themselves, from the pools that fit what it has shown."""
        deals = sample_deals(scorer, POOLS)
        hands = [hand[:, :count] for hand in deals.hands]
        for number, team in enumerate(turn.table.teams):
            if set(team) & set(turn.rivals):
                weights = flatten_weights(_pool_weights(scorer, deals, team)).cumsum()
                picks = weights.searchsorted(fixed_uniforms(10, count)[9 - number] * weights[-1])
                for seat in team:
                    hands[seat] = deals.hands[seat][:, picks]
        return Deals(hands, deals.board[:, :count], np.ones(count))

    def round_of(self, table: Table) -> int:
        team = self.game.team_of(table, table.live[0])
        return sum(len(table.showing(table.cards(seat))) for seat in team) - 2

    @cached_property
    def _values(self) -> dict[int, Array]:
        teams = {self.game.team_of(self.turn.table, seat) for seat in self.live}
        values = {team: self.scorer.value(self.deals, team[0]) for team in teams}
        return {seat: value for team, value in values.items() for seat in team}

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        table, made = self.turn.table, hand_scores(self._values[seat])
        equity = np.ones(len(made))
        for team in table.teams:
            left = staying[[row for row, member in enumerate(seats) if member in team]].sum(0)
            if seat in team:
                equity /= np.maximum(left, 1)
            else:
                showing = [
                    c for member in team for c in table.showing(table.cards(member)[: 1 + round])
                ]
                equity *= np.maximum(
                    logistic(lead_over(made, showing, self.game.wild_rank), 1), left == 0
                )
        return equity

    def showdown(self, staying: Array) -> Showdown:
        values = np.array([self._values[seat] for seat in self.live])
        teams = np.array([self.turn.table.seats[seat].team for seat in self.live])
        sides = (teams == teams[:, None]).astype(float)

        def shares(staying: Array) -> Array:
            parts = best(values, staying) / np.maximum(sides @ staying, 1)
            return np.asarray(parts / parts.sum(0))

        return shares


def _pool_weights(scorer: PickAPartnerScorer, deals: Deals, team: tuple[int, ...]) -> Array:
    """How well each pool explains the cards that a team chose to show, and to keep."""
    first, second = (deals.hands[seat] for seat in team)
    pool = np.vstack([first[1:], second[1:]]) // 4
    # Nobody knows which partner a kept card came from, so deal the pool back to them in turn.
    size = pool.shape[1]
    pool = np.take_along_axis(pool, _shuffles(size), 0)
    weights, wild = np.ones(size), scorer.game.wild_rank
    for shown, rest in (first[0] // 4, pool[:4]), (second[0] // 4, pool[4:]):
        appeal = appeals(np.vstack([shown, rest]), wild)
        weights *= SHOWS_ANY_CARD / 4 + (appeal[0] == appeal.max(0)) / (appeal == appeal[0]).sum(0)
    table = scorer.table
    if any(len(table.showing(table.cards(seat))) > 1 for seat in team):
        at_best = team_value(first, second, wild=wild)
        weights[scorer.value(deals, team[0]) != at_best] *= KEEPS_A_WORSE_HAND
    return weights


@lru_cache(maxsize=1)
def _shuffles(size: int) -> Array:
    return fixed_uniforms(8, size).argsort(0)


DEALS = 2048
ASSUMES = (
    "The coach assumes that the others like to show a paired card, pick the highest card left "
    "and keep their best three, and it leaves the betting out."
)
SHOWS_A_PAIR = 3.0
"""How much likelier a card is to be shown when its owner has another of its rank."""


def forecast(scorer: PickAPartnerScorer, turn: Turn) -> Forecast:
    table, decision = turn.table, turn.decision
    if decision.kind in ("show", "partner"):
        return _teaming_up(scorer.game, sample_deals(FastScorer(scorer.game, table), DEALS), turn)
    if decision.kind == "bet":
        return forecast_with(TeamHands, scorer, turn)
    deals = TeamHands.sample_deals(scorer, turn, DEALS)
    rivals = [team for team in table.teams if set(team) & set(turn.rivals)]
    theirs = [scorer.value(deals, team[0]) for team in rivals]
    hands = {option: best_left(scorer.game, turn, card) for card, option in decision.cards.items()}

    def outcome(choice: str) -> Outcome:
        share = shared(best(np.array([np.full_like(theirs[0], hands[choice].value), *theirs])))[0]
        return Outcome(share / 2, share / 2 * table.pot)

    return Forecast(outcome, deals.weights, ASSUMES)


def _teaming_up(game: PickAPartner, deals: Deals, turn: Turn) -> Forecast:
    table, decision, weights = turn.table, turn.decision, deals.weights
    hands = np.zeros((len(table.seats), 5, len(weights)), np.int16)  # the shown card goes first
    hands[table.order] = [deals.hands[seat] for seat in table.order]
    for seat in turn.rivals:
        ranks = hands[seat] // 4
        if decision.kind == "show":
            order = np.argsort(-appeals(ranks, game.wild_rank), 0, kind="stable")
            hands[seat] = np.take_along_axis(hands[seat], order, 0)
        else:
            weights = weights * np.where((ranks[1:] == ranks[0]).any(0), SHOWS_A_PAIR, 1)

    def outcome(choice: str) -> Outcome:
        teams, shown = table.teams, hands.copy()
        if decision.kind == "show":
            mine = sorted(turn.view.cards, key=lambda card: decision.cards[card] != choice)
            shown[turn.seat] = np.array(mine)[:, None]
        else:
            teams += [(turn.seat, s) for s, option in decision.seats.items() if option == choice]
        # If everyone picks the highest card left, the free seats pair off from the top down.
        places = np.arange(len(table.seats))[:, None].repeat(len(weights), 1)
        free = [seat for seat in table.order if not any(seat in team for team in teams)]
        by_height = pick_orders(shown[free, 0])
        seats = np.vstack([*(places[list(team)] for team in teams), np.array(free)[by_height]])
        pairs = np.take_along_axis(shown, seats[:, None], 0).reshape(-1, 2, *shown.shape[1:])
        values = [team_value(first, second, wild=game.wild_rank) for first, second in pairs]
        wins = shared(best(np.array(values))).repeat(2, 0)
        share = (wins * (seats == turn.seat)).sum(0) / 2
        return Outcome(share, share * table.pot)

    return Forecast(outcome, weights, ASSUMES)


HALF_AT_MOST = Reason("sum", "Partners share, so even a sure win is half the pot.")


def make_case(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    if turn.decision.kind == "bet":
        return betting_case(turn, weighing, _holding(game, turn))
    argue = {"show": _show, "partner": _pick, "keep": _keep}[turn.decision.kind]
    return argue(game, turn, weighing)


def _show(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    own, cards = turn.view.cards, {option: card for card, option in turn.decision.cards.items()}
    card = cards[weighing.best]
    hand, ways = (
        made([own], game.wild_rank),
        _ways((card,), tuple(held for held in own if held != card)),
    )
    suited = sum(held.suit == card.suit for held in own)
    because = f"the card you show has to play, and with only {hand.words} this one does best"
    if card.rank == game.wild_rank:
        because = "the card you show has to play, and a wild card fits any hand"
    elif hand.level > HIGH_CARD and card in hand.cards:
        because = f"the card you show has to play, and this one is part of your {hand.name}"
    elif suited >= 3:
        flush = f"{spelled(suited)} {SUIT_NAMES[card.suit]}"
        because = f"the card you show has to play, and your {flush} could become a flush"
    elif card.rank == max(own).rank:
        because = "it is your highest card, and the highest card picks a partner first"
    look = "The card you show has to play, and the highest picks first. Which cards go together?"
    others = (
        "Nobody has shown a card yet. Your partner will bring one shown card, and four more to "
        "choose from."
    )
    return Case(
        [because, f"it fits your {hand.name}"],
        Reason("look", look, Spotlight(cards=own)),
        hand.reason(f"You have {hand.words}.").then(_hopes(game, turn, ways, hand)),
        about(turn.rivals, others),
        _sum(weighing, lambda choice: f"showing the {cards[choice].label}"),
    )


def _pick(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    table, own = turn.table, turn.view.cards
    seats = {option: seat for seat, option in turn.decision.seats.items()}
    shown = {seat: table.cards(seat)[0] for seat in seats.values()}
    seat = seats[weighing.best]
    card, ways = shown[seat], _ways((own[0], shown[seat]), own[1:])
    hand = made(ways(()), game.wild_rank)
    text = f"Your {own[0].label} and {table.name(seat)}'s {card.label} would both have to play."
    now = hand.reason(f"{text} With your other cards, that already makes {hand.words}.")
    both = Reason("cards", "", Spotlight((seat,), (own[0], card)))
    look = f"Your partner's card has to play beside your {own[0].label}. Which one fits your hand?"
    others = f"You can choose from {labels(shown.values())}."
    others += " Players like to show one of a pair, so there may be another of that rank behind it."
    return Case(
        [f"their {card.label} {_fit(own, card, hand, max(shown.values()))}"],
        Reason("look", look, Spotlight(cards=(*own, *shown.values()))),
        now.then(both, _hopes(game, turn, ways, hand)),
        Reason("others", others, Spotlight(tuple(shown), tuple(shown.values()))),
        _sum(weighing, lambda choice: f"with {table.name(seats[choice])}"),
    )


def _fit(own: Pile, card: Card, hand: Made, highest: Card) -> str:
    """What a partner's shown card does for the seat's own, whose first is shown."""
    if hand.level > HIGH_CARD and card in hand.cards:
        return f"already gives you {hand.words}"
    if card.suit == own[0].suit:
        return f"matches the suit of your {own[0].label}, which keeps a flush possible"
    if card.rank == highest.rank:
        return (
            f"is the highest that you can pick, and could add {rank_plural(card.rank)} to your "
            f"{hand.name}"
        )
    return f"leaves your {hand.name} the best chance to improve"


def _keep(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    table, free = turn.table, tuple(turn.decision.cards)
    cards = {option: card for card, option in turn.decision.cards.items()}
    shown = tuple(table.cards(seat)[0] for seat in game.team_of(table, turn.seat))
    fixed = (*shown, *(card for card in known(table.board) if card not in free))
    card = cards[weighing.best]
    ways = _ways((*fixed, card), tuple(held for held in free if held != card))
    hand = made(ways(()), game.wild_rank)
    must = f"The {listed(held.label for held in fixed)} have to play"
    because = f"it helps to give your team {hand.words}"
    if card not in hand.cards:
        because = f"your team can make {hand.words}, with this as a spare card"
    text = f"{must}. With the {card.label}, you can make {hand.words}."
    look = f"{must}. What is the best hand that you can make of them with the pool?"
    return Case(
        [because],
        Reason("look", look, Spotlight(cards=fixed)),
        hand.reason(text).then(lighting([*fixed, card])),
        _showing(game, turn)[0],
        _sum(weighing, lambda choice: f"keeping the {cards[choice].label}"),
    )


def _holding(game: PickAPartner, turn: Turn) -> Holding:
    table = turn.table
    claim = game.claim(table, turn.seat)
    hand, (showing, theirs) = made([claim.cards], game.wild_rank), _showing(game, turn)
    partnered = len(table.live) - len(turn.rivals) > 1
    text = f"Your team has {hand.words}, and that can't change."
    if partnered:
        text += f" {HALF_AT_MOST.text}"
    else:
        text += " Your partner is out, so you would keep all that it wins."
    deck, teams = table.unseen, _face_up(game, turn)
    sure = all(len(up) > 2 for _, up in teams) or hand.level >= FOUR  # or else, why count?
    sure = sure and all(ceiling(up, deck, game.wild_rank) < claim.strength for _, up in teams)
    weakness = ""
    if theirs.height > hand.height:
        weakness = "which the face-up cards already beat"
    elif theirs.level > HIGH_CARD:
        weakness = f"against {theirs.words.partition(',')[0]} showing"
    look = "Compare your team's hand with what the other teams' cards could be hiding."
    return Holding(
        f"your team's {hand.name}",
        Reason("look", look, Spotlight(cards=claim.cards + showing.light.cards)),
        hand.reason(text),
        showing,
        weakness=weakness,
        splits=partnered,
        sure=sure / (1 + partnered),
    )


def _face_up(game: PickAPartner, turn: Turn) -> list[tuple[tuple[int, ...], Pile]]:
    """Each rival team, and the cards that it shows."""
    table = turn.table
    teams = dict.fromkeys(game.team_of(table, seat) for seat in turn.rivals)
    return [(team, table.showing(c for seat in team for c in table.cards(seat))) for team in teams]


def _showing(game: PickAPartner, turn: Turn) -> tuple[Reason, Made]:
    """The rival team that shows the most, and what that is."""
    teams = _face_up(game, turn)
    team, up = max(
        teams,
        key=lambda shown: (
            made([shown[1]], game.wild_rank).level,
            _suited(game, shown[1]),
            max(shown[1]),
        ),
    )
    hand = made([up], game.wild_rank)
    what = ", which could be a flush" if _suited(game, up) else ""
    if hand.level:
        what = f", which is already {hand.words}"
    text = f"{turn.table.names(team)} show {labels(up)}{what}."
    text += f" They still hide {counted(5 - len(up), 'card')}, and chose from eight."
    facts = {"team": team, "shows": hand.words, "hidden": 5 - len(up)}
    return Reason("others", text, Spotlight(team, up), facts), hand


def _suited(game: PickAPartner, cards: Pile) -> bool:
    return len({card.suit for card in cards if card.rank != game.wild_rank}) <= 1


def _ways(fixed: Pile, free: Pile) -> Ways:
    return lambda more: [fixed + rest for rest in combinations(free + more, 5 - len(fixed))]


def _hopes(game: PickAPartner, turn: Turn, ways: Ways, hand: Made) -> Reason | None:
    deck = turn.table.unseen
    if cards := list(outs(ways, (), deck, hand.level, game.wild_rank)):
        said = improving(cards, deck, "{} from your partner would improve it", game.wild_rank)
        return said.then(drawing(ways, (), cards, game.wild_rank))
    return None


def _sum(weighing: Weighing, doing: Callable[[str], str]) -> Reason:
    sums = Sums(weighing, splits=True)
    return sums.compared(doing, "it should do worse in the betting").then(HALF_AT_MOST)


HIGHEST, PAIRED = "your highest card", "one of a pair, or else your highest"
WAYS = {  # how much a card's height and its copies in the hand count towards showing it
    HIGHEST: (1, 0),
    PAIRED: (1, 52),
    "your highest unpaired card": (1, -52),
    "your lowest card": (-1, 0),
}
NEARLY = 0.01  # of the pot
TEAMS = ((0, 1), (2, 3))


def copies(cards: Array, hand: Array) -> Array:
    """How many of a hand share the rank of each of the cards."""
    return np.asarray((cards[:, None] // 4 == hand // 4).sum(1))


def showing(hand: Array, way: str) -> Array:
    """The hand with the card to show first."""
    height, pairs = WAYS[way]
    liking = height * hand.astype(int) + pairs * copies(hand, hand)
    return np.take_along_axis(hand, np.argsort(-liking, axis=0), axis=0)


def paired_up(hands: Array) -> Array:
    """For each try, the four seats: the picker, their partner, and the two who are left."""
    shown, seats = hands[:, 0], np.arange(4)[:, None]
    picker = pick_orders(shown)[0]
    liking = 13 * copies(shown, picker.choose(hands)) + shown // 4
    partner = np.where(seats == picker, -1, liking).argmax(0)
    return np.argsort(-2 * (seats == picker) - (seats == partner), axis=0, kind="stable")


class WhichCard(Experiment[PickAPartner]):
    at_once = 5_000
    long_run = 300_000
    axes = Axes("Your share of the pot", "What you show", (*WAYS,))

    def tables(self, seed: int, trials: int) -> list[Array]:
        """The same deals, once for each way of choosing."""
        (mine, *others), _ = deal(seed, trials, 4, 5)
        rest = [showing(hand, PAIRED) for hand in others]
        return [np.array([showing(mine, way), *rest]) for way in WAYS]

    def observe(self, seed: int, trials: int) -> Array:
        scorer, mine = blank_scorer(self.game, 4, TEAMS), []
        for hands in self.tables(seed, trials):
            seats = paired_up(hands)
            in_teams = np.take_along_axis(hands, seats[:, None], axis=0)
            deals = Deals(list(in_teams), hands[0, :0], np.ones(trials))
            (shares,) = scorer.shares(deals, [scorer.declared])
            mine.append((shares * (seats == 0)).sum(0))
        return np.array(mine)

    def once(self, seed: int) -> Trial:
        verdicts = {}
        for hands in self.tables(seed, 1):
            cards, teams = [cards_of(h) for h in hands], paired_up(hands).reshape(2, 2).tolist()
            verdicts[cards[0][0].label] = self.game.judge(cards, teams=teams)
        outcomes = {0: "loses", 0.25: "ties", 0.5: "wins"}
        (card, first), *rest = ((c, outcomes[float(v.shares[0])]) for c, v in verdicts.items())
        text = f"You show {card}, your highest, and your team {first}."
        if rest:
            text += f" Instead, {listed(f'showing {card} {outcome}' for card, outcome in rest)}."
        return Trial(verdicts[card].steps[-1], text)

    def finding(self, truth: Results) -> str:
        shares = truth.of()
        best, worst = leaders(shares), min(reversed(shares), key=lambda way: shares[way].mean)
        verdict = "True" if best == [HIGHEST] else "As good as any" if HIGHEST in best else "False"
        if verdict == "False" and shares[best[0]].mean - shares[HIGHEST].mean < NEARLY:
            verdict = "Nearly right"
        others = dict.fromkeys(way for way in (HIGHEST, worst) if way != best[0])
        rest = (f"{way} gets {percent(shares[way].mean)}" for way in others)
        return (
            f"{verdict}: show {best[0]}, and you get {percent(shares[best[0]].mean)} of the pot. "
            f"Showing {listed(rest, 'while')}."
        )


ANALYSIS = Analysis(PickAPartnerScorer, forecast, make_case, [WhichCard])
