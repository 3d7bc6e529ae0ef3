"""Practice and its proof: rounds of drills, predicting a showdown, the test, and a lesson's end."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import quote

from markupsafe import Markup

from kit import GAMES, Game, Play
from kit.engine.errors import RuleError
from kit.engine.game import LARGEST_SEED, read_game
from kit.engine.words import capital
from kit.teaching import drills
from kit.teaching.drills import PREDICTION, DrillRound, Score, questions_about
from kit.teaching.exam import SETTLING, TOPICS, exam
from kit.teaching.first_tries import UNKNOWN, FirstTries
from kit.teaching.levels import level_titles
from kit.teaching.question import Question
from widgets.markup import Child, join, tag
from widgets.paper.card import STRATEGY, rule_card_body, rules_of_thumb
from widgets.screens import controls
from widgets.screens.asking import progress_track
from widgets.screens.codec import Unsaved
from widgets.screens.controls import choice, drawer, read_seed, row, sentence, small, stack
from widgets.screens.game_links import way_to_train
from widgets.screens.house_rules import house_rules_drawer, with_rule
from widgets.screens.marked import MarkedScreen, filed_by_game, read_only
from widgets.screens.screen import Kept, device_key

STANDING_SIGNS = {"shaky": "✗", "getting there": "◐", "solid": "✓", "new": "○"}
MOST_HANDS = 10**9
MOST_LEVELS_NAMED = 3


def kept_score(game: Game | None, kept: Kept) -> Score:
    """The drills' score, as the device has it."""
    record = kept.get(device_key(game, "practise"))
    return Score.read(record.get("score") if isinstance(record, dict) else None)


@dataclass(frozen=True)
class ScoredScreen(MarkedScreen):
    """Endless drills of one kind, with a score."""

    game: Game | None
    seed: int
    kind: str
    number: int = 0
    score: Score = Score()  # noqa: RUF009

    def seed_of(self, number: int) -> int:
        return (self.seed + 1_000_003 * number) % (LARGEST_SEED + 1)

    def pose(self) -> Question:
        return drills.question(self.game, self.seed_of(self.number), self.kind)

    def another(self) -> Self:
        return self.asking(number=self.number + 1)

    def filed_under(self) -> tuple[str, str]:
        return filed_by_game(self.game, "practise")

    def skill(self) -> str:
        return drills.kinds(self.game).get(self.kind) or TOPICS[PREDICTION]

    def after_marking(self) -> Self:
        return replace(self, score=self.score.after(self.kind, self.is_right, bool(self.hints)))

    @property
    def score_so_far(self) -> Score:
        """Without a mark that would tell a verdict's ending."""
        return self.score if self.is_told else self.score.before_last(self.kind)

    def with_game(self, game: Game) -> Self:
        if type(game) is type(self.game):
            return replace(self, game=game).another()
        return replace(self, game=game, score=Score(), first_tries=FirstTries()).another()

    def on_next(self, _: str) -> Self:
        return self if self.is_open else self.another()  # so that a double click skips no question

    def on_rule(self, setting: str) -> Self:
        return self.with_game(with_rule(self.game, setting)) if self.game else self

    def house_rules(self) -> Child:
        return house_rules_drawer(self.game) if self.game and self.game.rules_of_play() else None


@dataclass(frozen=True)
class PredictScreen(ScoredScreen):
    """Say who takes a real hand, and then hear its verdict a sentence at a time."""

    title = "Predict a hand of {game}"

    own: Play | None = None
    """A teacher's hand, which is asked about first."""

    @classmethod
    def create(cls, game: Game | Play, seed: int = 0) -> Self:
        seed = read_seed(seed)
        if isinstance(game, Play):
            return cls(game.game, seed, PREDICTION, own=game).resumed()
        return cls(read_game(game, "A prediction"), seed, PREDICTION).resumed()

    def pose(self) -> Question:
        return questions_about(self.own)[0] if self.own and not self.number else super().pose()

    def next_words(self) -> str:
        return "Another hand"

    def body(self) -> Markup:
        right, asked = self.score_so_far.tally()
        count = small(f"You have predicted {right} of {asked}." if asked else "")
        return join(super().body(), count, self.house_rules())


