"""The pieces that every screen of questions is made from."""

from collections.abc import Sequence

from markupsafe import Markup

from kit import Game
from kit.course.drills import Score
from kit.errors import ChoiceError, quoted
from kit.words import capital, listed
from widgets.markup import Child, prose, tag
from widgets.screens import device
from widgets.screens.controls import choice

SHORT = 18  # characters: longer options go two abreast on a phone


def read_option(option: str, offered: Sequence[str]) -> str:
    if option not in offered:
        allowed = listed(map(quoted, offered), "or")
        raise ChoiceError(f"{quoted(option)} is not an answer here. Choose {allowed}.")
    return option


def kept_score(game: Game | None, kept: device.Kept) -> Score:
    """The drills' score, as the device has it."""
    record = kept.get(device.key(game, "practise"))
    return Score.read(record.get("score") if isinstance(record, dict) else None)


def track(marks: Sequence[bool], length: int) -> Markup:
    """A piece for each question, coloured once it is answered."""
    pieces = [tag("i", data_mark="right" if right else "wrong") for right in marks]
    words = f"{len(marks)} of {length} answered, {sum(marks)} right"
    rest = [tag("i")] * (length - len(marks))
    return tag("div", pieces, rest, cls="kt-track", role="img", aria_label=words)


def lead(*children: Child) -> Markup:
    """What goes above the table on a phone."""
    return tag("div", *children, cls="kt-lead")


def options(offered: Sequence[str]) -> Markup:
    answers = [choice(prose(capital(option)), "answer", option) for option in offered]
    wordy = max(map(len, offered)) > SHORT
    return tag("div", answers, cls="kt-answers" + " kt-wordy" * wordy, data_id="options")


def buttons(*children: Child) -> Markup:
    """What takes the options' place. It is a new element, so the focus goes to its main button."""
    return tag("div", *children, cls="kt-row kt-wide", data_id="onward")


def headline(right: bool) -> str:
    return "Right!" if right else "Not quite."


def marked(right: bool, words: str) -> Markup:
    sign, cls = ("✓", "kt-right") if right else ("✗", "kt-wrong")
    return said(tag("b", f"{sign} {headline(right)}", cls=cls), words)


def said(first: Child, words: str) -> Markup:
    return tag("p", first, " ", tag("span", prose(words)), cls="kt-said")
