"""A game's house rules as switches and menus, and as the text that a link carries."""

from dataclasses import replace
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from kit import Game
from kit.engine.house_rules import value_words
from kit.errors import RuleError, quoted
from widgets.markup import join
from widgets.paper.page import unusual_rules
from widgets.screens.controls import drawer, row, select, switch

AnyGame = TypeVar("AnyGame", bound=Game)
RULES_VERSION, LONGEST_RULES = "1", 2_000


def changed_rules_in_words(game: Game) -> list[str]:
    values = {rule.label: getattr(game, name) for name, rule in unusual_rules(game).items()}
    return [
        label if value is True else f"{label}: {value_words(value)}"
        for label, value in values.items()
    ]


def house_rule_fields(game: Game) -> Markup:
    """Each control sends 'name=value', for `with_rule`."""
    menus, switches = [], []
    for name, rule in game.house_rules().items():
        value = getattr(game, name)
        if isinstance(value, bool):
            switches.append(switch(rule.label, "rule", value, name))
        else:
            options = {words: words for words in _offered(game, name)}
            menus.append(select(rule.label, "rule", options, value_words(value), name))
    return join(menus, switches)


def house_rules_drawer(game: Game) -> Markup:
    changed, fields = changed_rules_in_words(game), row(house_rule_fields(game), cls="kt-fields")
    return drawer(f"House rules ({'; '.join(changed)})" if changed else "House rules", fields)


def with_rule(game: AnyGame, setting: str) -> AnyGame:
    """The game with one house rule changed."""
    name, _, words = setting.partition("=")
    offered = _offered(game, name) if name in game.house_rules() else {}
    if words not in offered:
        raise RuleError(f"{game.title} has no house rule {quoted(setting)}.")
    return replace(game, **{name: offered[words]})


def _offered(game: Game, name: str) -> dict[str, object]:
    current = getattr(game, name)
    others = (False, True) if isinstance(current, bool) else game.house_rules()[name].offered
    return {value_words(value): value for value in (*others, current)}


def rules_as_text(game: Game, start: Game) -> str:
    """For a link or a device, as in '1&cap=on': a version, then whatever isn't as usual."""
    unusual = unusual_rules(start) | unusual_rules(game)
    named = {name: value_words(getattr(game, name)) for name in unusual}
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
        changes[name] = _offered(start, name).get(words, words)
    return replace(start, **changes)
