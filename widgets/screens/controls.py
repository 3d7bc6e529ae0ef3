"""Controls that send an action to their screen, and the parts that screens share."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from kit import Step
from kit.engine.errors import ChoiceError, RuleError, quoted
from kit.engine.game import LARGEST_SEED
from kit.engine.reading import Unclear, not_whole, number_said, whole_number
from kit.engine.rules import Rule
from widgets.markup import Child, prose, tag

HAND_IN_LESSON, MARKS_LESSON = "16-hand-in.ipynb", "17-marks.ipynb"
TRAINER_LESSON, DAILY_LESSON = "18-trainer.ipynb", "19-todays-hand.ipynb"
LESSON = re.compile(r"(?:\d+-)?(\w[\w .,'()&+-]{0,200})\.ipynb")


def read_lesson(argument: str, name: object) -> str:
    """Check the name of a notebook that a screen is to link to. It may be empty."""
    if not isinstance(name, str) or (name and not LESSON.fullmatch(name)):
        raise RuleError(
            f"{argument} must be the file name of a notebook in the same folder, "
            f"such as '02-my-game.ipynb', not {quoted(name)}."
        )
    return name


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, LARGEST_SEED)


def button(label: Child, action: str, value: object = "", cls: str = "", **more: object) -> Markup:
    """Add 'kt-main' for the main button of a screen, and 'kt-quiet' for a minor one."""
    if more.pop("disabled", False):
        more["aria_disabled"] = "true"  # a truly disabled button would drop the keyboard's focus
    return tag(
        "button", label, type="button", cls=f"kt-button {cls}".strip(),
        data_action=action, data_value=str(value), **more,
    )  # fmt: skip


def choice(label: Child, action: str, value: object, cls: str = "", **more: object) -> Markup:
    """A button that commits the learner to something, so a double click counts once."""
    return button(label, action, value, f"kt-choice {cls}", **more)


def switch(label: str, action: str, on: bool, name: str = "") -> Markup:
    """Sends 'on' or 'off', as 'name=on' if it has a name."""
    box = tag("input", type="checkbox", checked=on, data_action=action, name=name or None)
    return tag("label", box, tag("span", label), cls="kt-switch")


def select(
    label: str, action: str, options: Mapping[str, str], chosen: str, name: str = "", **more: object
) -> Markup:
    """`options` maps each value to its words. Sends the value, as 'name=value' if it has a name.

    With no action it is a field of a `form`.
    """
    items = [
        tag("option", text, value=key, selected=key == chosen) for key, text in options.items()
    ]
    menu = tag("select", items, data_action=action or None, name=name or None, **more)
    return labelled(label, menu)


def text_field(label: str, name: str, value: object = "", **more: object) -> Markup:
    """A field of a `form`."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    box = tag("input", type="text", name=name, value=str(value), **plain, **more)
    return labelled(label, box)


def labelled(label: str, field: Markup) -> Markup:
    return tag("label", tag("span", label), field, cls="kt-field")


def copy_button(label: str) -> Markup:
    """Copies the field that it is beside."""
    return tag("button", label, type="button", cls="kt-button", data_copy=True)


def copyable(label: str, value: str, name: str = "", **more: object) -> Markup:
    """Text to take away, with a button that copies it."""
    field = text_field(label, name, value, readonly=True, **more)
    return row(field, copy_button("Copy"), cls="kt-grow kt-fields")


def download(label: str, name: str, content: bytes, kind: str = "text/csv") -> Markup:
    """A link that saves a file."""
    data = f"data:{kind};base64," + b64encode(content).decode()
    return tag("a", label, href=data, download=name, cls="kt-button")


def file_button(label: str, action: str) -> Markup:
    """Sends [name, text] for each file that is chosen."""
    files = tag("input", type="file", multiple=True, data_action=action, cls="kt-unseen")
    return tag("label", label, files, cls="kt-button kt-files")


def link(label: str, address: str, cls: str = "") -> Markup:
    """One that looks like a button."""
    return tag("a", label, href=address, cls=f"kt-button kt-link {cls}".strip())


def form(action: str, *children: Child, cls: str = "kt-row") -> Markup:
    """Sends a dict of its fields when submitted. Any button inside sends them too, with 'value'."""
    return tag("form", *children, data_action=action, cls=cls)


def submit(label: str, cls: str = "") -> Markup:
    return tag("button", label, type="submit", cls=f"kt-button {cls}".strip())


def onward() -> Markup:
    """Says that this stage is done. Where a lesson has a next stage, it is the link to that."""
    return tag("a", cls="kt-button kt-main kt-onward", data_onward=True, hidden=True)


