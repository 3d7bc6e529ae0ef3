"""'What should you do?': rated positions, misses that come back, and the hand of the day."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from markupsafe import Markup

from kit import GAMES, Game, KitError, Play, load
from kit.data import Axes, Chart, Value
from kit.engine.cards import seed_from
from kit.engine.game import read_game
from kit.engine.words import signed
from kit.teaching.decisions import CoachedChoice
from kit.teaching.positions import (
    Position,
    answer_of,
    find,
    hand_of_the_day,
    name_of,
    round_after,
    what_should_you_do,
)
from kit.teaching.question import PickSeveral, Picture, Question
from kit.teaching.scene import Scene
from kit.teaching.training import DAILY, NEWER, PREFIX, TODAY, Answer, Record, Training
from kit.work import Progress, Work, result
from widgets.draw.figures import drawn, face_down
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import REASONS, advice_box, lit, said
from widgets.screens.asking import BLANK, QuestionScreen, ways_on
from widgets.screens.codec import Unsaved
from widgets.screens.controls import DAILY_LESSON, button, drawer, link, row, sentence, small
from widgets.screens.game_links import trainer_link
from widgets.screens.house_rules import changed_rules_in_words
from widgets.screens.screen import Action, Kept
from widgets.screens.tabletop import in_words

ASK, DEALING = "What should you do?", "Dealing…"
AHEAD = 5
"""How many positions are found while the learner reads, so that Next has no wait."""


@dataclass(frozen=True, kw_only=True)
class PositionScreen(QuestionScreen):
    """One position, with the coach's reasons once it is answered. It has none while it deals."""

    game: Game
    play: Play | None = None
    training: Unsaved[Training] = field(default_factory=Training)

    def pose(self) -> Question:
        return what_should_you_do(CoachedChoice(self.play)) if self.play else BLANK

    def showing(self, coach: CoachedChoice | None) -> Self:
        if not coach:
            return self.asking(play=None)
        return self.unanswered(play=coach.play, question=what_should_you_do(coach))

    @property
    def coach(self) -> CoachedChoice:
        assert self.question.coach
        return self.question.coach

    def for_device(self) -> Kept:
        return self.training.kept

    def from_device(self, kept: Kept) -> Self:
        return replace(self, training=Training.on_device(kept))

    def first_moves(self) -> list[Action]:
        if not self.play:
            return [("work", "")]
        return [("answer", option) for option in self.question.options if self.is_open]

    def scene(self) -> Picture:
        if self.is_open:
            return self.question.scene
        step = lit(self.coach.view.now, self.coach.advice, self.topic or "why")
        return Scene.of(step, you=self.coach.decision.seat)

    def words(self) -> str:
        return self.coach.advice.why

    def verdict_words(self) -> str:
        assert self.mark
        return f"You chose “{self.question.label(self.chosen)}”. {self.mark.words}"

    @property
    def chosen(self) -> str:
        form = self.question.form
        if isinstance(form, PickSeveral):
            return self.coach.decision.piles[form.chosen(self.picks)]
        return self.coach.decision.read(self.picks[0] if self.picks else self.answer)

    def coach_box(self) -> Markup:
        return advice_box(self.coach.advice, self.coach.play.game, self.topic, self.verdict_words())

    def explanation(self) -> Child:
        return ways_on(self.way_on()), self.coach_box()

    def footnote(self) -> Child:
        view, rules = self.coach.view, changed_rules_in_words(self.coach.play.game)
        steps = [tag("li", prose(step.text)) for step in view.this_hand]
        return (
            small(f"House rules: {'; '.join(rules)}.") if rules else None,
            drawer("This hand so far", tag("ol", steps)),
            controls.rule_box(self.coach.decision.rule),
            in_words(view.now),
        )

    def waiting(self, words: str, *more: Child) -> Markup:
        lead = tag("div", self.track(), sentence(words), cls="kt-lead")
        table = face_down(self.game, narrow=self.narrow)
        return tag("div", controls.beside(table, lead, *more), cls="kt-quiz", data_id="waiting")

    def announcement(self) -> str:
        if not self.play:
            return ""
        if self.is_open:
            return f"{self.question.text} {ASK}"
        if self.topic in REASONS:
            return said(self.coach.advice, self.topic)
        return f"{super().announcement()} {self.verdict_words()}"

    def picture(self) -> str:
        return super().picture() if self.play else face_down(self.game)

    def caption(self) -> str:
        return f"{ASK} {super().caption()}".strip()


