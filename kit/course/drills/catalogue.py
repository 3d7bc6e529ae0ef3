"""The kinds of question that each game has, and the search for a deal that suits one."""

from dataclasses import replace

from kit.course.drills import basics, side_pots
from kit.course.drills.asking import Kind
from kit.course.drills.dice import Dice
from kit.course.question import Question
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.parts import true_part
from kit.errors import RuleError, quoted, whole_number
from kit.reading.names import the_one
from kit.words import listed


def kinds(game: Game | None) -> dict[str, str]:
    """The kinds that are true under a game's house rules, each with its topic. None: the basics."""
    return {name: kind.topic for name, kind in _kinds(game).items()}


def question(game: Game | None, seed: int = 0, kind: str | None = None) -> Question:
    """The same question for the same arguments. Seeds in a row go through the kinds in turn."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    offered = _kinds(game)
    in_turn = [name for name, it in offered.items() if not it.by_name_only]
    name = in_turn[seed % len(in_turn)] if kind is None else the_one(kind, offered, RuleError)
    if name is None:
        allowed = listed(offered, "or")
        raise RuleError(f"There is no drill called {quoted(kind)} here. Choose {allowed}.")
    game, drill, dice = game or basics.Basics(), offered[name], Dice(seed, name)
    found = dice.search(lambda: drill.deal(game, dice), drill.patience, game.title)
    return replace(found, skill=name)


def _kinds(game: Game | None) -> dict[str, Kind]:
    if game is None:
        return basics.KINDS
    own = true_part(read_game(game, "A drill"), "drills", "KINDS") | side_pots.KINDS
    return {name: kind for name, kind in own.items() if kind.applies(game)}
