"""Choices as buttons, and the coach's advice, which unfolds one reason at a time."""

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from kit import Game, Step
from kit.course.review.wording import option_label
from kit.engine.decision import Decision
from kit.words import rounded, signed
from widgets.markup import Child, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, drawer, row, small, toggle
from widgets.screens.live import percent

if TYPE_CHECKING:
    from kit.coach import Advice, Estimate
    from kit.coach.reasons import Reason

REASONS = {"cards": "Your cards", "others": "The others", "sum": "The sum"}
TOPICS = ("look", "why", *REASONS)
ODDS_ARE_PLAINER = "The odds on the table leave out how people play, so the coach's chance differs."


def read_topic(topic: str) -> str:
    """What the coach is asked for: where to 'look', the answer and 'why', a reason, or ''."""
    return topic if topic in TOPICS else ""


def choices(decision: Decision, action: str = "choose") -> Markup:
    """A button for each sensible option, unless the cards on the table are the buttons."""
    if set(decision.options) == set(decision.cards.values()):
        return small("Tap a card with a dashed gold edge.")
    buttons = row(choice(option_label(decision, o), action, o) for o in decision.sensible)
    if len(decision.sizes) < 5:
        return buttons
    label = f"Or any total from {decision.sizes[0]:,} to {decision.sizes[-1]:,}"
    size = controls.text_field(label, "size", inputmode="numeric")
    return buttons + controls.form("bet", size, controls.submit("Bet", "kt-choice"))


def reason_on(advice: "Advice", topic: str) -> "Reason | None":
    return next(
        (reason for reason in (advice.look_at, *advice.reasons) if reason.topic == topic), None
    )


def lit(step: Step, advice: "Advice | None", topic: str) -> Step:
    """The step, with the cards lit that the words on show are about."""
    reason = advice and reason_on(advice, "cards" if topic == "why" else topic)
    return replace(step, spotlight=reason.light) if reason else step


def said(advice: "Advice", topic: str) -> str:
    reason = reason_on(advice, topic)
    return reason.text if reason else advice.why


def advice_box(advice: "Advice", game: Game, topic: str, odds_on: bool = False) -> Markup:
    """Where to look, the answer, or one reason. The numbers are behind the sum."""
    if topic == "look":
        return hint_box(advice.look_at.text)
    words = tag("p", tag("b", REASONS.get(topic, "Coach"), ": "), prose(said(advice, topic)))
    more = small(odds_on and ODDS_ARE_PLAINER), numbers(advice, game) if topic == "sum" else None
    return _box(topic, reason_buttons(topic), words, more)


def hint_box(words: str) -> Markup:
    answer = row(button("Show the answer", "topic", "why", "kt-quiet"), cls="kt-wide")
    return _box("look", answer, tag("p", tag("b", "Hint: "), prose(words)))


def reason_buttons(topic: str) -> Markup:
    """The one that is down goes back to the answer."""
    return row(
        (
            toggle(words, "topic", "why" if each == topic else each, each == topic, "kt-quiet")
            for each, words in REASONS.items()
        ),
        cls="kt-wide kt-reasons",
    )


def _box(topic: str, buttons: Markup, words: Markup, more: Child = None) -> Markup:
    return tag("div", words, buttons, more, cls="kt-coach", data_news=topic or None)


def chance_words(option: "Estimate") -> str:
    return percent(option.chance, exact=option.choice == "fold")


def chance_means(game: Game) -> str:
    if not game.can_fold:
        return "Chance is how often you don't pay."
    halved = " Partners split a pot, so yours is half of your team's." if game.has_teams else ""
    return f"Chance is your part of the pot on average, counting the times that they fold.{halved}"


def numbers(advice: "Advice", game: Game) -> Markup:
    decision = advice.decision
    rows = [
        (
            [option.choice == advice.best and "★ ", prose(option_label(decision, option.choice))],
            chance_words(option),
            signed(option.value, 2),
            f"±{rounded(option.error, ',.2f')}" if option.error else "",
        )
        for option in advice.options
        if option.choice in decision.sensible
    ]
    meaning = (
        "Chips is what a choice gains from here, and Error is how far its gap to the best "
        "could be out."
    )
    return drawer(
        "The coach's numbers",
        controls.figures("Each choice, on average", ("Choice", "Chance", "Chips", "Error"), rows),
        small(f"{chance_means(game)} {meaning} {advice.assumes}"),
    )
