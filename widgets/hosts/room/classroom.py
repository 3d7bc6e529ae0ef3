"""A class with phones: its state, a vote, a phone's page, and reading a class saved by 2.0."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from typing import Any, Self

from markupsafe import Markup

from kit import Card, Game, KitError
from kit.engine.cards import known
from kit.engine.errors import CodeError, quoted
from kit.teaching.examples import examples
from kit.teaching.question import PickSeveral, TypeNumber
from kit.teaching.quiz import FoundQuiz
from kit.teaching.scene import Scene, Targets
from widgets import draw
from widgets.draw.figures import drawn
from widgets.hosts.room import projector
from widgets.hosts.room.lobby import UNSHARED, Lobby, Refused, RoomKind, RoomScreen
from widgets.hosts.room.polls import QUIZ, Poll, read_ballot
from widgets.hosts.room.presenter import PresenterScreen
from widgets.hosts.room.projector import announcement, chart, explanation, on_show, outcome
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.asking import HOW_TO_TYPE, number_form
from widgets.screens.codec import Unsaved, encode
from widgets.screens.controls import row, sentence, stack
from widgets.screens.screen import Action, Screen, restore, save
from widgets.screens.tabletop import FOUR_COLOURS, Moment, in_words

WELCOME = "You're in. The table and the questions will appear here."


def table_for_phones(presenter: PresenterScreen) -> Markup:
    """The part that every phone shares, so that it is drawn once for them all."""
    scene = on_show(presenter, on_phones=True)
    picture = tag("div", drawn(scene, narrow=True), cls="kt-picture")
    if isinstance(scene, Scene) and scene.step:
        return join(picture, in_words(scene.step, scene.notes), FOUR_COLOURS)
    return picture


class WaitingScreen(Screen):
    """A phone's page until the class begins."""

    def body(self) -> Markup:
        return sentence(WELCOME)

    def announcement(self) -> str:
        return WELCOME


@dataclass(frozen=True)
class VoterScreen(Screen):
    """A phone's page. All who voted alike get the same one."""

    presenter: Unsaved[PresenterScreen]
    table: Unsaved[Markup]
    mine: str | None = None
    """This phone's vote on the question."""

    def body(self) -> Markup:
        poll, topic = self.presenter.poll, self.presenter.topic
        if poll is None:
            return join(tag("div", sentence(self.announcement())), self.table)
        table = self.table
        if poll.phase == "open":
            receipt = tag("p", prose(self.receipt(poll)), cls="kt-small kt-receipt")
            parts = join(_own_cards(poll), self.ballot(poll), receipt)
            table = Markup() if isinstance(poll.question.form, PickSeveral) else table
        else:
            receipt = tag("p", prose(self.receipt(poll)))
            parts = join(receipt, chart(poll, topic), explanation(poll, topic))
        asked = stack(sentence(poll.question.text), parts, data_id=poll.number)
        return join(asked, table)

    def receipt(self, poll: Poll) -> str:
        voted = self.mine and f"You voted “{poll.question.label(self.mine)}”."
        if poll.phase == "open":
            if voted:
                return f"{voted} You can change it until the vote closes."
            form = poll.question.form
            if isinstance(form, TypeNumber):
                return HOW_TO_TYPE[form.kind]
            return (
                "Tap the cards. Those that are marked are your vote."
                if poll.is_free
                else "Choose one."
            )
        return f"The vote is closed. {voted or 'You did not vote.'} {outcome(poll)}"

    def ballot(self, poll: Poll) -> Markup:
        question, mine = poll.question, self.mine or ""
        if isinstance(question.form, TypeNumber):
            return tag("div", number_form("answer", "Send", mine), data_question=poll.number)
        if poll.is_free and isinstance(scene := question.scene, Scene):
            cards = {card: card.label for card in question.options if isinstance(card, Card)}
            targets = Targets(cards, action="pick", picked=mine.split(), toggles=True)
            picture = drawn(scene.but(targets=targets), narrow=True)
            return tag("div", picture, cls="kt-picture", data_question=poll.number)
        buttons = []
        for number, option in enumerate(poll.question.options, 1):
            is_mine = option == self.mine
            tick = tag("span", "✓ " if is_mine else "", aria_hidden="true")
            label, vote = [tick, prose(poll.question.label(option))], f"{poll.number}.{number}"
            buttons.append(controls.toggle(label, "vote", vote, is_mine, "kt-ballot"))
        return row(buttons)

    def announcement(self) -> str:
        poll = self.presenter.poll
        if poll and poll.phase == "open" and self.mine:
            return self.receipt(poll)
        return announcement(self.presenter, on_phones=True)


