"""The middle of the table: the pot, the board, and the displays that a game asks for."""

from collections.abc import Callable

from markupsafe import Markup

from kit.engine.betting import pots
from kit.engine.cards import rank_label
from kit.engine.table import Table
from kit.engine.words import signed
from kit.teaching.scene import Scene, Targets
from widgets.draw.board import SLIM_TAB, board, line_tab, tab_corners
from widgets.draw.cards import card_in, spread
from widgets.draw.seats import name_and_manner, team_name
from widgets.draw.svg import (
    CREAM,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    SMALLEST,
    Box,
    amount,
    path,
    point,
    rect,
    text,
    width_of,
    wrapped,
)
from widgets.markup import join, tag

POT, LINE, GAP, ONE_TEAM = 22, 14, 3, 60
CHIP_COLOURS = "#c8372d", "#3f6fb5", "#16181d"
Display = tuple[Callable[[Scene, Box], Markup], float]
"""What draws it, and its height."""


def middle(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    table, layout = scene.table, scene.layout
    title, notes = _pot_words(scene, box.width)
    displays = _displays(scene, box.width)
    below, above = sum(height for _, height in displays), POT + LINE * len(notes)
    shows_teams = bool(table.teams and not table.board)
    if not shows_teams and not layout.lines:  # a few cards, or none, gather in the centre
        is_bare = not (table.board or layout.pile)
        cards = 0 if is_bare else 100 if len(layout.places) == 1 else box.height
        box = box.middle(box.width, min(box.height, above + cards + below))
    top, box = box.cut_top(above)
    box, rest = box.cut_top(box.height - below)
    parts = [_pot(table.pot, title, notes, top)]
    for draw, height in displays:
        place, rest = rest.cut_top(height)
        parts.append(draw(scene, place))
    if shows_teams:
        return join(parts, teams(scene, box)), box
    label = LINE + GAP if scene.notes.middle else 0
    drawing, covered = board(scene, box.cut_top(box.height - label)[0].inset(0, 1), has_tabs=True)
    under = Box(box.x, covered.bottom + GAP + 1, box.width, LINE)
    parts.append(text(scene.notes.middle, under, SMALLEST, fill=MIST, bold=False))
    return join(parts, drawing), covered._replace(height=covered.height + label)


def _displays(scene: Scene, width: float) -> list[Display]:
    displays: list[Display] = []
    if scene.notes.dead_ranks is not None:
        displays.append((dead_ranks, 58))
    if scene.notes.spans is not None:
        displays.append((number_line, 24 + 13 * max(len(scene.notes.spans), 1)))
    if names := _tabs_below(scene):
        rows = -(-len(names) // _tabs_across(len(names), width))
        height = FINGER if scene.targets.lines else SLIM_TAB if scene.layout.lines else 32
        displays.append((tabs, rows * (height + GAP)))
    return displays


# The pot


def side_pots(table: Table) -> str:
    """'main pot 30, side 12', once a round of betting has left more than one, until any is won."""
    is_changing = any(seat.bet or seat.won is not None for seat in table.seats)
    is_all_in = any(table.seats[seat].staked and not table.seats[seat].chips for seat in table.live)
    if is_changing or not is_all_in or not table.hand_number:
        return ""
    main, *sides = (amount(pot.chips) for pot in pots(table))
    return f"main pot {main}, side {' + '.join(sides)}" if sides else ""


def _pot_words(scene: Scene, width: float) -> tuple[str, list[str]]:
    """What is written beside it, and the lines of small print below."""
    table, wild, chances = scene.table, scene.notes.wild, scene.chances
    title = f"Pot {amount(table.pot)}"
    hand = f"Hand {table.hand_number}" if table.hand_number > 1 else ""
    hand = "Final hand" if table.final else hand
    if hand and width_of(f"{title} · {hand}", SMALLEST) + 40 <= width:
        title, hand = f"{title} · {hand}", ""
    whose = chances.whose if chances and chances.options else ""
    notes = filter(None, [hand, side_pots(table), wild and f"Wild: {wild}", whose])
    return title, [line for note in notes for line in wrapped(note, width, SMALLEST)[:2]]


def _pot(chips: int, words: str, notes: list[str], box: Box) -> Markup:
    """A heap that grows with it, which is where chips travel to and from, and its words."""
    size = 14
    top, rest = box.cut_top(POT)
    plate = top.middle(min(top.width, width_of(words, size) + 42), POT - 2)
    heap, label = plate.cut_left(34)
    return tag(
        "g", rect(plate, 10, fill="#08251b", opacity=0.7), _heap(chips, heap),
        text(words, label._replace(width=label.width - 6), size, fill=GOLD),
        [
            text(note, Box(box.x, rest.y + LINE * n, box.width, LINE), SMALLEST, bold=False)
            for n, note in enumerate(notes)
        ],
        cls="kt-pot", data_at=point(heap),
    )  # fmt: skip


def _heap(chips: int, box: Box) -> Markup:
    """Up to three stacks, with one more chip each time that the pot doubles."""
    count = min(max(chips, 0).bit_length() + 2, 12) if chips else 0
    if not count:
        return rect(box.middle(14, 6), 3, fill="none", stroke=MIST, opacity=0.5)
    stacks = []
    for stack, colour in enumerate(CHIP_COLOURS):
        tops = (box.bottom - 7.5 - 2.8 * level for level in range((count + 2 - stack) // 3))
        discs = [rect(Box(box.x + 5 + 8.5 * stack, y, 10, 4.6), 2.3) for y in tops]
        stacks.append(tag("g", discs, fill=colour))
    return tag("g", stacks, stroke=CREAM, stroke_width=0.7)


# Displays


def _tabs_below(scene: Scene) -> list[str]:
    """What can be chosen or has odds, but has no tab in a corner of the board."""
    names = [*scene.targets.lines, *(scene.chances.options if scene.chances else ())]
    cornered = tab_corners(scene) if names else {}
    return [name for name in dict.fromkeys(names) if name not in cornered]


def _tabs_across(count: int, width: float) -> int:
    return max(min(count, int(width / 56)), 1)


def tabs(scene: Scene, box: Box) -> Markup:
    names = _tabs_below(scene)
    cells = box.cut_top(GAP)[1].cells(len(names), _tabs_across(len(names), box.width), GAP)
    drawn = (line_tab(scene, name, cell) for name, cell in zip(names, cells, strict=True))
    return tag("g", drawn, cls="kt-aid")


def dead_ranks(scene: Scene, box: Box) -> Markup:
    title, box = box.middle(min(box.width - 6, 200), box.height - 2).cut_top(LINE + 2)
    parts = [text("dead ranks are crossed out", title, SMALLEST, fill=MIST, bold=False)]
    for rank, cell in enumerate(box.cells(13, 7, GAP)):
        dead = rank in (scene.notes.dead_ranks or ())
        parts.append(rect(cell, 4, fill=GOLD if dead else PLATE))
        parts.append(text(rank_label(rank), cell, 14, fill=INK if dead else CREAM))
        if dead:
            corners = cell.inset(3)
            slash = path((corners.x, corners.bottom), (corners.right, corners.y))
            parts.append(tag("path", d=slash, stroke="#a8271b", stroke_width=1.7))
    return tag("g", parts, cls="kt-aid")


def number_line(scene: Scene, box: Box) -> Markup:
    """A bar for each hand that is known, from its low to its high."""
    spans, size = scene.notes.spans or {}, SMALLEST
    reach = max([30, *(-(-abs(end) // 10) * 10 for span in spans.values() for end in span)])
    box = box.middle(min(box.width - 4, 260), box.height - 4)
    body, axis = box.inset(5, 3).cut_top(box.height - 6 - LINE)
    names, lanes = body.cut_left(36)
    lanes = lanes.inset(27, 0)

    def at(total: int) -> float:
        return lanes.centre[0] + total * lanes.width / 2 / reach

    parts = [rect(box, 8, fill=PLATE, opacity=0.85)]
    for total, words in ((-reach, "low"), (0, "0"), (reach, "high")):
        mark = path((at(total), body.bottom - 3 if total else body.y), (at(total), body.bottom + 1))
        parts.append(tag("path", d=mark, stroke="#ffffff70"))
        label = Box(at(total) - 15, axis.y + 1, 30, axis.height)
        parts.append(text(words, label, size, fill=MIST, bold=False))
    for (seat, (low, high)), lane in zip(
        spans.items(), body.cells(len(spans) or 1, 1), strict=False
    ):
        name, _ = name_and_manner(scene.table.seats[seat])
        hue = GOLD if seat in scene.spotlight.seats or seat == scene.you else MIST
        bar = path((at(low), lane.centre[1]), (at(high) + 0.1, lane.centre[1]))
        number = lane._replace(width=23)
        parts += [
            text(name, lane._replace(width=names.width - 1), size, "start"),
            tag("path", d=bar, stroke=hue, stroke_width=7, stroke_linecap="round"),
            text(signed(high), number._replace(x=at(high) + 5), size, "start", hue),
            text(
                signed(low) if low != high else "",
                number._replace(x=at(low) - 28),
                size,
                "end",
                hue,
            ),
        ]
    return tag("g", parts, cls="kt-aid")


def teams(scene: Scene, box: Box) -> Markup:
    """Each team's hand in one place: its shown cards, and its kept ones once they are chosen."""
    table, parts = scene.table, []
    scene = scene.but(targets=Targets())  # a card is chosen where it lies, at its seat
    shown, room = table.teams, max(int(box.height // ONE_TEAM), 1)
    if room < len(shown):  # the seats show the rest
        lit = set(scene.spotlight.seats if scene.spotlight.cards else ())
        first = (lit, {scene.you}, set(table.live))
        shown = sorted(shown, key=lambda team: [seats.isdisjoint(team) for seats in first])[:room]
    box = box.middle(box.width - 6, min(box.height - 4, len(shown) * (box.width * 0.26 + 28)))
    for team, cell in zip(shown, box.cells(len(shown), 1, GAP + 1), strict=True):
        hands = [table.seats[seat].cards for seat in team]
        hidden = [card for cards in hands for card in cards[1:]]
        hand = [cards[0] for cards in hands if cards] + (hidden if len(hidden) <= 5 else [])
        number = table.seats[team[0]].team or 0
        title, held = cell.inset(4, 2).cut_top(LINE + 1)
        names = " + ".join(name_and_manner(table.seats[seat])[0] for seat in team)
        places = spread(max(5, len(hand)), held.inset(0, 1))
        hue, folded = HUES[number % len(HUES)], not set(team) & set(table.live)
        parts += [
            rect(cell, 8, fill="#00000022", stroke=hue, stroke_width=1.4),
            text(f"{team_name(number)}: {names}", title, SMALLEST, fill=hue),
            *(
                card_in(scene, slot, place, team[0], dim=folded)
                for slot, place in zip(hand, places, strict=False)
            ),
        ]
    return tag("g", parts, cls="kt-aid", data_zone="teams")
