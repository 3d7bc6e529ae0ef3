"""Write docs/rules.md from the games' own rule text."""

import re
from pathlib import Path

import kit
from kit.engine.declaring import DeclaringGame
from kit.engine.table import table_sizes_in_words

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
OPENING = """\
# Rules and rulings

Unmarked text is traditional. A **ruling** fills a gap that tradition leaves. House rules are
keywords of a game's class and switches in its lesson. The rules are worded for the defaults here,
and for the table's own house rules everywhere else. This page is made from the engine's text, so
change it there and run `make refresh`.

Every game also takes `note`: up to 300 characters of
[the table's own words](lessons.md#our-tables-rules) for its rule card.
"""
FINER_POINTS = """\
## Finer points

In a betting game, a player with no chips sits out. An evening ends early when the players with
chips can't make up a table, as when five are left in Pick a Partner. After a short all-in, a
fixed-limit raise adds a whole bet. A player may fold even when checking is free, and a big blind
who is all-in for less still sets the full price. Where Slot Machine sets a `low_qualifier`, a low
must be unpaired and no higher than that, and high takes everything if there is no such low.

In Screw Your Neighbor the lead always moves on to the next player still in, so when the lead goes
out, the same player deals again.
"""


def numbered(sheet):
    for rule in sheet:
        parts = [rule.tradition, rule.ruling and f"**Ruling.** {rule.ruling}"]
        yield f"{rule.number}. {' '.join(filter(None, parts))}"


def sentences(game):
    rules = [rule for sheet in (game.rules, *game.shared_rules) for rule in sheet]
    texts = (text for rule in rules for text in (rule.tradition, rule.ruling))
    return [sentence for text in texts for sentence in re.split(r"(?<=\.) ", text) if sentence]


def effect(game, name, rule):
    """What the rules say under each other setting, where that is more than a figure."""
    usual, others = sentences(game()), [value for value in rule.offered if value != rule.default]
    if isinstance(rule.default, bool | str) and len(others) < 3:
        for value in others:
            news = [line for line in sentences(game(**{name: value})) if line not in usual]
            yield f"`{value!r}`: {' '.join(news)}"


def section(game):
    shared = ", ".join(f"[{sheet.title}](#{sheet.title.lower()})" for sheet in game.shared_rules)
    yield f"## {game.title}\n"
    sizes = table_sizes_in_words(game.table_sizes)
    yield f"`kit.{game.__name__}`, for {sizes} players. See also: {shared}.\n"
    yield from [f"{game.lore}\n"] if game.lore else []
    yield from numbered(game.rules)
    yield "\n| House rule | Keyword | Default | The lesson offers | Then |\n|---|---|---|---|---|"
    for name, rule in game.rules_of_play().items():
        offered = ", ".join(f"`{value!r}`" for value in rule.offered)
        then = "<br>".join(effect(game, name, rule))
        yield f"| {rule.label} | `{name}` | `{rule.default!r}` | {offered} | {then} |"
    yield ""


def page():
    lines = [OPENING]
    for game in kit.GAMES.values():
        lines += section(game)
    for sheet in (*kit.PokerGame.shared_rules, DeclaringGame.shared_rules[-1]):
        lines += [f"## {sheet.title}\n", *numbered(sheet), ""]
    return "\n".join([*lines, FINER_POINTS])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
