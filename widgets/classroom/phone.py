"""What a student's phone shows: the class's seat, the question, and their own vote."""

from markupsafe import Markup

from kit.cards import known
from widgets import draw
from widgets.classroom.chart import chart, explanation, outcome
from widgets.classroom.poll import Poll
from widgets.classroom.presenter import Presenter
from widgets.classroom.projector import announcement, on_show
from widgets.markup import Child, join, prose, tag
from widgets.screens import figure
from widgets.screens.controls import button, form, row, sentence, submit, text_field
from widgets.screens.tabletop import FOUR_COLOURS, in_words


def entrance(notice: str = "") -> Markup:
    """The form for a device that is not in the room."""
    field = text_field("Room code", "room", maxlength=20, enterkeyhint="go")
    ask = sentence("Type the room code from the big screen.")
    joining = form("join", field, submit("Join", "kt-main"), cls="kt-row kt-grow")
    return _page([ask, joining], notice=notice)


def waiting() -> Markup:
    welcome = "You're in. The table and the questions will appear here."
    return _page(sentence(welcome), welcome)


def table_for_phones(screen: Presenter) -> Markup:
    """The part that every phone shares, so that it is drawn once for them all."""
    if cards := screen.poll and screen.poll.question.cards:
        return tag("div", figure.shown(cards), cls="kt-picture")
    step, notes = on_show(screen)
    step = step.seen_by(None)  # the teacher may turn every card up, but only on the projector
    you = screen.poll.question.seat if screen.poll else screen.moment.seat
    return join(
        tag("div", draw.table(step, you=you, narrow=True, notes=notes), cls="kt-picture"),
        in_words(step, notes),
        FOUR_COLOURS,
    )


def own_cards(poll: Poll) -> Child:
    """Beside the options, since the table that has them may be a screen further down."""
    step, seat = poll.question.step, poll.question.seat
    if seat is None or poll.question.move is None or not known(cards := step.table.cards(seat)):
        return None
    return row(tag("span", "Your cards", cls="kt-small"), draw.card_row(cards), cls="kt-own-cards")


def page(screen: Presenter, table: Markup, mine: str | None) -> Markup:
    """The page of a phone whose vote on the question, if there is one, is `mine`."""
    poll, topic = screen.poll, screen.topic
    if poll is None:
        said = on_show(screen)[0].seen_by(None).text
        return _page([tag("div", sentence(said)), table], said)
    receipt = "" if mine is None else f"You voted “{poll.question.options[mine]}”."
    if poll.phase == "open":
        told = f"{receipt} You can change it until the vote closes." if mine else "Choose one."
        parts = join(
            own_cards(poll), _ballot(poll, mine), tag("p", prose(told), cls="kt-small kt-receipt")
        )
        said = told if mine else announcement(screen)
    else:
        told = f"The vote is closed. {receipt or 'You did not vote.'} {outcome(poll)}"
        parts = join(tag("p", prose(told)), chart(poll, topic), explanation(poll, topic))
        said = announcement(screen)
    question = tag("div", sentence(poll.question.text), parts, cls="kt-stack", data_id=poll.number)
    return _page([question, table], said)


def _ballot(poll: Poll, mine: str | None) -> Markup:
    buttons = [
        button(
            [tag("span", "✓ " * (option == mine), aria_hidden="true"), prose(label)],
            "vote", f"{poll.number}.{number}", "kt-ballot",
            aria_pressed=str(option == mine).lower(),
        )
        for number, (option, label) in enumerate(poll.question.options.items(), 1)
    ]  # fmt: skip
    return row(buttons)


def _page(body: Child, said: str = "", notice: str = "") -> Markup:
    return join(
        tag("p", notice, cls="kt-notice", role="alert"),
        tag("div", body, cls="kt-body"),
        tag("p", said, cls="kt-unseen", role="status"),
    )
