"""Still pictures of the engine's values, for a notebook to read."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeAlias

from markupsafe import Markup

from kit.engine.cards import Card, Cards, labels, read_cards, read_slots
from kit.engine.errors import CardError, TableError, quoted
from kit.engine.hands import FiveCards
from kit.engine.play import Play, View
from kit.engine.table import Spotlight, Step
from kit.engine.verdict import Verdict, outcome
from kit.engine.words import listed
from kit.teaching.question import Question
from kit.teaching.scene import CardRows, Scene
from widgets import draw
from widgets.draw.figures import drawn
from widgets.draw.pieces import NARROW_WIDTH
from widgets.draw.tables import one_line
from widgets.markup import Child, join, prose, tag
from widgets.screens.screen import image

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Asked for by name. Each is an <img> of a phone's width, as GitHub needs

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


# As the result of a cell


def _figure(step: Step, words: str, you: int | None = None) -> Child:
    return tag("div", draw.table(step, you=you), tag("p", prose(words)), style="max-width:44rem")


def _question(question: Question) -> Child:
    from widgets.screens.asking import unasked  # most lessons show none

    return unasked(question)


PICTURES: dict[type, Callable[[Any], Child]] = {
    Card: lambda card: draw.card_row([card]),
    FiveCards: lambda hand: [draw.card_row(hand.cards, hand), tag("p", hand.description)],
    Step: lambda step: _figure(step, repr(step)),
    View: lambda view: _figure(view.now, view.now.text, view.seat),
    Play: lambda play: _figure(play.view(None).now, repr(play)),
    Question: _question,
    Verdict: lambda verdict: _figure(outcome(verdict.steps), verdict.explanation),
}


def register(shell: Any) -> None:
    """Have an IPython shell draw these in place of the engine's plain HTML."""
    formatter = shell.display_formatter.formatters["text/html"]
    for kind, picture in PICTURES.items():
        formatter.for_type(kind, lambda value, picture=picture: str(tag("div", picture(value))))
    formatter.for_type(Question, _with_answer)


def _with_answer(question: Question) -> tuple[str, dict[str, str]]:
    """The answer is in the output's metadata, which only an essay's page reads, to reveal it."""
    from widgets.hosts.notebook.panel import is_served

    answer, why = question.answer, question.solution.words
    key = {"answer": why if why.startswith(f"It is {answer}") else f"{answer}. {why}".strip()}
    return str(_question(question)), {} if is_served() else key
