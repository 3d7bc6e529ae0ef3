"""Write docs/rules.md from the games' own rule text."""

import re
from pathlib import Path

import kit
from kit.engine.declaring import DeclaringGame
from kit.engine.table import table_sizes_in_words

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
BETTING = kit.PokerGame.rules_of_play()
SHARED = {
    "Betting": BETTING,
    "Declaring": {n: rule for n, rule in DeclaringGame.rules_of_play().items() if n not in BETTING},
}
"""The house rules that several games have, which are listed once. Bingo has them all."""
OPENING = """\
# Rules and rulings

<!-- Made from the engine's text by tests/rules_page.py. Run `make refresh` to rewrite it. -->

This page is for players who want to check a rule. Find your game below. The rules that all games
share come last. A **ruling** is our own choice, where tradition does not say.

Set house rules under "Our rules" in a lesson, or by their keywords in Python. Every game also
takes a `note` of up to 300 characters, which goes on its rule card.
"""
FINER_POINTS = """\
## Finer points

- In a betting game, a player with no chips sits out. Play ends if those left can't make a table.
- After a short all-in, a fixed-limit raise adds a whole bet.
- A player may fold even when checking is free.
- If the big blind is all-in for less, the others still pay the full blind.
- With Slot Machine's `low_qualifier`, a low must have no pair and no higher card than that. If
  there is no such low, high takes everything.
- In Screw Your Neighbor, when the lead goes out, the same player deals again.
"""


def numbered(sheet):
    for rule in sheet:
        parts = [rule.tradition, rule.ruling and f"**Ruling.** {rule.ruling}"]
        yield f"{rule.number}. {' '.join(filter(None, parts))}"


def sentences(game):
    rules = [rule for sheet in (game.rules, *game.shared_rules) for rule in sheet]
    texts = (text for rule in rules for text in (rule.tradition, rule.ruling))
    return [sentence for text in texts for sentence in re.split(r"(?<=\.) ", text) if sentence]


def effects(game, name, rule):
    """What the rules say under each other setting, where that is more than a figure."""
    usual, others = sentences(game()), [value for value in rule.offered if value != rule.default]
    if isinstance(rule.default, bool | str) and len(others) < 3:
        for value in others:
            news = [line for line in sentences(game(**{name: value})) if line not in usual]
            yield f"- With `{name}={value!r}`: {' '.join(news)}"


def choices(rule):
    """The settings that a lesson offers, apart from the default."""
    others = [f"`{value!r}`" for value in rule.offered if value != rule.default]
    return "Any rank, or none" if len(others) > 12 else ", ".join(others)


def house_rules(game, rules):
    yield ""
    if not rules:
        return
    yield "| House rule | Keyword and default | The lesson also offers |\n|---|---|---|"
    for name, rule in rules.items():
        yield f"| {rule.label} | `{name}={rule.default!r}` | {choices(rule)} |"
    yield ""
    if said := [line for name, rule in rules.items() for line in effects(game, name, rule)]:
        yield from [*said, ""]


def section(game):
    shared = ", ".join(f"[{sheet.title}](#{sheet.title.lower()})" for sheet in game.shared_rules)
    yield f"## {game.title}\n"
    sizes = table_sizes_in_words(game.table_sizes)
    yield f"`kit.{game.__name__}`, for {sizes} players. See also: {shared}.\n"
    yield from [f"{game.lore}\n"] if game.lore else []
    yield from numbered(game.rules)
    own = game.rules_of_play()
    for title, rules in SHARED.items():
        if common := [name for name in own if own[name] == rules.get(name)]:
            own = {name: rule for name, rule in own.items() if name not in common}
            names = ", ".join(f"`{name}`" for name in common)
            yield f"\nHouse rules from [{title}](#{title.lower()}): {names}."
    yield from house_rules(game, own)


def page():
    lines = [OPENING]
    for game in kit.GAMES.values():
        lines += section(game)
    for sheet in (*kit.PokerGame.shared_rules, DeclaringGame.shared_rules[-1]):
        lines += [f"## {sheet.title}\n", *numbered(sheet)]
        lines += house_rules(kit.Bingo, SHARED.get(sheet.title, {}))
    return "\n".join([*lines, FINER_POINTS])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
