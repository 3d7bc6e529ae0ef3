"""What is entered during a night, as text that the device keeps. Undo is a shorter list.

An entry is a verb and its words: 'join Ann', 'game SLUG RULES 0 1 2', 'buy 0 100', 'count 90 110',
'hand', 'say 0 2', 'final' or 'share'.
"""

from collections.abc import Iterable
from functools import reduce

from kit import GAMES
from kit.tab.evening import Evening
from widgets.screens.settings import with_rules

VERSION = 1
MOST_CHARACTERS = 18_000  # a device keeps no longer a record


def entered(evening: Evening, entry: str) -> Evening:
    verb, _, rest = entry.partition(" ")
    words = rest.split()
    match verb:
        case "join":
            return evening.joined_by(rest)
        case "game":
            slug, rules, *people = words
            return evening.playing(with_rules(GAMES[slug](), rules), map(int, people))
        case "buy":
            return evening.buying(*map(int, words))
        case "count":
            return evening.counting(map(int, words))
    return evening.at_the_table(verb, tuple(map(int, words)))


def replayed(entries: Iterable[str]) -> Evening:
    return reduce(entered, entries, Evening())


def in_words(entry: str, evening: Evening) -> str:
    """What Undo would take back."""
    verb, _, rest = entry.partition(" ")
    if verb == "buy":
        return f"{evening.names[int(rest.split()[0])]}'s buy-in"
    return {
        "join": f"adding {rest}",
        "game": "starting this game",
        "count": "the counts",
        "hand": "the next hand",
        "final": "the final hand",
        "share": "sharing the pot",
    }.get(verb, "the last answer")
