"""Screw Your Neighbor with NumPy: its fast scorer, its coach, and the lab's experiments."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import Never

import numpy as np

from kit.coach.reasons import Case, Reason, Sums, about, clearest_habit, have, nearest, one_in, who
from kit.coach.strategy import Turn, earlier_record
from kit.coach.weighing import (
    Assumption,
    Estimate,
    Forecast,
    Outcome,
    Tendency,
    Weighing,
    chance_of_yes,
    fixed_uniforms,
    flatten_weights,
    read_of,
    sample_deals,
    with_alternatives,
)
from kit.data import Axes, percent
from kit.engine.cards import DECK, KING, RANK_NAMES, Card, Slot, known, rank_label, read_rank
from kit.engine.game import read_position
from kit.engine.play import View
from kit.engine.table import Spotlight, StepKind, Table
from kit.engine.verdict import Verdict
from kit.engine.words import a, capital, listed, rounded
from kit.games.screw_your_neighbor.bot import swap_bar
from kit.games.screw_your_neighbor.rules import LE_HER, ScrewYourNeighbor
from kit.games.screw_your_neighbor.solver import GameTree, solving
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Declared, FastScorer, best
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, cards_of, deal
from kit.teaching.labs import Results, Trial
from kit.work import Progress, Work

_HIGHEST_TO_SWAP = 6


def heights(game: ScrewYourNeighbor) -> Array:
    return np.array([game.height(card) for card in DECK], np.int8)


def pass_along(
    game: ScrewYourNeighbor,
    table: Table,
    dealt: Array,
    wants: Callable[[int, Array, Array], Array],
    start: int = 0,
    robbed: bool = False,
) -> Array:
    """The cards after the swaps from one place on. They lie in playing order, the deck's last.

    `wants(place, cards, robbed)` is whether a player tries to swap, given the cards by then and
    whether the player before has just swapped with them.
    """
    cards, swaps = dealt.copy(), np.full(dealt.shape[1], robbed)
    for place in range(start, len(table.order)):
        swaps = wants(place, cards, swaps)
        if swaps.any():  # or else the deck's card may not be there
            last = place == len(table.order) - 1
            kings_block = game.deck_king_blocks if last else not game.no_look(table)
            swaps = swaps & ~(kings_block & (cards[place + 1] // 4 == KING))
            cards[place : place + 2] ^= (cards[place] ^ cards[place + 1]) * swaps  # trade places
    return cards


def pays(game: ScrewYourNeighbor, table: Table, cards: Array) -> Array:
    """Who pays for holding these cards, in playing order."""
    lowest = best(-heights(game).take(cards[: len(table.order)]))
    if game.dealer_wins_ties:
        lowest[-1] &= ~lowest[:-1].any(0)
    if all(table.seats[seat].chips == 1 for seat in table.order):
        lowest &= ~lowest.all(0)
    return lowest


class ScrewYourNeighborScorer(FastScorer[ScrewYourNeighbor]):
    measure, is_a_contest = "Chance of not paying", False
    assumes = (
        "Each player's odds of not paying if those who haven't played swap a six or less, unless "
        "they know that they are safe"
    )

    @classmethod
    def seen(cls, game: ScrewYourNeighbor, view: View) -> Table:
        """The cards where they lie now, so a seat that has had its swap keeps what it has."""
        table = view.table
        for arrow in table.arrows:
            if arrow.kind != "asks":
                table = table.with_seat(arrow.seat, declared="keep")
        return table._replace(spent=_used_cards(view))

    @classmethod
    def dealt_out(cls, game: ScrewYourNeighbor, table: Table) -> Table:
        if table.seats[table.dealer].declared == "keep":
            return table._replace(board=(), spent=table.spent + table.board)
        return super().dealt_out(game, table)

    def options(self, seat: int) -> Sequence[str]:
        return () if self.declared[seat] == "keep" else self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        dealt = np.vstack([*(deals.hands[seat] for seat in self.table.order), deals.board])
        for declared in cases:
            cards = pass_along(self.game, self.table, dealt, partial(self._wants, declared))
            yield ~pays(self.game, self.table, cards)

    def _wants(self, declared: Declared, place: int, cards: Array, robbed: Array) -> Array:
        seat, word = list(declared.items())[place]
        if word:
            return np.full_like(robbed, word == "swap")
        robbed = robbed | any(
            arrow.to == seat and arrow.kind == "swap" for arrow in self.table.arrows
        )
        held, gave = heights(self.game).take(cards[[place, place - 1]])
        safe = robbed & (held > gave) & (not self.game.no_look(self.table))
        return np.asarray((held <= _HIGHEST_TO_SWAP) & ~safe)


def _used_cards(view: View) -> tuple[Slot, ...]:
    """The cards seen in earlier hands, which stay out until the next shuffle."""
    ends: dict[int, tuple[Slot, ...]] = {}
    for step in chain(reversed(view.this_hand), view.earlier.latest_first()):
        ends.setdefault(step.table.hand_number, step.table.slots)
        if step.kind == StepKind.SHUFFLE:
            break
    now = ends.pop(view.table.hand_number)
    used = [card for slots in ends.values() for card in slots]
    return known(used) if len(used) + len(now) < len(DECK) else ()  # or else a draw reshuffles


DEALS = 8192
SLIP = 0.005
"""The chance of letting a king go, so that every deal can explain what was done."""
ASSUMES = (
    "The coach assumes that most players swap a low card unless they know that it is safe, and "
    "block with a king; it remembers the used cards and each player's habits, and counts this "
    "hand alone."
)
KNOWS_MORE_LATER = np.array([[0], [1.4], [0]])
"""By character: how many ranks higher a card the last seat will swap than the first."""
SURE = 20
"""A lead, in ranks, that leaves no doubt."""


def forecast(scorer: ScrewYourNeighborScorer, turn: Turn) -> Forecast:
    return with_alternatives(partial(_forecast, scorer, turn))


def _forecast(scorer: ScrewYourNeighborScorer, turn: Turn, guess: Assumption) -> Forecast:
    game, table, order = scorer.game, turn.table, turn.table.order
    deals, me = sample_deals(scorer, DEALS), order.index(turn.seat)
    dealt = np.vstack([*(deals.hands[seat] for seat in order), deals.board])  # the deck's is last
    may_look, noise = not game.no_look(table), fixed_uniforms(len(order), DEALS)
    height, bar = heights(game), swap_bar(game, table) + 0.5
    swapping = Tendency(("swap",), ("keep",), usual=(bar - height.min()) / 13)
    records = [earlier_record(turn.view, seat) for seat in order]
    kinds = [guess.characters(record, [swapping]) for record in records]

    def swaps(place: int, cards: Array, robbed: Array | bool) -> Array:
        """The chance that a player swaps. One who was robbed knows a card to compare with."""
        leads = bar + KNOWS_MORE_LATER * place / (len(order) - 1) - height
        leads = np.hstack([2 * leads, np.full((len(leads), 2), [-SURE, SURE])])
        chances = (
            kinds[place] * chance_of_yes(leads, guess.leaning(records[place], swapping))
        ).sum(0)
        held, gave = height.take(cards[[place, place - 1]])
        knows = robbed & may_look & (gave <= held)
        return np.asarray(chances.take(np.where(knows, len(height) + (gave == held), cards[place])))

    # Undo the swaps so far, the latest first, to see what each player held when they chose.
    robbers = {order.index(arrow.seat) for arrow in table.arrows if arrow.kind != "blocked"}
    weights, cards = np.ones(DEALS), dealt.copy()
    for place in reversed(range(me)):
        if place in robbers:
            weights *= np.where(may_look & (cards[place] // 4 == KING), SLIP, 1)
            cards[[place, place + 1]] = cards[[place + 1, place]]
        chance = swaps(place, cards, place - 1 in robbers)
        weights *= chance if table.seats[order[place]].declared == "swap" else 1 - chance
    weights = flatten_weights(weights)

    def outcome(choice: str) -> Outcome:
        def wants(place: int, cards: Array, robbed: Array) -> Array:
            if place == me and choice != "allow":
                return np.full(DEALS, choice == "swap")
            return np.asarray(noise[place] < swaps(place, cards, robbed))

        cards = dealt.copy()
        if choice == "allow":
            cards[[me - 1, me]] = cards[[me, me - 1]]
        safe = ~pays(game, table, pass_along(game, table, cards, wants, me, choice == "allow"))[me]
        return Outcome(safe, safe - 1.0)

    reads = {
        seat: read_of(kinds[place], height.take(dealt[place]), weights)
        for place, seat in enumerate(order)
        if place != me
    }
    return Forecast(outcome, weights, ASSUMES, reads)


PROBABLY = 0.6


def make_case(game: ScrewYourNeighbor, turn: Turn, weighing: Weighing) -> Case:
    standing = _Standing(game, turn)
    look = "Only the lowest card pays. How many cards are lower than yours, and have you seen one?"
    if turn.decision.kind == "block":
        look = "Only the lowest card pays. What kind of card would a player want to give away?"
    seen = (standing.card, *standing.known.values())
    return Case(
        standing.because(weighing.options[weighing.best]),
        Reason("look", look, Spotlight(cards=seen)),
        standing.cards(),
        _others(turn, standing.known),
        standing.sum(weighing),
    )


class _Standing:
    """The seat's card, beside those that it has seen and those that it hasn't."""

    def __init__(self, game: ScrewYourNeighbor, turn: Turn) -> None:
        self.turn, table, (self.card,) = turn, turn.table, turn.view.cards
        self.name, mine = RANK_NAMES[self.card.rank], game.height(self.card)
        counted_out = ScrewYourNeighborScorer.seen(game, turn.view)
        self.used = len(counted_out.spent)
        deck = [game.height(card) for card in counted_out.unseen]
        self.unseen = len(deck)
        self.lower = sum(height < mine for height in deck)
        self.higher = sum(height > mine for height in deck)

        # A card that the seat knows lies with a player who has had their turn, so it stays there.
        self.known = {seat: card for seat in turn.rivals for card in table.cards(seat)}
        takers = (
            arrow.seat for arrow in table.arrows if arrow.to == turn.seat and arrow.kind == "swap"
        )
        self.gave = next((self.known[seat] for seat in takers if seat in self.known), None)
        self.ties_are_free = game.dealer_wins_ties and turn.seat == table.dealer
        beaten = [
            card for card in self.known.values() if game.height(card) < mine + self.ties_are_free
        ]
        self.shield = min(beaten, key=game.height, default=None)
        unknown = len(turn.rivals) - len(self.known)
        self.safe = self.shield is not None or self.unseen - self.lower < unknown
        last_chips = all(table.seats[seat].chips == 1 for seat in table.order)
        self.doomed = not (self.safe or self.lower or self.ties_are_free or last_chips)

    def because(self, estimate: Estimate) -> list[str]:
        best, name, unseen = estimate.choice, self.name, f"of the {self.unseen} unseen cards"
        if best == "block":
            return ["your king is a high card, and whoever wants it probably has a low one"]
        if best == "allow":
            return ["with the cards that are left, you should do no worse than with your king"]
        if best == "keep" and self.shield:
            seen = "just handed over" if self.shield == self.gave else "seen"
            tie = " and a tie costs you nothing" if self.shield.rank == self.card.rank else ""
            return [f"you have {seen} {_a(self.shield)}{tie}, so your {name} is safe"]
        if best == "keep" and self.safe:
            return [f"somebody must have a lower card than your {name}, so it is safe"]
        if best == "keep":
            so = "a swap would be no better"
            if estimate.chance > PROBABLY:
                so = "somebody probably has a lower one"
            if self.lower > self.higher:
                return [f"your {name} beats {self.lower} {unseen}, so {so}"]
            return [f"your {name} isn't a high card, but {so}"]
        if not self.lower:
            return [f"no unseen card is lower than your {name}, so you have nothing to lose"]
        if self.gave and self.gave.rank == self.card.rank:
            return [f"your {name} only ties the one you handed over, so you could both pay"]
        if self.higher > self.lower:
            return [f"your {name} may be the lowest, and {self.higher} {unseen} are higher"]
        return [f"your {name} is too likely to be the lowest of the cards in play"]

    def cards(self) -> Reason:
        text = f"You hold the {self.card.label}."
        if self.gave:
            text = f"You handed over the {self.gave.label} and got the {self.card.label}."
        text += f" Of the {self.unseen} cards you haven't seen,"
        text += f" {_are(self.lower)} lower and {_are(self.higher)} higher."
        if self.used:
            text += f" The {self.used} that you saw in earlier hands are out of the deck."
        facts = {"lower": self.lower, "higher": self.higher, "unseen": self.unseen}
        lit = (self.card, self.gave) if self.gave else (self.card,)
        return Reason("cards", text, Spotlight(cards=lit), {**facts, "used": self.used})

    def sum(self, weighing: Weighing) -> Reason:
        sums, best = Sums(weighing), weighing.best
        (other,) = set(weighing.options) - {best}
        first, second = (one_in(sums.chance(choice)) for choice in (best, other))
        if nearest(sums.chance(best)) == nearest(sums.chance(other)):
            second = "about the same" if other in weighing.too_close else "a little less"
        fates = {best: f"your chance of not paying is {first}", other: f"it is {second}"}
        if "keep" in fates and (self.safe or self.doomed):
            fates["keep"] = "you are sure not to pay" if self.safe else "you are sure to pay"
            fates["swap"] = f"your chance of not paying is {one_in(sums.chance('swap'))}"
        text = " ".join(f"{capital(choice)}, and {fate}." for choice, fate in fates.items())
        sure = {"sure": float(self.safe)} if "you are sure" in text else {}
        return sums.reason(text, best, other, **sure)


def _others(turn: Turn, known: dict[int, Card]) -> Reason:
    table = turn.table
    place = table.order.index(turn.seat)
    earlier, later = table.order[:place], table.order[place + 1 :]
    said = Reason("others", "")
    for seat, card in known.items():
        text = f"{table.name(seat)} holds the {card.label}."
        said = said.then(Reason("others", text, Spotlight((seat,), (card,))))
    stuck = [arrow.seat for arrow in table.arrows if arrow.kind != "swap"]
    if turn.decision.kind == "block":
        stuck.append(earlier[-1])
    unknown = [seat for seat in earlier if seat not in known]
    kept = [seat for seat in unknown if table.seats[seat].declared == "keep"]
    stuck = [seat for seat in unknown if seat in stuck]
    swapped = [seat for seat in unknown if seat not in kept + stuck]
    always = clearest_habit(turn, stuck + swapped, ["swap"], ["keep"])
    for fact, seats, did, so in (
        ("kept", kept, "chose to keep", "they feel safe"),
        ("swapped", swapped, "swapped", "they had a low card to pass on"),
        ("stuck", stuck, "asked to swap", "they are holding a low card"),
    ):
        if seats:
            so = "" if always and always.seat in seats else f", which suggests that {so}"
            said = said.then(about(seats, f"{who(turn, seats)} {did}{so}.", **{fact: tuple(seats)}))
    if later:
        text = f"{have(turn, later)} not played yet."
        said = said.then(about(later, text, waiting=tuple(later)))
    elif turn.decision.kind == "swap":
        said = said.then(Reason("others", "You play last, so a swap is with the deck."))
    if always:
        text = f"has swapped {always.times} times out of {always.out_of}, so that tells you little"
        said = said.then(always.reason(f"{table.name(always.seat)} {text}"))
    return said


def _a(card: Card) -> str:
    return a(RANK_NAMES[card.rank])


def _are(count: int) -> str:
    return f"{count or 'none'} {'is' if count <= 1 else 'are'}"


NO_LOOK, BOTH_LOOK = "no look", "both look"
EVEN = 0.02  # a smaller gap than this would never be noticed at a table

Deal = tuple[list[Card], list[float]]
"""Each seat's card and the top of the deck, and a roll of the dice for each seat."""


