"""Making a game from a recipe, and the recipes that come with the kit."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from kit.engine.betting import BETTING
from kit.engine.declaring import DECLARING
from kit.engine.errors import RuleError, UnknownName, quoted
from kit.engine.recipes import LONGEST_RECIPE, Recipe, read_recipe, unfenced
from kit.engine.rules import EVERY_TABLE, POKER_HANDS
from kit.engine.scoring import Half
from kit.games.recipes.rules import (
    AnteRecipe,
    BlindsRecipe,
    DeclaredRecipe,
    MatchingRecipe,
    RecipeGame,
)
from kit.games.recipes.sheet import rule_sheet
from kit.parts import parts_in

FAMILIES = {
    "Shared cards": (
        "texas-holdem", "omaha", "omaha-hi-lo", "pineapple",
        "cincinnati", "lamebrains", "spit-in-the-ocean", "tic-tac-toe",
    ),
    "Stud": (
        "five-card-stud", "seven-card-stud", "stud-hi-lo", "razz", "follow-the-queen",
        "baseball", "high-chicago", "low-chicago", "low-hole-wild", "roll-your-own",
    ),
    "Draw": ("five-card-draw", "dr-pepper", "lowball"),
    "Passing": ("anaconda",),
    "Guts": ("two-card-guts", "three-card-guts"),
}  # fmt: skip


def slug_of(name: str) -> str:
    """A name that is fit for a file or an address: 'texas-holdem'."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name[:200]))
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode().lower()))


class Recipes(Mapping[str, str]):
    """The text of each recipe that comes with the kit, by its name, however that is written.

    >>> kit.RECIPES["Texas Hold'em"].splitlines()[1]
    'name = "Texas Hold\\'em"'
    """

    _slugs = {slug.replace("-", ""): slug for family in FAMILIES.values() for slug in family}  # noqa: RUF012

    def key_for(self, name: object) -> str | None:
        return self._slugs.get(slug_of(name).replace("-", "")) if isinstance(name, str) else None

    def suggestion(self, name: object) -> str:
        """For a name that is none of them."""
        close = get_close_matches(slug_of(str(name)), list(self), 1, cutoff=0)
        return f"one of the {len(self)} recipes, such as {close[0]}"

    def __getitem__(self, name: str) -> str:
        if (slug := self.key_for(name)) is None:
            raise UnknownName(f"There is no recipe {quoted(name)}. Choose {self.suggestion(name)}.")
        return _text_of(slug)

    def __iter__(self) -> Iterator[str]:
        return iter(self._slugs.values())

    def __len__(self) -> int:
        return len(self._slugs)

    def __repr__(self) -> str:
        return "\n".join(f"{family}: {', '.join(slugs)}" for family, slugs in FAMILIES.items())


RECIPES = Recipes()


@cache
def _text_of(slug: str) -> str:
    return files("kit.games.recipes").joinpath(f"{slug}.toml").read_text("utf-8")


def recipe(source: str | PathLike[str], /, **house_rules: Any) -> RecipeGame:
    """The game that a recipe describes, given as TOML text, a `Path`, or a name in `RECIPES`.

    >>> game = kit.recipe("follow the queen", limit="pot")
    >>> game, game.table_sizes
    (recipe('follow-the-queen', limit='pot'), range(2, 8))
    """
    if isinstance(source, PathLike):
        return kind_of(unfenced(_read_file(Path(source))))(**house_rules)
    if not isinstance(source, str):
        raise RuleError(f"A recipe is TOML text, a Path or a name, not {quoted(source)}.")
    if is_recipe(source):
        return kind_of(unfenced(source.removeprefix("\ufeff")))(**house_rules)
    if source.endswith(".toml"):
        raise RuleError(f"To read the file {quoted(source)}, give a pathlib.Path, not its name.")
    return kind_of(RECIPES[source])(**house_rules)


def is_recipe(text: str) -> bool:
    """Whether some text is meant as a recipe, and not as a game's name."""
    return "=" in text or "\n" in text.strip() or len(text) > LONGEST_RECIPE


def _read_file(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(LONGEST_RECIPE + 1)
    except OSError as error:
        raise RuleError(f"The recipe {path} can't be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise RuleError(f"The recipe {path} is not UTF-8 text. Save it as UTF-8.") from None


# One text has one class for as long as anything uses it, so that its games are equal.
_KINDS: WeakValueDictionary[str, type[RecipeGame]] = WeakValueDictionary()


def kind_of(text: str) -> type[RecipeGame]:
    """The class of a recipe's games."""
    return _KINDS.get(text) or _KINDS.setdefault(text, _new_kind(text, read_recipe(text)))


def _new_kind(text: str, plan: Recipe) -> type[RecipeGame]:
    base: type[RecipeGame] = BlindsRecipe if plan.has_blinds else AnteRecipe
    base = MatchingRecipe if plan.losers_match else base
    declares = any(step.declares_halves for step in plan.steps)
    sheets = (
        (EVERY_TABLE, POKER_HANDS) if plan.losers_match else (EVERY_TABLE, POKER_HANDS, BETTING)
    )
    sheet, step_rules = rule_sheet(plan)
    is_plain = not (plan.wild or plan.use or plan.layout.lines or declares)
    members = {
        "recipe": text,
        "stored_as": text,
        "plan": plan,
        "slug": _slug(plan),
        "rules": sheet,
        "sheet": sheet,
        "step_rules": step_rules,
        "shared_rules": (*sheets, DECLARING) if declares else sheets,
        "also_called": plan.also_called,
        "table_sizes": plan.table_sizes,
        "own_cards_used": plan.use,
        "best_five_wins": is_plain and plan.halves == (Half(),),
        "parts": parts_in("kit.games.recipes"),
        "rebuild": _rebuilt,
    }
    bases = (DeclaredRecipe, base) if declares else (base,)
    kind = cast(type[RecipeGame], type("RecipeGame", bases, members))
    kind.tagline = plan.tagline  # only now, so that it is never searched for blanks
    kind.stock_game = kind
    return kind


def _slug(plan: Recipe) -> str:
    """Any but one of ours has its fingerprint, so that two games of one name are kept apart."""
    ours = RECIPES.key_for(plan.name)
    if ours and read_recipe(RECIPES[ours]).fingerprint == plan.fingerprint:
        return ours
    return f"{slug_of(plan.name)[:40].strip('-') or 'game'}-{plan.fingerprint}"


def _rebuilt(text: str, house_rules: dict[str, Any]) -> RecipeGame:
    return kind_of(text)(**house_rules)
