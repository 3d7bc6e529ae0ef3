"""A game as the text of a link, and "our games": the recipes that a device keeps.

>>> link_text(kit.recipe("omaha"))
'1.omaha'
>>> ours = kit.recipe('version = 1\\nname = "Cut"\\nsteps = [{ deal = 1 }]')
>>> game_from_link(f"Try this: https://example.org/{lesson_link(ours)}") is type(ours)
True
>>> our_games(keeping({}, ours)) == [type(ours)]
True
"""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from textwrap import shorten
from typing import Any
from urllib.parse import quote, unquote

from kit import GAMES, CodeError, Game, KitError, RuleError
from kit.engine import codes as play_code
from kit.games import find_game, is_from_recipe, own_games
from widgets.markup import Child
from widgets.screens import controls
from widgets.screens.screen import Kept

RECIPE_LESSON = "13-more-games.ipynb"
VERSION, PACKED = "1", "z."
LONGEST_LINK, LARGEST_RECIPE = 50_000, 32_000  # the second is in bytes
DAMAGED = "That game’s link is damaged or cut short. Ask for the whole of it again."
# Deflate starts out knowing these words, which halves a link. They are part of the format.
_WORDS = (
    b'also_called = "note = "Ruling: start = "blinds"\nlayout = "0 1 2 / 3 4 5"\n[lines]\nuse = 2\n'
    b'extra = "4"\nlosers = "match"\npot = ["high", "low 8", "high spade"]\n cards and the are '
    b'wild = ["after Q", "low hole", "last shared"]\n{ declare = "high-low-pig" }, '
    b'{ declare = "in-out" }, { pass = 3, to = "right" }, { roll = 1 }, { discard = 1 }, '
    b'{ draw = 3 }, { turn = [0, 1] }, { lay = 1, up = true }, { bet = "left" },\n'
    b'  { deal = 1, up = true }, { bet = "showing" },\n]\n'
    b'version = 1\nname = ""\ntagline = "."\nsteps = [\n  { deal = 2 }, '
)
_LINK = re.compile(r"(?:^\s*|\brecipe=)(\d{1,9})\.(.*)", re.DOTALL)
_RECIPE = re.compile(r"^\s*(version|name|steps)\s*=", re.MULTILINE)


def stored_name(game: Game | type[Game]) -> str:
    """One word that `game_named` knows anywhere: a slug, or a link's text with the recipe in it."""
    if not is_from_recipe(game):
        return game.slug
    from kit import RECIPES  # not all pages need them

    if RECIPES.get(game.slug) == game.stored_as:
        return game.slug
    packed = play_code.deflated(game.stored_as.encode(), _WORDS)
    letters = urlsafe_b64encode(packed).decode().rstrip("=")
    return f"{VERSION}.{PACKED}{letters}"


def link_text(game: Game | type[Game]) -> str:
    """What follows '#recipe='. It has no house rules."""
    name = stored_name(game)
    return f"{VERSION}.{quote(name)}" if name == game.slug else name


def lesson_link(game: Game | type[Game]) -> str:
    """The address of a game's lesson, from any other lesson."""
    return f"{RECIPE_LESSON}#recipe={link_text(game)}"


def trainer_link(game: Game | type[Game]) -> str:
    return f"{controls.TRAINER_LESSON}#recipe={link_text(game)}"


def way_to_train(game: Game) -> Child:
    """A link to the game's trainer, unless only this notebook has the game."""
    kind = type(game)
    if is_from_recipe(game) or kind in GAMES.values() or kind in own_games():
        return controls.link("Train: what should you do?", trainer_link(game))
    return None


def game_named(name: str, own: Iterable[type[Game]] = ()) -> type[Game]:
    """The game that has this `stored_name`."""
    return game_from_link(name) if _LINK.match(name) else find_game(name, own)