@dataclass(frozen=True)
class DrillsScreen(ScoredScreen):
    """Drills of every kind, in short rounds, with a score that shows which rules are shaky."""

    title = "Drills: {game}"

    round: DrillRound = DrillRound()  # noqa: RUF009
    resting: bool = False
    """Whether the round's summary is on show, in front of the next round's first question."""
    only: tuple[str, ...] = ()
    """The topics to keep to, if the game has any of them."""

    @classmethod
    def create(cls, game: Game | None = None, seed: int = 0, only: object = ()) -> Self:
        game = None if game is None else read_game(game, "A drill")
        seed = read_seed(seed)
        screen = cls(game, seed, "", only=read_only(only, drills.topics(game).values()))
        return replace(screen, kind=next(iter(screen.kinds))).resumed()

    @property
    def kinds(self) -> dict[str, str]:
        every = drills.kinds(self.game)
        return {kind: topic for kind, topic in every.items() if topic in self.only} or every

    @property
    def is_over(self) -> bool:
        return len(self.round.answers) >= self.round.length(self.score.missed(self.kinds))

    def another(self) -> Self:
        # Counting earlier visits' answers keeps their deals from coming round again.
        number, kinds = max(self.number + 1, self.score.tally()[1]), list(self.kinds)
        round = DrillRound() if self.resting else self.round
        kind = round.next_kind(self.score, kinds, self.seed_of(number), self.kind)
        try:
            return self.asking(number=number, kind=kind)
        except RuleError:  # somebody's own game may never come to a side pot
            return self.asking(number=number, kind=kinds[0])

    def after_marking(self) -> Self:
        screen = super().after_marking().on_again("")
        return replace(screen, round=screen.round.after(self.kind, self.is_right))

    def on_next(self, _: str) -> Self:
        return self if self.is_open else replace(self, resting=self.is_over).another()

    def on_again(self, _: str) -> Self:
        return replace(self, round=DrillRound(), resting=False) if self.resting else self

    def with_game(self, game: Game) -> Self:
        if type(game) is not type(self.game):
            screen = replace(self, round=DrillRound(), resting=False)
            return super(DrillsScreen, screen).with_game(game)
        return replace(
            self, game=game, resting=self.resting if self.is_open else self.is_over
        ).another()

    def first_try(self, letter: str) -> Self:
        """Every visit opens on the same question, and release 2.0 may have asked it."""
        is_seen = not self.number and "0" in self.first_tries.skills.get(self.skill(), ())
        return super().first_try(UNKNOWN if is_seen else letter)

    def for_device(self) -> Kept:
        marks = dict(self.score.marks)
        score = {device_key(self.game, "practise"): {"score": marks}} if marks else {}
        return {**super().for_device(), **score}

    def from_device(self, kept: Kept) -> Self:
        score = self.score.updated(kept_score(self.game, kept))
        return replace(super().from_device(kept), score=score)

    def body(self) -> Markup:
        if not self.resting:
            return join(super().body(), self.scoreboard(), self.house_rules())
        parts = (
            progress_track(self.round.marks, len(self.round.marks)),
            sentence(self.summary()),
            row(controls.onward(), choice("Keep practising", "again", ""), cls="kt-wide"),
        )
        summary = stack(parts, cls="kt-summary", data_id="end")
        return join(summary, self.scoreboard(), self.house_rules())

    def summary(self) -> str:
        marks, missed = self.round.marks, self.score.missed(self.kinds)
        count = f"{sum(marks)} of {len(marks)} right"
        if missed:
            return f"{count}. Still to get right: {'; '.join(self.kinds[k] for k in missed)}."
        return f"{count}." if all(marks) else f"{count}, and you later got each missed kind right."

    def track(self) -> Child:
        round = self.round if self.is_told else DrillRound(self.round.answers[:-1])
        length = round.length(self.score_so_far.missed(self.kinds))
        return progress_track(round.marks, max(length, len(round.marks) + self.is_open))

    def next_words(self) -> str:
        return "Finish the round" if self.is_over else "Next question"

    def scoreboard(self) -> Markup:
        score, topics = self.score_so_far, []
        for kind, topic in self.kinds.items():
            standing = score.standing(kind)
            sign = tag("span", STANDING_SIGNS[standing], aria_hidden="true")
            words = f" {topic}" if standing == "new" else f" {topic}: {standing}"
            topics.append(tag("li", sign, words, data_standing=standing))
        right, asked = score.tally()
        count = f"So far, {right} of {asked} right." if asked else "A round is five questions."
        if not asked or score.missed(self.kinds):
            count += " What you miss comes back."
        return tag("div", small(count), tag("ul", topics, aria_label="Your score"), cls="kt-score")

    def announcement(self) -> str:
        return self.summary() if self.resting else super().announcement()


