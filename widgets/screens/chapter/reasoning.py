"""The reasoning, a picture at a time, each with something to turn."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from kit.course.figures import TwoWay
from kit.errors import ChoiceError, quoted
from kit.probability.chapter import Dial, Scene, Shown
from kit.reading.amounts import read_number
from widgets.markup import Child, prose, tag
from widgets.screens import controls, figure
from widgets.screens.chapter.guessing import ChapterScreen
from widgets.screens.controls import beside, button, onward, row, sentence, toggle
from widgets.screens.quiz import parts

MOST_BUTTONS = 4
MOST_TAPPED = 4  # a deck has four of a rank


class ReasoningScreen(ChapterScreen):
    title = "{chapter}: the reason"
    at = 0
    turned: Mapping[str, int] = {}
    """The dials of this scene that the learner has moved."""

    @property
    def scene(self) -> Scene:
        return self.chapter.scenes[self.at]

    @property
    def is_last(self) -> bool:
        return self.at == len(self.chapter.scenes) - 1

    @property
    def settings(self) -> dict[str, int]:
        return {name: self.turned.get(name, it.start) for name, it in self.scene.dials.items()}

    @property
    def shown(self) -> Shown:
        return self.scene.show(**self.settings)

    def on_next(self, _: str) -> None:
        if not self.is_last:
            self.at, self.turned = self.at + 1, {}

    def on_back(self, _: str) -> None:
        if self.at:
            self.at, self.turned = self.at - 1, {}

    def on_dial(self, setting: str) -> None:
        name, _, place = setting.partition("=")
        if not any(name in scene.dials for scene in self.chapter.scenes):
            raise ChoiceError(f"There is nothing called {quoted(name)} to turn.")
        if dial := self.scene.dials.get(name):  # or else it was dragged just before Next
            number = read_number("A setting", place, 0, len(dial.options) - 1, ChoiceError)
            if not dial.label and number.bit_count() > MOST_TAPPED:
                raise ChoiceError("A deck has only four of those. Tap one to take it back.")
            self.turned = {**self.turned, name: number}

    def save(self) -> dict[str, Any]:
        return {"version": self.version, "at": self.at, "turned": dict(self.turned)}

    def restore(self, saved: dict[str, Any]) -> None:
        self.at, self.turned = range(len(self.chapter.scenes))[saved["at"]], {}
        for name, place in saved["turned"].items():
            self.on_dial(f"{name}={place}")

    def body(self) -> Markup:
        scenes, (picture, words) = self.chapter.scenes, self.shown
        dials = [_dial(name, it, self.settings[name]) for name, it in self.scene.dials.items()]
        on = onward() if self.is_last else button("Next", "next", cls="kt-main")
        count = tag("span", f"{self.at + 1} of {len(scenes)}", cls="kt-small kt-count")
        stage = beside(
            figure.shown(picture, self.narrow),
            sentence(self.scene.prompt),
            tag("div", dials, cls="kt-dials", data_id=self.at),
            tag("p", prose(words), cls="kt-finding"),
            row(button("Back", "back", disabled=not self.at), count, on, cls="kt-wide"),
            self.is_last and self.temptation(),
        )
        return tag(
            "div", stage, controls.keys(ArrowRight="next", ArrowLeft="back"), cls="kt-reasoning"
        )

    def temptation(self) -> Markup:
        guess = self.chapter.guess()
        named = tag("b", f"The tempting answer was “{guess.tempting}”.")
        return tag("div", parts.said(named, guess.replies[guess.tempting]), cls="kt-aside")

    def announcement(self) -> str:
        return self.shown.words if self.turned else f"{self.scene.prompt} {self.shown.words}"

    def picture(self) -> str:
        drawn = self.shown.figure
        return "" if isinstance(drawn, TwoWay) else figure.shown(drawn)

    def caption(self) -> str:
        return f"{self.scene.prompt} {self.shown.words}"


def _dial(name: str, dial: Dial, place: int) -> Child:
    if not dial.label:
        return None
    if len(dial.options) <= MOST_BUTTONS:
        buttons = [
            toggle(it, "dial", f"{name}={at}", at == place, "kt-quiet")
            for at, it in enumerate(dial.options)
        ]
        return tag(
            "div",
            tag("span", dial.label),
            buttons,
            cls="kt-dial",
            role="group",
            aria_label=dial.label,
        )
    slider = tag(
        "input", type="range", name=name, min=0, max=len(dial.options) - 1, value=place,
        data_action="dial", aria_label=dial.label, aria_valuetext=dial.options[place],
    )  # fmt: skip
    return tag(
        "div", tag("span", f"{dial.label}: ", tag("b", dial.options[place])), slider, cls="kt-dial"
    )
