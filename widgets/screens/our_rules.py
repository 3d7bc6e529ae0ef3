"""How this table plays a game: set once, kept on the device, and sent in a link."""

from dataclasses import dataclass, replace
from typing import Self

from markupsafe import Markup

from kit import Game
from kit.engine.game import read_game
from kit.engine.wording import fill
from widgets.markup import join, prose, tag
from widgets.paper import rule_card_body
from widgets.screens import controls
from widgets.screens.base import ReadingScreen, Screen
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, row, sentence, small
from widgets.screens.device import Kept, device_key
from widgets.screens.settings import (
    changed_rules_in_words,
    house_rule_fields,
    rules_as_text,
    with_rule,
    with_rules,
)


@dataclass(frozen=True)
class HouseRulesScreen(Screen):
    """The device keeps the rules, so the tab saves nothing."""

    title = "House rules for {game}"
    link_name = "rules"

    game: Unsaved[Game]
    start_from: Unsaved[Game]
    """The game as the notebook has it."""
    on_device: Unsaved[object] = None
    before_link: Unsaved[Game | None] = None
    """The rules that a link has just replaced."""

    @classmethod
    def create(cls, game: Game) -> Self:
        game = read_game(game, "This page")
        return cls(game, game)

    def with_game(self, game: Game) -> Self:
        start_from = self.start_from if type(game) is type(self.game) else game
        return replace(self, game=game, start_from=start_from, before_link=None)

    @property
    def text(self) -> str:
        return rules_as_text(self.game, self.start_from)

    def on_rule(self, setting: str) -> Self:
        return self.with_game(with_rule(self.game, setting))

    def on_usual(self, _: str) -> Self:
        return self.with_game(self.start_from)

    def on_open(self, text: str) -> Self:
        return replace(self, game=with_rules(self.start_from, text), before_link=self.game)

    def on_undo(self, _: str) -> Self:
        return self.with_game(self.before_link or self.game)

    def for_device(self) -> Kept:
        return {device_key(self.game, "rules"): None if self.game == self.start_from else self.text}

    def from_device(self, kept: Kept) -> Self:
        text = kept.get(device_key(self.game, "rules"))
        if text == self.on_device:  # or it would undo what code has set since
            return self
        game = self.start_from if text is None else with_rules(self.start_from, text)
        return replace(self, game=game, on_device=text)

    def summary(self) -> str:
        changed = "; ".join(changed_rules_in_words(self.game))
        lead = "This link’s table plays" if self.before_link else "Your table plays"
        if not changed:
            return f"{lead} {self.game.title} by the usual rules."
        return f"{lead} {self.game.title} its own way. {changed}."

    def body(self) -> Markup:
        can_undo = self.before_link not in (None, self.game, self.start_from)
        return join(
            sentence(self.summary()),
            small("Every stage, the rule card and the referee follow what you set here."),
            row(house_rule_fields(self.game), cls="kt-fields"),
            row(
                button("Use the usual rules", "usual", disabled=self.game == self.start_from),
                can_undo and button("Keep the rules I had", "undo"),
            ),
            controls.copyable("Send “how we play it”", "", data_link=f"#rules={self.text}"),
            controls.drawer("The rule card", rule_card_body(self.game)),
        )

    def announcement(self) -> str:
        return self.summary()

    def stand_in(self) -> Markup:
        return tag("p", self.summary())


@dataclass(frozen=True)
class WordsScreen(ReadingScreen):
    """A lesson's sentence that depends on the house rules."""

    title = "About {game}"

    words: Unsaved[str]

    def body(self) -> Markup:
        return tag("p", prose(fill(self.words, {}, self.game)), cls="kt-words")
