"""One table of a night: its people, and the round that they are playing."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple, TypeAlias

from kit import BOTS, ChoiceError, Game, Play, Step, TableError, View
from kit.engine import codes as play_code
from kit.engine.dealer import Dealer
from kit.engine.errors import quoted
from kit.engine.play import Setup, replay
from kit.engine.reading import as_seen, read_name
from kit.engine.rules import MOST_CHIPS
from kit.engine.table import DEFAULT_NAMES, Seat
from kit.engine.verdict import Verdict
from kit.engine.words import counted
from kit.games import find_game
from kit.teaching.examples import observed
from kit.teaching.tab import LONGEST_NAME
from widgets.screens.codec import encode
from widgets.screens.house_rules import with_rules
from widgets.screens.offer import Offer, on_offer
from widgets.screens.opponents import is_asked

BOT_MARK = "(bot)"
MOST_ADDED = 60
Presence = Literal["here", "away", "bot", "left", "removed"]


@dataclass(frozen=True)
class Person:
    name: str
    """Empty for somebody who was removed before they had played, so that it is free again."""
    device: str
    table: int
    chips: int
    """Not counting a round that is under way."""
    bought: int
    presence: Presence = "here"
    """'bot' is a seat that the host has handed to one. It goes on being dealt in."""
    sits_out: bool = False
    knows: tuple[str, ...] = ()
    """The games whose rules they have been shown."""

    @property
    def result(self) -> int:
        return self.chips - self.bought

    @property
    def has_gone(self) -> bool:
        return self.presence in ("left", "removed")

    @property
    def is_dealt_in(self) -> bool:
        return self.presence in ("here", "bot") and not self.sits_out and self.chips > 0

    @property
    def stand_in(self) -> Callable[[View], str] | None:
        return {"here": None, "bot": BOTS["steady"]}.get(self.presence, risking_nothing)


def risking_nothing(view: View) -> str:
    """Empty if every option would put more on the player's tab."""
    options = view.decision.options if view.decision else ()
    if view.decision and view.decision.piles:  # which cards to part with costs nothing
        return BOTS["steady"](view)
    free = next((option for option in ("check", "fold", "out") if option in options), "")
    return free if free or view.game.has_final_hand else BOTS["steady"](view)


def free_name(typed: str, others: Iterable[Person]) -> str:
    if not as_seen(typed):
        raise TableError("Type a name, so that the others know who you are.")
    if len(typed) > LONGEST_NAME:
        raise TableError(f"A name can have {LONGEST_NAME} characters at most.")
    name = read_name(typed)
    if as_seen(name).endswith(BOT_MARK):
        raise TableError(f"{quoted(name)} is only for the bots. Choose another name.")
    if any(as_seen(name) == as_seen(other.name) for other in others):
        raise TableError(f"{quoted(name)} is taken. If it is you, ask for your seat below.")
    return name


StandIns: TypeAlias = Mapping[int, Callable[[View], str]]
"""By seat, whatever plays for those who aren't playing for themselves. It may decline, with ''."""
Seating: TypeAlias = dict[str, int | None]
"""By name, in the order of the seats, each person's number. None is a bot."""


class Opening(NamedTuple):
    """What a leg takes over from the one before."""

    hands: int
    pot: int
    dealer: int
    last_in: list[int]
    """The seats in the last verdict, if all are still here. It may have earned a free ante."""

    def dealer_for(self, setup: Setup) -> Dealer:
        seats = (Seat(*seat, cards=(None,)) for seat in zip(setup.names, setup.stacks, strict=True))
        dealer = Dealer(setup.game, seats, setup.seed, ())
        dealer.table = dealer.table._replace(
            dealer=self.dealer, pot=self.pot, hand_number=self.hands
        )
        dealer.verdicts.append(Verdict(setup.game, dealer.table.among(self.last_in), (), ()))
        dealer.shuffle()
        return dealer