def _heading(title: str, note: str) -> Markup:
    return tag("p", tag("b", title), " ", tag("span", note), cls="kt-training")


@dataclass(frozen=True, kw_only=True)
class TrainerScreen(PositionScreen):
    """The misses that are due, and then new positions near the learner's rating."""

    title = "Train at {game}"

    seed: int = 0
    difficulty: int | None = None
    """None for a miss that has come back, which isn't rated."""
    ahead: Unsaved[tuple[Position, ...]] = ()
    has_run_out: Unsaved[bool] = False
    is_saving: Unsaved[bool] = False
    """Whether the file is on offer. Its codes stay out of the page until it is asked for."""
    news: Unsaved[str] = ""

    @classmethod
    def create(cls, game: Game, seed: int = 0, at_once: bool = True) -> Self:
        """A page that will bring a rating needs no first position `at_once`."""
        seed = controls.read_seed(seed)
        screen = cls(game=read_game(game, "A trainer"), seed=seed)
        return screen.taking(result(screen.search())) if at_once else screen

    @property
    def record(self) -> Record:
        return self.training.record(self.game.slug)

    def keeping(self, record: Record) -> Self:
        return replace(self, training=self.training.with_record(self.game.slug, record))

    # Which position comes next

    def moving_on(self) -> Self:
        record, today = self.record, self.training.today
        for miss in record.due(today):
            with suppress(KitError):
                play = load(miss.code, [type(self.game)])
                if play.decision and (play.game.slug, name_of(play)) == (self.game.slug, miss.name):
                    return replace(self, difficulty=None).showing(CoachedChoice(play))
            self = self.keeping(record := record.after_retry(miss.name, True, today))
        for place, (coach, difficulty) in enumerate(self.ahead, 1):
            if name_of(coach.play) not in record.seen:  # another tab may have asked it
                return replace(self, difficulty=difficulty, ahead=self.ahead[place:]).showing(coach)
        return replace(self, ahead=()).showing(None)

    def search(self) -> Work[list[Position]]:
        """The position after those in hand, or none. The coach gets its words ready too."""
        record, coming = self.record, list(self.ahead)
        if self.play and self.is_open:
            yield Progress(0, 1)
            _ = self.coach.advice  # after a reload, or for a miss, that has yet to be done
            if self.difficulty is not None:
                coming.insert(0, Position(self.coach, self.difficulty))
        names = [answer.name for answer in record.answers]
        names += [name_of(position.coach.play) for position in coming]
        recent = round_after(record.recent, *(position.answer for position in coming))
        seed, found = seed_from(self.seed, names[-1:]), None
        for progress in find(self.game, seed, record.rating, recent, names):
            found = progress.so_far
            yield Progress(0, 1)
        if found:
            _ = found.coach.advice
        yield Progress(1, 1, [found] if found else [])

    def taking(self, found: list[Position]) -> Self:
        screen = replace(self, ahead=(*self.ahead, *found), has_run_out=not found)
        return screen if self.play else screen.moving_on()

    @property
    def is_short(self) -> bool:
        return len(self.ahead) < AHEAD and not self.has_run_out

    def on_work(self, value: str) -> Self:
        if self.job or not self.is_short:
            return super().on_work(value)
        return self.working(DEALING, self.search(), type(self).taking)

    def searching_afresh(self) -> Self:
        return replace(self, ahead=(), job=None, has_run_out=False)

    def on_next(self, _: str) -> Self:
        if self.play and self.is_open:  # so that a double click skips no position
            return self
        screen = replace(self, is_saving=False, news="").moving_on()
        if screen.has_run_out and not screen.play:
            return replace(screen, seed=seed_from(self.seed)).searching_afresh()
        return screen

    def with_game(self, game: Game) -> Self:
        screen = replace(self, game=game).searching_afresh().moving_on()
        return screen if game.without_note != self.game.without_note else replace(self, game=game)

    def from_device(self, kept: Kept) -> Self:
        screen = super().from_device(kept)
        if not self.play:
            return screen.moving_on()
        name, record = name_of(self.play), screen.record
        is_due = any(miss.name == name for miss in record.due(screen.training.today))
        is_done_elsewhere = not is_due if self.difficulty is None else name in record.seen
        return screen.moving_on() if self.is_open and is_done_elsewhere else screen

    def looks_for(self) -> list[str]:
        return [PREFIX]

    def after_marking(self) -> Self:
        record, today, coach = self.record, self.training.today, self.coach
        name, screen = name_of(coach.play), replace(self, is_saving=False)
        if self.difficulty is None:
            return screen.keeping(record.after_retry(name, self.is_right, today))
        recent = round_after(record.recent, answer_of(coach.decision, coach.advice.best))
        record = record.after_answer(Answer(today, name, self.difficulty, self.is_right))
        record = record if self.is_right else record.after_miss(coach.play, today)
        return screen.keeping(replace(record, recent=recent))

    # The file

    def on_save(self, _: str) -> Self:
        return replace(self, is_saving=True, news="")

    def on_files(self, files: Sequence[Sequence[str]]) -> Self:
        training = self.training
        for _, text in files:
            training = training.with_file(text)
        news = "Loaded. This device now has the file’s training as well as its own."
        screen = replace(self, training=training, news=news, is_saving=False).searching_afresh()
        return screen.from_device({**training.kept, TODAY: training.today})

    # The page

    def track(self) -> Child:
        record, title = self.record, ASK
        # Until it has a position, a static site's page may not be this device's.
        note = f"Rating {record.rating}" if self.play or record.answers else ""
        if self.play and self.difficulty is None:
            title = "You missed this before"
        elif self.play and name_of(self.play) in (answer.name for answer in record.answers[-1:]):
            note += f" ({signed(record.rating - record.ratings[-2])})"
        return _heading(title, note)

    def next_words(self) -> str:
        return "Next position"

    def verdict_words(self) -> str:
        words = super().verdict_words()
        return words if self.is_right else f"{words} It will come back on a later day."

    def body(self) -> Markup:
        if self.play:
            page = super().body()
        elif self.has_run_out:
            none = f"The coach found no new position in {self.game.title} with one clear answer."
            page = self.waiting(none, row(controls.choice("Look again", "next", "")))
        else:
            page = self.waiting(DEALING)
        return join(
            tag("div", page),
            tag("div", self.history(), self.other_games(), self.file_drawer(), cls="kt-drawers"),
            small(NEWER) if self.training.is_newer(PREFIX + self.game.slug) else None,
            controls.tick("work", 0) if self.job or self.is_short else None,
        )

    def history(self) -> Markup:
        record, today = self.record, self.training.today
        words = "It rises with each right answer, and the positions get harder as it does."
        if record.misses:
            due, later = len(record.due(today)), len(record.misses) - len(record.due(today))
            words += f" Misses to try again: {due} today, and {later} on a later day."
        chart = drawn(rating_chart(record), self.narrow) if record.answers else None
        return drawer("Your rating", tag("div", chart, cls="kt-ratings"), small(words))

    def other_games(self) -> Markup:
        def way_to(game: type[Game]) -> Markup:
            due = len(self.training.record(game.slug).due(self.training.today))
            return link(f"{game.title} ({due} due)" if due else game.title, trainer_link(game))

        others = [way_to(game) for game in GAMES.values() if game.slug != self.game.slug]
        elsewhere = small("For any other game, use the link at the end of its Play or Test stage.")
        return drawer("Other games", row(link("Today’s hand", DAILY_LESSON), others), elsewhere)

    def file_drawer(self) -> Markup:
        save: Child = button("Save to a file", "save")
        if self.is_saving:
            name, content = f"kitchen-table-{self.training.today}.json", self.training.file.encode()
            save = controls.download("Download the file", name, content, "application/json")
        return drawer(
            "Move to another device",
            small("Your ratings and misses are kept on this device. A file has every game’s."),
            row(save, controls.file_button("Load a file", "files")),
            tag("p", self.news, role="status"),
        )


