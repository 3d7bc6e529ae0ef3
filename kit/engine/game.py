"""What every game has in common. A game adds its rules, one generator for a hand, and scoring."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from kit.cards import Cards, Slot, known, labels, read_cards
from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.house_rules import MOST_CHIPS, HasHouseRules
from kit.engine.layout import Layout, Notes
from kit.engine.odds import Odds
from kit.engine.play import Play, Setup, replay
from kit.engine.position import Unshown, read_position, with_chips
from kit.engine.rules import EVERY_TABLE, POKER_HANDS, InForce, Rule, RuleSheet, in_force
from kit.engine.seating import read_names
from kit.engine.table import Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.errors import RuleError, TableError, quoted, short_list, whole_number
from kit.hands import best_hand
from kit.reading.amounts import read_chips
from kit.words import counted, listed

if TYPE_CHECKING:
    from kit.engine.parts import Parts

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
    tagline: ClassVar[str] = ""
    lore: ClassVar[str] = ""
    """What its players tell a newcomer: the game that it is like, or how to play it well."""
    also_called: ClassVar[str] = ""
    """Another game's title, if some tables give it to this one."""
    parts: ClassVar["Parts[Any]"]
    """Its bot, fast scorer, coach and lessons. `kit.games` gives `Game` those that fit any game."""
    best_five_wins: ClassVar[bool] = True
    """Whether the pot goes to the best poker hand among a player's cards and the whole board."""
    table_sizes: ClassVar[Sequence[int]] = range(2, 7)
    can_fold: ClassVar[bool] = True
    has_teams: ClassVar[bool] = False
    has_final_hand: ClassVar[bool] = False
    has_side_pots: ClassVar[bool] = False
    has_lives: ClassVar[bool] = False
    """Whether a player who has no chips left is out of the game."""
    shows_less: ClassVar[str] = ""
    """If a showdown shows fewer cards than were dealt, what `judge` takes a short hand to be."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = dict(vars(cls))
        if "rules" in own:
            cls.title = own["rules"].title
            cls.slug = own.get("slug") or "-".join(cls.title.lower().split())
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

    # What a game says for itself

    @property
    def hand_size(self) -> int:
        """The cards that each player is dealt in all."""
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

    @property
    def resumes(self) -> bool:
        """Whether an evening can start from a bookmark. One of a game's own might not expect to."""
        return type(self).evening is Game.evening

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
            laps = (card for lap in zip(*held, strict=True) for card in lap)
            deck = [*laps, *read_cards(deck or "")]
        return replay(self.setup(players, seed, deck, deals, stacks))

    def _check_hands(self, hands: Sequence[Sequence[Slot]], players: int) -> None:
        if len(hands) != players:
            raise TableError(f"{players} players need a hand each, not {len(hands)}.")
        if odd := [hand for hand in hands if len(hand) != self.hand_size]:
            size = counted(self.hand_size, "card")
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
        for seat in table.live:
            if self.declarations and not table.seats[seat].declared:
                choices = listed(self.declarations, "or")
                raise TableError(f"{table.name(seat)} needs a declaration: {choices}.")

    def missing(self, table: Table) -> str:
        """In words, the unknown cards that stand in the way of a verdict, or ''."""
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
