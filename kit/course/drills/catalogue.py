"""The kinds of question that each game has, and the search for a deal that suits one."""

from dataclasses import replace

from kit.course.drills.asking import Drill
from kit.course.drills.basics import HAND_DRILLS, Basics
from kit.course.drills.dice import Dice
from kit.course.drills.side_pots import SIDE_POTS
from kit.course.examples import lessons_of
from kit.course.question import Question
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.errors import RuleError, quoted, whole_number
from kit.reading.names import match_one
from kit.words import listed


def kinds(game: Game | None) -> dict[str, str]:
    """The kinds that are true under a game's house rules, each with its topic. None: the basics."""
    return {name: kind.topic for name, kind in _kinds(game).items()}


def question(game: Game | None, seed: int = 0, kind: str | None = None) -> Question:
    """The same question for the same arguments. Seeds in a row go through the kinds in turn.

    >>> drill = question(None, seed=1, kind="kickers")
    >>> drill
    Who wins, or do they share it? (Ann / Ben / Ann and Ben)
    >>> drill.mark("Ann and Ben").right
    False
    """
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    offered = _kinds(game)
    in_turn = [name for name, drill in offered.items() if not drill.by_name_only]
    name = in_turn[seed % len(in_turn)] if kind is None else match_one(kind, offered, RuleError)
    if name is None:
        allowed = listed(offered, "or")
        raise RuleError(f"There is no drill called {quoted(kind)} here. Choose {allowed}.")
    game, drill, dice = game or Basics(), offered[name], Dice(seed, name)
    found = dice.search(lambda: drill.deal(game, dice), drill.patience, game.title)
    return replace(found, skill=name)


def _kinds(game: Game | None) -> dict[str, Drill]:
    if game is None:
        return HAND_DRILLS
    own = {**lessons_of(read_game(game, "A drill")).drills, **SIDE_POTS}
    return {name: kind for name, kind in own.items() if kind.applies(game)}
