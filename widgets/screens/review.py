"""After a hand: your choice beside the coach's, with the reasons, and a way back in to play on."""

from collections.abc import Sequence

from markupsafe import Markup

from kit.course.review import Graded
from kit.course.review.wording import how_it_went, in_brief, option_label, verdict
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens.advice import advice_box, lit
from widgets.screens.controls import beside, button, choice, entry, row, sentence, small


def mark(graded: Graded) -> Markup:
    sign, cls = ("✗ ", "kt-wrong") if graded.is_mistake else ("✓ ", "kt-right")
    return tag("b", sign, cls=cls, aria_hidden="true")


def table_then(graded: Graded, topic: str, narrow: bool) -> Markup:
    """The table as the seat saw it when it chose."""
    step = lit(graded.turn.view.now, graded.advice, topic or "why")
    return draw.table(step, you=graded.turn.seat, narrow=narrow)


def review_page(
    graded: Sequence[Graded],
    shown: int,
    topic: str,
    narrow: bool,
    title: str,
    back: str,
    can_retry: bool = True,
) -> Markup:
    way_back = row(button(back, "unreview"), cls="kt-wide")
    if not graded:
        return tag("div", sentence(title), way_back, cls="kt-stack")
    chosen = graded[shown]
    entries = [
        entry([mark(each), prose(in_brief(each))], "grade", number, shown)
        for number, each in enumerate(graded)
    ]
    return beside(
        table_then(chosen, topic, narrow),
        tag("p", mark(chosen), prose(verdict(chosen)), cls="kt-sentence kt-lead", data_news=shown),
        can_retry and _play_on(chosen),
        advice_box(chosen.advice, chosen.before.game, topic),
        tag("p", how_it_went(chosen)),
        way_back,
        tag("p", tag("b", title)),
        tag("div", tag("div", entries), cls="kt-log") if entries[1:] else None,
        small("Graded on what you could know, not on how the cards fell."),
    )


def _play_on(graded: Graded) -> Markup:
    def way(heading: str, words: str, value: str, cls: str = "") -> Child:
        return choice(join(tag("small", heading), " ", prose(words)), "retry", value, cls)

    yours, best = (
        option_label(graded.turn.decision, option) for option in (graded.chosen, graded.best)
    )
    return row(
        way("Play yours", yours, "yours"),
        graded.chosen != graded.best and way("Play the coach's", best, "coach", "kt-main"),
        way("From here", "Try again", "", "kt-main" if graded.chosen == graded.best else ""),
        cls="kt-play-on",
    )