@dataclass(frozen=True)
class ExamScreen(MarkedScreen):
    """Deal one hand from memory, a question at a time, and then see what is mastered."""

    title = "Deal {game} from memory"

    game: Game
    seed: int
    next_lesson: Unsaved[str] = ""
    hand: int = 0
    questions: Unsaved[tuple[Question, ...]] = ()
    at: int = 0
    marks: tuple[bool, ...] = ()
    finished: bool = False
    result: Score = Score()  # noqa: RUF009
    """The marks, by topic, of the last hand that was dealt to its end."""
    taken: int = 0
    """How many hands have been used, so that the next is a new one on any visit."""
    practised: Unsaved[Score] = Score()  # noqa: RUF009
    learnt: Unsaved[tuple[object, ...]] = ()
    """The drills' score and the levels done, which the device has."""

    @classmethod
    def create(cls, game: Game, seed: int = 0, next_lesson: str = "") -> Self:
        game, seed = read_game(game, "A test"), read_seed(seed)
        return cls(game, seed, controls.read_lesson("next_lesson", next_lesson)).resumed()

    def resumed(self) -> Self:
        questions = exam(self.game, self.seed, self.hand)
        return replace(self, questions=questions, question=questions[self.at])

    def dealing(self, hand: int) -> Self:
        return self.asking(hand=hand, at=0, marks=())

    @property
    def is_all_answered(self) -> bool:
        return len(self.marks) == len(self.questions)

    def after_marking(self) -> Self:
        screen, result = replace(self, marks=(*self.marks, self.is_right)), Score()
        if not screen.is_all_answered:
            return screen
        for question, right in zip(self.questions, screen.marks, strict=True):
            result = result.after(question.skill, right)
        return replace(screen, result=result, taken=max(self.taken, self.hand) + 1)

    def on_next(self, _: str) -> Self:
        if self.is_open:  # so that a double click skips no question
            return self
        if self.is_all_answered:
            return replace(self, finished=True)
        return self.unanswered(at=self.at + 1, question=self.questions[self.at + 1])

    def on_again(self, _: str) -> Self:
        if not self.finished:
            return self
        return replace(self, finished=False).dealing(max(self.hand + 1, self.taken))

    def with_game(self, game: Game) -> Self:
        """A hand can't change its rules halfway, so one that has begun gives way to another."""
        screen = replace(self, game=game, finished=self.finished or self.is_all_answered)
        if game.slug != self.game.slug:
            screen = type(self)(game, self.seed, self.next_lesson, narrow=self.narrow)
        return screen.dealing(self.hand + bool(self.marks))

    def filed_under(self) -> tuple[str, str]:
        return filed_by_game(self.game, "test")

    def skill(self) -> str:
        return TOPICS[self.question.skill]

    def for_device(self) -> Kept:
        record = {"hands": self.taken, "score": dict(self.result.marks)}
        result = {device_key(self.game, "test"): record} if self.result.marks else {}
        return {**super().for_device(), **result}

    def from_device(self, kept: Kept) -> Self:
        practised = self.practised.updated(kept_score(self.game, kept))
        screen = replace(super().from_device(kept), practised=practised)
        match kept.get(device_key(self.game, "learn")):
            case {"done": list(titles)}:
                screen = replace(screen, learnt=tuple(titles))
        match kept.get(device_key(self.game, "test")):
            case {"hands": int(taken), "score": score} if self.taken <= taken <= MOST_HANDS:
                if marks := tuple(mark for mark in Score.read(score).marks if mark[0] in TOPICS):
                    screen = replace(screen, taken=int(taken), result=Score(marks))
        is_return_visit = bool(screen.result.marks) and not (self.hand or self.marks)
        return replace(screen, finished=self.finished or is_return_visit)

    def track(self) -> Child:
        return progress_track(self.marks, len(self.questions))

    def footnote(self) -> Child:
        return small(f"Question {self.at + 1} of {len(self.questions)}")

    def next_words(self) -> str:
        return "See how you did" if self.is_all_answered else "Carry on"

    def body(self) -> Markup:
        if not self.finished:
            return super().body()
        mastered, revisit = self.mastery()
        links = [
            tag(
                "li",
                tag("a", tag("b", capital(stage)), tag("span", _topics(them)), href=f"#{stage}"),
            )
            for stage, them in revisit.items()
            if them
        ]
        again, strategy = choice("Deal again", "again", ""), rules_of_thumb(self.game)
        return stack(
            sentence(self.announcement()),
            mastered and _section("Mastered", tag("p", _topics(mastered)), "kt-mastered"),
            links and _section("To revisit", tag("ul", links), "kt-revisit"),
            row(_next_game(self.next_lesson), again, controls.onward(), cls="kt-wide"),
            row(way_to_train(self.game), controls.hand_in()),
            strategy and _section(STRATEGY, strategy, "kt-strategy"),
            drawer("The rule card", rule_card_body(self.game)),
            cls="kt-finish",
            data_id="finish",
        )

    def mastery(self) -> tuple[list[str], dict[str, list[str]]]:
        """The topics that are mastered, and by stage those that are not."""
        mastered: list[str] = []
        revisit: dict[str, list[str]] = {"learn": [], "watch": [], "practise": []}
        for topic, _ in self.result.marks:
            right, asked = self.result.tally(topic)
            stage = "practise" if topic in SETTLING else "watch"
            (mastered if right == asked else revisit[stage]).append(TOPICS[topic])
        for kind, topic in drills.kinds(self.game).items():
            if self.practised.standing(kind) == "shaky":
                revisit["practise"].append(topic)
            elif self.practised.standing(kind) == "solid":
                mastered.append(topic)
        titles = level_titles(self.game)
        revisit["learn"] = [title for title in titles if title not in self.learnt]
        if titles and not revisit["learn"]:
            mastered.insert(0, "Every level")
        elif revisit["learn"][MOST_LEVELS_NAMED:]:
            revisit["learn"] = [f"{len(revisit['learn'])} levels are still to do"]
        shaky = {topic for topics in revisit.values() for topic in topics}
        return [topic for topic in mastered if topic not in shaky], revisit

    def announcement(self) -> str:
        if not self.finished:
            return super().announcement()
        right, asked = self.result.tally()
        if right == asked:
            return f"All {asked} right. You can deal this game."
        count = f"{right} of {asked} right."
        return f"{count} Nearly there." if 4 * right >= 3 * asked else count

    def caption(self) -> str:
        return f"{self.question.text} (Choose: {' / '.join(self.question.options)}.)"


def _topics(topics: list[str]) -> str:
    return " · ".join(dict.fromkeys(topics))


def _section(title: str, body: Child, cls: str) -> Markup:
    return tag("div", tag("h3", title), body, cls=cls)


def _next_game(lesson: str) -> Child:
    if not (found := controls.LESSON.fullmatch(lesson)):
        return None
    game = GAMES.get(found[1])
    words = f"Next game: {game.title}" if game else f"Next: {capital(found[1].replace('-', ' '))}"
    return tag("a", words, href=quote(lesson), cls="kt-button kt-main kt-next-game")
