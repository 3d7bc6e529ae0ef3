"""Choices as buttons, and what the coach makes of them."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from kit.engine.decision import Decision
from kit.words import capital, signed
from widgets.markup import prose, tag
from widgets.screens.controls import choice, drawer, figures, form, row, small, submit, text_field
from widgets.screens.live import percent

if TYPE_CHECKING:
    from kit.coach import Advice, Estimate


def option_label(decision: Decision, option: str) -> str:
    """An option as it reads on a button: 'Call 2', 'Raise to 8', 'Show A♠'."""
    words = (
        f"call {decision.to_call:,}"
        if option == "call" and decision.to_call
        else decision.said(option)
    )
    return capital(words if len(words) < 30 else words[:28] + "…")


def choices(decision: Decision, action: str = "choose") -> Markup:
    """A button for each option, unless the cards on the table are the buttons."""
    if set(decision.options) == set(decision.cards.values()):
        return small("Tap a card with a dashed gold edge.")
    buttons = row(choice(option_label(decision, o), action, o) for o in decision.options)
    if len(decision.sizes) < 5:
        return buttons
    label = f"Or any total from {decision.sizes[0]:,} to {decision.sizes[-1]:,}"
    size = text_field(label, "size", inputmode="numeric")
    return buttons + form("bet", size, submit("Bet", "kt-choice"))


def chips_words(chips: float) -> str:
    return f"{chips:,.2f} chips" if chips >= 0.005 else "a hair"


def chance_words(option: "Estimate") -> str:
    return percent(option.chance, exact=option.choice == "fold")


def grade(advice: "Advice", decision: Decision, chosen: str) -> str:
    """A choice judged by the chips that it gives up, whichever way the cards then fall."""
    best = option_label(decision, advice.best)
    if cost := advice.cost(chosen):
        return f"On average that gives up {chips_words(cost)} beside “{best}”."
    if chosen == advice.best:
        return "The coach would do the same."
    return f"Just as sound: too close to call between that and “{best}”."


def advice_box(advice: "Advice", decision: Decision) -> Markup:
    """The coach's sentence, with the numbers behind it."""
    headings = ("Choice", "Chance", "Chips", "Error")
    rows = [
        (
            ["★ " * (option.choice == advice.best), prose(option_label(decision, option.choice))],
            chance_words(option),
            signed(option.value, 2),
            f"±{option.error:,.2f}" if option.error else "",
        )
        for option in advice.options
    ]
    table = figures("Each choice, on average", headings, rows)
    meaning = (
        "Chance is your share of the pot (or, with no pot to win, of staying safe), and Chips "
        "is what a choice gains from here. "
    )
    numbers = drawer("The coach's numbers", table, small(meaning, advice.assumes))
    return tag("div", tag("p", tag("b", "Coach: "), prose(advice.why)), numbers, cls="kt-aside")
