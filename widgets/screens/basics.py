"""Teaching poker itself a part at a time, and linking a game to the parts that it needs."""

from collections.abc import Collection
from urllib.parse import quote

from markupsafe import Markup

from kit import Game
from kit.engine.betting import BettingGame, BlindsGame
from kit.engine.declaring import Declaring
from kit.engine.errors import RuleError, quoted
from kit.engine.rules import POKER_HANDS
from kit.engine.scoring import Half, ScoredGame, WildGame
from kit.engine.words import listed
from widgets.markup import tag
from widgets.screens.controls import row, small

FIRST_PART = "Poker hands"


def read_only(only: object, offered: Collection[str]) -> tuple[str, ...]:
    """Check the titles of the levels, or the topics of the drills, that a screen is to keep."""
    names = tuple(only) if isinstance(only, list | tuple) else (only,)
    for name in names:
        if not isinstance(name, str) or name not in offered:
            choices = listed(map(repr, offered), "or")
            raise RuleError(f"only can't have {quoted(name)} here. Choose from {choices}.")
    return names


def has_poker_hands(game: Game) -> bool:
    return any(sheet.title == POKER_HANDS.title for sheet in game.shared_rules)


def parts_needed(game: Game) -> list[str]:
    """Under its house rules. Each but the first is the heading of a stage in the basics."""
    halves: Collection[Half] = game.halves if isinstance(game, ScoredGame) else ()
    needs = {
        FIRST_PART: has_poker_hands(game),
        "Betting": isinstance(game, BettingGame),
        "Blinds": isinstance(game, BlindsGame),
        "Side pots": isinstance(game, BettingGame),
        "Wild cards": isinstance(game, WildGame) and game.has_wilds,
        "Low hands": any(half.is_low and half.suit is None for half in halves),
        "Declare": isinstance(game, Declaring),
    }
    return [part for part, is_needed in needs.items() if is_needed]


def links_to_basics(game: Game, lesson: str) -> Markup | None:
    def link(part: str) -> Markup:
        heading = "" if part == FIRST_PART else "#" + part.replace(" ", "-")
        return tag("a", part, href=quote(lesson) + heading, cls="kt-button kt-quiet")

    if not (links := [link(part) for part in parts_needed(game)]):
        return None
    offer = small("New to poker? Learn what this game uses:")
    return tag("div", offer, row(links), cls="kt-basics")
