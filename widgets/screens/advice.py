"""The coach on a screen: hints, the review of a hand, and an evening's standings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from markupsafe import Markup

from kit import Game, Play, Step
from kit.bots.card import beside_the_card
from kit.coach.strategy import chance_means
from kit.engine.choices import FOLDS
from kit.engine.words import counted, listed, rounded, signed
from kit.teaching.review import MOMENTS, Graded, how_it_went, in_brief, verdict
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens.codec import Unsaved
from widgets.screens.controls import (
    beside,
    button,
    choice,
    drawer,
    entry,
    figures,
    number_in,
    row,
    sentence,
    small,
    stack,
    toggle,
)
from widgets.screens.screen import Screen
from widgets.screens.tabletop import percent, up_or_down

if TYPE_CHECKING:
    from kit.coach.advice import Advice
    from kit.coach.reasons import Reason
    from kit.coach.weighing import Estimate

REASONS = {"cards": "Your cards", "others": "The others", "sum": "The sum"}
TOPICS = ("look", "why", *REASONS)


@dataclass(frozen=True, kw_only=True)
class CoachedScreen(Screen):
    """A screen on which the coach may speak."""

    topic: str = ""
    """What the coach is asked for: where to 'look', the answer and 'why', a reason, or ''."""

    def on_topic(self, topic: str) -> Self:
        return replace(self, topic=topic if topic in TOPICS else "")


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


def review_in_words(graded: Graded, topic: str, *more: str) -> str:
    """For a screen reader: one reason, or else the verdict and why."""
    words = said(graded.advice, topic)
    return words if topic in REASONS else " ".join([verdict(graded), words, *more])


def advice_box(advice: "Advice", game: Game, topic: str, instead: str = "") -> Markup:
    """Where to look, the answer, or one reason. The numbers are behind the sum.

    A screen that has given the answer already says something else `instead`.
    """
    if topic == "look":
        return hint_box(advice.look_at.text)
    text = instead if instead and topic not in REASONS else said(advice, topic)
    words = tag("p", tag("b", REASONS.get(topic, "Coach"), ": "), prose(text))
    more = numbers(advice, game) if topic == "sum" else None
    if topic not in REASONS and (exception := beside_the_card(advice)):
        more = drawer("The strategy card differs", tag("p", prose(exception)))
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
    return percent(option.chance, exact=option.choice in FOLDS)


def numbers(advice: "Advice", game: Game) -> Markup:
    decision = advice.decision
    rows = [
        (
            [option.choice == advice.best and "★ ", prose(decision.label(option.choice))],
            chance_words(option),
            signed(option.value, 2),
            f"±{rounded(option.error, ',.2f')}" if option.error else "",
        )
        for option in advice.shortlist
    ]
    meaning = (
        "Chips is what a choice wins from here. Error is how wrong its gap to the best choice "
        "could be."
    )
    return drawer(
        "The coach's numbers",
        figures("Each choice, on average", ("Choice", "Chance", "Chips", "Error"), rows),
        small(f"{chance_means(game)} {meaning} {advice.assumes}"),
    )


def mark(graded: Graded) -> Markup:
    sign, cls = ("✗ ", "kt-wrong") if graded.is_mistake else ("✓ ", "kt-right")
    return tag("b", sign, cls=cls, aria_hidden="true")


def table_then(graded: Graded, topic: str, narrow: bool) -> Markup:
    """The table as the seat saw it when it chose."""
    step = lit(graded.turn.view.now, graded.advice, topic or "why")
    return draw.table(step, you=graded.turn.seat, narrow=narrow)


@dataclass(frozen=True, kw_only=True)
class ReviewingScreen(CoachedScreen):
    """A player's screen, on which the coach can go through the choices that they have made."""

    graded: Unsaved[tuple[Graded, ...] | None] = None
    grade_shown: Unsaved[int | None] = 0

    def on_grade(self, number: str) -> Self:
        if (place := number_in(number, "The choice")) not in range(len(self.graded or ())):
            return self
        return replace(self, grade_shown=place, topic="")

    def review_page(self, title: str, back: str, can_retry: bool = True) -> Markup:
        way_back, shown = row(button(back, "unreview"), cls="kt-wide"), self.grade_shown or 0
        if not self.graded:
            return stack(sentence(title), way_back)
        chosen = self.graded[shown]
        entries = [
            entry([mark(each), prose(in_brief(each))], "grade", number, shown)
            for number, each in enumerate(self.graded)
        ]
        lead = mark(chosen), prose(verdict(chosen))
        return beside(
            table_then(chosen, self.topic, self.narrow),
            tag("p", lead, cls="kt-sentence kt-lead", data_news=shown),
            can_retry and _play_on(chosen),
            advice_box(chosen.advice, chosen.before.game, self.topic),
            tag("p", how_it_went(chosen)),
            way_back,
            tag("p", tag("b", title)),
            tag("div", tag("div", entries), cls="kt-log") if entries[1:] else None,
            small("Graded on what you could know, not on which cards came."),
        )