def game_from_link(text: str) -> type[Game]:
    """From whatever was pasted: a link or its text, a play's code, a recipe, or a game's name."""
    if len(text) > LONGEST_LINK:
        raise CodeError(f"That link is too long: {LONGEST_LINK:,} characters is the most.")
    if not text.strip():
        raise CodeError("Paste a game’s link first.")
    if _RECIPE.search(text):
        return find_game(text)
    if link := _LINK.search(unquote(text)):
        return _linked(*link.groups())
    if "recipe=" in text:
        raise CodeError(DAMAGED)
    if re.search(r"\bk\d[\w-]{16}", text):
        return find_game(play_code.read(text)[0])
    if "://" in text:
        raise CodeError("That link holds no game. Copy the whole link, with the part after its #.")
    return find_game(text.strip())


def _linked(version: str, rest: str) -> type[Game]:
    if version != VERSION:
        raise CodeError("That game’s link comes from a newer Kitchen Table. Upgrade to open it.")
    if rest.startswith(PACKED):
        return find_game(_unpacked(rest.removeprefix(PACKED)))
    slug = re.split(r"[^\w'’-]", rest)[0]
    with suppress(KitError):
        return find_game(slug)
    raise CodeError(f"That link is cut short, or is for a game that isn’t here: “{slug[:60]}”.")


def _unpacked(text: str) -> str:
    """A mail may have wrapped the letters, and words may follow them. Deflate marks its own end."""
    letters = re.split("[^A-Za-z0-9_-]", re.sub(r"[\s>]", "", text))[0]
    raw = urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
    recipe, size = play_code.inflated(raw, _WORDS, LARGEST_RECIPE)
    if len(recipe) > LARGEST_RECIPE:
        raise CodeError("That link holds more than a recipe can.")
    if size and b"=" in recipe:
        with suppress(UnicodeDecodeError):
            return recipe.decode()
    raise CodeError(DAMAGED)


# Our games. An entry's `link` is the game. Its other words are for the landing page, which has
# no Python.

OUR_GAMES_KEY, OUR_GAMES_VERSION = "our-games", 1
MOST_KEPT, LONGEST_RECORD, LONGEST_TAGLINE = 30, 19_000, 160


def our_games(kept: Kept) -> list[type[Game]]:
    """The oldest first. Whatever is damaged is passed over."""
    found: dict[str, type[Game]] = {}
    match kept.get(OUR_GAMES_KEY):
        case {"version": version, "games": list(entries)} if version == OUR_GAMES_VERSION:
            for entry in entries[:MOST_KEPT]:
                with suppress(KitError, LookupError, TypeError):
                    game = game_from_link(str(entry["link"]))
                    found[game.slug] = game
    return list(found.values())


def keeping(kept: Kept, game: Game | type[Game]) -> Kept:
    """For `for_device`: our games with this one last, in place of any that has its slug."""
    others = [other for other in our_games(kept) if other.slug != game.slug]
    record = _record(kept, [*others, game])
    if len(others) >= MOST_KEPT or len(json.dumps(record)) > LONGEST_RECORD:
        raise RuleError("This device has no room for that game. Remove one of “Our games” first.")
    return {OUR_GAMES_KEY: record}


def forgetting(kept: Kept, slug: str) -> Kept:
    """For `for_device`: our games without this one."""
    return {OUR_GAMES_KEY: _record(kept, [game for game in our_games(kept) if game.slug != slug])}


def _record(kept: Kept, games: list[Game | type[Game]]) -> dict[str, Any]:
    match kept.get(OUR_GAMES_KEY):
        case {"version": int(version)} if version > OUR_GAMES_VERSION:
            raise RuleError("A newer Kitchen Table kept “Our games”. Upgrade to change them.")
    return {"version": OUR_GAMES_VERSION, "games": [*map(described, games)]}


def described(game: Game | type[Game]) -> dict[str, str]:
    """What a page needs to name a game and link to it."""
    tagline = shorten(game.tagline, LONGEST_TAGLINE, placeholder="…")
    return {"slug": game.slug, "title": game.title, "tagline": tagline, "link": link_text(game)}
