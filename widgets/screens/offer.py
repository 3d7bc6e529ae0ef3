"""The games on offer wherever one is chosen, and the menu of them.

>>> offer = on_offer()
>>> offer["razz"].family, offer["razz"].kind()
('Stud', recipe('razz'))
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from kit import GAMES, Game
from kit.engine.errors import UnknownName
from kit.games import find_game, own_games
from widgets.markup import tag
from widgets.screens.controls import labelled
from widgets.screens.game_links import VERSION, link_text

FIRST_FAMILY, OUR_FAMILY = "Kitchen Table games", "Our games"
FIRST_GAME = next(iter(GAMES))


class Offered(NamedTuple):
    """What a list needs of a game. A recipe's class is not made until it is chosen."""

    slug: str
    title: str
    tagline: str
    also_called: str
    table_sizes: Sequence[int]
    family: str
    made: type[Game] | None = None

    @classmethod
    def of(cls, kind: type[Game], family: str) -> "Offered":
        words = kind.title, kind.tagline, kind.also_called
        return cls(kind.slug, *words, kind.table_sizes, family, kind)

    @property
    def kind(self) -> type[Game]:
        return self.made or find_game(self.slug)

    @property
    def link(self) -> str:
        """What follows '#recipe='."""
        return link_text(self.made) if self.made else f"{VERSION}.{self.slug}"


class Offer(dict[str, Offered]):
    """By slug. Any other way of writing a name finds its game too."""

    def __missing__(self, name: str) -> Offered:
        # A phone may send anything, and must not make the server read a recipe.
        if "=" in str(name) or (slug := find_game(name).slug) not in self:
            raise UnknownName("That game is not one of those on offer here.")
        return self[slug]

    @property
    def families(self) -> dict[str, list[Offered]]:
        found: dict[str, list[Offered]] = {FIRST_FAMILY: [], OUR_FAMILY: []}
        for game in self.values():
            found.setdefault(game.family, []).append(game)
        return {family: games for family, games in found.items() if games}


def on_offer(added: Iterable[type[Game]] = ()) -> Offer:
    """The kit's games, a lessons folder's and these, each of which replaces any of its slug."""
    offer = Offer(_stock())
    for kind in *own_games(), *added:
        family = offer[kind.slug].family if kind.slug in offer else OUR_FAMILY
        offer[kind.slug] = Offered.of(kind, family)
    return offer


@cache
def _stock() -> dict[str, Offered]:
    from kit.engine.recipes import read_recipe  # a game's own lesson needs none of this
    from kit.games.recipes import FAMILIES, RECIPES

    found = {slug: Offered.of(kind, FIRST_FAMILY) for slug, kind in GAMES.items()}
    for family, slugs in FAMILIES.items():
        for slug in slugs:
            plan = read_recipe(RECIPES[slug])
            words = plan.name, plan.tagline, plan.also_called
            found[slug] = Offered(slug, *words, plan.table_sizes, family)
    return found


def game_menu(
    offer: Offer, chosen: str, label: str = "Game", action: str = "game", none: str = ""
) -> Markup:
    """Sends a game's slug. `none` is the words for choosing no game, if that can be done."""

    def option(slug: str, words: str) -> Markup:
        return tag("option", words, value=slug, selected=slug == chosen)

    groups = [
        tag("optgroup", [option(game.slug, game.title) for game in games], label=family)
        for family, games in offer.families.items()
    ]
    menu = tag("select", none and option("", none), groups, data_action=action)
    return labelled(label, menu)