def _play_on(graded: Graded) -> Markup:
    def way(heading: str, words: str, value: str, cls: str = "") -> Child:
        return choice(join(tag("small", heading), " ", prose(words)), "retry", value, cls)

    yours, best = (graded.turn.decision.label(option) for option in (graded.chosen, graded.best))
    return row(
        way("Play yours", yours, "yours"),
        graded.chosen != graded.best and way("Play the coach's", best, "coach", "kt-main"),
        way("From here", "Try again", "", "kt-main" if graded.chosen == graded.best else ""),
        cls="kt-play-on",
    )


WORTH_A_LOOK = "Worth a second look"


def gains(play: Play) -> list[int]:
    return [now - had for now, had in zip(play.chips, play.setup.stacks, strict=True)]


def headline(play: Play, seat: int | None) -> str:
    gain = gains(play)
    best = [number for number, chips in enumerate(gain) if chips == max(gain)]
    names = listed("you" if number == seat else play.table.name(number) for number in best)
    verb = "finish" if best[1:] or seat in best else "finishes"
    mine = "" if seat is None else f" You are {up_or_down(gain[seat])}."
    return f"That’s the evening, and {names} {verb} on top.{mine}"


def standings(play: Play, seat: int | None) -> Markup:
    gain = gains(play)
    rows = [
        [
            f"{1 + sum(other > gain[number] for other in gain)}. {play.table.name(number)}"
            + (" (you)" if number == seat else ""),
            signed(gain[number]),
        ]
        for number in sorted(range(len(gain)), key=lambda number: -gain[number])
    ]
    hands = counted(play.table.hand_number, "hand")
    return figures(f"The standings after {hands}", ["Player", "Chips won"], rows)


def choices_to_revisit(graded: Sequence[Graded]) -> Markup:
    def words(reviewed: Graded) -> Child:
        return mark(reviewed), prose(
            f"Hand {reviewed.turn.table.hand_number}, {in_brief(reviewed)}."
        )

    return _moments([button(words(reviewed), "grade", at) for at, reviewed in enumerate(graded)])


def hands_to_revisit(play: Play) -> Markup:
    """Among friends a review would show folded cards, so these are the biggest hands."""
    biggest = sorted(_hands(play), key=lambda hand: -hand[1])[:MOMENTS]
    return _moments(
        [
            button(f"Hand {number}, with {counted(pot)} in the pot.", "revisit", end)
            for number, pot, end in sorted(biggest)
        ]
    )


def _hands(play: Play) -> Iterator[tuple[int, int, int]]:
    """Each hand's number, its pot and its last step."""
    start = 0
    while start < len(play.steps):
        hand = play.hand_around(start)
        tables = [step.table for step in play.steps[hand.start : hand.stop]]
        yield tables[0].hand_number, max(table.pot for table in tables), hand[-1]
        start = hand.stop


def _moments(buttons: Sequence[Child]) -> Markup:
    heading = tag("p", tag("b", WORTH_A_LOOK))
    return join(buttons and stack(heading, buttons, cls="kt-moments"))
