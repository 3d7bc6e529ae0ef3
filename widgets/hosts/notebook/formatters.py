"""Pictures for the engine's values, when they are the result of a notebook's cell."""

from collections.abc import Callable
from typing import Any

from kit import Card, Play, Question, Step, Verdict, View
from kit.engine.hands import FiveCards
from kit.engine.verdict import outcome
from widgets import draw
from widgets.markup import Child, prose, tag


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