def hands(seed: int, trials: int, players: int) -> Iterator[Deal]:
    _, cards = deal(seed, trials, 0, 0, players + 1)
    dice = Random(seed)
    for trial in range(trials):
        yield cards_of(cards, trial), [dice.random() for _ in range(players)]


def played(game: ScrewYourNeighbor, hand: Deal, opening: tuple[str, ...] = ()) -> Verdict:
    """A hand in which, after any opening moves, every seat follows the solution."""
    (*cards, top), dice = hand
    table = read_position(game, [[c] for c in cards], [top])
    solution, now, gave = game.solve(len(cards)), table, None
    history: list[str] = []
    for seat, roll in enumerate(dice):
        swaps = solution.swaps(rank_label(now.cards(seat)[0].rank), history, gave)
        move = opening[seat] if seat < len(opening) else "swap" if roll < swaps else "keep"
        table = table.with_seat(seat, declared=move)
        if move == "swap" and seat != table.dealer:
            blocked, gave = game.may_block(now, seat + 1), rank_label(cards[seat + 1].rank)
            now = game.swapped(now, seat, seat + 1, blocked)
            move = "blocked" if blocked else move
        history.append(move)
    spare_chips = tuple(seat._replace(chips=max(seat.chips, 2)) for seat in table.seats)
    return game.settle(table._replace(seats=spare_chips))


