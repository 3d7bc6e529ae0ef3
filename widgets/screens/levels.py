"""Learn a game by doing: a few tiny levels, each answered by tapping the table."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from kit.course.levels import Picks, Reply, every_level, levels_of
from kit.course.levels.basics import PlainPoker
from kit.engine.game import Game, read_game
from kit.engine.rules import POKER_HANDS
from kit.errors import ChoiceError, quoted, whole_number
from kit.words import listed
from widgets.draw.closeup import Taps, closeup, in_words, target_words
from widgets.markup import join, prose, tag
from widgets.screens import controls, device
from widgets.screens.advice import Coaching, advice_box, hint_box, reason_on, said
from widgets.screens.controls import button, choice, number_in
from widgets.screens.hand_ranks import order_of_hands
from widgets.screens.screen import Move

if TYPE_CHECKING:
    from kit.coach import Advice

STUCK = 2
"""After so many misses, the hint comes unasked."""


class LevelsScreen(Coaching):
    title = "Learn {game}"
    done: frozenset[str] = frozenset()
    """The titles of the levels that have been solved."""
    begun = False
    """Whether the learner has done anything here, after which nothing else may move them."""

    def __init__(self, game: Game | None = None) -> None:
        self.game = None if game is None else read_game(game, "Learning a game")
        self.levels = levels_of(self.game)
        self.open(0)

    def open(self, number: int) -> None:
        self.number, self.level = number, self.levels[number]
        self.puzzle = self.level.puzzle(self.game)
        self.picks: Picks = ()
        self.reply: Reply | None = None
        self.hinted = self.prepared = False
        self.misses, self.topic = 0, ""

    def set_game(self, game: Game) -> None:
        """Stay on the same level, and keep the picks too if it still looks the same."""
        title, puzzle, picks = self.level.title, self.puzzle, self.picks
        helped = self.hinted, self.misses, self.topic
        if self.game is None or game.slug != self.game.slug:
            self.done, self.begun, title = frozenset(), False, ""
        self.game, self.levels = game, levels_of(game)
        self.open(self.titles.index(title) if title in self.titles else self.first_not_done())
        asked = self.puzzle.prompt, self.puzzle.closeup, self.puzzle.targets
        if asked == (puzzle.prompt, puzzle.closeup, puzzle.targets):
            self.pick(picks)
            self.hinted, self.misses, self.topic = helped

    @property
    def titles(self) -> list[str]:
        return [level.title for level in self.levels]

    @property
    def solved(self) -> bool:
        return bool(self.reply and self.reply.right)

    @property
    def finished(self) -> bool:
        return self.done.issuperset(self.titles)

    @property
    def standing(self) -> Picks:
        """The picks that the next tap adds to."""
        return self.reply.keeps if self.reply and not self.solved else self.picks

    @property
    def advice(self) -> "Advice | None":
        """In a real decision, the coach speaks once it is asked to, or once the level is solved."""
        return self.puzzle.advice() if self.puzzle.advice and (self.hinted or self.solved) else None

    def first_not_done(self) -> int:
        return next((n for n, title in enumerate(self.titles) if title not in self.done), 0)

    def pick(self, picks: Picks) -> None:
        self.picks, self.reply = picks, self.puzzle.judge(picks) if picks else None
        if self.solved:
            self.done |= {self.level.title}

    # Actions

    def on_tap(self, value: str) -> None:
        if self.solved:
            return
        targets, picks = self.puzzle.targets, self.standing
        target = targets[_place("A tap", value, len(targets))]
        picks = tuple(it for it in picks if it != target) if target in picks else (*picks, target)
        self.pick(tuple(sorted(picks, key=targets.index)) if self.puzzle.in_any_order else picks)
        self.misses = min(self.misses + bool(self.reply and not self.solved), STUCK)
        self.begun, self.hinted, self.topic = True, self.hinted and not self.reply, ""

    def on_hint(self, _: str) -> None:
        if self.puzzle.advice and not (self.hinted or self.solved):
            self.topic = "look"
        self.pick(self.standing)
        self.begun, self.hinted = True, not self.solved

    def on_level(self, value: str) -> None:
        self.open(_place("A level", value, len(self.levels)))
        self.begun = True

    def on_coach(self, _: str) -> None:
        if self.puzzle.advice:
            self.puzzle.advice()
        self.prepared = True

    def first_moves(self) -> list[Move]:
        if self.number or self.puzzle.advice:
            return []
        if self.solved:
            return [("level", "1")] if self.levels[1:] else []
        return [("hint", ""), *(("tap", str(place)) for place in range(len(self.puzzle.targets)))]

    # What is remembered

    def save(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "game": self.game and self.game.slug,
            "rules": self.game.changed_rules if self.game else {},
            "level": self.level.title,
            "picks": [self.puzzle.targets.index(pick) for pick in self.picks],
            "hinted": self.hinted,
            "misses": self.misses,
            "begun": self.begun,
            "done": sorted(self.done),
        } | self.additions(topic=self.topic)

    def restore(self, saved: dict[str, Any]) -> None:
        if saved["game"] != (self.game and self.game.slug):
            raise ValueError("These levels were saved for another game.")
        if self.game:
            self.set_game(type(self.game)(**saved["rules"]))
        self.done = self.known_titles(saved["done"])
        self.open(self.titles.index(saved["level"]))
        for place in saved["picks"][: self.puzzle.size]:
            self.on_tap(place)
        self.hinted, self.begun = bool(saved["hinted"]), bool(saved["begun"])
        self.misses = int(saved["misses"])
        self.on_topic(saved.get("topic", "look" * self.hinted))

    def for_device(self) -> device.Kept:
        return {device.key(self.game, "learn"): {"done": sorted(self.done)}} if self.done else {}

    def from_device(self, kept: device.Kept) -> None:
        if record := kept.get(device.key(self.game, "learn")):
            self.done |= self.known_titles(record["done"])
            if not self.begun and self.number != self.first_not_done():
                self.open(self.first_not_done())

    def known_titles(self, titles: object) -> frozenset[str]:
        if not isinstance(titles, list):
            raise ValueError(f"The levels done must be a list, not {quoted(titles)}.")
        return frozenset(it.title for it in every_level(self.game) if it.title in titles)

    # What is shown

    def body(self) -> Markup:
        hint = button("Hint", "hint", cls="kt-hint", disabled=self.solved)
        asked = tag("p", self.heading(), cls="kt-small"), controls.sentence(self.puzzle.prompt)
        waiting = self.puzzle.advice and not self.prepared
        about_hands = not self.game or any(
            sheet.title == POKER_HANDS.title for sheet in self.game.shared_rules
        )
        return join(
            tag(
                "div",
                self.rail(),
                tag("div", hint, asked, cls="kt-level-prompt"),
                tag("div", self.table(), cls="kt-level-table", data_id=self.number),
                self.feedback(),
                controls.row(self.buttons(), cls="kt-level-buttons"),
                self.coach() or controls.small(prose(self.unasked_hint())),
                cls="kt-level",
            ),
            controls.drawer("Which hand beats which?", order_of_hands()) if about_hands else None,
            controls.tick("coach", 0) if waiting else None,
        )

    def heading(self) -> str:
        return f"Level {self.number + 1} of {len(self.levels)}: {self.level.title}"

    def rail(self) -> Markup:
        stops = (
            controls.entry(
                tag("span", number + 1), "level", number, self.number, title=title,
                aria_label=f"Level {number + 1}: {title}{', done' * (title in self.done)}",
                data_done=title in self.done,
            )
            for number, title in enumerate(self.titles)
        )  # fmt: skip
        return tag("div", stops, cls="kt-level-rail", role="group", aria_label="Levels")

    def table(self) -> Markup:
        shown = (self.reply or self.puzzle).closeup
        if self.advice and (reason := reason_on(self.advice, self.topic)):
            shown = self.puzzle.closeup.under(reason.light)
        if self.solved:
            return closeup(shown, Taps())
        values = {target: place for place, target in enumerate(self.puzzle.targets)}
        mistaken = set(self.picks) - set(self.standing)
        taps = Taps(values, self.standing, mistaken, toggles=self.puzzle.size > 1)
        return closeup(shown, taps)

    def coach(self) -> Markup | None:
        if not (advice := self.advice):
            return None
        if self.topic == "look":
            return hint_box(self.puzzle.hint)
        return advice_box(advice, self.game or PlainPoker(), self.topic)

    def feedback(self) -> Markup:
        mark, words, cls = "", self.progress_words(), ""
        if self.reply:
            mark, cls = ("✓ Yes.", "kt-right") if self.solved else ("✗", "kt-wrong")
            afresh = len(self.picks) > 1 and not self.standing
            words = self.reply.words + " Pick again." * afresh
        elif self.hinted and not self.advice:
            mark, words = "Hint:", self.puzzle.hint
        return tag("p", tag("b", mark, cls=cls), " ", prose(words), cls="kt-level-feedback")

    def unasked_hint(self) -> str:
        stuck = self.misses >= STUCK and not self.solved and not self.hinted
        return f"Hint: {self.puzzle.hint}" * stuck

    def progress_words(self) -> str:
        if not self.picks:
            return ""
        return f"{len(self.picks)} of {self.puzzle.size} picked. Tap one again to put it back."

    def buttons(self) -> list[Markup]:
        onward = [controls.onward()] if self.finished else []
        if not self.solved:
            missed = dict.fromkeys(self.picks, "kt-missed")
            return [
                choice(word, "tap", self.puzzle.targets.index(word), missed.get(word, ""))
                for word in self.puzzle.words
            ] or onward
        following, label = self.number + 1, "Next level"
        if following == len(self.levels):
            following = self.first_not_done()
            label = "Start again" if self.finished else f"Back to level {following + 1}"
        main = "" if self.finished else "kt-main"
        return [*onward, choice(label, "level", following, main, data_id="next")]

    def announcement(self) -> str:
        if self.advice and self.topic not in ("", "look"):
            return said(self.advice, self.topic)
        if self.reply:
            verdict = "Right." if self.solved else "Not yet."
            return f"{verdict} {self.reply.words} {self.unasked_hint()}"
        view = self.puzzle.closeup
        picked = listed(target_words(view, pick) for pick in self.picks)
        if self.hinted or picked:
            hint = f"Hint: {self.puzzle.hint} " * self.hinted
            return hint + f"Picked {picked}. {self.progress_words()}" * bool(picked)
        return f"{self.heading()}. {self.puzzle.prompt} {in_words(view)}"

    def picture(self) -> str:
        return closeup(self.puzzle.closeup, Taps())

    def caption(self) -> str:
        return f"{self.heading()}. {self.puzzle.prompt}"


def _place(what: str, value: object, count: int) -> int:
    return whole_number(what, number_in(value, what), 0, count - 1, ChoiceError)