def rating_chart(record: Record) -> Chart:
    ratings = record.ratings
    labels = tuple(map(str, range(len(ratings))))
    axes = Axes("Your rating", "Latest answers", labels, kind="lines", unit="rating")
    return Chart(axes, (tuple(map(Value, ratings)),))


@dataclass(frozen=True, kw_only=True)
class DailyScreen(PositionScreen):
    """One position a day, the same for everyone. Only the first answer counts."""

    title = "Today’s hand"

    day: str = ""
    """The one whose hand is on the table."""

    @classmethod
    def create(cls) -> Self:
        return cls(game=next(iter(GAMES.values()))())

    def from_device(self, kept: Kept) -> Self:
        screen = super().from_device(kept)
        if (today := screen.training.today) == self.day:
            return screen
        games = list(GAMES.values())
        game = games[date.fromisoformat(today).toordinal() % len(games)]()
        return replace(screen, day=today, game=game, job=None).showing(None)

    def looks_for(self) -> list[str]:
        """Other days change only what comes after the answer."""
        return [f"{DAILY}=.*{self.day}"]

    def first_moves(self) -> list[Action]:
        return super().first_moves() if self.day else []

    def on_work(self, value: str) -> Self:
        def take(screen: Self, position: Position) -> Self:
            return screen.showing(position.coach)

        if self.job or self.play:
            return super().on_work(value)
        if not self.day:
            return self.from_device({}).on_work(value)
        return self.working(DEALING, hand_of_the_day(self.game, self.day), take)

    def after_marking(self) -> Self:
        if self.is_done:
            return self
        training = self.training.with_days({self.day: self.is_right})
        return replace(
            self, training=training if self.is_right else training.after_miss(self.coach.play)
        )

    @property
    def is_done(self) -> bool:
        return self.day in self.training.days

    def track(self) -> Child:
        title = "You have played this one" if self.is_done and self.is_open else ASK
        return _heading(title, self.game.title if self.day else "")

    def outcome(self) -> str:
        """To share. It names no card and no choice."""
        went = "✓ Right" if self.training.days[self.day] else "✗ Missed"
        streak = self.training.streak
        days = f" Played {streak} days in a row." if streak > 1 else ""
        return f"{went}: Kitchen Table’s hand of {self.day}, {self.game.title}.{days}"

    def sharing(self) -> Child:
        if not self.is_done:
            return small(NEWER) if self.training.is_newer(DAILY) else None
        words = self.outcome()
        return controls.copyable("Share your result", words, data_link="", data_words=f"{words} ")

    def explanation(self) -> Child:
        return self.sharing(), self.coach_box()

    def footnote(self) -> Child:
        if not self.is_done:
            return super().footnote()
        return (
            self.sharing() if self.is_open else None,
            small("Only your first answer counts. There is a new hand tomorrow."),
            row(link(f"Train at {self.game.title}", trainer_link(self.game), "kt-main")),
            super().footnote(),
        )

    def body(self) -> Markup:
        return super().body() if self.play else self.waiting(DEALING, controls.tick("work", 0))
