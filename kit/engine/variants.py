"""Find out whether a variant still plays like the game that it is built on, by trying both."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import cycle, islice, pairwise
from random import Random
from typing import NamedTuple

from kit.cards import DECK, Card, Slot, known, labels
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.steps import StepKind
from kit.engine.table import Table
from kit.engine.verdict import Verdict, strongest

# Comparing a variant with its parent, by trying both

TRIAL_PLAYS, TRIAL_SHOWDOWNS, MOST_TRIAL_CHOICES = 8, 240, 400
LESSON_SEATS, LAB_SEATS = 5, 7
"""The largest tables that levels, drills and prepared hands use, and that experiments do."""


class TrialPlay(NamedTuple):
    """Two hands with random choices."""

    moments: list[object]
    """The table and the options at each choice, and the table at the end."""
    verdicts: tuple[Verdict, ...]


@lru_cache(maxsize=32)
def trial_plays(game: Game, sizes: tuple[int, ...]) -> list[TrialPlay]:
    """The same deals and choices for any game, at the smallest of these table sizes."""
    seatings = islice(cycle(sizes[:3]), TRIAL_PLAYS)
    return [_trial_play(game, players, seed) for seed, players in enumerate(seatings)]


def _trial_play(game: Game, players: int, seed: int) -> TrialPlay:
    dice, trial = Random(seed), TrialPlay([], ())

    def choose(play: Play, decision: Decision) -> str:
        trial.moments.append((play.table, decision.options))
        stays_quiet = decision.kind == "bet" and dice.random() < 0.9
        return decision.options[0] if stays_quiet else dice.choice(decision.options)

    with suppress(Exception):  # its author will hear of a fault on playing the game
        *_, end = islice(game.start(players, seed, deals=2).turns(choose), MOST_TRIAL_CHOICES)
        return TrialPlay([*trial.moments, end.table], end.verdicts)
    return trial


def trial_verdicts(game: Game) -> list[Verdict]:
    """The verdicts of a game's trial plays, but for pots that were won with no cards shown."""
    plays = trial_plays(game, tuple(game.table_sizes))
    verdicts = (verdict for play in plays for verdict in play.verdicts)
    return [verdict for verdict in verdicts if not game.uncontested(verdict.table)]


def trial_showdowns(game: Game, count: int) -> Iterator[Table]:
    """Finished tables. Most are dealt from a few ranks or suits, so that rare hands come up."""
    for seed, verdict in enumerate(islice(cycle(trial_verdicts(game)), count)):
        yield _redealt(verdict.table, Random(seed))


