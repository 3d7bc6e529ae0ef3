"""Learning by doing: tiny levels that are answered on the table, and a first real choice."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self
from urllib.parse import quote

from markupsafe import Markup

from kit import Game, Play
from kit.engine.betting import BettingGame, BlindsGame
from kit.engine.choices import read_bet
from kit.engine.declaring import Declaring
from kit.engine.errors import quoted
from kit.engine.game import read_game
from kit.engine.rules import POKER_HANDS
from kit.engine.scoring import Half, ScoredGame, WildGame
from kit.engine.table import StepKind
from kit.engine.verdict import outcome
from kit.engine.words import listed
from kit.teaching.decisions import CoachedChoice, at_a_choice, typical_decision, what_to_do
from kit.teaching.first_tries import FirstTries, fingerprint
from kit.teaching.levels import Level, PlainPoker, every_level, levels_of
from kit.teaching.question import PickSeveral, Picture, Question
from kit.teaching.review import Graded, how_it_went, verdict
from kit.teaching.scene import Scene, Targets
from widgets import draw
from widgets.draw.closeup import in_words, target_words
from widgets.markup import Child, join, prose, tag
from widgets.screens import advice as coaching
from widgets.screens import controls
from widgets.screens.advice import REASONS, advice_box, table_then
from widgets.screens.asking import QuestionScreen, read_place
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, choice, row, sentence, small, stack
from widgets.screens.marked import MarkedScreen, filed_by_game, level_skill, read_only
from widgets.screens.reference import order_of_hands
from widgets.screens.screen import Action, Kept, device_key
from widgets.screens.tabletop import Picked, choices, targets_of, toggled

if TYPE_CHECKING:
    from kit.coach.advice import Advice

STUCK = 2
"""After so many misses, the hint comes unasked."""
FIRST_PART = "Poker hands"


def has_poker_hands(game: Game) -> bool:
    return any(sheet.title == POKER_HANDS.title for sheet in game.shared_rules)


def parts_needed(game: Game) -> list[str]:
    """Under its house rules. Each but the first is the heading of a stage in the basics."""
    halves: Collection[Half] = game.halves if isinstance(game, ScoredGame) else ()
    needs = {
        FIRST_PART: has_poker_hands(game),
        "Betting": isinstance(game, BettingGame),
        "Blinds": isinstance(game, BlindsGame),
        "Side pots": isinstance(game, BettingGame),
        "Wild cards": isinstance(game, WildGame) and game.has_wilds,
        "Low hands": any(half.is_low and half.suit is None for half in halves),
        "Declare": isinstance(game, Declaring),
    }
    return [part for part, is_needed in needs.items() if is_needed]


def links_to_basics(game: Game, lesson: str) -> Markup | None:
    def link(part: str) -> Markup:
        heading = "" if part == FIRST_PART else "#" + part.replace(" ", "-")
        return tag("a", part, href=quote(lesson) + heading, cls="kt-button kt-quiet")

    if not (links := [link(part) for part in parts_needed(game)]):
        return None
    offer = small("New to poker? Learn what this game uses:")
    return tag("div", offer, row(links), cls="kt-basics")


@dataclass(frozen=True)
class LevelsScreen(MarkedScreen):
    """A game's levels, in any order. Each is tried until it is solved."""

    title = "Learn {game}"
    tries = None

    game: Game | None
    number: int = 0
    done: frozenset[str] = frozenset()
    """The titles of the levels that have been solved."""
    begun: bool = False
    """Whether the learner has done anything here, after which nothing else may move them."""
    only: tuple[str, ...] = ()
    """The titles of the levels to keep to, if the game has any of them."""
    basics: Unsaved[str] = ""
    """The notebook that teaches poker itself."""
    titles: Unsaved[tuple[str, ...]] = ()
    coach_is_ready: Unsaved[bool] = False

    @classmethod
    def create(cls, game: Game | None = None, only: object = (), basics: str = "") -> Self:
        game = None if game is None else read_game(game, "Learning a game")
        only = read_only(only, [level.title for level in every_level(game)])
        return cls(game, only=only, basics=controls.read_lesson("basics", basics)).resumed()

    def levels_for(self, game: Game | None) -> list[Level]:
        levels = levels_of(game)
        return [level for level in levels if level.title in self.only] or levels

    def resumed(self) -> Self:
        levels = self.levels_for(self.game)
        titles = tuple(level.title for level in levels)
        return replace(self, titles=titles, question=levels[self.number].question(self.game))

    def opening(self, number: int) -> Self:
        return self.asking(number=number, coach_is_ready=False)

    def with_game(self, game: Game) -> Self:
        """Stay on the same level, and keep the picks too if it still looks the same."""
        old, title = self.question, self.question.skill
        titles = tuple(level.title for level in self.levels_for(game))
        screen = replace(self, game=game, titles=titles)
        if self.game is None or game.slug != self.game.slug:
            screen = replace(screen, done=frozenset(), begun=False, first_tries=FirstTries())
            title = ""
        screen = screen.opening(titles.index(title) if title in titles else screen.first_not_done)
        new = screen.question
        if (new.text, new.scene, new.options) != (old.text, old.scene, old.options):
            return screen
        screen = replace(screen, answer=self.answer, misses=self.misses).after_marking()
        return replace(screen, hints=self.hints, topic=self.topic)

    @property
    def finished(self) -> bool:
        return self.done.issuperset(self.titles)

    @property
    def first_not_done(self) -> int:
        return next((n for n, title in enumerate(self.titles) if title not in self.done), 0)

    @property
    def advice(self) -> "Advice | None":
        """In a real decision, the coach speaks once it is asked to, or once the level is solved."""
        coach = self.question.coach
        return coach.advice if coach and (self.hints or self.is_right) else None

    def after_marking(self) -> Self:
        done = self.done | {self.question.skill} if self.is_right else self.done
        # With no limit to the misses, a static site could never list a level's states.
        return replace(self, done=done, misses=min(self.misses, STUCK), hints=0, topic="")

    # Actions

    def on_tap(self, value: str) -> Self:
        return replace(super().on_tap(value), begun=True)

    def on_hint(self, _: str) -> Self:
        is_first = self.question.coach and self.is_open and not self.hints
        return replace(super().on_hint(""), begun=True, topic="look" if is_first else self.topic)

    def on_level(self, value: str) -> Self:
        return replace(self.opening(read_place("A level", value, len(self.titles))), begun=True)

    def on_coach(self, _: str) -> Self:
        """Work out the advice while the learner reads."""
        return replace(
            self, coach_is_ready=bool(self.question.coach and self.question.coach.advice)
        )

    def first_moves(self) -> list[Action]:
        if self.number or self.question.coach:
            return []
        if self.is_right:
            return [("level", "1")] if self.titles[1:] else []
        return [("hint", ""), *(("tap", str(place)) for place in range(len(self.question.options)))]

    def filed_under(self) -> tuple[str, str]:
        return filed_by_game(self.game, "learn")

    def skill(self) -> str:
        return level_skill(self.question.skill)

    def question_key(self) -> str:
        """A level is the same level under any house rules."""
        return fingerprint(self.question.skill)

    def for_device(self) -> Kept:
        done = {device_key(self.game, "learn"): {"done": sorted(self.done)}} if self.done else {}
        return {**super().for_device(), **done}

    def from_device(self, kept: Kept) -> Self:
        screen = super().from_device(kept)
        if not (record := kept.get(device_key(self.game, "learn"))):
            return screen
        if not isinstance(titles := record["done"], list):
            raise ValueError(f"The levels done must be a list, not {quoted(titles)}.")
        done = {level.title for level in every_level(self.game) if level.title in titles}
        screen = replace(screen, done=self.done | done)
        stays = self.begun or self.number == screen.first_not_done
        return screen if stays else screen.opening(screen.first_not_done)

    # The page, whose parts keep their places, so that nothing moves under a finger

    def body(self) -> Markup:
        hint = button("Hint", "hint", cls="kt-hint", disabled=self.is_right)
        asked = small(self.heading()), sentence(self.question.text)
        about_hands = not self.game or has_poker_hands(self.game)
        return join(
            tag(
                "div",
                self.track(),
                tag("div", hint, asked, cls="kt-level-prompt"),
                tag("div", self.table(), cls="kt-level-table", data_id=self.number),
                self.said(),
                row(
                    self.explanation() if self.is_right else self.ways_to_answer(),
                    cls="kt-level-buttons",
                ),
                self.coach_box() or small(prose(self.unasked_hint())),
                cls="kt-level",
            ),
            about_hands and controls.drawer("Which hand beats which?", order_of_hands()),
            links_to_basics(self.game, self.basics) if self.game and self.basics else None,
            controls.tick("coach", 0) if self.question.coach and not self.coach_is_ready else None,
        )

    def heading(self) -> str:
        return f"Level {self.number + 1} of {len(self.titles)}: {self.question.skill}"

    def track(self) -> Markup:
        stops = (
            controls.entry(
                tag("span", number + 1), "level", number, self.number, title=title,
                aria_label=f"Level {number + 1}: {title}{', done' if title in self.done else ''}",
                data_done=title in self.done,
            )
            for number, title in enumerate(self.titles)
        )  # fmt: skip
        return tag("div", stops, cls="kt-level-rail", role="group", aria_label="Levels")

    @property
    def closeup(self) -> Scene:
        assert isinstance(self.question.scene, Scene)
        return self.question.scene

    def scene(self) -> Picture:
        reason = self.advice and coaching.reason_on(self.advice, self.topic)
        return self.closeup.under(reason.light) if reason else super().scene()

    def hint(self) -> str:
        return self.question.hints[0].words

    def coach_box(self) -> Markup | None:
        if not (advice := self.advice):
            return None
        if self.topic == "look":
            return coaching.hint_box(self.hint())
        return advice_box(advice, self.game or PlainPoker(), self.topic)

    def said(self) -> Markup:
        sign, words, cls = "", self.picked_so_far(), ""
        if self.mark:
            sign, cls = ("✓ Yes.", "kt-right") if self.is_right else ("✗", "kt-wrong")
            is_afresh = self.is_open and self.places[1:] and not self.standing
            words = f"{self.mark.words} Pick again." if is_afresh else self.mark.words
        elif self.hints and not self.advice:
            sign, words = "Hint:", self.hint()
        return tag("p", tag("b", sign, cls=cls), " ", prose(words), cls="kt-level-feedback")

    def unasked_hint(self) -> str:
        is_stuck = self.misses >= STUCK and self.is_open and not self.hints
        return f"Hint: {self.hint()}" if is_stuck else ""

    def picked_so_far(self) -> str:
        form = self.question.form
        if not (self.places and isinstance(form, PickSeveral)):
            return ""
        most = f"up to {form.size}" if form.closer else form.size
        return f"{len(self.places)} of {most} picked. Tap one again to put it back."

    def ways_to_answer(self) -> Child:
        """The options that are said, since they are not on the table."""
        form, coach = self.question.form, self.question.coach
        if coach and isinstance(form, PickSeveral) and form.closer:
            cards = tuple(form.options[place] for place in self.standing)
            words = coach.decision.label(coach.decision.piles[cards])
            return choice(prose(words), "tap", form.options.index(form.closer), "kt-main")
        buttons = [
            choice(option, "tap", place, "kt-missed" if place in self.places else "")
            for place, option in enumerate(self.question.options)
            if isinstance(option, str) and option not in self.closeup.names
        ]
        return buttons or (self.finished and controls.onward())

    def explanation(self) -> Child:
        following, label = self.number + 1, "Next level"
        if following == len(self.titles):
            following = self.first_not_done
            label = "Start again" if self.finished else f"Back to level {following + 1}"
        main = "" if self.finished else "kt-main"
        return self.finished and controls.onward(), choice(
            label, "level", following, main, data_id="next"
        )

    def announcement(self) -> str:
        if self.advice and self.topic not in ("", "look"):
            return coaching.said(self.advice, self.topic)
        if self.mark:
            sign = "Right." if self.is_right else "Not yet."
            return f"{sign} {self.mark.words} {self.unasked_hint()}"
        news = [f"Hint: {self.hint()}"] if self.hints else []
        if picked := listed(target_words(self.closeup, pick) for pick in self.picks):
            news.append(f"Picked {picked}. {self.picked_so_far()}")
        return " ".join(news or [self.caption(), in_words(self.closeup)])

    def caption(self) -> str:
        return f"{self.heading()}. {self.question.text}"