def hand_in() -> Markup:
    """The way to hand in, for the end of some questions."""
    return tag("a", "Hand in", href=HAND_IN_LESSON, cls="kt-button kt-quiet")


def row(*children: Child, cls: str = "", **more: object) -> Markup:
    return tag("div", *children, cls=f"kt-row {cls}".strip(), **more)


def stack(*children: Child, cls: str = "", **more: object) -> Markup:
    return tag("div", *children, cls=f"kt-stack {cls}".strip(), **more)


def drawer(title: str, *children: Child, cls: str = "") -> Markup:
    """A section that the learner can open. The browser remembers whether it is."""
    parts = tag("summary", title), tag("div", *children)
    return tag("details", parts, cls=f"kt-drawer {cls}".strip())


def tick(action: str, milliseconds: int) -> Markup:
    """Sends an action by itself after a wait: for autoplay, and for long work done in pieces."""
    return tag("span", hidden=True, data_tick=milliseconds, data_action=action)


def keys(**actions: str) -> Markup:
    """Actions for keys, such as ArrowRight='next', while the focus is inside the screen."""
    return tag(
        "span", [tag("i", data_key=k, data_action=a) for k, a in actions.items()], hidden=True
    )


def sentence(text: str, cls: str = "") -> Markup:
    """The main thing that a screen has to say."""
    return tag("p", prose(text), cls=f"kt-sentence {cls}".strip())


def small(*children: Child) -> Markup:
    return tag("p", *children, cls="kt-small")


def aside(*children: Child) -> Markup:
    """Words that are set apart, such as a hint or a warning."""
    return tag("p", *children, cls="kt-aside")


def rule_text(rule: Rule) -> Markup:
    """A rule's one text, with each part marked as traditional or as our ruling."""
    parts = (("traditional", rule.tradition), ("ruling", rule.ruling))
    return tag(
        "span",
        [[tag("i", kind, cls=f"kt-mark kt-{kind}"), f" {text} "] for kind, text in parts if text],
    )


def rule_box(rule: Rule) -> Markup:
    """A rule's name, with its text a tap away."""
    return drawer(rule.label, tag("p", rule_text(rule)), cls="kt-rule")


def rule_in_full(rule: Rule) -> Markup:
    return tag("p", tag("b", rule.label), " ", rule_text(rule), cls="kt-rule")


def beside(picture: Child, *words: Child) -> Markup:
    """A picture with its words and buttons beside it.

    On a phone they go below it, except the prompt: a `sentence` that comes first, or a 'kt-lead'.
    """
    parts = tag("div", picture, cls="kt-picture"), tag("div", *words, cls="kt-side")
    return tag("div", parts, cls="kt-stage")


def figures(caption: str, headings: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Markup:
    """A table of numbers. The first cell of each row is its heading."""
    head = tag("tr", [tag("th", heading, scope="col") for heading in headings])
    body = [
        tag("tr", tag("th", name, scope="row"), [tag("td", cell) for cell in cells])
        for name, *cells in rows
    ]
    table = tag("table", tag("caption", caption), tag("thead", head), tag("tbody", body))
    return tag("div", table, cls="kt-figures", tabindex=0, role="group", aria_label=caption)


def entry(words: Child, action: str, number: int, current: int, **more: object) -> Markup:
    """One of a list of sentences, which sends its number when it is clicked."""
    now = "step" if number == current else None
    return tag(
        "button",
        words,
        type="button",
        data_action=action,
        data_value=number,
        aria_current=now,
        **more,
    )


def toggle(
    label: Child, action: str, value: object, on: bool, cls: str = "", **more: Any
) -> Markup:
    """A button that stays down while its thing is chosen."""
    return button(label, action, value, cls, aria_pressed=str(on).lower(), **more)


def number_in(text: object, what: str) -> int:
    """The whole number that somebody typed."""
    try:
        return number_said(str(text))
    except Unclear as why:
        raise ChoiceError(not_whole(what, text, why)) from None


def sentences(steps: Sequence[Step], current: int, action: str) -> Markup:
    """Clicking a sentence sends its number."""
    lines = (entry(prose(step.text), action, n, current) for n, step in enumerate(steps))
    return tag("ol", [tag("li", line) for line in lines], cls="kt-told", aria_label="The verdict")


@lru_cache(maxsize=4)
def qr_code(url: str, alt: str = "") -> Markup:
    import segno  # the static site has none, and draws its own codes in `share.js`

    picture = segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return tag("img", src=picture, alt=alt or f"QR code for {url}")