def who_pays(verdict: Verdict) -> str:
    payers = [verdict.table.name(seat) for seat, chips in enumerate(verdict.pays) if chips]
    return f"{listed(payers)} {'pay' if payers[1:] else 'pays'}"


class _Solved(Experiment[ScrewYourNeighbor]):
    at_once = 250

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        """The rules that are played."""
        return [self.game]

    def prepare(self) -> Work[Never]:
        for game in self.games:
            yield from (Progress(done, total) for done, total, _ in solving(game, self.players))


class KeepOrSwap(_Solved):
    at_once = 100

    @cached_property
    def axes(self) -> Axes:
        ranks = sorted(DECK[::4], key=self.game.height)
        return Axes(
            "Best move, and chips saved in 100 hands",
            "Your card",
            tuple(rank_label(card.rank) for card in ranks),
            ("lead", "second", "third", "last"),
            "grid",
            "edge",
            moves=("swap", "keep"),
        )

    def both_ways(self, hand: Deal) -> Iterator[tuple[Verdict, Verdict]]:
        """Keeping and swapping, for each seat up to the first that chooses to swap."""
        usual = played(self.game, hand)
        for seat, player in enumerate(usual.table.seats):
            other = "keep" if player.declared == "swap" else "swap"
            instead = played(self.game, hand, ("keep",) * seat + (other,))
            if other == "keep":
                yield instead, usual
                return
            yield usual, instead

    def observe(self, seed: int, trials: int) -> Array:
        edges = np.full((self.players, len(self.axes.labels), trials), np.nan)
        for trial, hand in enumerate(hands(seed, trials, self.players)):
            for seat, (keep, swap) in enumerate(self.both_ways(hand)):
                held = self.axes.labels.index(rank_label(hand[0][seat].rank))
                edges[seat, held, trial] = keep.pays[seat] - swap.pays[seat]
        return edges

    def exact(self) -> Array:
        solution = self.game.solve(self.players)
        risks = GameTree(solution.rules, memory=self.players).risks(solution._strategy)
        kept: dict[tuple[int, ...], float] = {(): 1}  # the chance of each run of kept cards
        edges = []
        for seat, swaps in enumerate(solution.chart):
            reach, after = np.zeros(len(swaps)), defaultdict[tuple[int, ...], float](float)
            for cards, chance in kept.items():
                for held, swap in enumerate(swaps):
                    dealt = chance * (4 - cards.count(held)) / (len(DECK) - seat)
                    reach[held] += dealt
                    after[tuple(sorted((*cards, held)))] += dealt * (1 - swap)
            keeping, swapping = risks[("keep",) * seat][:, :, 0]
            edges.append((keeping - swapping) / reach)
            kept = dict(after)
        return np.array(edges)

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, self.players)
        keep, swap = next(self.both_ways(hand))
        fates = ["pay" if verdict.pays[0] else "are safe" for verdict in (keep, swap)]
        usual = played(self.game, hand)
        return Trial(
            usual.steps[-1],
            f"You lead with {hand[0][0].label}. Keep it and you {fates[0]}; swap and you "
            f"{fates[1]}. Here everyone makes their best move, and {who_pays(usual)}.",
        )

    def finding(self, truth: Results) -> str:
        bars = {
            seat: [rank for rank, edge in truth.of(seat).items() if edge.mean > 0][-1]
            for seat in truth.axes.series
        }
        right = [bar == "6" for bar in bars.values()]
        verdict = "True" if all(right) else "Only in some seats" if any(right) else "False"
        advice = (f"{bar} {'in the' if s == 'lead' else 'when'} {s}" for s, bar in bars.items())
        return f"{verdict}: the highest card worth swapping is {listed(advice)}."


