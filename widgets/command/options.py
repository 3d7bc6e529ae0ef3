"""What a subcommand is, and the options and messages that several have in common."""

import ast
import json
import os
import re
import sys
import threading
import webbrowser
from argparse import (
    SUPPRESS,
    ArgumentError,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kit import GAMES, RECIPES, Game, KitError, RuleError
from kit.engine.errors import quoted
from kit.engine.reading import Unclear, number_said
from kit.engine.words import listed
from kit.games import OWN_FILES, games_in, is_from_recipe, own_files, own_games
from kit.games.recipes.rules import AnteRecipe, BlindsRecipe, DeclaredRecipe, MatchingRecipe
from widgets.hosts.network import CannotStart, Port, open_port


class Command(NamedTuple):
    """A subcommand. `run` imports its own server, so that help and mistakes come at once."""

    about: str
    add_options: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], None]


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Make an option type that takes a number in a range."""

    def parse(text: str) -> int:
        why = ""
        try:
            if least <= (number := number_said(text)) <= most:
                return number
        except Unclear as unclear:
            why = str(unclear)
        refusal = f"{quoted(text)} is not a whole number from {least} to {most}"
        raise ArgumentTypeError(f"{refusal}. {why}" if why else refusal)

    return parse


def add_port_options(parser: ArgumentParser, default: int | None) -> None:
    """Add --port and --no-browser."""
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=default,
        metavar="N",
        help=f"the port to use; 0 picks a free one (default: {default or 'the next free one'})",
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")


def add_share_options(parser: ArgumentParser) -> None:
    """Add --share and --address."""
    parser.add_argument("--share", action="store_true", help="let others on your network join")
    parser.add_argument(
        "--address", metavar="IP", help="share on this one of the computer's addresses, not on all"
    )


def port_for(options: Namespace) -> Port:
    """Claim the port that the port and share options ask for."""
    return open_port(options.port, share=options.share, address=options.address)


def sharing_notice(port: Port, exposes: str, who: str = "Students") -> str:
    """Say where students go, and what anyone who gets there can do."""
    urls = port.shared_urls
    where = (
        f"{who} open " + "\n           or ".join(urls)
        if urls
        else "This computer is on no network yet. Join one or start a hotspot, then run this again."
    )
    return f"\n{where}\n\nShared, with no password or encryption: {exposes}\n"


def open_browser(url: str) -> None:
    """Open a page without waiting, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


# The games that a command is given: by name, file or link, and those in a lessons folder

GAME_HELP = (
    f"{', '.join(GAMES)}; a recipe's name, such as {next(iter(RECIPES))}; a .toml file; or a link"
)


def game_given(text: str) -> type[Game]:
    """The game that an argument names. One from a file joins those on offer."""
    from widgets.screens.game_links import game_from_link

    if text.endswith(".py"):
        raise RuleError("Give a Python game's name, and its folder with --lessons.")
    if not text.lower().endswith(".toml"):
        return game_from_link(text)
    file = Path(text).expanduser().absolute()
    (game,) = games_in(file)
    offer_files([*own_files(), file])
    return game


# A lessons folder's own games


def add_lessons_option(parser: ArgumentParser, about: str = "offer this folder's games") -> None:
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help=about)


def offer_files(files: Iterable[Path]) -> None:
    os.environ[OWN_FILES] = json.dumps([*map(str, files)])


def offer_folder(folder: Path) -> None:
    """Put the folder's games on offer. A file that can't be used is named, and left out."""
    if not folder.expanduser().is_dir():
        raise CannotStart(f"There are no lessons (.ipynb files) in {folder}: it is not a folder.")
    taken, usable = {*GAMES, *RECIPES}, []
    for file in _game_files(folder.expanduser().resolve()):
        if trouble := _trouble_with(file, taken):
            print(f"{file.name} is left out. {trouble}", file=sys.stderr, flush=True)
        else:
            taken |= {game.slug for game in games_in(file)}
            usable.append(file)
    offer_files(usable)


