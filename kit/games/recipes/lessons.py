"""What teaches a recipe, and which levels it has. All of it is derived when it is first wanted."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from kit.engine.cards import RANK_NAMES, of_rank
from kit.engine.errors import RuleError
from kit.engine.recipes import Verb
from kit.engine.scoring import Half
from kit.engine.words import a, capital
from kit.games.recipes import hand_levels, step_levels
from kit.games.recipes.beliefs import recipe_beliefs
from kit.games.recipes.catalogue import RECIPES
from kit.games.recipes.drills import drills
from kit.games.recipes.examples import events, examples, sample
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import hand_sizes
from kit.games.recipes.tab import tab
from kit.games.recipes.tables import FUSSY, Asker, deals_up, stages, turns_up
from kit.games.recipes.twists import main_half, twists
from kit.parts import Lessons
from kit.teaching.blinds import BLINDS_LEVEL
from kit.teaching.decisions import bet_and_raise
from kit.teaching.levels import BETTING, Level
from kit.teaching.question import Dice, Question

PATIENCE = FUSSY + 150
MOST_LEVELS = 8
"""Spare levels are dropped to keep to this. A rule of the recipe's own never is."""
DISTINCTIVE = (
    *("follower", "low-hole", "in-out", "pass", "own-cards", "one-line", "suit", "wild-shared"),
    *("wilds", "low", "extra", "roll", "discard", "draw", "face up", "middle"),
)
"""The subjects that set a game apart, most first. A recipe leads with the first that it has."""
CHOOSING = {
    Verb.DRAW: "The draw",
    Verb.DISCARD: "Throw it away",
    Verb.PASS: "Passing",
    Verb.ROLL: "Show a card",
}


class Candidate(NamedTuple):
    subject: str
    level: Level
    is_spare: bool = False


def _found(title: str, ask: Asker, game: RecipeGame) -> Question:
    dice = Dice(title)
    return dice.search(lambda: ask(game, dice), PATIENCE, game.title)


def _searched(subject: str, title: str, ask: Asker, is_spare: bool = False) -> Candidate:
    return Candidate(subject, Level(title, partial(_found, title, ask)), is_spare)


@lru_cache(maxsize=32)
def levels(game: RecipeGame) -> list[Level]:
    """What sets the game apart, then the rest in the order of a hand, and then a real move."""
    move = _searched("move", "Your move", step_levels.your_move)
    unique = {found.level.title: found for found in (*_steps(game), *_showdown(game), move)}
    course = [found for found in unique.values() if _can_be_shown(game, found.level)]
    for spare in [found for found in course if found.is_spare]:
        if len(course) > MOST_LEVELS:
            course.remove(spare)
    subjects = {found.subject for found in course}
    lead = next((subject for subject in DISTINCTIVE if subject in subjects), "")
    return [found.level for found in sorted(course, key=lambda found: found.subject != lead)]


def _can_be_shown(game: RecipeGame, level: Level) -> bool:
    """Those of the kit's own recipes all can, so none of them is built until it is opened."""
    try:
        return game.slug in RECIPES or bool(level.applies(game) and level.build(game))
    except RuleError:
        return False


def _steps(game: RecipeGame) -> Iterator[Candidate]:
    plan = game.plan
    if plan.has_blinds:
        yield Candidate("blinds", BLINDS_LEVEL)
    for stage, step in enumerate(plan.steps):
        if step.verb == Verb.DEAL and stage == stages(plan, lambda s: s.verb == Verb.DEAL)[0]:
            yield _the_deal(game)
        if deals_up(step) and plan.extra is not None:
            yield _searched("extra", "An extra card", step_levels.extra_card)
        if step.verb == Verb.LAY:
            has_turns = bool(stages(plan, turns_up)[1:])
            ask = step_levels.the_middle if has_turns else step_levels.shared_cards
            yield _searched("middle", "Shared cards", ask)
        if step.verb == Verb.BET:  # the blinds' level tells of calling and raising too
            yield Candidate("bet", BETTING._replace(applies=bet_and_raise), plan.has_blinds)
        if step.way == "showing":
            yield _searched("opener", "Who bets first?", step_levels.who_opens)
        if step.verb in CHOOSING and step is plan.having(step.verb)[0]:
            yield _searched(step.verb, CHOOSING[step.verb], partial(step_levels.giving_up, stage))
        if step.verb == Verb.PASS:
            yield _searched("pass", "Which way?", step_levels.which_way, is_spare=True)
        if step.way == "in-out":
            yield _searched("in-out", "In or out?", hand_levels.in_or_out)


