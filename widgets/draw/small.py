"""Pictures smaller than a table: a few cards, a hand, a game's emblem."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from kit.cards import DECK, Slot, labels
from kit.course.scene import Scene
from kit.engine.game import Game
from kit.engine.steps import Spotlight, Step
from kit.hands import FiveCards
from widgets.draw.board import board
from widgets.draw.cards import HEIGHT, WIDTH, card, spread
from widgets.draw.svg import Box, picture, rect
from widgets.draw.theme import card_in
from widgets.markup import join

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
    return picture(520, 260, f"A hand of {game.title}", hand, board(scene, right.inset(4)))


def _sample(game: Game, seed: int) -> Step:
    play = game.start(game.table_sizes[0], seed)
    while play.decision:
        play = play.choose(play.decision.options[0])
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
