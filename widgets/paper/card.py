"""A game's rule card: all that a table needs on one page, with a worked example.

The other printed pages have its style sheet, its list of house rules and its tables.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

import kit
from kit.bots.card import HOW_TO_READ, card_for
from kit.engine.cards import Slot, labels
from kit.engine.choices import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.rules import HouseRule, Rule, value_words
from kit.engine.table import Layout, Spotlight, Step, StepKind, table_sizes_in_words
from kit.engine.verdict import Verdict
from kit.parts import for_game, parts_of
from kit.teaching.decisions import steady
from kit.teaching.drill_shapes import position
from kit.teaching.scene import Scene
from widgets.draw.pieces import HEIGHT, PAPER, WIDTH, Box, card_in, grid_size, picture, rect
from widgets.draw.seats import team_name
from widgets.markup import Child, document, join, prose, tag

STYLE = tag("style", Markup(Path(__file__).with_name("paper.css").read_text("utf-8")))
NOTE_LABEL = "Our table’s note:"
SAMPLE_DEALS = 20
SHORT = 300  # letters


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


class Worked(NamedTuple):
    """A table to print, and its verdict in words."""

    title: str
    step: Step
    explanation: str


@lru_cache(maxsize=4)  # the card is drawn again at each letter of a note
def worked_example(game: Game) -> Worked | None:
    """The example that shows most of the rules in force, if the game has one that can be read."""
    verdict = _showdown(game)
    if verdict is None:
        return None
    if verdict.table.arrows:
        return _as_dealt(game)
    every_hand = Spotlight.joining(step.spotlight for step in verdict.steps)
    return Worked(
        "A showdown", replace(verdict.steps[-1], spotlight=every_hand), verdict.explanation
    )


def _as_dealt(game: Game) -> Worked | None:
    """Where cards change hands, the last picture can't show why, so draw the first."""
    sample = for_game(parts_of(game).lessons.sample, game)
    if sample is None:
        return None
    table = position(game, list(sample.hands), sample.board, list(sample.hands.values()), pot=0)
    verdict = game.settle(table)
    return Worked("A hand, as dealt", replace(verdict.steps[-1], table=table), verdict.explanation)


def _showdown(game: Game) -> Verdict | None:
    seen = []
    for verdict in _small_hands(game):
        if all(_merits(verdict)) and len(verdict.explanation) < SHORT:
            return verdict
        seen.append(verdict)
    return max(
        seen, key=lambda verdict: (_merits(verdict), -len(verdict.explanation)), default=None
    )


def _small_hands(game: Game) -> Iterator[Verdict]:
    """The ends of some hands in which nobody bets."""

    def choose(play: Play, decision: Decision) -> str:
        return decision.options[0] if decision.kind == "bet" else steady(play, decision)

    players = game.size_near(2 if game.hand_size > 1 else 4)
    for seed in range(SAMPLE_DEALS):
        play = game.start(players, seed).advance(choose, until=lambda play, _: play.verdicts)
        yield from play.verdicts[:1]


