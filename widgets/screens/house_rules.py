"""House rules as switches and as a link's text, and the screens that set and show them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from kit import Game, KitError
from kit.engine.errors import RuleError, quoted
from kit.engine.game import read_game
from kit.engine.rules import fill, value_words
from kit.games import own_games
from widgets.markup import join, prose, tag
from widgets.paper import rule_card_body
from widgets.paper.card import NOTE_LABEL, unusual_rules
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, drawer, row, select, sentence, small, switch
from widgets.screens.game_links import OUR_GAMES_KEY, keeping, our_games, stored_name
from widgets.screens.screen import Kept, ReadingScreen, Screen, device_key

AnyGame = TypeVar("AnyGame", bound=Game)
RULES_VERSION, LONGEST_RULES = "1", 6_000  # a link may spell one letter of a note with twelve


@lru_cache(maxsize=16)  # every tap at a table shows these, and the fields
def changed_rules_in_words(game: Game) -> tuple[str, ...]:
    values = {rule.label: getattr(game, name) for name, rule in unusual_rules(game).items()}
    return tuple(
        label if value is True else f"{label}: {value_words(value)}"
        for label, value in values.items()
    )


@lru_cache(maxsize=16)
def house_rule_fields(game: Game) -> Markup:
    """Each control sends 'name=value', for `with_rule`."""
    menus, switches = [], []
    for name, rule in game.rules_of_play().items():
        value = getattr(game, name)
        if isinstance(value, bool):
            switches.append(switch(rule.label, "rule", value, name))
        else:
            options = {words: words for words in _offered(game, name)}
            menus.append(select(rule.label, "rule", options, value_words(value), name))
    return join(menus, switches)


def note_field(game: Game) -> Markup:
    """Sends 'note=text' at each keystroke, so that there is nothing to save."""
    if not game.takes_a_note():
        return Markup()
    label = game.house_rules()["note"].label
    box = controls.text_field(label, "note", game.note, data_action="rule", dir="auto")
    return row(box, cls="kt-grow kt-fields")


def house_rules_drawer(game: Game) -> Markup:
    changed, fields = changed_rules_in_words(game), row(house_rule_fields(game), cls="kt-fields")
    return drawer(f"House rules ({'; '.join(changed)})" if changed else "House rules", fields)


def with_rule(game: AnyGame, setting: str) -> AnyGame:
    """The game with one house rule changed."""
    name, _, words = setting.partition("=")
    if name == "note" and game.takes_a_note():
        return game.with_note(words)
    offered = _offered(game, name) if name in game.house_rules() else {}
    if words not in offered:
        raise RuleError(f"{game.title} has no house rule {quoted(setting)}.")
    return replace(game, **{name: offered[words]})


def _offered(game: Game, name: str) -> dict[str, Any]:
    current = getattr(game, name)
    others = (False, True) if isinstance(current, bool) else game.house_rules()[name].offered
    return {value_words(value): value for value in (*others, current)}


def rules_as_text(game: Game, start: Game | None = None) -> str:
    """For a link or a device, as in '1&cap=on': a version, then whatever isn't as usual."""
    start = start or type(game)()
    unusual = unusual_rules(start) | unusual_rules(game)
    named = {name: value_words(getattr(game, name)) for name in unusual}
    if game.table_note or start.table_note:
        named["note"] = game.table_note
    return f"{RULES_VERSION}&{urlencode(named)}".removesuffix("&")


def with_rules(start: AnyGame, text: object) -> AnyGame:
    """The game under the rules that `rules_as_text` wrote."""
    if not isinstance(text, str) or len(text) > LONGEST_RULES:
        raise RuleError(f"House rules are text of at most {LONGEST_RULES:,} characters.")
    version, _, named = text.partition("&")
    if version != RULES_VERSION:
        raise RuleError("Those house rules are damaged, or come from a newer Kitchen Table.")
    changes = {}
    for name, words in parse_qsl(named, keep_blank_values=True):
        if name not in start.house_rules():
            raise RuleError(f"{start.title} has no house rule called {quoted(name)}.")
        is_note = start.house_rules()[name].is_note
        changes[name] = words if is_note else _offered(start, name).get(words, words)
    return replace(start, **changes)


def rules_for_device(game: Game) -> Kept:
    return {device_key(game, "rules"): rules_as_text(game) if game.changed_rules else None}


def under_kept_rules(kind: type[Game], kept: Kept) -> Game:
    """A game under the device's house rules, unless those are damaged."""
    with suppress(KitError):
        return with_rules(kind(), kept.get(device_key(kind, "rules")))
    return kind()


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

    @property
    def usual(self) -> Game:
        """The note is the table's own work, so going back to the usual rules leaves it."""
        return self.start_from.with_note(self.game.table_note)

    def on_rule(self, setting: str) -> Self:
        return self.with_game(with_rule(self.game, setting))

    def on_usual(self, _: str) -> Self:
        return self.with_game(self.usual)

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
            note_field(self.game),
            row(
                button("Use the usual rules", "usual", disabled=self.game == self.usual),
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


@dataclass(frozen=True)
class KeepScreen(ReadingScreen):
    """Offers to keep a game that came in a link. For any other game it is empty."""

    title = "Keep {game}"

    kept: Unsaved[Kept] = field(default_factory=dict)
    was_tapped: Unsaved[bool] = False

    def on_keep(self, _: str) -> Self:
        return replace(self, kept=keeping(self.kept, self.game), was_tapped=True)

    def for_device(self) -> Kept:
        return self.kept

    def from_device(self, kept: Kept) -> Self:
        return replace(self, kept={OUR_GAMES_KEY: kept.get(OUR_GAMES_KEY)})

    def body(self) -> Markup:
        is_here = type(self.game) in (*our_games(self.kept), *own_games())
        if is_here and self.was_tapped:
            return row(small(self.announcement()), cls="kt-keep")
        if is_here or stored_name(self.game) == self.game.slug:
            return Markup()
        keep = button("Keep this game", "keep", cls="kt-quiet")
        return row(small("This game came in a link."), keep, cls="kt-keep")

    def announcement(self) -> str:
        return "Kept. Find it under “Our games” on the first page." if self.was_tapped else ""

    def stand_in(self) -> Markup:
        return tag("p", self.game.tagline)


class RuleCardScreen(ReadingScreen):
    title = "The rules of {game}"

    def body(self) -> Markup:
        return rule_card_body(self.game)

    def plain_text(self) -> str:
        note = self.game.table_note.strip()
        return f"{self.game.rules!r}\n{NOTE_LABEL} {note}" if note else repr(self.game.rules)