def _redealt(table: Table, dice: Random) -> Table:
    old = known(table.slots)
    ranks, start = dice.sample(range(13), 13), dice.randrange(13)
    orders = (
        lambda card: 0,
        lambda card: ranks[card.rank],
        lambda card: (card.suit + start) % 4,
        lambda card: ((card.suit + start) % 4 // 2, (card.rank + start) % 13),
    )
    deck = sorted(dice.sample(DECK, len(DECK)), key=dice.choice(orders))
    new: dict[Slot, Card] = dict(zip(old, dice.sample(deck[: len(old)], len(old)), strict=True))

    def swapped(cards: Iterable[Slot]) -> tuple[Slot, ...]:
        return tuple(map(new.get, cards))

    seats = (s._replace(cards=swapped(s.cards), discards=swapped(s.discards)) for s in table.seats)
    table = table._replace(board=swapped(table.board), spent=swapped(table.spent))
    return table.with_seats(tuple(seats)).all_face_up()


def _verdict_or_none(game: Game, table: Table) -> Verdict | None:
    with suppress(Exception):  # a game may refuse a table that its own deal could not lead to
        return game.settle(table)
    return None


def table_in_brief(table: Table) -> str:
    """'A♠ K♠ against 2♦ 2♣, with 9♥ in the middle'."""
    hands = " against ".join(labels(table.seats[seat].cards) for seat in table.live)
    return f"{hands}, with {labels(table.board)} in the middle" if table.board else hands


class Comparison:
    """How a variant differs from its parent under the same house rules.

    Each property is the middle of a sentence about the variant, or '' if the two are alike.
    """

    def __init__(self, game: Game, parent: type[Game]) -> None:
        self.game, self.name = game, parent.__name__
        self.parent = object.__new__(parent)  # the variant may allow values that it would refuse
        vars(self.parent).update({name: getattr(game, name) for name in parent.house_rules()})

    @cached_property
    def _verdicts(self) -> list[tuple[Table, Verdict | None, Verdict]]:
        """Each table that the parent can settle, with the variant's verdict and the parent's."""
        tables = [verdict.table for verdict in trial_verdicts(self.game)]
        return [
            (table, _verdict_or_none(self.game, table), theirs)
            for table in (*tables, *trial_showdowns(self.game, TRIAL_SHOWDOWNS))
            if (theirs := _verdict_or_none(self.parent, table))
        ]

    @cached_property
    def winners(self) -> str:
        if not self._verdicts:
            return f"reaches no showdown that {self.name} can settle"
        for table, ours, theirs in self._verdicts:
            if ours is None or ours.shares != theirs.shares:
                return f"picks other winners than {self.name}, as for {table_in_brief(table)}"
        return "" if self._ranks_alike() else f"ranks some hands differently from {self.name}"

    def _ranks_alike(self) -> bool:
        """Two rare hands seldom meet at one table, so compare hands from different ones too."""
        strengths: dict[object, set[tuple[int, int]]] = {}
        for _, ours, theirs in self._verdicts:
            our_hands = _strengths(ours) if ours else {}
            for shown, strength in _strengths(theirs).items():
                if shown in our_hands:
                    strengths.setdefault(shown[1:], set()).add((strength, our_hands[shown]))
        neighbours = (pair for pairs in strengths.values() for pair in pairwise(sorted(pairs)))
        return all(lower[0] < higher[0] and lower[1] < higher[1] for lower, higher in neighbours)

    @cached_property
    def payments(self) -> str:
        for table, ours, theirs in self._verdicts:
            if ours is None or (ours.wins, ours.pays) != (theirs.wins, theirs.pays):
                return f"pays differently from {self.name}, as for {table_in_brief(table)}"
        return ""

    @cached_property
    def cards(self) -> str:
        shapes = ((g.hand_size, g.layout.places, g.declarations) for g in (self.game, self.parent))
        is_alike = len(set(shapes)) == 1
        return "" if is_alike else f"has another hand size, layout or declarations than {self.name}"

    @cached_property
    def dealing(self) -> str:
        sizes = tuple(size for size in self.game.table_sizes if size in self.parent.table_sizes)
        ours, theirs = (
            [play.moments for play in trial_plays(game, sizes)] for game in (self.game, self.parent)
        )
        return "" if ours == theirs else f"deals or bets differently from {self.name}"

    def seats(self, most: int) -> str:
        """About the parent's two smallest tables, and any others of up to so many players."""
        sizes = self.parent.table_sizes
        needed = [size for size in sizes if size <= most or size in sizes[:2]]
        lost = [size for size in needed if size not in self.game.table_sizes]
        return f"has no table of {lost[0]}, as {self.name} has" if lost else ""

    def anything(self) -> str:
        """Any difference that could make a level, a drill or a rule of thumb untrue."""
        scoring = self.cards or self.winners or self.payments
        return scoring or self.seats(LESSON_SEATS) or self.dealing


def _strengths(verdict: Verdict) -> dict[tuple[object, ...], int]:
    """Each hand that is read out, by whose it is and which part of the pot it is for."""
    return {
        (reason.spotlight.seats, reason.kind, reason.facts.get("half")): reason.claim.strength
        for reason in verdict.reasons
        if reason.claim and reason.kind in (StepKind.CLAIM, StepKind.LOW)
    }


@lru_cache(maxsize=32)
def is_plain_poker(game: Game) -> bool:
    """Whether the best five of hand and board win: the game says so, and its `settle` agrees."""
    if not game.best_five_wins:
        return False
    try:
        return all(_best_five_wins(game, table) for table in trial_showdowns(game, 40))
    except Exception:  # too few cards for a poker hand, or a table that the game refuses
        return False


def _best_five_wins(game: Game, table: Table) -> bool:
    shares = game.settle(table).shares
    best = strongest({seat: Game.claim(game, table, seat) for seat in table.live})
    return best == [seat for seat in table.live if shares[seat]]
