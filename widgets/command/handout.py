"""Write a game's rule card, a worksheet and its key, ready to print."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from kit import GAMES, Game, RuleError
from kit.words import listed
from widgets.command.options import whole_number

RULE = "rule:"  # sets the house rules apart from the other options


def add_options(parser: ArgumentParser) -> None:
    """Declare the options of `handout`, with a flag for every house rule of every game."""
    parser.add_argument("game", metavar="GAME", help=listed(GAMES, "or"))
    parser.add_argument(
        "--seed",
        type=whole_number(0, 10**9 - 1),
        default=1,
        metavar="N",
        help="the same seed gives the same worksheet (default: %(default)s)",
    )
    parser.add_argument(
        "--questions",
        type=whole_number(1, 60),
        default=6,
        metavar="N",
        help="six fill a side (default: %(default)s)",
    )
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are there")
    flags = parser.add_argument_group("house rules")
    rules = {name: rule for game in GAMES.values() for name, rule in game.house_rules().items()}
    for name, rule in rules.items():
        games = ", ".join(slug for slug, game in GAMES.items() if name in game.house_rules())
        flags.add_argument(
            _flag(name),
            action=BooleanOptionalAction if isinstance(rule.default, bool) else "store",
            dest=RULE + name,
            default=SUPPRESS,
            help=f"{rule.label} ({games})",
            **{} if isinstance(rule.default, bool) else {"metavar": "VALUE"},  # type: ignore[arg-type]
        )


def run(options: Namespace) -> None:
    """Write the three pages, or none of them if one would replace another file."""
    from widgets.paper import key, rule_card, worksheet

    game, seed, folder = _game(options), options.seed, options.out.expanduser()
    pages = {
        folder / f"{game.slug}-rules.html": rule_card(game),
        folder / f"{game.slug}-worksheet-{seed}.html": worksheet(game, seed, options.questions),
        folder / f"{game.slug}-key-{seed}.html": key(game, seed, options.questions),
    }
    try:
        clashes = [p for p, page in pages.items() if p.exists() and p.read_bytes() != page.encode()]
        if clashes and not options.force:
            raise ValueError(
                f"Nothing was written, because that would replace {listed(clashes)}. "
                "Choose another folder with --out, or add --force."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for path, page in pages.items():
            path.write_bytes(page.encode())
            print(path)
    except OSError as error:
        raise ValueError(f"Can't write to {error.filename or folder}: {error.strerror}.") from None
    print("Open each in a browser, and print it on A4 or Letter.")


def _game(options: Namespace) -> Game:
    game = GAMES[options.game]
    rules, chosen = game.house_rules(), {}
    for option, typed in vars(options).items():
        if (name := option.removeprefix(RULE)) == option:
            continue
        if name not in rules:
            raise RuleError(
                f"{game.title} has no house rule {_flag(name)}. "
                f"Its own are {listed(map(_flag, rules))}."
            )
        chosen[name] = typed
    return game(**chosen)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
