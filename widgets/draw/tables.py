"""A whole table, for any game: its words and its picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from kit.engine.cards import DECK, Pile, Slot, known, labels, rank_plural
from kit.engine.game import Game
from kit.engine.hands import FiveCards
from kit.engine.table import Notes, Spotlight, Step, Table
from kit.engine.words import counted, listed
from kit.teaching.scene import Chances, Scene, Targets, notes_on
from widgets.draw.board import board
from widgets.draw.cards import HEIGHT, WIDTH, card, card_in, spread
from widgets.draw.closeup import closeup
from widgets.draw.middle import middle, side_pots
from widgets.draw.ring import arrow, felt, seating
from widgets.draw.seats import player_at, team_name
from widgets.draw.svg import FELT, NARROW_WIDTH, Box, picture, rect, text
from widgets.markup import join, tag


def describe(step: Step, notes: Notes | None = None) -> tuple[str, ...]:
    """For people who can't see the picture: a sentence for the middle, and one for each seat."""
    notes = notes or notes_on(step.game, step.table)
    captions = tuple(notes.captions.get(seat, "") for seat in range(len(step.table.seats)))
    return _sentences(step.game, step.table, notes.wild, tuple(notes.dead_ranks or ()), captions)


@lru_cache(maxsize=8)  # they are in the picture, and in a drawer below it
def _sentences(
    game: Game, table: Table, wild: str, dead_ranks: tuple[int, ...], captions: tuple[str, ...]
) -> tuple[str, ...]:
    lines = [f"The pot holds {counted(table.pot)}."]
    if pots := side_pots(table):
        lines.append(f"Of that: {pots}.")
    if table.board:
        lines.append(f"In the middle: {_cards(table.board)}.")
        for name, places in game.layout.lines.items():
            dealt = (table.board[place] for place in places if place < len(table.board))
            lines.append(f"The {name}: {_cards(dealt)}.")
    if wild:
        lines.append(f"Wild: {wild}.")
    if dead_ranks:
        lines.append(f"Dead ranks: {listed(map(rank_plural, dead_ranks))}.")
    for number, seat in enumerate(table.seats):
        facts = [
            "dealer" if number == table.dealer else "",
            "to play" if number == table.turn else "",
            counted(seat.chips) if table.hand_number else "",
            "" if seat.team is None else team_name(seat.team),
            "" if seat.status == "in" else seat.status,
            seat.declared and f"declared {seat.declared}",
            f"has bet {seat.bet}" if seat.bet else "",
            f"holds {_cards(seat.cards)}" if seat.cards else "",
            f"showing {_cards(up)}" if (up := _showing_own(table, number)) else "",
            f"threw away {_cards(seat.discards)}" if seat.discards else "",
            captions[number],
        ]
        lines.append(f"{table.name(number)}: {'; '.join(filter(None, facts))}.")
    return tuple(lines)


def _showing_own(table: Table, seat: int) -> Pile:
    """The face-up part of a hand that is known whole, though some of it is face down."""
    cards = table.seats[seat].cards
    up = table.showing(cards)
    return up if None not in cards and len(up) < len(cards) else ()


def _cards(slots: Iterable[Slot]) -> str:
    slots = list(slots)
    names = [card.name for card in known(slots)]
    if unseen := len(slots) - len(names):
        names.append(counted(unseen, "face-down card"))
    return listed(names) or "no cards"


def table(
    step: Step,
    *,
    you: int | None = None,
    narrow: bool = False,
    targets: Targets | None = None,
    chances: Chances | None = None,
    notes: Notes | None = None,
) -> Markup:
    """Draw a step just as it is given: filter it for a seat first. `notes` replaces the game's."""
    targets = targets or Targets()
    return scene(Scene.of(step, notes, you=you, narrow=narrow, targets=targets, chances=chances))


def scene(scene: Scene) -> Markup:
    """Draw a scene: a step's whole table, wide or for a phone, or else a close-up."""
    return _whole_table(scene, scene.step) if scene.step else closeup(scene)