class _HeadsUp(_Solved):
    """A series for each of the games."""

    def observe(self, seed: int, trials: int) -> Array:
        pays = [[played(game, hand).pays for hand in hands(seed, trials, 2)] for game in self.games]
        return np.array(pays).swapaxes(1, 2)

    def exact(self) -> Array:
        return np.array([game.solve(2).pays for game in self.games])


class NoLook(_HeadsUp):
    axes = Axes("Chance of paying", "Seat", ("the lead", "the second player"), (NO_LOOK, BOTH_LOOK))

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        return [replace(self.game, heads_up_peek=peek) for peek in (False, True)]

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, 2)
        blind, seeing = (played(game, hand) for game in self.games)
        text = f"With no look, {who_pays(blind)}. If both may look, {who_pays(seeing)}."
        return Trial(blind.steps[-1], text)

    def finding(self, truth: Results) -> str:
        blind, seeing = ([pays.mean for pays in truth.of(r).values()] for r in (NO_LOOK, BOTH_LOOK))
        gap, gap_if_looking = abs(blind[0] - blind[1]), abs(seeing[0] - seeing[1])
        verdict = "True" if gap < EVEN else "It helps, but no" if gap < gap_if_looking else "False"
        return (
            f"{verdict}: with no look the lead pays in {percent(blind[0])} of hands and the second "
            f"player in {percent(blind[1])}. If both may look it is {percent(seeing[0])} and "
            f"{percent(seeing[1])}, which is {'more' if gap_if_looking < gap else 'no more'} even."
        )


