"""A game's rule card: all that a table needs, on one page."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

import kit
from kit.bots.card import HOW_TO_READ, card_for
from kit.engine.game import Game
from kit.engine.rules import Rule
from kit.engine.seating import table_sizes_in_words
from widgets.markup import Child, join, prose, tag
from widgets.paper.drawing import named_lines, printed_table
from widgets.paper.example import Worked, worked_example
from widgets.paper.page import house_rules, printable, sheet

STRATEGY = "How to play it well"


def rule_card(game: Game, extras: Child = None, *, head: Child = None) -> str:
    """A whole page, which prints on one sheet of A4 or Letter."""
    return printable(f"{game.title} rules", join(_card(game, level=1), extras), head)


def rule_card_body(game: Game) -> Markup:
    """The same card, to go inside another page."""
    return _card(game, level=3)


def rules_of_thumb(game: Game) -> Markup:
    """The game's strategy card, or nothing if it has none."""
    if not (card := card_for(game)):
        return Markup()
    rules = tag("ol", [tag("li", rule) for rule in card.rules])
    return join(tag("p", HOW_TO_READ), rules, tag("p", card.price))


def _card(game: Game, level: int) -> Markup:
    def section(title: str, *children: Child, cls: str | None = None) -> Markup:
        return tag("section", tag(f"h{level + 1}", title), *children, cls=cls)

    idle = [game.worded(rule) for rule in game.idle_rules]
    shared = [
        section(rules.title, _numbered(r for r in rules if r not in idle), cls="kt-shared")
        for rules in reversed(game.shared_rules)
    ]
    facts = f"{table_sizes_in_words(game.table_sizes)} players"
    lines, example, chosen = named_lines(game.layout), worked_example(game), house_rules(game)
    strategy = rules_of_thumb(game)
    lines_title = "The paylines" if game.layout.line_style == "payline" else "The choices"
    own = [
        tag("p", game.lore) if game.lore else None,
        _numbered(game.rules),
        tag("p", _mark(), " is our answer where tradition is silent. The rest is traditional."),
        [tag("p", words) for words in _namesakes(game)],
    ]
    return sheet(
        tag("header", tag(f"h{level}", game.title), tag("p", game.tagline), tag("b", facts)),
        tag(
            "div",
            section("How to play", own, cls="kt-own"),
            lines and section(lines_title, lines, cls="kt-whole"),
            example and section(example.title, _told(example), cls="kt-whole"),
            strategy and section(STRATEGY, strategy, cls="kt-whole kt-strategy"),
            chosen and section("House rules at this table", chosen, cls="kt-chosen"),
            shared,
            cls="kt-columns",
        ),
        cls="kt-rule-card",
    )


def _namesakes(game: Game) -> Iterator[str]:
    """Where tables use one name for two games, each card points to the other."""
    for other in kit.GAMES.values():
        if other.title == game.also_called:
            yield f"Many tables call this {other.title}. Our {other.title} is a different game."
        elif other.also_called == game.title:
            yield f"Many tables mean another game by {game.title}: we call that one {other.title}."


def _mark() -> Markup:
    return tag("i", "ruling", cls="kt-stamp")


def _numbered(rules: Iterable[Rule]) -> Markup:
    items = [
        tag(
            "li",
            rule.tradition,
            rule.ruling and [" ", _mark(), "\xa0", rule.ruling],
            value=rule.number,
        )
        for rule in rules
    ]
    return tag("ol", items)


def _told(example: Worked) -> Markup:
    return printed_table(example.step) + tag("p", prose(example.explanation))
