"""What teaches a recipe. All of it is derived when it is first wanted."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kit.engine.betting import BettingGame, BlindsGame, award_halves
from kit.engine.cards import RANK_NAMES, SUIT_NAMES, of_rank
from kit.engine.choices import Decision
from kit.engine.dealer import Dealer
from kit.engine.errors import RuleError
from kit.engine.game import Game
from kit.engine.recipes import CHANGING, PARTING, Verb
from kit.engine.rules import Rule
from kit.engine.scoring import Half
from kit.engine.table import Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import a, capital, counted, listed, spelled
from kit.games.recipes import RECIPES, hand_levels, step_levels
from kit.games.recipes.drills import drills
from kit.games.recipes.examples import events, examples, sample
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import enough, hand_sizes, prize_words, step_words
from kit.games.recipes.tables import (
    FUSSY,
    Asker,
    deals_up,
    main_half,
    prize,
    stages,
    turns_up,
    twists,
)
from kit.parts import Lessons
from kit.teaching.blinds import BLINDS_LEVEL
from kit.teaching.decisions import bet_and_raise
from kit.teaching.labs import Belief
from kit.teaching.levels import BETTING, Level
from kit.teaching.prompts import LAST, Answers, Prompt, Tab, TabQuestion, prompt_for_step
from kit.teaching.question import Dice, Question

# Which levels it has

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


# What its lab asks, which follows from its halves, its wilds and its steps

PLAYERS = 4


def _saying(game: RecipeGame, half: Half) -> str:
    if half.suit is not None:
        return f"It takes {enough(game.plan, half)} of {SUIT_NAMES[half.suit]} to win with a card."
    if half.is_low:
        return f"It takes a low of {enough(game.plan, half)}, or better, to win."
    return f"{capital(enough(game.plan, half))} is usually enough to win."


def recipe_beliefs(game: RecipeGame) -> list[Belief]:
    return list(_beliefs(game))


def _beliefs(game: RecipeGame) -> Iterator[Belief]:
    plan, players = game.plan, game.size_near(PLAYERS)
    assumes = f"{capital(spelled(players))} players, and everybody stays in."
    if plan.having(*PARTING):
        assumes += " Each keeps their most promising cards."

    def belief(title: str, saying: str, question: str, tested_by: str) -> Belief:
        return Belief(title, saying, question, players, assumes, tested_by)

    for half, tested_by in zip(game.halves, ("WhatWins", "WhatWinsSecond"), strict=False):
        prize = f"the {half.name} half" if game.splits_pot else ""
        title, question = f"What wins {prize}".strip(), f"What usually wins {prize}".strip()
        yield belief(title, _saying(game, half), f"{question}?", tested_by)
    has_hands = any(half.suit is None for half in game.halves)
    if game.has_wilds and has_hands:
        saying = "The same hands win, with wild cards or without."
        yield belief("The wild cards", saying, "What do the wilds do to the winning hand?", "Wilds")
    if plan.having(*CHANGING) and has_hands:
        saying = "Changing cards hardly changes what wins."
        yield belief("Changing cards", saying, "How much better do the hands get?", "Changing")
    if plan.use and has_hands and game.layout.places:
        title = f"Exactly {spelled(plan.use)}"
        saying = f"It seldom matters that you must use exactly {spelled(plan.use)} of your cards."
        yield belief(title, saying, "How often would any mix give another result?", "AnyMix")
    if game.splits_pot and not game.declarations:
        saying = "Hardly anyone wins the whole pot."
        yield belief("Both halves", saying, "How often does one player take it all?", "Scoops")


# Beside real cards: what to tell the dealer, and the tab of a pot that is matched

IN_OUT, FIRST_HALF = "in-out", "first half"
"""The kinds of the prompts at which a matched pot's questions are asked."""


