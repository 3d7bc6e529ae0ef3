"""The one picture of a table, for every game."""

from markupsafe import Markup

from kit.course.scene import Chances, Scene, Targets
from kit.engine.layout import Notes
from kit.engine.steps import Step
from widgets.draw.arrows import arrow
from widgets.draw.close import closeup
from widgets.draw.middle import middle
from widgets.draw.plan import Plan, ring_plan, rows_plan, turned_to, wide_plan
from widgets.draw.rows import seat_row
from widgets.draw.seats import ground, wide_seat
from widgets.draw.strip import strip, strip_heights
from widgets.draw.svg import FELT, WOOD, picture, rect
from widgets.draw.words import describe
from widgets.markup import tag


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
    plan, narrow = _plan(scene), scene.narrow
    if scene.layout.passes_left and scene.you is not None:
        plan = turned_to(scene.you, plan)
    centre, board = (strip if narrow else middle)(scene, plan.middle)
    draw_seat = seat_row if narrow else wide_seat
    whole, rim = plan.whole, plan.rim
    return picture(
        whole.width,
        whole.height,
        f"{step.game.title} table",
        tag("desc", " ".join(describe(step, scene.notes))),
        tag(
            "g",
            rect(whole, rim * 2.8, fill=WOOD),
            rect(whole.inset(rim * 0.35), rim * 2.5, fill="#85562f"),
            rect(whole.inset(rim), rim * 1.9, fill=FELT, stroke="#0b3325", stroke_width=rim / 5),
            [
                rect(whole.inset(rim * n), rim * n, fill="#fff", opacity=0.012)
                for n in range(3, 15, 2)
            ],
            [ground(scene, number, box) for number, box in enumerate(plan.seats)],
            cls="kt-felt",
        ),
        centre,
        [draw_seat(scene, number, box) for number, box in enumerate(plan.seats)],
        [arrow(reach, plan, board, narrow) for reach in step.table.arrows],
        role="group" if scene.targets else "img",
        cls="kt-table kt-narrow" if narrow else "kt-table",
    )


def _plan(scene: Scene) -> Plan:
    seats, hand_size = scene.table.seats, scene.hand_size
    if not scene.narrow:
        return wide_plan(len(seats), hand_size)
    if hand_size == 1:
        return ring_plan(len(seats), strip_heights(scene)[1])
    large = [n for n, seat in enumerate(seats) if n == scene.you or scene.may_tap(seat.cards)]
    return rows_plan(len(seats), scene.you, large, strip_heights(scene))
