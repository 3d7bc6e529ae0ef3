"""A vote as bars, and what came of it in words."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from kit import Game
from kit.course.review.wording import GRADES, on_average
from kit.words import counted, listed
from widgets.classroom.poll import Poll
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
    tally, question = poll.tally, poll.question
    leaders = poll.leaders if poll.phase != "open" else []
    advice, rows = poll.advice if topic == "sum" else None, []
    for number, option in enumerate(question.options, 1):
        share = tally[option] / poll.total if counts and poll.total else 0
        marks = [
            tag("i", "class", cls="kt-flag") if option in leaders else None,
            _praise(poll, option) if poll.is_revealed and option in poll.best else None,
        ]
        bar = tag(
            "div",
            tag("span", prose(question.label(option)), marks, cls="kt-option"),
            tag("b", tally[option], cls="kt-votes") if counts else None,
            tag("span", tag("span", style=f"width:{share:.1%}"), cls="kt-track"),
            tag("small", _figures(advice[option], poll.item.game)) if advice else None,
            cls="kt-bar",
        )
        rows.append(tag("li", bar, _hands_box(poll, number, option) if hands else None))
    cls = "kt-chart kt-long" if len(rows) > 6 else "kt-chart"
    return tag("ul", rows, cls=cls, aria_label="The votes", data_id=poll.number)


def outcome(poll: Poll) -> str:
    """How the class voted and, once it is revealed, how that compares."""
    labels = [f"“{poll.question.label(option)}”" for option in poll.leaders]
    if not labels:
        return "Nobody voted."
    if labels[1:]:
        return f"The class is split between {listed(labels)}."
    told = f"The class says {labels[0]}, with {poll.tally[poll.choice]} of "
    told += counted(poll.total, "vote")
    if not poll.is_revealed:
        return f"{told}."
    if advice := poll.advice:
        return f"{told}, and {STANCES[advice.grade(poll.choice)]}."
    return f"{told}, and is {'right' if poll.choice in poll.best else 'wrong'}."


def explanation(poll: Poll, topic: str) -> Child:
    """The right answer's reason or one of the coach's, once it is revealed."""
    if not poll.is_revealed:
        return None
    advice, is_faulted = poll.advice, poll.total > 0 and poll.choice not in poll.best
    if advice:
        who, why = REASONS.get(topic, "Coach"), said(advice, topic)
        is_doubtful = poll.total > 0 and advice.grade(poll.choice) in ("guess", "mistake")
        is_faulted = is_doubtful and topic not in REASONS
    else:
        who, why = "Answer", poll.question.solution.words
    fault = poll.question.mark(poll.choice).words if is_faulted else ""
    return join(
        tag("p", tag("b", who, ": "), prose(why), cls="kt-aside"),
        fault and tag("p", tag("b", "The class's answer: "), prose(fault), cls="kt-rule kt-fault"),
        small(chance_means(poll.item.game)) if advice and topic == "sum" else None,
    )


def _praise(poll: Poll, option: str) -> Markup:
    grade = poll.advice and poll.advice.grade(option)
    cls = "kt-flag" if grade in ("close", "guess") else "kt-flag kt-best"
    return tag("i", FLAGS[grade] if grade else "✓ right", cls=cls)


def _figures(option: "Estimate", game: Game) -> str:
    chance = f"{chance_words(option)} chance"
    return f"{chance}, {on_average(option.value)}" if game.can_fold else chance


def _hands_box(poll: Poll, number: int, option: str) -> Markup:
    # Not type="number", in which a clicker's arrows and the mouse's wheel change the count.
    return tag(
        "input", type="text", inputmode="numeric", value=poll.hands.get(option) or "",
        name=number, data_action="hands", placeholder="0", autocomplete="off",
        aria_label=f"Hands for {poll.question.label(option)}",
    )  # fmt: skip
