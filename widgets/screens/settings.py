"""A game's house rules as switches and menus."""

from dataclasses import replace
from typing import TypeVar

from markupsafe import Markup

from kit import Game
from kit.engine.house_rules import value_words
from kit.errors import RuleError, quoted
from widgets.markup import join
from widgets.paper.page import unusual_rules
from widgets.screens.controls import drawer, row, select, switch

AnyGame = TypeVar("AnyGame", bound=Game)


def changed_rules_in_words(game: Game) -> list[str]:
    values = {rule.label: getattr(game, name) for name, rule in unusual_rules(game).items()}
    return [label if it is True else f"{label}: {value_words(it)}" for label, it in values.items()]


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
    return drawer("House rules" + f" ({'; '.join(changed)})" * bool(changed), fields)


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
