"""What every printed page has: one style sheet, a heading, and the house rules."""

from pathlib import Path

from markupsafe import Markup

from kit.engine.game import Game
from kit.engine.rules import HouseRule, value_words
from widgets.markup import Child, document, join, tag

STYLE = tag("style", Markup(Path(__file__).with_name("paper.css").read_text("utf-8")))
NOTE_LABEL = "Our table’s note:"


def sheet(*children: Child, cls: str) -> Markup:
    """A sheet that carries its own style, so that it can sit inside another page."""
    return join(STYLE, tag("div", tag("div", *children, cls=cls), cls="kt-sheet"))


def printable(title: str, body: Markup, head: Child = None) -> str:
    """A whole page, which asks for no other file."""
    return document(title, [tag("style", "@page { margin: 12mm }"), head], body, "kt-page")


def unusual_rules(game: Game) -> dict[str, HouseRule]:
    """The house rules that differ from the usual game's, as a subclass's defaults may."""
    usual = game.rules_of_play() | game.rules_kept_from(game.stock_game)
    return {name: rule for name, rule in usual.items() if getattr(game, name) != rule.default}


def table_note(game: Game) -> Markup:
    """The table's own words, if it has any."""
    if not (note := game.table_note.strip()):
        return Markup()
    return tag("p", tag("b", NOTE_LABEL), " ", tag("bdi", note), cls="kt-table-note")


def house_rules(game: Game, *, changed_only: bool = False) -> Markup:
    """The rules of this table, with those that differ from the usual ones marked."""
    unusual = unusual_rules(game)
    items = [
        tag("li", tag("b", words, " (changed)") if name in unusual else words)
        for name, rule in (unusual if changed_only else game.rules_of_play() | unusual).items()
        for words in [f"{rule.label}: {value_words(getattr(game, name))}"]
    ]
    return tag("ul", items, cls="kt-house") if items else Markup()