class Leg(NamedTuple):
    """A play's seats are fixed, so when people come or go, a round goes on as another play."""

    code: str
    opening: Opening | None

    def read(self) -> tuple[Setup, list[str]]:
        """With its choices. `kit.load` would refuse stacks that are in debt."""
        name, rules, players, seed, choices, _, deals, stacks = play_code.read(self.code)
        game = find_game(name)(**rules)
        names = DEFAULT_NAMES[:players] if isinstance(players, int) else tuple(players)
        stacks = tuple(stacks or [game.starting_chips] * len(names))
        return Setup(game, names, seed, (), deals, stacks), choices.splitlines()

    @property
    def play(self) -> Play:
        setup, choices = self.read()
        return replay(setup, choices, self.opening and self.opening.dealer_for(setup))


@dataclass(frozen=True)
class Round:
    """One choice of game, played out at one table: a hand, or several where they belong together.

    The engine runs ahead to its next real choice. What people are shown stops wherever the table
    would wait, so that who is being waited for gives no card away.
    """

    play: Play
    people: tuple[int | None, ...]
    """By seat. None is a bot."""
    shown: int = 0
    """The latest step that anybody has been shown."""
    sealed: Mapping[int, str] = field(default_factory=dict)
    """Choices made in secret before the engine came to ask for them."""
    ready: frozenset[int] = frozenset()
    """The seats that have said to go on from this step."""
    opening: Opening | None = None
    earlier: tuple[Leg, ...] = ()
    earlier_gains: Mapping[str, int] = field(default_factory=dict)
    earlier_seen: tuple[tuple[int, bool], ...] = ()

    @property
    def step(self) -> Step:
        return self.play.steps[self.shown]

    @property
    def is_latest(self) -> bool:
        return self.shown == len(self.play.steps) - 1

    @property
    def is_over(self) -> bool:
        return self.is_latest and not self.play.decision

    @property
    def is_hand_over(self) -> bool:
        following = self.play.steps[self.shown + 1 : self.shown + 2]
        return self.is_over or any(
            step.table.hand_number > self.step.table.hand_number for step in following
        )

    @property
    def seats(self) -> frozenset[int]:
        """Those who were dealt this hand."""
        return frozenset(self.step.table.order)

    @property
    def moves_here(self) -> range:
        return self.play.moves_at(range(self.shown, self.shown + 1))

    @cached_property
    def choices(self) -> dict[int, Play]:
        """By seat, the play at each choice that is open. Sealed ones are open together."""
        found: dict[int, Play] = {}
        play = self.play
        # A choice is sealed if the next is asked for before anything has been seen to happen.
        while len(play.steps) == self.shown + 1 and (asked := play.decision):
            if found.setdefault(asked.seat, play) is not play or asked.kind == "bet":
                break
            play = play.choose(asked.options[0])
        return {seat: open_play for seat, open_play in found.items() if seat not in self.sealed}

    @property
    def awaited(self) -> frozenset[int]:
        """Those with a choice, and those who only seem to have one."""
        if self.is_latest:
            return frozenset(self.choices)
        if self.is_hand_over:
            return self.seats - self.ready
        asked = frozenset(seat for seat in self.seats if is_asked(self.step, seat))
        return frozenset() if self.moves_here else asked - self.ready

    def secret_of(self, seat: int) -> str:
        """What a seat has chosen, while the others are still choosing."""
        made = {move.seat: move.choice for move in self.play.moves[self.moves_here.start :]}
        if not self.is_latest or not (choice := {**made, **self.sealed}.get(seat)):
            return ""
        unchosen = Round(self.play.rewind(self.moves_here.start), self.people, self.shown)
        asked = unchosen.choices[seat].decision
        return asked.said(choice) if asked else choice

    def after(self, seat: int, choice: str | None) -> "Round":
        """None goes on, where there is nothing to choose."""
        if seat not in self.awaited or (choice is None) == (seat in self.choices):
            raise ChoiceError("It isn't your turn.")
        if choice is None:
            return replace(self, ready=self.ready | {seat})
        asked = self.choices[seat].decision
        assert asked
        return replace(self, sealed={**self.sealed, seat: asked.read(choice)})

    def advanced(self, stand_ins: StandIns) -> "Round":
        """As far as this hand can go before it needs a person."""
        round_ = self
        while not round_.is_hand_over:
            if not round_.is_latest:
                if not round_.awaited <= stand_ins.keys():
                    break
                round_ = round_.stepped()
                continue
            assert round_.play.decision
            sealed, seat = dict(round_.sealed), round_.play.decision.seat
            choice = sealed.pop(seat, "")
            if not choice and seat in stand_ins:
                choice = stand_ins[seat](round_.play.view(seat))
            if not choice:
                break
            round_ = replace(round_, play=round_.play.choose(choice), sealed=sealed)
        return round_

    def stepped(self) -> "Round":
        return replace(self, shown=self.shown + 1, ready=frozenset())

    # From hand to hand

    def is_out(self, name: str) -> bool:
        game = self.play.game
        return game.has_lives and game.starting_chips + self.gains.get(name, 0) <= 0

    @property
    def seating(self) -> Seating:
        """Those of this hand who could be dealt another."""
        seats = zip(self.play.setup.names, self.people, strict=True)
        return {name: number for name, number in seats if not self.is_out(name)}

    def next_hand(self, seating: Seating) -> "Round":
        """A hand that is not over is thrown in, and its pot stays."""
        if seating == self.seating and self.is_hand_over:
            return self.stepped()
        old, table, names = self.play.setup, self.step.table, tuple(seating)
        stacks = tuple(old.game.starting_chips + self.gains.get(name, 0) for name in names)
        deals = old.deals and max(old.deals, table.hand_number + 1)
        setup = Setup(old.game, names, secrets.randbits(64), (), deals, stacks)
        due = next((old.names[seat] for seat in table.order if old.names[seat] in names), names[0])
        dealer = (names.index(due) - 1) % len(names)  # so that the deal passes as it would have
        last_in = [old.names[seat] for seat in table.live]
        seats = [names.index(name) for name in last_in] if set(last_in) <= set(names) else []
        opening = Opening(table.hand_number, table.pot, dealer, seats)
        play = replay(setup, (), opening.dealer_for(setup))
        return replace(
            Round(play, tuple(seating.values()), opening=opening, earlier=self.legs),
            earlier_gains=self.gains,
            earlier_seen=self.seen,
        )

    # So far

    def seen_by(self, seat: int | None) -> list[Step]:
        """This hand so far. None is a bystander."""
        start = self.play.hand_around(self.shown).start
        return [step.seen_by(seat) for step in self.play.steps[start : self.shown + 1]]

    @cached_property
    def gains(self) -> dict[str, int]:
        """By name, for everybody who has been dealt a hand."""
        gains = dict(self.earlier_gains)
        for seat, had in zip(self.step.table.seats, self.play.setup.stacks, strict=True):
            gains[seat.name] = gains.get(seat.name, 0) + seat.chips - had
        return gains

    @property
    def legs(self) -> tuple[Leg, ...]:
        return (*self.earlier, Leg(self.play.code, self.opening))

    @property
    def seen(self) -> tuple[tuple[int, bool], ...]:
        """What a class counts."""
        return (*self.earlier_seen, *observed(self.play, self.shown + 1))

    @cached_property
    def saved(self) -> dict[str, Any]:
        """Cached, since every table's round is saved after a move at any of them."""
        saved: dict[str, Any] = encode(self)
        saved["code"] = saved.pop("play")
        return saved


