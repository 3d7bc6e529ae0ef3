"""How this table plays a game: set once, kept on the device, and sent in a link."""

from markupsafe import Markup

from kit import Game
from kit.engine.wording import fill
from widgets.markup import join, prose, tag
from widgets.screens import controls, device
from widgets.screens.controls import button, row, sentence, small
from widgets.screens.device import Kept
from widgets.screens.screen import Page
from widgets.screens.settings import (
    changed_rules_in_words,
    house_rule_fields,
    rules_as_text,
    with_rule,
    with_rules,
)


class HouseRulesScreen(Page):
    title = "House rules for {game}"
    link_name = "rules"
    on_device: object = None
    before_link: Game | None = None
    """The rules that a link has just replaced."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.start_from = self.game

    def set_game(self, game: Game) -> None:
        if type(game) is not type(getattr(self, "game", game)):
            self.start_from = game
        self.game, self.before_link = game, None

    @property
    def text(self) -> str:
        return rules_as_text(self.game, self.start_from)

    def on_rule(self, setting: str) -> None:
        self.set_game(with_rule(self.game, setting))

    def on_usual(self, _: str) -> None:
        self.set_game(self.start_from)

    def on_open(self, text: str) -> None:
        self.before_link, self.game = self.game, with_rules(self.start_from, text)

    def on_undo(self, _: str) -> None:
        self.set_game(self.before_link or self.game)

    def for_device(self) -> Kept:
        return {device.key(self.game, "rules"): None if self.game == self.start_from else self.text}

    def from_device(self, kept: Kept) -> None:
        text = kept.get(device.key(self.game, "rules"))
        if text != self.on_device:  # or it would undo what code has set since
            self.on_device = text
            self.game = self.start_from if text is None else with_rules(self.start_from, text)

    def summary(self) -> str:
        changed = "; ".join(changed_rules_in_words(self.game))
        lead = "This link’s table plays" if self.before_link else "Your table plays"
        if not changed:
            return f"{lead} {self.game.title} by the usual rules."
        return f"{lead} {self.game.title} its own way. {changed}."

    def body(self) -> Markup:
        from widgets.paper import rule_card_body  # a lesson opens sooner without it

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


class WordsScreen(Page):
    """A lesson's sentence that depends on the house rules."""

    title = "About {game}"

    def __init__(self, game: Game, words: str) -> None:
        super().__init__(game)
        self.words = words

    def body(self) -> Markup:
        return tag("p", prose(fill(self.words, {}, self.game)), cls="kt-words")