def _whole_table(scene: Scene, step: Step) -> Markup:
    plan = seating(scene)
    centre, board = middle(scene, plan.middle)
    return picture(
        plan.whole.width,
        plan.whole.height,
        f"{step.game.title} table",
        tag("desc", " ".join(describe(step, scene.notes))),
        felt(plan.whole),
        centre,
        [
            player_at(scene, number, box, number == plan.near)
            for number, box in enumerate(plan.seats)
        ],
        [arrow(reach, plan, board) for reach in step.table.arrows],
        role="group" if scene.targets else "img",
        cls="kt-table kt-narrow" if scene.narrow else "kt-table",
    )


# Pictures smaller than a table

SAMPLE_DEALS = 6


def card_row(slots: Sequence[Slot], made: FiveCards | None = None) -> Markup:
    """Cards in a row. Given the hand that they make, each wild shows what it became."""
    whole = Box(0, 0, len(slots) * WIDTH * 1.1 + 6, HEIGHT + 12)
    became = made.became if made else {}
    drawn = [
        rect(place, 7, fill="none", stroke="#888", stroke_width=2)
        + card(slot, place, became=slot and became.get(slot))
        for slot, place in zip(slots, spread(len(slots), whole.inset(6)), strict=True)
    ]
    title = repr(made) if made else labels(slots)
    return picture(whole.width, whole.height, title, drawn, width=whole.width, cls="kt-cards")


def one_line(scene: Scene, name: str) -> Markup:
    """The middle with one line lit, under its name. Two fit side by side on a phone."""
    whole = Box(0, 0, NARROW_WIDTH / 2 - 6, 232)
    title, rest = whole.inset(6).cut_top(22)
    dealt = scene.table.board
    cards = [dealt[place] if place < len(dealt) else None for place in scene.layout.lines[name]]
    is_hidden = scene.layout.line_style == "payline"  # it runs under its cards
    lit = scene.but(spotlight=Spotlight(cards=known(cards) if is_hidden else (), lines=(name,)))
    parts = rect(whole, 10, fill=FELT), text(name, title, 16), board(lit, rest)[0]
    return picture(whole.width, whole.height, _cards(cards), parts, width=whole.width)


def emblem(game: Game) -> Markup:
    """The game at a glance, on no background: a hand from a sample deal beside the middle."""
    step = max((_sample(game, seed) for seed in range(SAMPLE_DEALS)), key=_interest)
    step = replace(step, table=step.table._replace(face_up=frozenset(DECK)), spotlight=Spotlight())
    scene = Scene.of(step, you=0)
    seat = step.table.seats[0]
    held = seat.cards + seat.discards
    left, right = Box(0, 0, 520, 260).cut_left(min(270, 60 + 90 * len(held)))
    places = spread(len(held), left.inset(8))
    hand = join(
        card_in(scene, slot, place, 0, struck=index >= len(seat.cards))
        for index, (slot, place) in enumerate(zip(held, places, strict=True))
    )
    # The board is drawn at a table's scale, and enlarged.
    centre, _ = board(scene, Box(*(edge / 1.7 for edge in right.inset(4))))
    drawn = tag("g", centre, transform="scale(1.7)")
    return picture(520, 260, f"A hand of {game.title}", hand, drawn)


def _sample(game: Game, seed: int) -> Step:
    play = game.start(game.table_sizes[0], seed).advance()
    first_hand = play.view(0, play.hand_around(0)[-1]).this_hand
    # The fullest table, at the last moment when some of it is still face down.
    return max(
        reversed(first_hand),
        key=lambda step: (
            len(step.table.board),
            None in step.table.slots,
            None in step.table.board,
        ),
    )


def _interest(step: Step) -> tuple[int, int]:
    """Cards that the game has something to say about, and then high ones."""
    notes, held = step.game.notes(step.table), step.table.cards(0)
    marked = sum(bool(notes.on(card)) for card in held) + len(step.table.seats[0].discards)
    return min(marked, 2), sum(held)