@dataclass(frozen=True)
class Settings:
    """What the host decides for the whole night."""

    seats: int = 0
    """Bots fill a table up to this. With 0, they come only where there are too few to play."""
    stack: int = 100
    patience: int = 45
    """In seconds."""
    hints: bool = False
    game: str = ""
    """The one game that may be chosen, if the host has named one."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """By game, the house rules as a link spells them."""
    added: tuple[str, ...] = ()
    """Each game that is on offer beside the kit's, as it is stored."""

    @property
    def offer(self) -> Offer:
        return _offer(self.added)

    def adding(self, games: Iterable[type[Game]]) -> "Settings":
        """A recipe that plays like one on offer, and has its name, takes its place."""
        by_slug = {kind.slug: kind.stored_as for kind in (*map(find_game, self.added), *games)}
        if len(by_slug) > MOST_ADDED:
            raise ChoiceError(f"A night can have {MOST_ADDED} games of its own at most.")
        return replace(self, added=tuple(by_slug.values()))

    def played(self, slug: str) -> Game:
        usual = self.offer[slug].kind()
        return with_rules(usual, self.rules[usual.slug]) if usual.slug in self.rules else usual


@lru_cache(maxsize=1)  # every phone's page asks for it
def _offer(added: tuple[str, ...]) -> Offer:
    return on_offer(map(find_game, added))