def _the_deal(game: RecipeGame) -> Candidate:
    if len(set(game.plan.faces(stage=step_levels.before_choosing(game.plan)))) > 1:
        return _searched("face up", "Up and down", step_levels.up_and_down)
    return _searched("deal", "The deal", step_levels.first_card, is_spare=True)


def _wilds(game: RecipeGame) -> Iterator[Candidate]:
    wild = game.wild_rule
    for leader in wild.after:
        ask, name = partial(hand_levels.following, leader), RANK_NAMES[leader]
        yield _searched("follower", f"After {a(name)}", partial(ask, False))
        yield _searched("follower", f"Another {name}", partial(ask, True), leader != wild.after[0])
    if wild.low_hole:
        yield _searched("low-hole", "Your own wild", hand_levels.low_hole)
    if wild.shared is not None:
        yield _searched("wild-shared", "The wild rank", hand_levels.last_shared)
    if wild.cards.difference(*map(of_rank, wild.after)):
        yield _searched("wilds", "Wild cards", hand_levels.fixed_wilds)


def _showdown(game: RecipeGame) -> Iterator[Candidate]:
    plan, main = game.plan, main_half(game)
    yield from _wilds(game) if main.suit is None else ()
    if plan.layout.lines and main.suit is None:
        yield _searched("one-line", "The lines", hand_levels.a_line)
    for half in sorted(game.halves, key=lambda half: half != main):
        yield from _a_half(game, half)
    if game.declarations:
        yield _searched("declare", "High and low", hand_levels.declaring)
    if "pig" in game.declarations:
        yield _searched("declare", "The pig", hand_levels.pig)
    if plan.losers_match:
        yield _searched("match", "Who pays?", hand_levels.who_pays)
        yield _searched("match", "The next pot", hand_levels.next_pot)
        yield _searched("match", "Nobody in", hand_levels.nobody_in)


def _a_half(game: RecipeGame, half: Half) -> Iterator[Candidate]:
    plan, is_second = game.plan, half != main_half(game)
    if half.suit is None and plan.held + len(plan.layout.places) > min(hand_sizes(plan)):
        subject = "low" if half.is_low else "own-cards" if plan.use else "hand"
        title = "Your lowest hand" if half.is_low else "Your best hand"
        yield _searched(subject, title, partial(hand_levels.best_cards, half), subject == "hand")
    own = [twist for twist in twists(game).values() if twist.half == half]
    for twist in own:
        # A wild has a level of its own, and so only its first showdown is needed.
        is_spare = twist.rule == getattr(game.sheet, "wild", None) and twist is not own[0]
        is_spare |= is_second and half.suit is None and bool(half.bar or game.declarations)
        subject = "suit" if half.suit is not None else twist.name
        subject = "showdown" if twist.slip and twist.name != "own-cards" else subject
        yield _searched(subject, twist.title, partial(hand_levels.twisted, twist), is_spare)
    if not own:
        yield _searched("showdown", "Who wins?", hand_levels.who_wins, game.splits_pot)
    if half.bar and game.splits_pot:
        title = capital(f"{RANK_NAMES[half.bar - 2]} or better")
        yield _searched("bar", title, partial(hand_levels.no_low, half))


LESSONS = Lessons(levels, drills, examples, sample, recipe_beliefs, events=events, tab=tab)
