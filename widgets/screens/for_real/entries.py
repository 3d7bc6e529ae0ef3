"""What is entered during a night, as text that the device keeps. Undo is a shorter list.

An entry is a verb and its words. People go by their numbers, but 'say' takes seats.

    join Ann, arrive Ann     named; or named and dealt into the game under way
    in 0, out 0, remove 0    sits in, sits out or leaves
    name 0 Anna, move 0 2    another name, or another place round the table
    game SLUG RULES 0 1 2    a new game
    rules RULES              other house rules for the game under way
    later ENTRY              made during a hand, and so for the next one
    hand, say 0 2, final, again, share
    buy 0 100, count 90 - 110
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from kit import GAMES
from kit.tab.evening import Evening
from widgets.screens.settings import with_rules

LOG_VERSION = 2
"""Version 1 has fewer verbs, which mean the same."""
MOST_CHARACTERS = 18_000  # a device keeps little more, and the counts must still fit
ABOUT_A_PERSON: dict[str, tuple[Callable[..., Evening], str]] = {
    "in": (Evening.seated, "{} sitting in"),
    "out": (Evening.sitting_out, "{} sitting out"),
    "remove": (Evening.without, "removing {}"),
    "move": (Evening.moving, "moving {}"),
    "buy": (Evening.buying, "{}'s buy-in"),
}


def entered(evening: Evening, entry: str) -> Evening:
    verb, _, rest = entry.partition(" ")
    words = rest.split()
    match verb:
        case "later":
            return entered(evening.beginning(), rest)
        case "join":
            return evening.joined_by(rest)
        case "arrive":
            evening = evening.joined_by(rest)
            return evening.seated(evening.circle[-1])
        case "name":
            return evening.renaming(int(words[0]), " ".join(words[1:]))
        case "game":
            slug, rules, *people = words
            return evening.playing(with_rules(GAMES[slug](), rules), map(int, people))
        case "rules" if evening.game:
            return replace(evening, game=with_rules(type(evening.game)(), rest))
        case "again":
            return evening.redealing()
        case "count":
            return evening.counting(None if word == "-" else int(word) for word in words)
    if verb in ABOUT_A_PERSON:
        return ABOUT_A_PERSON[verb][0](evening, *map(int, words))
    return evening.at_the_table(verb, tuple(map(int, words)))


def replayed(entries: Iterable[str]) -> Evening:
    return reduce(entered, entries, Evening())


def entry_in_words(entry: str, evening: Evening) -> str:
    """What Undo would take back."""
    verb, _, rest = entry.removeprefix("later ").partition(" ")
    if verb in ABOUT_A_PERSON:
        return ABOUT_A_PERSON[verb][1].format(evening.names[int(rest.split()[0])])
    return {
        "join": f"adding {rest}",
        "arrive": f"adding {rest}",
        "name": "the new name",
        "game": "starting this game",
        "rules": "the house rule",
        "count": "the counts",
        "hand": "the next hand",
        "final": "the final hand",
        "again": "starting this hand again",
        "share": "sharing the pot",
    }.get(verb, "the last answer")
