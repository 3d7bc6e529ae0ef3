"""A vote as bars, and what came of it in words."""

from markupsafe import Markup

from kit.words import counted, listed
from widgets.classroom.poll import Poll
from widgets.markup import Child, join, prose, tag


def chart(poll: Poll, *, counts: bool = True, hands: bool = False) -> Markup:
    """A bar for each option. `hands` puts a box beside each, for a show of hands."""
    tally, answer = poll.tally, poll.answer
    leaders = poll.leaders if poll.phase != "open" else []
    best, rows = answer.best if answer else (), []
    for number, (option, label) in enumerate(poll.question.options.items(), 1):
        share = tally[option] / poll.total if counts and poll.total else 0
        marks = [
            tag("i", "class", cls="kt-flag") if option in leaders else None,
            tag("i", _praise(poll), cls="kt-flag kt-best") if option in best else None,
        ]
        bar = tag(
            "div",
            tag("span", prose(label), marks, cls="kt-option"),
            tag("b", tally[option], cls="kt-votes") if counts else None,
            tag("span", tag("span", style=f"width:{share:.1%}"), cls="kt-track"),
            tag("small", answer.figures.get(option)) if answer else None,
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
    agreed, is_choice = poll.choice in poll.answer.best, poll.question.move is not None
    if is_choice:
        return f"{told}, and the coach {'agrees' if agreed else 'disagrees'}."
    return f"{told}, and is {'right' if agreed else 'wrong'}."


def explanation(poll: Poll) -> Child:
    """The coach's reason or the right answer's, once it is revealed."""
    who = "Answer: " if poll.question.move is None else "Coach: "
    if poll.answer is None:
        return None
    why = f"{poll.answer.why} {poll.answer.legend}".strip()
    fault = poll.answer.faults.get(poll.choice)
    return join(
        tag("p", tag("b", who), prose(why), cls="kt-aside"),
        fault and tag("p", tag("b", "The class's answer: "), prose(fault), cls="kt-rule kt-fault"),
    )


def _praise(poll: Poll) -> str:
    return "✓ right" if poll.question.move is None else "★ coach"


def _hands_box(poll: Poll, number: int, option: str) -> Markup:
    # Not type="number", in which a clicker's arrows and the mouse's wheel change the count.
    return tag(
        "input", type="text", inputmode="numeric", value=poll.hands.get(option) or "",
        name=number, data_action="hands", placeholder="0", autocomplete="off",
        aria_label=f"Hands for {poll.question.options[option]}",
    )  # fmt: skip