class LeHer(_HeadsUp):
    axes = Axes("Chance of winning", "Seat", ("the lead", "the dealer"))

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        return [LE_HER]

    def observe(self, seed: int, trials: int) -> Array:
        return 1 - super().observe(seed, trials)

    def exact(self) -> Array:
        return 1 - super().exact()

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, 2)
        verdict = played(LE_HER, hand)
        return Trial(verdict.steps[-1], verdict.explanation)

    def finding(self, truth: Results) -> str:
        lead, dealer = truth.of().values()
        solution = LE_HER.solve(2)
        swaps = {
            RANK_NAMES[read_rank(rank)]: chance
            for rank, chance in zip(solution.ranks, solution.chart[0], strict=True)
        }
        always = [name for name, chance in swaps.items() if chance > 0.99][-1]
        mixed = [
            f"a {name} {rounded(p, '.0%')} of the time"
            for name, p in swaps.items()
            if 0.01 < p <= 0.99
        ]
        return (
            f"{'True' if dealer.beats(lead) else 'False'}: the lead wins "
            f"{rounded(lead.mean, '.2%')} of hands, and the dealer {rounded(dealer.mean, '.2%')}. "
            f"The lead's best play is to swap {listed([f'a {always} or less', *mixed])}."
        )


ANALYSIS = Analysis(ScrewYourNeighborScorer, forecast, make_case, [KeepOrSwap, NoLook, LeHer])