@dataclass(frozen=True)
class FirstChoiceScreen(QuestionScreen):
    """One real decision, unscored: the hand plays out, and the coach reviews the choice."""

    title = "Your first choice in {game}"

    game: Game
    seed: int = 1
    own: tuple[Play, int] | None = None
    """A teacher's hand, and the seed that it stands in for."""
    chosen: str = ""
    picked: Unsaved[Picked] = ()
    graded: Unsaved[Graded | None] = None

    @classmethod
    def create(cls, game: Game | Play, seed: int = 1) -> Self:
        if isinstance(game, Play):
            return cls(game.game, seed, (at_a_choice(game), seed)).resumed()
        return cls(read_game(game, "A first choice"), seed).resumed()

    def pose(self) -> Question:
        if self.own and (self.own[0].game, self.own[1]) == (self.game, self.seed):
            return what_to_do(self.own[0])
        return what_to_do(typical_decision(self.game, self.seed))

    @property
    def coach(self) -> CoachedChoice:
        assert self.question.coach
        return self.question.coach

    @property
    def play(self) -> Play:
        return self.coach.play

    @property
    def seat(self) -> int:
        return self.coach.decision.seat

    def with_game(self, game: Game) -> Self:
        return self if game == self.game else self.on_again("").asking(game=game)

    def on_choose(self, choice: str) -> Self:
        return replace(self, chosen=self.coach.decision.read(choice), graded=None, topic="")

    def on_pick(self, card: str) -> Self:
        return replace(self, picked=toggled(self.coach.decision, self.picked, card))

    def on_bet(self, fields: dict[str, str]) -> Self:
        return self.on_choose(read_bet(fields["size"], self.coach.decision))

    def on_coach(self, _: str) -> Self:
        if not self.chosen:
            return self
        end = self.coach.ending(self.chosen)
        return replace(self, graded=Graded.of(self.play, self.chosen, end.table))

    def on_again(self, _: str) -> Self:
        return replace(self, chosen="", picked=(), graded=None)

    def on_deal(self, _: str) -> Self:
        return self.on_again("").asking(seed=self.seed + 1)

    def targets(self, scene: Scene) -> Targets:
        return targets_of(self.coach.decision, scene.layout, self.picked)

    def ways_to_answer(self) -> Child:
        decision = self.coach.decision
        targets = targets_of(decision, self.game.layout, self.picked)
        return choices(decision, targets), controls.rule_box(decision.rule)

    def body(self) -> Markup:
        if not self.chosen:
            return super().body()
        steps = self.coach.ending(self.chosen).this_hand
        paid = [step.text for step in steps if step.kind in (StepKind.WIN, StepKind.PAY)]
        picture = draw.table(outcome(steps), you=self.seat, narrow=self.narrow)
        told = f"You chose “{self.question.label(self.chosen)}”."
        # The coach needs NumPy, so it speaks a moment after the table has answered the click.
        coach = join(controls.tick("coach", 0), small("The coach is thinking…"))
        if graded := self.graded:
            told, coach = verdict(graded), advice_box(graded.advice, self.game, self.topic)
            paid.append(how_it_went(graded))
            if self.topic in REASONS:
                picture = table_then(graded, self.topic, self.narrow)
        stage = controls.beside(
            picture,
            sentence(told),
            row(button("Choose again", "again"), button("Another hand", "deal"), cls="kt-wide"),
            stack(coach),
            tag("p", prose("The hand plays out. " + " ".join(paid))),
        )
        return tag("div", stage, cls="kt-quiz")

    def announcement(self) -> str:
        if graded := self.graded:
            return coaching.review_in_words(graded, self.topic)
        return self.coach.ending(self.chosen).now.text if self.chosen else self.question.text

    def caption(self) -> str:
        question = self.question
        if self.coach.decision.piles:
            return question.text
        return f"{question.text} (Choose {listed(map(question.label, question.options), 'or')}.)"