def _own_cards(poll: Poll) -> Child:
    """Beside the options, since the table that has them may be a screen further down."""
    if not (coach := poll.question.coach) or not known(coach.view.cards):
        return None
    cards = draw.card_row(coach.view.table.cards(coach.decision.seat))
    return row(tag("span", "Your cards", cls="kt-small"), cards, cls="kt-own-cards")


NOT_YET = "Not counted yet: the teacher's computer can't save it. It will be sent again."
BY_HAND = "Without phones, count a show of hands."
CLEARING = (
    "If strangers have joined, clear the room. Every phone must join again, and its vote on an "
    "open question is dropped."
)


def read_vote(polls: Iterable[Poll], device: str, message: dict[str, Any]) -> tuple[Poll, str]:
    """The poll that a message names and a device's vote in it, if that vote may be counted."""
    if type(number := message.get("question")) is not int:
        unnumbered = f"A vote needs its question's number, not {quoted(number)}."
        raise Refused(HTTPStatus.BAD_REQUEST, unnumbered)
    closed = f"Question {quoted(number)} is closed, so that vote was not counted."
    if (poll := next((poll for poll in polls if poll.number == number), None)) is None:
        raise Refused(HTTPStatus.CONFLICT, closed)
    try:
        vote = _vote_in(poll, message)
    except KitError as error:
        raise Refused(HTTPStatus.BAD_REQUEST, str(error)) from None
    # A phone that missed our answer sends its vote again, and mustn't hear that it was too late.
    if poll.phase != "open" and poll.votes.get(device, "") != vote:
        raise Refused(HTTPStatus.CONFLICT, closed)
    return poll, vote


def _vote_in(poll: Poll, message: dict[str, Any]) -> str:
    """It is empty when the last card has been put back."""
    if poll.is_free:
        return read_ballot(poll.question, message.get("answer"))
    option, options = message.get("option"), poll.question.options
    if type(option) is not int or not 1 <= option <= len(options):
        raise KitError(f"{quoted(option)} is not an option. They are numbered 1 to {len(options)}.")
    return str(options[option - 1])


