"""Still pictures for a notebook to read. Each is an <img> of a phone's width, as GitHub needs."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeAlias

from markupsafe import Markup

from kit.engine.cards import Cards, labels, read_cards, read_slots
from kit.engine.errors import CardError, TableError, quoted
from kit.engine.hands import FiveCards
from kit.engine.play import Play, View
from kit.engine.table import Spotlight, Step
from kit.engine.verdict import Verdict, outcome
from kit.engine.words import listed
from kit.teaching.scene import CardRows, Scene
from widgets.draw.svg import NARROW_WIDTH
from widgets.draw.tables import one_line
from widgets.markup import join, prose, tag
from widgets.screens.figure import drawn
from widgets.screens.screen import image

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Moment: TypeAlias = View | Play | Step | Verdict
Held: TypeAlias = Cards | FiveCards
Shown: TypeAlias = "Moment | Held | Mapping[str, Held] | Axes | Figure"


@dataclass(frozen=True, repr=False)
class Picture:
    """What a cell shows: its HTML, and a line for a console."""

    title: str
    html: Markup

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return f"<A picture of {self.title}>"


def picture(shown: Shown, lit: Held = "", alt: str = "") -> Picture:
    """Draw a view, a play, a step or a verdict; some cards, or rows of them by name; or a plot.

    `lit` is some cards to light, or the name of one of the game's lines. A verdict comes with its
    reasons. A play is drawn with every card showing, so give a view to hide those of the others.
    A plot is matplotlib's axes or figure, and `alt` says what it shows to one who can't see it.

    >>> import kit, widgets
    >>> widgets.picture(kit.IronCross().start(players=3, seed=7).view(0), lit="row")
    <A picture of Iron Cross>
    >>> widgets.picture({"Ann": "As Ks", "Ben": "?? 8d"}, lit="As")
    <A picture of A♠ K♠ and ?? 8♦>
    """
    if hasattr(shown, "figure"):
        return _plot(shown.figure, alt)
    figure = _lit(_scene(shown), lit) if isinstance(shown, Moment) else _rows(shown, lit)
    title = _title(figure)
    caption = tag("p", prose(shown.explanation)) if isinstance(shown, Verdict) else None
    label = alt.rstrip(".") or (title if isinstance(figure, Scene) else "Cards")
    drawing = image(label, drawn(figure, narrow=True), str(NARROW_WIDTH))
    return Picture(title, tag("div", drawing, caption))


def picture_lines(shown: Moment) -> Picture:
    """Draw the middle of the table once for each of the game's named lines, side by side.

    >>> import kit, widgets
    >>> widgets.picture_lines(kit.CrissCross().start(seed=1))
    <A picture of the row and the column>
    """
    if not isinstance(shown, Moment):
        raise TableError(f"Give a view, a play, a step or a verdict, not {quoted(shown)}.")
    scene = _scene(shown)
    if not scene.layout.lines:
        raise TableError(f"{_title(scene)} has no lines to draw.")
    images = (join(image(f"The {name}", one_line(scene, name)), " ") for name in scene.layout.lines)
    return Picture(listed(f"the {name}" for name in scene.layout.lines), tag("div", images))


def _plot(figure: Any, alt: str) -> Picture:
    """A PNG output can't be given alt text that GitHub or an export would keep."""
    from matplotlib import pyplot

    figure.savefig(file := BytesIO(), format="png")
    pyplot.close(figure)  # or the notebook would show it a second time
    said = (
        words for ax in figure.axes for words in (ax.get_title(), ax.get_ylabel(), ax.get_xlabel())
    )
    about = "; ".join(filter(None, said))
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    words = f"A plot{about and ': '}{about}. {alt}".strip()
    return Picture("a plot", tag("img", alt=words, style="max-width:100%", src=source))


def _scene(shown: Moment) -> Scene:
    if isinstance(shown, Play):
        shown = shown.view(None)
    if isinstance(shown, View):
        return Scene.of(shown.now, you=shown.seat)
    return Scene.of(outcome(shown.steps) if isinstance(shown, Verdict) else shown)


def _lit(scene: Scene, lit: Held) -> Scene:
    if isinstance(lit, str) and lit in scene.layout.lines:
        return scene.but(spotlight=Spotlight(lines=(lit,)))
    try:
        cards = read_cards(_cards(lit))
    except CardError as error:
        lines = listed(map(quoted, scene.layout.lines), "or")
        raise CardError(f"{error} For a line, say {lines}." if lines else str(error)) from None
    return scene.but(spotlight=Spotlight(cards=cards)) if cards else scene


def _rows(shown: Held | Mapping[str, Held], lit: Held) -> CardRows:
    if not isinstance(shown, Mapping):
        shown = {shown.description if isinstance(shown, FiveCards) else "": shown}
    rows = {str(name): read_slots(_cards(held)) for name, held in shown.items()}
    if not (rows and all(rows.values())):
        raise CardError("Give at least one card for each row of a picture.")
    return CardRows(rows, read_cards(_cards(lit)))


def _cards(held: Held) -> Cards:
    return held.cards if isinstance(held, FiveCards) else held


def _title(figure: Scene | CardRows) -> str:
    if isinstance(figure, CardRows):
        return listed(map(labels, figure.rows.values()))
    return figure.step.game.title if figure.step else "the table"
