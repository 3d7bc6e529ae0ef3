"""Turn the arguments of `judge` and `odds` into a table."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kit.cards import Cards, Slot, known, read_slots
from kit.engine.seating import read_names
from kit.engine.table import Seat, Table
from kit.errors import TableError, quoted, read_bool, short_list
from kit.reading.amounts import read_chips
from kit.reading.choices import options_meant
from kit.reading.names import read_seat
from kit.words import counted, listed

if TYPE_CHECKING:
    from kit.engine.game import Game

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
    for name, hand, word, team in zip(seated, hands, said, teamed, strict=True):
        seat = _declared(game, Seat(name, game.starting_chips, team=team), word)
        cards = read_slots(hand, taken)
        if not cards and seat.status == "folded":
            cards = (None,) * game.hand_size
        if len(cards) != game.hand_size and not (
            short and game.shows_less and len(cards) < game.hand_size
        ):
            raise TableError(
                f"A hand of {game.title} has {counted(game.hand_size, 'card')}, "
                f"but {quoted(name)} has {len(cards)}. Write ?? for a card that is unknown."
            )
        taken += cards
        seats.append(seat._replace(cards=cards))

    middle = game.read_board(read_slots("" if board is None else board, taken))
    gone = known(read_slots("" if dead is None else dead, taken + middle))
    if (needed := len(taken + middle + gone)) > 52:
        raise TableError(f"That table needs {needed} cards, and a deck has 52.")
    chips = game.usual_pot(count) if pot is None else read_chips("pot", pot, 0, LARGEST_POT)
    table = Table(tuple(seats), count - 1, middle, chips, final=final, spent=gone).all_face_up()
    if not table.live:
        raise TableError("Everyone has folded, but the last player in never does.")
    return table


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
