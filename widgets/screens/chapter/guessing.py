"""The opening guess. It stays on the device, so that the later stages can answer it."""

from markupsafe import Markup

from kit.probability import CHAPTERS
from widgets.markup import Child, prose, tag
from widgets.screens import figure
from widgets.screens.controls import beside, button, onward, row, sentence, small
from widgets.screens.device import Kept
from widgets.screens.quiz import parts
from widgets.screens.screen import Move, Screen


class ChapterScreen(Screen):
    def __init__(self, chapter: str) -> None:
        self.chapter = CHAPTERS[chapter]

    @property
    def label(self) -> str:
        return self.title.format(chapter=self.chapter.title)

    def key(self, part: str) -> str:
        return f"chapter-{self.chapter.slug}/{part}"


class GuessScreen(ChapterScreen):
    title = "{chapter}: your guess"
    guessed = ""

    def __init__(self, chapter: str) -> None:
        ChapterScreen.__init__(self, chapter)
        self.opening = self.chapter.guess()

    def on_answer(self, option: str) -> None:
        self.guessed = parts.read_option(option, list(self.opening.replies))

    def on_rethink(self, _: str) -> None:
        self.guessed = ""

    def first_moves(self) -> list[Move]:
        return (
            [("rethink", "")] if self.guessed else [("answer", it) for it in self.opening.replies]
        )

    def save(self) -> dict[str, object]:
        return {"version": self.version, "guessed": self.guessed}

    def for_device(self) -> Kept:
        return {self.key("guess"): self.guessed or None}

    def from_device(self, kept: Kept) -> None:
        guessed = kept.get(self.key("guess"))
        self.guessed = guessed if guessed in list(self.opening.replies) else ""

    def question(self, *below: Child) -> Markup:
        return beside(figure.shown(self.opening.cards), sentence(self.opening.text), below)

    def asking(self) -> Markup:
        options = parts.options(list(self.opening.replies))
        return self.question(options, small("Go with your gut. Nothing is scored."))

    def body(self) -> Markup:
        if not self.guessed:
            return self.asking()
        said = tag("p", prose(self.announcement()), cls="kt-aside")
        return self.question(
            said, row(onward(), button("Change my guess", "rethink", cls="kt-quiet"))
        )

    def announcement(self) -> str:
        return self.guessed and f"You say “{self.guessed}”. Now deal some cards, and see."

    def picture(self) -> str:
        return figure.shown(self.opening.cards)

    def caption(self) -> str:
        return f"{self.opening.text} ({' / '.join(self.opening.replies)})"
