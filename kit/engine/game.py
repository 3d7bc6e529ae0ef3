"""What every game has in common. A game adds its rules, one generator for a hand, and scoring."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from kit.engine.cards import (
    Card,
    Cards,
    Pile,
    Slot,
    in_dealing_order,
    known,
    labels,
    read_cards,
    read_slots,
)
from kit.engine.choices import options_meant
from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.errors import RuleError, TableError, quoted
from kit.engine.hands import best_hand
from kit.engine.play import Play, Setup, replay
from kit.engine.reading import read_bool, read_chips, read_seat, short_list, whole_number
from kit.engine.rules import (
    EVERY_TABLE,
    MOST_CHIPS,
    POKER_HANDS,
    HasHouseRules,
    InForce,
    Rule,
    RuleSheet,
    giving_way,
    house_rule,
    in_force,
    read_note,
)
from kit.engine.table import Layout, Notes, Seat, Table, read_names
from kit.engine.verdict import Claim, Ledger, Odds, Verdict
from kit.engine.words import counted, listed

if TYPE_CHECKING:
    from kit.parts import Parts

# The arguments of `judge` and `odds`, as a table

LARGEST_POT = 10**15


class Unshown(TableError):
    """Too little is known for a verdict, though there may be odds."""


def read_position(
    game: "Game",
    hands: Sequence[Cards],
    board: Cards = (),
    declarations: Sequence[str] | None = None,
    pot: int | str | None = None,
    final: bool = False,
    teams: Iterable[Sequence[int | str]] | None = None,
    names: Sequence[str] | None = None,
    dead: Cards = (),
    short: bool = False,
) -> Table:
    """Seats come in acting order, dealer last, and every known card lies face up.

    With `short`, a hand may have only what was shown, in a game that `shows_less`.
    """
    hands = short_list("hands", hands, 52)
    count = len(hands)
    seated = read_names(count if names is None else names, game.title, game.table_sizes)
    said = ["in"] * count if declarations is None else short_list("declarations", declarations, 52)
    for what, given in (("names", seated), ("declarations", said)):
        if len(given) != count:
            raise TableError(f"{count} hands need {count} {what}, not {len(given)}.")
    if (final := read_bool("final", final)) and not game.has_final_hand:
        raise TableError(f"In {game.title}, final must be False, as it has no final hand.")

    taken: tuple[Slot, ...] = ()
    seats, teamed = [], _teams(game, teams, seated)
    empty = [
        _declared(game, Seat(name, game.starting_chips, team=team), word)
        for name, word, team in zip(seated, said, teamed, strict=True)
    ]
    is_contested = sum(seat.status == "in" for seat in empty) > 1
    for seat, hand in zip(empty, hands, strict=True):
        cards = read_slots(hand, taken)
        if not cards and seat.status == "folded":
            cards = (None,) * game.hand_size
        if not (short and game.shows_less and len(cards) < game.hand_size):
            game.check_hand(seat._replace(cards=cards), is_contested and seat.status == "in")
        taken += cards
        seats.append(seat._replace(cards=cards))

    middle = game.read_board(read_slots("" if board is None else board, taken))
    gone = known(read_slots("" if dead is None else dead, taken + middle))
    if (needed := len(taken + middle + gone)) > 52:
        raise TableError(f"That table needs {needed} cards, and a deck has 52.")
    chips = game.usual_pot(count) if pot is None else read_chips("pot", pot, 0, LARGEST_POT)
    table = Table(tuple(seats), count - 1, middle, chips, final=final, spent=gone).all_face_up()
    if not table.live and not (short and game.all_may_fold):
        raise TableError("Everyone has folded, but the last player in never does.")
    return game.as_dealt(table)


def with_chips(game: "Game", table: Table, pot: object, stakes: object, chips: object) -> Table:
    """The table with what each seat put in, or had left."""
    for name, given, allowed, why in (
        ("stakes", stakes, game.has_side_pots, "no betting, and so no side pots"),
        ("chips", chips, game.has_lives, "no way of being put out"),
    ):
        if given is None:
            continue
        if not allowed:
            raise TableError(f"{game.title} has {why}. Leave {name} out.")
        amounts = short_list(name, given, 52)
        if len(amounts) != len(table.seats):
            raise TableError(
                f"{len(table.seats)} hands need {len(table.seats)} {name}, not {len(amounts)}."
            )
        for seat, amount in enumerate(amounts):
            least = int(seat in table.live)
            amount = read_chips(f"{table.name(seat)}'s {name}", amount, least, LARGEST_POT)
            table = table.with_seat(seat, **{"staked" if name == "stakes" else "chips": amount})
    return table if stakes is None else _staked(table, is_pot_given=pot is not None)


def _staked(table: Table, is_pot_given: bool) -> Table:
    """A pot that holds more than the stakes has the rest in the main pot."""
    stakes = [seat.staked for seat in table.seats]
    if is_pot_given and table.pot < sum(stakes):
        raise TableError(f"The stakes come to {sum(stakes):,}, but the pot is only {table.pot:,}.")
    if max(stakes) > max(stakes[seat] for seat in table.live):
        name = table.name(stakes.index(max(stakes)))
        raise TableError(f"{name} folded, and so can't have put in more than all who stayed.")
    return table if is_pot_given else table._replace(pot=sum(stakes))


def _declared(game: "Game", seat: Seat, word: object) -> Seat:
    allowed = [*(game.declarations or ["in"]), *(["fold"] if game.can_fold else [])]
    meant = options_meant(word, dict.fromkeys([*allowed, "in"]))
    if len(meant) != 1:
        raise TableError(
            f"{quoted(word)} is not a declaration in this game of {game.title}. "
            f"Choose {listed(allowed, 'or')}."
        )
    (typed,) = meant
    if typed == "fold":
        return seat._replace(status="folded", said="fold")
    return seat._replace(declared=typed if typed in game.declarations else "")


def _teams(
    game: "Game", teams: Iterable[Sequence[int | str]] | None, names: Sequence[str]
) -> list[int | None]:
    count = len(names)
    numbers: list[int | None] = [None] * count
    if not game.has_teams:
        if teams is not None:
            raise TableError(f"{game.title} has no teams. Leave teams out.")
        return numbers
    example = [(seat, seat + count // 2) for seat in range(count // 2)]
    wrong = TableError(f"teams must put every seat in exactly one pair, as in {example}.")
    if teams is None:
        raise wrong
    for number, team in enumerate(short_list("teams", teams, 52)):
        pair = [read_seat("A seat", s, names) for s in short_list("A team", team, 52)]
        if len(pair) != 2 or pair[0] == pair[1] or any(numbers[s] is not None for s in pair):
            raise wrong
        numbers[pair[0]] = numbers[pair[1]] = number
    if None in numbers:
        raise wrong
    return numbers


# Games

MOST_DEALS = 100
LARGEST_SEED = 2**64 - 1


class Game(HasHouseRules):
    """A game with its house rules, which are keywords. It is a value, and never changes.

    A subclass gives its `rules`, `hand_size` and `hand`, and a `claim` or a `settle` if the best
    five cards don't win. Subclass `PokerGame` instead if there is betting.

    >>> game = kit.IronCross(ante=2)
    >>> isinstance(game, kit.Game), game.title, game.changed_rules
    (True, 'Iron Cross', {'ante': 2})
    """

    rules: ClassVar[RuleSheet]
    shared_rules: ClassVar[tuple[RuleSheet, ...]] = (EVERY_TABLE,)
    slug: ClassVar[str]
    stored_as: ClassVar[str]
    """What a code, a link or a file holds to find the game again: its slug, or its recipe."""
    tagline: ClassVar[str] = ""
    lore: ClassVar[str] = ""
    """What its players tell a newcomer: the game that it is like, or how to play it well."""
    also_called: ClassVar[str] = ""
    """Another game's title, if some tables give it to this one."""
    parts: ClassVar["Parts[Any]"]
    """Its bot, fast scorer, coach and lessons. `kit.games` gives `Game` those that fit any game."""
    stock_game: ClassVar[type["Game"]]
    """The kit's own game that this is or is built on, or else `Game`."""
    best_five_wins: ClassVar[bool] = True
    """Whether the pot goes to the best poker hand among a player's cards and the whole board."""
    table_sizes: ClassVar[Sequence[int]] = range(2, 7)
    can_fold: ClassVar[bool] = True
    all_may_fold: ClassVar[bool] = False
    has_teams: ClassVar[bool] = False
    has_final_hand: ClassVar[bool] = False
    has_side_pots: ClassVar[bool] = False
    has_lives: ClassVar[bool] = False
    """Whether a player who has no chips left is out of the game."""
    resumes: ClassVar[bool] = True
    """Whether `evening` can carry on from a bookmark. A class with its own must say so again."""
    shows_less: ClassVar[str] = ""
    """If a showdown shows fewer cards than were dealt, what `judge` takes a short hand to be."""

    note: str = giving_way(house_rule("", "A note for the rule card", read=read_note))

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = dict(vars(cls))
        nearest = next(vars(kind) for kind in cls.__mro__ if {"evening", "resumes"} & {*vars(kind)})
        if "resumes" not in nearest:
            cls.resumes = False
        if "rules" in own:
            cls.title = own["rules"].title
            cls.slug = own.get("slug") or "-".join(cls.title.lower().split())
        if {"rules", "slug"} & {*own}:
            cls.stored_as = own.get("stored_as", cls.slug)
        for name in ("rules", "shared_rules", "tagline", "lore"):
            if isinstance(own.get(name), RuleSheet | tuple | str):
                setattr(cls, name, InForce(name, own[name]))

    def worded(self, rule: Rule) -> Rule:
        """A rule as it reads under these house rules."""
        if (found := self._worded.get(rule)) is None:
            inherited = self.rules.inherited if hasattr(self, "rules") else {}
            found = self._worded[rule] = in_force(inherited.get(rule, rule), self)
        return found

    @cached_property
    def _worded(self) -> dict[Rule, Rule]:
        return {}

    # The table's note

    @classmethod
    def takes_a_note(cls) -> bool:
        """False if the class means something else by `note`."""
        return cls._still_has("note")

    @property
    def table_note(self) -> str:
        return self.note if self.takes_a_note() else ""

    def with_note(self, note: str) -> Self:
        return replace(self, note=note) if self.takes_a_note() and note != self.note else self

    @property
    def without_note(self) -> Self:
        """Two games play alike if these are equal."""
        return self.with_note("") if vars(self).get("note") else self

    # What a game says for itself

    @property
    def hand_size(self) -> int:
        """How many cards a player has to show for a hand."""
        raise RuleError(f"{type(self).__name__} needs a hand_size.")

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        """The rules that never come up at this table. A rule card leaves out the shared ones."""
        return ()

    @property
    def layout(self) -> Layout:
        return Layout()

    @property
    def declarations(self) -> tuple[str, ...]:
        """What a player who stays in may declare."""
        return ()

    @property
    def starting_chips(self) -> int:
        return 0

    @property
    def splits_pot(self) -> bool:
        """Whether there is a half for high and a half for low."""
        return False

    def hand(self, dealer: Dealer) -> Asking[None]:
        """Play one hand, from the first chip to the last."""
        raise RuleError(f"{type(self).__name__} needs a hand(self, dealer) method.")

    def claim(self, table: Table, seat: int) -> Claim:
        """A seat's hand: unless a game says otherwise, the best five of its cards and the board."""
        return Claim.of(best_hand(table.cards(seat) + known(table.board)))

    def settle(self, table: Table) -> Verdict:
        """Score a finished table. Playing, `judge` and `odds` all come down to this."""
        ledger = Ledger(self, table)
        claims = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(POKER_HANDS.order, claims)
        ledger.contest(POKER_HANDS.order, claims, table.pot)
        return ledger.verdict()

    def uncontested(self, table: Table) -> bool:
        """Whether the pot is won with no cards shown."""
        return False

    def notes(self, table: Table) -> Notes:
        """What to point out on a table, some of whose cards may be unknown."""
        return Notes()

    def evening(self, dealer: Dealer, deals: int | None) -> Asking[None]:
        """Play hand after hand, carrying the chips and passing the deal."""
        dealer.bookmark()
        while self.plays_on(dealer, deals):
            final = deals is not None and dealer.table.hand_number + 1 >= deals
            yield from self.next_hand(dealer, final)
            dealer.bookmark()

    def plays_on(self, dealer: Dealer, deals: int | None) -> bool:
        """Between hands: whether there is another."""
        return dealer.table.hand_number < (deals or 1)

    def with_low_stakes(self) -> "Game":
        """The game under any house rule that keeps a pot from doubling hand after hand."""
        return self

    def next_hand(self, dealer: Dealer, final: bool = False) -> Asking[None]:
        """Clear the table, shuffle, and play one `hand`."""
        dealer.new_hand(final=final and self.has_final_hand)
        dealer.shuffle()
        with suppress(HandOver):
            yield from self.hand(dealer) or ()  # a hand with no decisions is no generator

    # Playing

    @classmethod
    def size_near(cls, players: int = 4) -> int:
        """The table size that is nearest to this one: the larger, if two are as near."""
        return min(cls.table_sizes, key=lambda size: (abs(size - players), -size))

    def start(
        self,
        players: int | Iterable[str] = 4,
        seed: int | None = None,
        *,
        deck: Cards | None = None,
        deals: int | None = None,
        stacks: Iterable[int | str] | None = None,
        hands: Sequence[Cards] | None = None,
    ) -> Play:
        """Begin one hand, or an evening of `deals`. `deck` stacks the top of the first deck.

        `hands` gives each seat its cards, and then `deck` is what comes after them.
        """
        if hands is not None:
            held = [read_cards(hand) for hand in short_list("hands", hands, 52)]
            players = len(held) if isinstance(players, int) else list(players)
            self._check_hands(held, players if isinstance(players, int) else len(players))
            deck = self.stacked_for(held, read_cards(deck or ""))
        return replay(self.setup(players, seed, deck, deals, stacks))

    @property
    def cards_dealt(self) -> int:
        """How many cards each player is dealt, if that is more than they hold at the end."""
        return self.hand_size

    def stacked_for(self, hands: Sequence[Pile], rest: Pile) -> list[Card]:
        """The top of a deck that deals each seat these cards, and the `rest` to the middle."""
        return [*in_dealing_order(hands), *rest]

    def _check_hands(self, hands: Sequence[Sequence[Slot]], players: int) -> None:
        if len(hands) != players:
            raise TableError(f"{players} players need a hand each, not {len(hands)}.")
        if odd := [hand for hand in hands if len(hand) != self.cards_dealt]:
            size = counted(self.cards_dealt, "card")
            raise TableError(
                f"A hand of {self.title} has {size}, not {len(odd[0])}: {labels(odd[0])}."
            )

    def setup(
        self, players: object, seed: object, deck: Cards | None, deals: object, stacks: object
    ) -> Setup:
        """Check the arguments of `start`."""
        names = read_names(players, self.title, self.table_sizes)
        chips = [self.starting_chips] * len(names)
        if stacks is not None:
            given = short_list("stacks", stacks, 52)
            chips = [read_chips("A stack", stack, 1, MOST_CHIPS) for stack in given]
            if len(chips) != len(names):
                raise TableError(f"{len(names)} players need a stack each, not {len(chips)}.")
        return Setup(
            self,
            names,
            secrets.randbelow(10**9)
            if seed is None
            else whole_number("seed", seed, 0, LARGEST_SEED),
            () if deck is None else read_cards(deck),
            None if deals is None else whole_number("deals", deals, 1, MOST_DEALS),
            tuple(chips),
        )

    # Judging a table that was dealt elsewhere

    def judge(
        self,
        hands: Sequence[Cards],
        board: Cards = "",
        declarations: Sequence[str] | None = None,
        pot: int | str | None = None,
        *,
        final: bool = False,
        teams: Iterable[Sequence[int | str]] | None = None,
        names: Sequence[str] | None = None,
        stakes: Sequence[int | str] | None = None,
        chips: Sequence[int | str] | None = None,
    ) -> Verdict:
        """Who wins this table, and why. Seats come in acting order, dealer last.

        `stakes` is what each seat put in, which makes the side pots. `chips` is what each had left
        before the hand, in a game that puts players out.
        """
        table = read_position(
            self, hands, board, declarations, pot, final, teams, names, short=True
        )
        return self.verdict_on(with_chips(self, self.as_shown(table), pot, stakes, chips))

    def verdict_on(self, table: Table) -> Verdict:
        """The verdict on a whole table, which may have several pots."""
        return self.rule_on(table)

    def rule_on(self, table: Table) -> Verdict:
        """The verdict on one pot, if enough has been shown."""
        self.check(table)
        if unshown := self.unshown(table):
            raise Unshown(f"A verdict needs {unshown}. For unknown cards, ask for the odds.")
        return self.settle(table)

    def check_hand(self, seat: Seat, is_shown: bool = True) -> None:
        """Refuse a hand with the wrong number of cards. One that `is_shown` reached a showdown."""
        if len(seat.cards) != self.hand_size:
            raise TableError(
                f"A hand of {self.title} has {counted(self.hand_size, 'card')}, "
                f"but {quoted(seat.name)} has {len(seat.cards)}. "
                "Write ?? for a card that is unknown."
            )

    def as_dealt(self, table: Table) -> Table:
        """A table from elsewhere, with whatever the order of its cards tells of the deal."""
        return table

    def as_shown(self, table: Table) -> Table:
        """A table with its short hands made sense of."""
        return table

    def unshown(self, table: Table) -> str:
        """What a referee must still be shown, which is less if a player's word settles it."""
        return self.missing(table)

    def odds(
        self,
        hands: Sequence[Cards],
        board: Cards = "",
        declarations: Sequence[str] | None = None,
        pot: int | str | None = None,
        *,
        final: bool = False,
        teams: Iterable[Sequence[int | str]] | None = None,
        names: Sequence[str] | None = None,
        dead: Cards = "",
        trials: int | None = None,
        seed: int = 0,
        exact: bool | None = None,
        progress: Callable[[int, int], bool | None] | None = None,
    ) -> Odds:
        """Each seat's expected share of the pot, with '??' for the cards that are unknown.

        `dead` cards are known to be out of play.
        """
        table = read_position(self, hands, board, declarations, pot, final, teams, names, dead)
        self.check(table)
        from kit.odds.estimate import odds  # it brings NumPy with it

        return odds(self, table, trials=trials, seed=seed, exact=exact, progress=progress)

    @property
    def board_sizes(self) -> Sequence[int]:
        """How many middle cards a finished table may have."""
        return (len(self.layout.places),)

    def read_board(self, cards: tuple[Slot, ...]) -> tuple[Slot, ...]:
        """Middle cards from reading order into dealing order. No cards means all unknown."""
        cards = cards or (None,) * self.board_sizes[0]
        if len(cards) not in self.board_sizes:
            sizes = listed([*self.board_sizes[:-1], counted(self.board_sizes[-1], "card")], "or")
            raise TableError(
                f"The board of {self.title} has {sizes}, not {len(cards)}. "
                "Write ?? for a card that is unknown."
            )
        places = self.layout.places[: len(cards)]
        return tuple(cards[sorted(places).index(place)] for place in places)

    def usual_pot(self, players: int) -> int:
        """The pot that `judge` divides when it is not told one."""
        return 100

    def check(self, table: Table) -> None:
        """Refuse a position that this game could not reach."""
        for seat in () if self.uncontested(table) else table.live:
            if self.declarations and not table.seats[seat].declared:
                choices = listed(self.declarations, "or")
                raise TableError(f"{table.name(seat)} needs a declaration: {choices}.")

    def missing(self, table: Table) -> str:
        """In words, the unknown cards that stand in the way of a verdict, or ''."""
        if self.uncontested(table):
            return ""
        for seat in table.live:
            if None in table.seats[seat].cards:
                return f"all of {table.name(seat)}'s cards"
        return "the whole board" if None in table.board else ""


def read_game(game: object, user: str) -> Game:
    """A game with its house rules. A game's class stands for the game with none changed."""
    if isinstance(game, type) and issubclass(game, Game):
        return game()
    if not isinstance(game, Game):
        how = f"such as kit.GAMES[{quoted(game)}]" if isinstance(game, str) else "from kit.GAMES"
        raise RuleError(f"{user} needs a game, not {quoted(game)}. Give a game {how}.")
    return game
