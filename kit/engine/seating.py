"""Who sits at a table."""

from collections.abc import Iterable, Sequence

from kit.errors import TableError, as_int, quoted, short_list
from kit.reading.names import read_name
from kit.words import listed, plain

# Who sits at a table

DEFAULT_NAMES = (
    *("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn"),
    *("Gus", "Hana", "Ivy", "Joe", "Kim", "Lou"),
)


def table_sizes_in_words(sizes: Sequence[int]) -> str:
    """'2 to 10', or '4, 6, 8 or 10'."""
    unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(sizes, "or")


def read_names(players: object, title: str, sizes: Sequence[int]) -> tuple[str, ...]:
    """A name for each seat, from a number of players or a list of names."""
    names: Sequence[object] = DEFAULT_NAMES
    count = as_int(players)
    if count is None and isinstance(players, Iterable) and not isinstance(players, str | bytes):
        names = short_list("players", players, 52)
        players = count = len(names)
    if count is None or count not in sizes:
        allowed = table_sizes_in_words(sizes)
        raise TableError(f"{title} is for {allowed} players, not {quoted(players)}.")
    spare = (f"Player {number}" for number in range(len(names) + 1, count + 1))
    seated = [read_name(name) for name in [*names, *spare][:count]]
    for place, name in enumerate(seated):
        if plain(name) in map(plain, seated[:place]):
            raise TableError(f"Two players are called {quoted(name)}. Give each their own name.")
    return tuple(seated)