def _game_files(folder: Path) -> list[Path]:
    """Found by reading them, so that a script which only lies in the folder is never run."""
    texts = {}
    for file in sorted([*folder.glob("[!.]*.toml"), *folder.glob("[!.]*.py")]):
        with suppress(OSError), file.open("rb") as opened:
            texts[file] = opened.read(1_000_000).decode("utf-8-sig", "replace").replace("\0", "")
    found = {file for file in texts if file.suffix == ".toml" and _is_a_recipe(texts[file])}
    scripts = {file for file in texts if file.suffix == ".py"}
    sources = {"kit"}
    while new := {file for file in scripts - found if _has_a_subclass(texts[file], sources)}:
        found |= new
        sources |= {file.stem for file in new}
    return sorted(found)


def _is_a_recipe(text: str) -> bool:
    """A tool's settings, such as pyproject.toml, have these keys only under a heading."""
    top = re.split(r"(?m)^\[", text)[0]
    return bool(re.search(r"(?m)^\s*(name|steps)\s*=", top))


def _has_a_subclass(text: str, sources: set[str]) -> bool:
    """Whether it defines a class on something that it imports from one of these modules."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, RecursionError):
        return "class " in text and any(source in text for source in sources)
    imported = set()
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if (getattr(node, "module", None) or alias.name).partition(".")[0] in sources:
                imported.add(alias.asname or alias.name.partition(".")[0])
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
    roots = {ast.unparse(base).partition(".")[0] for node in classes for base in node.bases}
    return bool(roots & imported or (roots and "*" in imported))


def _trouble_with(file: Path, taken: set[str]) -> str:
    try:
        games = games_in(file)
        for place, game in enumerate(games):
            if game.slug in {*taken, *(earlier.slug for earlier in games[:place])}:
                how = "a name" if is_from_recipe(game) else "a RuleSheet with a title"
                return (
                    f"There is already a game {quoted(game.slug)}. Give this one {how} of its own."
                )
            if not re.fullmatch(r"[\w'’-]+", game.slug):
                return (
                    f"{game.__name__} needs a slug of letters and hyphens, as in slug = 'our-game'."
                )
            game().start(game.size_near(), seed=1).finish("steady")
    except KitError as error:
        return str(error)
    except (Exception, SystemExit) as error:
        from widgets.screens.screen import describe_error

        return describe_error(error)
    return ""


# House rules as flags

RULE = "rule:"  # sets the house rules apart from the other options


def add_house_rule_options(parser: ArgumentParser) -> None:
    """A flag for every house rule of every game. Add these last, since a game may take any name."""
    named = [(game.slug, game) for game in (*GAMES.values(), *own_games())]
    named += [
        ("recipes", kind) for kind in (AnteRecipe, BlindsRecipe, MatchingRecipe, DeclaredRecipe)
    ]
    flags = parser.add_argument_group("house rules")
    rules = {name: rule for _, game in named for name, rule in game.house_rules().items()}
    for name, rule in rules.items():
        games = dict.fromkeys(slug for slug, game in named if name in game.house_rules())
        with suppress(ArgumentError):
            flags.add_argument(
                _flag(name),
                action=BooleanOptionalAction if isinstance(rule.default, bool) else "store",
                dest=RULE + name,
                default=SUPPRESS,
                help=f"{rule.label} ({', '.join(games)})".replace("%", "%%"),
                **{} if isinstance(rule.default, bool) else {"metavar": "VALUE"},  # type: ignore[arg-type]
            )


def house_rules_given(options: Namespace) -> dict[str, Any]:
    given = vars(options).items()
    return {name.removeprefix(RULE): typed for name, typed in given if name.startswith(RULE)}


def game_with_rules(options: Namespace) -> Game:
    """The GAME argument, under the house rules that the flags give."""
    game, chosen = game_given(options.game), house_rules_given(options)
    for name in chosen:
        if name not in (rules := game.house_rules()):
            own = f"Its own are {listed(map(_flag, rules))}." if rules else "It has none."
            raise RuleError(f"{game.title} has no house rule {_flag(name)}. {own}")
    return game(**chosen)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