def _merits(verdict: Verdict) -> tuple[bool, ...]:
    """What makes an example worth printing, the most important first."""
    game, seats = verdict.game, verdict.table.seats
    winners = [reason.spotlight.seats for reason in verdict.reasons if reason.kind == StepKind.WIN]
    everyone_stayed = all(seat.status == "in" for seat in seats)
    choices_differ = len({seat.declared for seat in seats}) > 1 or not game.declarations
    both_halves = all(reason.kind != StepKind.UNCLAIMED for reason in verdict.reasons)
    halves_part = both_halves and len(set(winners)) == len(winners)
    wild_plays = bool(verdict.steps[-1].spotlight.became) or not getattr(game, "has_wilds", False)
    return everyone_stayed, choices_differ, halves_part, wild_plays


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
    lines, chosen = named_lines(game.layout), house_rules(game)
    example = worked_example(game.without_note)
    strategy = rules_of_thumb(game)
    lines_title = "The paylines" if game.layout.line_style == "payline" else "The choices"
    own = [
        table_note(game),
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
    return printed_table(Scene.of(example.step)) + tag("p", prose(example.explanation))


# Tables and diagrams with no felt, for a printer that has only black

GAP, MOST_ACROSS = 6, 13
CARD_EMS = 2.15  # a card's width, beside the text


def printed_table(scene: Scene, *, stakes: bool = False) -> Markup:
    """The middle and every hand, just as they are given. `stakes` adds pot, bets and dealer."""
    stakes = stakes and scene.step is not None  # a close-up has none
    table, layout, notes = scene.table, scene.layout, scene.notes
    places = [spot for number, spot in enumerate(layout.places) if number not in table.gaps]
    if len(table.board) > len(places):
        places = [(0, column) for column in range(len(table.board))]
    words = [
        (notes.middle or "the middle") if table.board else "",
        f"pot\xa0{table.pot:,}" if stakes and table.pot else "",
        "final hand" if table.final else "",
    ]
    caption = ", ".join(filter(None, words)).capitalize()
    middle = caption and _figure(_cards(table.board, places, scene), caption)
    hands = []
    for number in table.order if scene.step else range(len(table.seats)):
        seat = table.seats[number]
        facts = [
            "you" if number == scene.you else "",
            "dealer" if stakes and number == table.dealer else "",
            "" if seat.team is None else team_name(seat.team),
            "folded" if seat.status == "folded" else seat.declared,
            f"bet\xa0{seat.bet:,}" if stakes and seat.bet else "",
            "" if scene.step else seat.said,
        ]
        slots = seat.cards + seat.discards
        cards = _cards(slots, _held(slots), scene, seat.discards)
        hands.append(_figure(cards, tag("b", table.name(number)), [f", {f}" for f in facts if f]))
    leads = table.board and not layout.pile  # a deck lies beside the dealer, who comes last
    parts = [middle, tag("div", hands, cls="kt-hands")] if leads else [hands, middle]
    return tag("div", parts, cls="kt-ink kt-leftwards" if layout.passes_left else "kt-ink")


def named_lines(layout: Layout) -> Markup:
    """A small plan of the middle for each line, with that line's cards filled in."""
    used = {place for line in layout.lines.values() for place in line}
    plans = []
    for name, line in layout.lines.items():
        spots = {place: layout.places[place] for place in sorted(used)}
        cells = [
            rect(
                Box(column * 14 + 1, row * 18 + 1, 11, 15), 2,
                fill="currentColor" if place in line else "none", stroke="currentColor",
            )
            for place, (row, column) in spots.items()
        ]  # fmt: skip
        rows, columns = grid_size(spots.values())
        title = f"Where the {name} lies"
        plans.append(_figure(picture(columns * 14, rows * 18, title, cells), name))
    return tag("div", plans, cls="kt-plans") if plans else Markup()


def _figure(drawing: Markup, *caption: Child) -> Markup:
    return tag("figure", drawing, tag("figcaption", *caption))


def _held(slots: Sequence[Slot]) -> list[tuple[int, float]]:
    """A row in which face-down cards overlap, since there is nothing on them to read."""
    if len(slots) > MOST_ACROSS:
        return [divmod(place, MOST_ACROSS) for place in range(len(slots))]
    steps = (1 if left or right else 0.25 for left, right in pairwise(slots))
    return [(0, column) for column in accumulate(steps, initial=0.0)]


def _cards(
    slots: Sequence[Slot],
    places: Sequence[tuple[int, float]],
    scene: Scene,
    struck: Sequence[Slot] = (),
) -> Markup:
    if not slots:
        return Markup()
    boxes = [
        Box(2 + column * (WIDTH + GAP), 2 + row * (HEIGHT + GAP), WIDTH, HEIGHT)
        for row, column in places[: len(slots)]
    ]
    drawn = [
        card_in(scene, slot, box, theme=PAPER, struck=slot in struck)
        for slot, box in zip(slots, boxes, strict=True)
    ]
    width, height = max(box.right for box in boxes) + 2, max(box.bottom for box in boxes) + 2
    size = f"width:{width / WIDTH * CARD_EMS:.2f}em"
    return picture(width, height, labels(tuple(slots)), drawn, style=size)