@dataclass(frozen=True, kw_only=True)
class RoomPresenter(PresenterScreen, RoomScreen):
    """The presenter of a class that has phones."""

    kind = RoomKind("class", "votes", "Presenter", "Vote", "vote", NOT_YET)

    begun: bool = False
    """Whether the class has been shown the table yet."""

    @classmethod
    def opening(
        cls, lobby: Lobby, game: Game, first: Action | None = None, quiz: FoundQuiz | None = None
    ) -> Self:
        """`first` is done while the QR code is still up."""
        if lobby.trouble == UNSHARED:
            lobby = replace(lobby, trouble=f"{UNSHARED} {BY_HAND}")
        screen = cls.create(
            game, lobby=lobby, by_hand=bool(lobby.trouble), full_screen=True, quiz=quiz
        )
        return replace(screen.update(*first) if first else screen, inviting=True, begun=False)

    def go(self, moment: Moment) -> Self:
        return replace(super().go(moment), inviting=False, begun=True)

    def update(self, action: str, value: Any = "") -> Self:
        # Nothing should happen to a hand while the QR code hides it.
        covered = self.inviting and action in ("next", "back", "ask", "skip", "again", "odds")
        screen = super().update("invite" if covered else action, value)
        if not (poll := screen.poll) or poll.phase != "open":
            return screen
        # Whoever was cleared out, and has joined again, must not have two votes.
        inside = set(screen.lobby.devices)
        votes = {device: vote for device, vote in poll.votes.items() if device in inside}
        return screen.changing(poll, votes=votes)

    def from_phone(self, device: str, message: dict[str, Any]) -> Self:
        poll, vote = read_vote(self.polls + self.earlier_polls, device, message)
        votes = {**poll.votes, device: vote}
        return self.changing(poll, votes={voter: one for voter, one in votes.items() if one})

    def on_invite(self, _: str) -> Self:
        return replace(super().on_invite(""), begun=True)

    def on_clear(self, _: str) -> Self:
        return replace(self, lobby=self.lobby.cleared(), inviting=True)

    def on_full_screen(self, _: str) -> Self:
        """The page is always full, and its script asks the browser for the rest of the screen."""
        return self

    def body(self) -> Markup:
        lobby, keys = self.lobby, controls.keys(q="invite", Q="invite")
        cover = lobby.invitation() if self.inviting else None
        page = projector.page(self, lobby.corner(self.inviting), cover, lobby.door(CLEARING))
        return join(page, keys, lobby.alarm_bell())

    def announcement(self) -> str:
        invited = f"To join, open {self.lobby.urls[0]} and type {' '.join(self.lobby.code)}."
        return invited if self.inviting else super().announcement()

    # The phones

    def vote_of(self, device: str) -> str | None:
        return self.poll.votes.get(device) if self.poll else None

    def phone_screen(self, device: str) -> Screen:
        if not self.begun:
            return WaitingScreen()
        return VoterScreen(self, self._phones_table, self.vote_of(device))

    def phone_sources(self, device: str) -> tuple[Hashable, object]:
        if (vote := self.vote_of(device)) and self.poll and self.poll.is_free:
            return (device,), (vote, self._on_phones)  # there is no end to what could be typed
        return vote, self._on_phones

    def follows(self, device: str) -> str:
        """A vote is answered with its page, so news is what changes for one who hasn't voted."""
        return ""

    @cached_property
    def _phones_table(self) -> Markup:
        return table_for_phones(self)

    @cached_property
    def _on_phones(self) -> object:
        """They show no counts while a vote is open."""
        poll = self.poll
        if poll and poll.phase == "open":
            poll = replace(poll, votes={}, hands={})
        return self.begun, self.moment, self.stopping, self.topic, poll

    # The disk

    def for_record(self) -> dict[str, Any]:
        if not self.quiz:
            return {"screen": save(self)}
        # The notebook may be edited before a resume, so its votes are kept as rows too.
        rows = [row for poll in self.polls if poll.item.quiz for row in poll.rows]
        quiz = {"version": 1, "notebook": self.quiz.notebook, "seed": self.quiz.seed, "rows": rows}
        return {"screen": save(self), "quiz": quiz}

    def from_record(self, saved: dict[str, Any]) -> Self:
        """A question that has been changed keeps its rows, and is asked anew."""
        screen, sources = upgraded(saved["screen"]), self.quiz_sources
        gone = {
            poll["number"]
            for poll in screen["polls"]
            if str(poll["source"]).startswith(QUIZ) and poll["source"] not in sources
        }
        if not gone:
            return restore(self, screen)
        polls = [poll for poll in screen["polls"] if poll["number"] not in gone]
        rows = screen["earlier_rows"] + [row for row in saved["quiz"]["rows"] if row[0] in gone]
        resumed = restore(self, screen | {"polls": polls, "earlier_rows": rows})
        if resumed.showing not in gone:
            return resumed
        done = {poll.source for poll in resumed.polls if poll.best}
        number = next((n for n, source in enumerate(sources, 1) if source not in done), 1)
        return replace(resumed.to_question(number), inviting=resumed.inviting, begun=resumed.begun)

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.lobby.devices)


def upgraded(saved: dict[str, Any]) -> dict[str, Any]:
    """A saved presenter in today's shape. Versions 1 and 2 left out whatever was as usual."""
    version = saved.get("version", 1)
    if version > RoomPresenter.version:
        raise CodeError("That was saved by a newer Kitchen Table. Upgrade to carry on with it.")
    if version == RoomPresenter.version:
        return saved
    moment, rows = Moment.read(saved["moment"]), saved["rows"]
    prepared = examples(moment.play.game)
    own = Moment.read(saved["own"]) if saved.get("own") else None
    if all(example.play.setup != moment.play.setup for example in prepared):
        own = moment
    title = next((example.title for example in prepared if example.play == moment.play), "")
    usual = {"by_hand": True, "full_screen": False, "inviting": False, "begun": False}
    return usual | saved | {
        "version": RoomPresenter.version,
        "moment": encode(moment),
        "own": encode(own),
        "example_title": saved.get("example", title) or "",
        "earlier_rows": rows,
        "asked": saved.get("asked", int(rows[-1][0]) if rows else 0),
        "polls": [poll | {"source": poll["question"]} for poll in saved.get("polls", ())],
    }  # fmt: skip
