"""Write a game's rule card, a worksheet and its key, ready to print."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace

from kit import GAMES, Game, Play, RuleError
from kit.words import listed
from widgets.command.options import Command, whole_number
from widgets.command.writing import add_writing_options, write_all

RULE = "rule:"  # sets the house rules apart from the other options


def _handout_options(parser: ArgumentParser) -> None:
    """With a flag for every house rule of every game."""
    parser.add_argument("game", metavar="GAME", help=listed(GAMES, "or"))
    add_writing_options(parser)
    parser.add_argument(
        "--questions",
        type=whole_number(1, 60),
        default=6,
        metavar="N",
        help="six fill a side (default: %(default)s)",
    )
    parser.add_argument(
        "--hand", metavar="CODE", help="ask about your own hand: its code, or a link to it"
    )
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


def _run_handout(options: Namespace) -> None:
    """Write the three pages, or none of them if one would replace another file."""
    from widgets.paper import key, rule_card, worksheet
    from widgets.paper.sheets import set_name
    from widgets.screens.moment import Moment

    game, seed = _game(options), options.seed
    subject: Game | Play = game
    if options.hand:
        if game.changed_rules:
            raise RuleError("A hand's code has its own house rules, so leave those flags out.")
        subject = Moment.read(options.hand, game).play
        game = subject.game
    name = "own-hand" if options.hand else set_name(seed)
    pages = {
        f"{game.slug}-rules.html": rule_card(game),
        f"{game.slug}-worksheet-{name}.html": worksheet(subject, seed, options.questions),
        f"{game.slug}-key-{name}.html": key(subject, seed, options.questions),
    }
    write_all(pages, options)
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


HANDOUT = Command(
    "Write a game's rule card, a worksheet and its key, ready to print.",
    _handout_options,
    _run_handout,
)