class Played(NamedTuple):
    """A round that is over."""

    table: int
    game: str
    """As it is stored."""
    legs: tuple[Leg, ...]
    gains: dict[str, int]
    """By name, for everybody who was dealt a hand."""
    seen: tuple[tuple[int, bool], ...]


@dataclass(frozen=True)
class NightTable:
    round: Round | None = None
    rounds: int = 0
    last_chooser: int = -1
    is_anyones_choice: bool = True
    bots: Mapping[str, int] = field(default_factory=dict)
    """By name, the results of those that have finished a round here."""
    news: str = ""
    """Why the last round was cut short, if it was."""

    @property
    def is_playing(self) -> bool:
        return bool(self.round and not self.round.is_over)

    @property
    def turn(self) -> str:
        """Names the moment that a move is meant for."""
        place = f"{len(self.round.earlier)}.{self.round.shown}" if self.round else "none"
        return f"{self.rounds}.{place}"

    @property
    def gains(self) -> dict[str, int]:
        """By name, in the round that is under way."""
        return self.round.gains if self.round and self.is_playing else {}

    def dealt(
        self, game: Game, players: Mapping[int, Person], chooser: int, settings: Settings
    ) -> "NightTable":
        least = settings.seats or (game.size_near() if len(players) == 1 else 0)
        wanted = min(max(len(players), least), game.table_sizes[-1])
        size = next(size for size in game.table_sizes if size >= wanted)
        bots = [(None, name, settings.stack) for name in _bot_names()]
        seated = [*((number, who.name, who.chips) for number, who in players.items()), *bots][:size]
        passed = self.rounds % size  # the deal goes round the bots too, though they choose no game
        people, names, chips = zip(*seated[passed:], *seated[:passed], strict=True)
        stacks = (
            min(own, MOST_CHIPS) if game.has_side_pots else game.starting_chips for own in chips
        )
        setup = Setup(game, names, secrets.randbits(64), (), _hands(game, size), tuple(stacks))
        return NightTable(Round(replay(setup), people), self.rounds + 1, chooser, False, self.bots)

    def paying_bots(self, gains: Mapping[str, int]) -> "NightTable":
        bots = Counter(self.bots)
        bots.update({name: gain for name, gain in gains.items() if name.endswith(BOT_MARK)})
        return replace(self, bots=dict(bots))


def next_seating(round_: Round, players: Mapping[int, Person], settings: Settings) -> Seating:
    """For the round's next hand: those who stay, in their order, and then those who come."""
    stay = {
        name: number
        for name, number in round_.seating.items()
        if number is None or number in players
    }
    come = {who.name: number for number, who in players.items() if not round_.is_out(who.name)}
    seating: Seating = {**stay, **come}
    bots = [name for name, number in seating.items() if number is None]
    newest_first = [name for name in reversed(come) if name not in stay]
    for name in [*bots, *newest_first][: max(0, len(seating) - round_.play.game.table_sizes[-1])]:
        del seating[name]
    if len(seating) == 1 and settings.seats:
        seating |= [(name, None) for name in _bot_names() if name not in round_.gains][:1]
    return seating


def walkover(round_: Round, name: str) -> tuple[dict[str, int], str]:
    """The gains and the news, when all but one have gone home."""
    gains, pot = round_.gains, round_.step.table.pot
    taking = f", and {name} takes the pot of {counted(pot)}" if pot else ""
    return gains | {name: gains[name] + pot}, f"The others have left, so the round ends{taking}."


def _bot_names() -> Iterator[str]:
    return (f"Robot {letter} {BOT_MARK}" for letter in ascii_uppercase)


def _hands(game: Game, players: int) -> int | None:
    """A pot that carries over goes once round the table. Lives last until one player is left."""
    if game.has_lives:
        return None
    return players if game.has_final_hand else 1
