"""A table's house rules as a widget, and the widgets that follow them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from kit import Game, KitError
from widgets.notebook.panel import Mirror, Panel
from widgets.notebook.storage import StateFile
from widgets.screens.base import Screen
from widgets.screens.device import Kept
from widgets.screens.our_rules import HouseRulesScreen, WordsScreen
from widgets.screens.settings import with_rule


class HouseRules(Panel):
    """Sets a game's house rules once. Give it to any other screen in place of the game.

    >>> import kit, widgets
    >>> ours = widgets.HouseRules(kit.IronCross())
    >>> walk = widgets.Walkthrough(ours)
    >>> ours.game = kit.IronCross(ante=2)
    >>> walk.game
    IronCross(ante=2)
    """

    game = Mirror()

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(
            lambda: HouseRulesScreen.create(game), link=HouseRulesScreen.link_name, **traits
        )

    def say(self, words: str) -> Panel:
        """A sentence that follows the rules, as in 'Everyone antes {ante:chips}'."""
        return GamePanel(self, lambda game: WordsScreen.create(game, words=words))


GameOrOurs: TypeAlias = Game | HouseRules


class GamePanel(Panel):
    """A screen about a game. Given `HouseRules`, it follows them, and its switches set them."""

    game = Mirror()
    ours: HouseRules | None = None
    followed: StateFile | None = None
    """The rules as this tab last saw them, which a prepared hand or a link may differ from."""

    def __init__(self, game: Any, make: Callable[[Any], Screen], **traits: Any) -> None:
        if isinstance(game, HouseRules):
            # A saved state goes by how its screen began, so it begins as the notebook has it.
            self.ours, game = game, game.screen.start_from
            self.ours.observe(self.follow, "game")
        self.rules_seen, self.has_been_seen = "", False
        super().__init__(lambda: make(game), **traits)

    def build(self) -> None:
        if self._make:
            super().build()
            if self.ours and self.ours.screen:
                self.rules_seen = repr(self.ours.screen.start_from)
                self.follow()

    def follow(self, _: object = None) -> None:
        game = self.ours and self.ours.game
        if not (self._screen and game) or repr(game) == self.rules_seen:
            return
        self.rules_seen = repr(game)
        page = self.screen.attempt(
            lambda state: (
                state.under_new_rules(game) if self.has_been_seen else state.with_game(game)
            )
        )
        if self.followed:
            self.followed.keep({"version": 1, "rules": self.rules_seen})
        self.changed_at = self.turn + 1
        self.reflect(page)

    def open_storage(self, tab: str, earlier: Sequence[str]) -> None:
        fresh = self.screen.save()
        super().open_storage(tab, earlier)
        if self.ours and self.ours.screen:
            self.followed = StateFile(tab, *self.identity, "rules", earlier=earlier)
            if self.screen.save() != fresh:
                seen = (self.followed.recall() or {}).get("rules")
                self.rules_seen = str(seen or repr(self.ours.screen.start_from))
                self.has_been_seen = True
            self.followed.keep({"version": 1, "rules": self.rules_seen})

    def from_device(self, kept: Kept) -> None:
        if self.ours and self.ours.screen:
            self.ours.from_device(kept)
            if self.ours.game != self.ours.screen.game:
                self.ours.reflect()
            self.follow()
        self.has_been_seen = True
        super().from_device(kept)

    def for_device(self) -> Kept:
        ours = self.ours.for_device() if self.ours and self.ours.screen else {}
        return {**super().for_device(), **ours}

    def handle(self, action: str, value: Any = "") -> str:
        self.has_been_seen = True
        ours = self.ours
        if not ours or type(ours.game) is not type(self.game):
            return super().handle(action, value)
        is_borrowed = self.game != ours.game  # a shared or prepared hand has rules of its own
        if action == "rule":
            return self.change_rule(ours, value, is_borrowed)
        if action == "deal" and is_borrowed:
            self.rules_seen = ""
            self.screen.say("")
            self.follow()
            return str(self.screen.render())
        return super().handle(action, value)

    def change_rule(self, ours: HouseRules, sent: Any, is_borrowed: bool) -> str:
        """The switch shows this screen's rule, and sets that one rule both here and for all."""
        setting = sent["value"] if isinstance(sent, dict) else sent
        self.screen.say("")
        if is_borrowed:
            with suppress(KitError):
                self.rules_seen = repr(with_rule(ours.game, setting))
            super().handle("rule", setting)
        ours.handle("rule", setting)
        self.screen.say(ours.notice or self.screen.notice)
        self.reflect()
        return str(self.screen.render())

    def close(self) -> None:
        if self.ours and (self._screen or self._make):
            self.ours.unobserve(self.follow, "game")
        super().close()