class RecipeTab(Tab):
    """The steps are data, so the prompts need no rehearsal beyond the antes or the blinds."""

    def __init__(self, game: RecipeGame) -> None:
        self.game = game

    def prompts(self, dealers: Iterable[Dealer], final: bool, answers: Answers) -> list[Prompt]:
        dealer = next(iter(dealers))
        next(self.play(dealer, final, ()), None)
        *news, start = (prompt_for_step(step) for step in dealer.steps if not step.table.stage)
        start = start._replace(words=" ".join(prompt.words for prompt in (*news, start)))
        steps = (self._step(dealer.table, stage) for stage in range(len(self.game.plan.steps)))
        return [start, *steps, *self._ending()]

    def _step(self, table: Table, stage: int) -> Prompt:
        game, plan = self.game, self.game.plan
        step, rules = plan.steps[stage], [game.step_rules[stage]]
        words = [self._bet(table, stage) if step.verb == Verb.BET else step_words(plan, stage)]
        if step.verb == Verb.DRAW:
            words.append(f"Start with {table.name(table.order[0])}, or the next player still in.")
        if deals_up(step) and plan.extra is not None:
            words.append(f"Whoever gets {a(RANK_NAMES[plan.extra])} gets another, face down.")
            rules.append(game.sheet.extra)
        if deals_up(step) and plan.wild.after:
            leaders = listed((RANK_NAMES[rank] for rank in plan.wild.after), "or")
            words.append(f"Say which rank came after the last face-up {leaders}: it is wild.")
        if turns_up(step) and plan.wild.shared in step.places:
            words.append(
                f"The rank of {'the last one' if step.places[1:] else 'that card'} is wild."
            )
        if plan.wild and (step.verb == Verb.DEAL or plan.wild.shared in step.places):
            rules.append(game.sheet.wild)
        if step.declares_halves:
            words.append(
                "Each says it aloud, in turn."
                if getattr(game, "declare_in_turn", 0)
                else "Do it in secret."
            )
            rules += [*game.shared_rules[-1]]
        is_last_in_out = [stage] == stages(plan, lambda other: other.way == IN_OUT)[-1:]
        kind = IN_OUT if is_last_in_out else step.verb.value
        return Prompt(kind, " ".join(words), tuple(map(game.worded, rules)))

    def _bet(self, table: Table, stage: int) -> str:
        game = self.game
        assert isinstance(game, BettingGame)
        earlier = sum(step.verb == Verb.BET for step in game.plan.steps[:stage])
        first, least = table.order[0], getattr(game, "bet", 0)
        if isinstance(game, BlindsGame):
            first, least = first if earlier else game.openers(table)[-1], game.bet_after(earlier)
        words = f"Bet, starting with {table.name(first)} or the next player still in."
        if game.plan.steps[stage].way == "showing":
            words = step_words(game.plan, stage)
        size = counted(least) if game.limit == "fixed" else f"at least {counted(least)}"
        return f"{words} A bet or raise is {size}."

    def _ending(self) -> Iterator[Prompt]:
        game = self.game
        told = {*game.step_rules, getattr(game.sheet, "blinds", None) or game.sheet.ante}
        others = (rule for rule in game.sheet if rule not in told)
        rules: tuple[Rule, ...] = tuple(
            map(game.worded, dict.fromkeys([game.sheet.hands, *others]))
        )
        if self.is_kept and game.splits_pot:
            yield Prompt(FIRST_HALF, "Showdown: everyone still in turns their cards up.", rules)
            yield Prompt(LAST, f"Now find {prize_words(game.halves[1])}.", rules)
        else:
            yield Prompt(LAST, "Showdown: everyone still in turns their cards up.", rules)


class MatchingTab(RecipeTab):
    """It is told who stayed in, and then who won each half."""

    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        if not answers:
            everyone = table.order
            return TabQuestion("Who stayed in?", everyone, len(everyone), IN_OUT, "Nobody")
        game, (stayed, *winners) = self.game, answers
        if len(stayed) < 2 or len(winners) == len(game.halves):
            return None
        half = game.halves[len(winners)]
        may_be_unclaimed = half.bar or half.suit is not None or game.declarations
        return TabQuestion(
            f"Who won {prize(game, half)}? For a tie, tap them all.",
            stayed,
            len(stayed),
            LAST if half == game.halves[-1] else FIRST_HALF,
            "Nobody could claim it" if may_be_unclaimed else "",
        )

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        return answers[0] if answers else table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        is_out = decision.kind == IN_OUT and answers and decision.seat not in answers[0]
        return "out" if is_out else decision.options[0]

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        return Dealer(_reported(self.game, answers[1:]), table.seats, 0, ())


@lru_cache(maxsize=256)
def _reported(real: RecipeGame, winners: Answers) -> RecipeGame:
    """The game in which those who are said to have won each half do, whatever the cards."""

    def compare(game: RecipeGame, table: Table) -> Verdict:
        ledger = Ledger(game, table)
        claims = {
            half.name: {seat: Claim(1, "") for seat in table.live if seat in seats}
            for half, seats in zip(game.halves, winners, strict=True)
        }
        if game.splits_pot or not any(winners):
            award_halves(ledger, game.sheet.hands, claims)
        else:
            ledger.contest(game.sheet.hands, claims[game.first_half], table.pot)
        return ledger.verdict()

    kind: type[RecipeGame] = type("Reported", (type(real),), {"compare": compare})
    return kind(**real.changed_rules)


def tab(game: RecipeGame) -> Tab:
    return MatchingTab(game) if game.plan.losers_match else RecipeTab(game)


LESSONS = Lessons(levels, drills, examples, sample, recipe_beliefs, events=events, tab=tab)
