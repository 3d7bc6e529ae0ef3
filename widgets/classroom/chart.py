"""A vote as bars, and what came of it in words."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from kit import Game
from kit.course.review.wording import GRADES, on_average
from kit.words import counted, listed
from widgets.classroom.poll import Poll
from widgets.classroom.questions import Answer
from widgets.markup import Child, join, prose, tag
from widgets.screens.advice import REASONS, chance_means, chance_words, said
from widgets.screens.controls import small

if TYPE_CHECKING:
    from kit.coach import Estimate

FLAGS = {"best": "★ coach", "close": GRADES["close"], "guess": GRADES["guess"]}
STANCES = {
    "best": "the coach agrees",
    "close": "that is about as good as the coach's",
    "guess": "that may be as good as the coach's",
    "mistake": "the coach disagrees",
}


def chart(poll: Poll, topic: str = "", *, counts: bool = True, hands: bool = False) -> Markup:
    """A bar for each option. `hands` puts a box beside each, for a show of hands."""
    tally, answer = poll.tally, poll.answer
    leaders = poll.leaders if poll.phase != "open" else []
    advice, rows = answer.advice if answer and topic == "sum" else None, []
    for number, (option, label) in enumerate(poll.question.options.items(), 1):
        share = tally[option] / poll.total if counts and poll.total else 0
        marks = [
            tag("i", "class", cls="kt-flag") if option in leaders else None,
            _praise(answer, option) if answer and option in answer.best else None,
        ]
        bar = tag(
            "div",
            tag("span", prose(label), marks, cls="kt-option"),
            tag("b", tally[option], cls="kt-votes") if counts else None,
            tag("span", tag("span", style=f"width:{share:.1%}"), cls="kt-track"),
            tag("small", _figures(advice[option], poll.question.step.game)) if advice else None,
            cls="kt-bar",
        )
        rows.append(tag("li", bar, _hands_box(poll, number, option) if hands else None))
    cls = "kt-chart" + " kt-long" * (len(rows) > 6)
    return tag("ul", rows, cls=cls, aria_label="The votes", data_id=poll.number)


def outcome(poll: Poll) -> str:
    """How the class voted and, once it is revealed, how that compares."""
    labels = [f"“{poll.question.options[option]}”" for option in poll.leaders]
    if not labels:
        return "Nobody voted."
    if labels[1:]:
        return f"The class is split between {listed(labels)}."
    told = f"The class says {labels[0]}, with {poll.tally[poll.choice]} of "
    told += counted(poll.total, "vote")
    if poll.answer is None:
        return f"{told}."
    if advice := poll.answer.advice:
        return f"{told}, and {STANCES[advice.grade(poll.choice)]}."
    return f"{told}, and is {'right' if poll.choice in poll.answer.best else 'wrong'}."


def explanation(poll: Poll, topic: str) -> Child:
    """The right answer's reason or one of the coach's, once it is revealed."""
    if (answer := poll.answer) is None:
        return None
    who, why = "Answer", answer.why
    fault = answer.faults.get(poll.choice) if poll.total else None
    if answer.advice:
        who, why = REASONS.get(topic, "Coach"), said(answer.advice, topic)
        fault = None if topic in REASONS else fault
    return join(
        tag("p", tag("b", who, ": "), prose(why), cls="kt-aside"),
        tag("p", tag("b", "The class's answer: "), prose(fault), cls="kt-rule kt-fault")
        if fault
        else None,
        small(chance_means(poll.question.step.game)) if answer.advice and topic == "sum" else None,
    )


def _praise(answer: Answer, option: str) -> Markup:
    grade = answer.advice and answer.advice.grade(option)
    cls = "kt-flag" if grade in ("close", "guess") else "kt-flag kt-best"
    return tag("i", FLAGS[grade] if grade else "✓ right", cls=cls)


def _figures(option: "Estimate", game: Game) -> str:
    return f"{chance_words(option)} chance" + f", {on_average(option.value)}" * game.can_fold


def _hands_box(poll: Poll, number: int, option: str) -> Markup:
    # Not type="number", in which a clicker's arrows and the mouse's wheel change the count.
    return tag(
        "input", type="text", inputmode="numeric", value=poll.hands.get(option) or "",
        name=number, data_action="hands", placeholder="0", autocomplete="off",
        aria_label=f"Hands for {poll.question.options[option]}",
    )  # fmt: skip
