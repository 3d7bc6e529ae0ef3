"""A chapter on probability, whose stages are widgets."""

from typing import Any

from kit.probability import CHAPTERS
from widgets.notebook.panel import Mirror, Panel
from widgets.notebook.panels import lazy_screen


class GuessPanel(Panel):
    guessed = Mirror(read_only=True)


class DealsPanel(Panel):
    results = Mirror(read_only=True)


class ReasoningPanel(Panel):
    pass


class ProblemsPanel(Panel):
    marks = Mirror(read_only=True)


class Chapter:
    """A chapter on probability, by name or number. End a cell with any of its four stages.

    >>> Chapter("bayes").guess()
    <Bayes' rule: your guess>
    """

    def __init__(self, name: str | int) -> None:
        self._chapter = CHAPTERS[name]  # type: ignore[index]

    def guess(self, **traits: Any) -> Panel:
        """The opening question."""
        return GuessPanel(self._screen("GuessScreen.create"), **traits)

    def deal(self, seed: int | None = None, **traits: Any) -> Panel:
        """Deals that try the guess. The same `seed` gives the same deals."""
        return DealsPanel(self._screen("DealingScreen.of", seed=seed), **traits)

    def reason(self, **traits: Any) -> Panel:
        """The reasoning, as pictures to handle."""
        return ReasoningPanel(self._screen("ReasoningScreen"), **traits)

    def problems(self, seed: int = 0, **traits: Any) -> Panel:
        """Sets of problems. Another `seed` gives other numbers."""
        return ProblemsPanel(self._screen("ProblemsScreen.create", seed=seed), **traits)

    def _screen(self, name: str, **options: Any) -> Any:
        return lazy_screen(f"widgets.screens.chapter:{name}", chapter=self._chapter.slug, **options)

    def __repr__(self) -> str:
        return repr(self._chapter)
