"""A recipe's prepared hands, the table that its referee opens with, and what a class can count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from kit.engine.cards import ACE, RANK_NAMES, Pile, as_typed
from kit.engine.choices import Decision
from kit.engine.errors import RuleError
from kit.engine.play import Play
from kit.engine.recipes import CHANGING, PARTING, Verb
from kit.engine.scoring import Half
from kit.engine.table import StepKind, Table
from kit.engine.words import a, capital
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import only_low_wins, step_words
from kit.games.recipes.tables import (
    FUSSY,
    Twist,
    bar_words,
    deals_up,
    holding_for,
    main_half,
    prefer,
    set_out,
    sole_best,
    stages,
    turns_up,
    twists,
    upset,
)
from kit.teaching.decisions import steady
from kit.teaching.examples import (
    HOW_TO_READ_THE_MIDDLE,
    Event,
    Sample,
    Script,
    a_pair_among,
    first_shown,
)
from kit.teaching.question import Dice, Misdeal, need

# Prepared hands

MOST_HANDS = 30
"""A rule that decides none of so many hands gets no example."""


class Case(NamedTuple):
    """A hand that shows a rule at work, and the step at which to open it."""

    title: str
    note: str
    play: Play
    step: int
    seat: int = 0


def _played(game: RecipeGame, deck: Pile, players: int = 3, said: Sequence[str] = ()) -> Play:
    """Nobody bets or folds, and Steady chooses cards. `said` has words for the first seats."""

    def choose(play: Play, decision: Decision) -> str:
        for word in said[decision.seat :][:1]:
            if word in decision.options:
                return word
        return decision.options[0] if decision.kind in ("bet", "in-out") else steady(play, decision)

    return game.start(game.size_near(players), seed=0, deck=deck).advance(choose)


def _steps_of(play: Play, *kinds: StepKind) -> list[int]:
    found = [number for number, step in enumerate(play.steps) if step.kind in kinds]
    need(found)
    return found


def _leader(game: RecipeGame, table: Table) -> int:
    return sole_best({seat: holding_for(game, table, seat, main_half(game)) for seat in table.live})


def _winner(game: RecipeGame, play: Play) -> int:
    winner = _leader(game, play.verdicts[0].table)
    need(play.verdicts[0].wins[winner])
    return winner


def _twisted(twist: Twist, game: RecipeGame, play: Play) -> Case:
    verdict = play.verdicts[0]
    claims, winner, _, why_not = upset(game, verdict.table, twist)
    need(verdict.wins[winner])
    step = _steps_of(play, StepKind.SHOWDOWN)[0]
    note = f"{twist.says} {why_not} {play.table.name(winner)} wins with {claims[winner].title}."
    return Case(twist.title, note, play, step, winner)


def _no_low(half: Half, game: RecipeGame, play: Play) -> Case:
    need(not game.contenders(play.verdicts[0].table, half))
    note = f"{bar_words(half)} Here nobody has one."
    return Case("No low counts", note, play, _steps_of(play, StepKind.SHOWDOWN)[0])


def _chosen(stage: int, game: RecipeGame, play: Play) -> Case:
    verb, note = game.plan.steps[stage].verb, step_words(game.plan, stage)
    step = _steps_of(play, StepKind(verb.value))[0]
    if verb in CHANGING:
        leader, winner = _leader(game, play.steps[step - 1].table), _winner(game, play)
        need(leader != winner)
        note += f" {play.table.name(leader)} is ahead before that, but not at the end."
    titles = {Verb.DRAW: "The draw", Verb.PASS: "Passing cards", Verb.ROLL: "Choosing what to show"}
    return Case(titles.get(verb, "Throwing cards away"), note, play, step)


def _last_card(game: RecipeGame, play: Play) -> Case:
    step = _steps_of(play, StepKind.LAY, StepKind.TURN)[-1]
    before = play.steps[step - 1].table
    need(all(seat.cards for seat in before.seats))
    leader, winner = _leader(game, before), _winner(game, play)
    need(leader != winner and play.steps[step].table.face_up != before.face_up)
    note = f"{before.name(leader)} is ahead until the middle turns up in full."
    return Case("The middle decides", note, play, step, winner)


def _hidden_strength(game: RecipeGame, play: Play) -> Case:
    table, winner = play.verdicts[0].table, _winner(game, play)
    showing = {seat: claim for seat in table.live if (claim := game.showing(table, seat))}
    need(showing and sole_best(showing) != winner)
    note = f"{table.name(sole_best(showing))} shows the most, but face-down cards count as much."
    return Case("What doesn't show", note, play, _steps_of(play, StepKind.SHOWDOWN)[0], winner)


def _new_opener(game: RecipeGame, play: Play) -> Case:
    openers = {at: play.steps[at].spotlight.seats[0] for at in _steps_of(play, StepKind.OPENER)}
    surprises = [at for at, seat in openers.items() if seat != play.table.order[0]]
    need(surprises)
    step, best = surprises[0], "lowest" if only_low_wins(game.plan) else "best"
    note = f"The {best} hand showing starts the betting, wherever it sits."
    return Case("Who bets first", note, play, step, openers[step])


def _extra_card(game: RecipeGame, play: Play) -> Case:
    step = _steps_of(play, StepKind.EXTRA)[0]
    seat = play.steps[step].spotlight.seats[0]
    return Case("An extra card", game.sheet.extra.tradition, play, step, seat)


def _two_blinds(game: RecipeGame, play: Play) -> Case:
    note = "With two players, the dealer pays the small blind, and the other player the big one."
    play = _played(game, play.setup.deck, players=2)
    return Case("Blinds for two", note, play, _steps_of(play, StepKind.BLIND)[0])


def _wrong_half(game: RecipeGame, play: Play) -> Case:
    need(_leader(game, play.verdicts[0].table) == 0)
    play = _played(game, play.setup.deck, said=["low", "high", "low"])
    need(not play.verdicts[0].wins[0])
    note = "Ann has the best high hand, but she declares low. You can win only the half you say."
    return Case("The wrong half", note, play, _steps_of(play, StepKind.SHOWDOWN)[0])


def _failed_pig(game: RecipeGame, play: Play) -> Case:
    need(_leader(game, play.verdicts[0].table) == 0)
    play = _played(game, play.setup.deck, said=["pig", "high", "low"])
    _steps_of(play, StepKind.PIG_FAILS)
    note = "Ann tries for both halves, and has the best high hand. But a pig must win both."
    return Case("A pig fails", note, play, _steps_of(play, StepKind.SHOWDOWN)[0])


def _best_hand_out(game: RecipeGame, play: Play) -> Case:
    need(_winner(game, play) == 0)
    play = _played(game, play.setup.deck, said=["out"])
    note = "Ann would have won if all had stayed in, but she chooses out. That is a fold."
    return Case("Out too soon", note, play, _steps_of(play, StepKind.REVEAL)[0])


def _matched(game: RecipeGame, play: Play) -> Case:
    _steps_of(play, StepKind.PAY)
    note = "Everyone stays in, so each loser must pay what the pot held."
    return Case("Matching the pot", note, play, _steps_of(play, StepKind.SHOWDOWN)[0])


def _few_in(first: str, game: RecipeGame, play: Play) -> Case:
    play = _played(game, play.setup.deck, said=[first, "out", "out"])
    title, note = {
        "in": ("Alone", "Only Ann is in, so she takes the pot and doesn't have to show."),
        "out": ("Nobody in", "Everyone is out, so the pot stays for the next hand."),
    }[first]
    return Case(title, note, play, _steps_of(play, StepKind.REVEAL)[-1])


def _finders(game: RecipeGame) -> Iterator[Callable[[RecipeGame, Play], Case]]:
    """Each makes its case from an ordinary hand, or raises `Misdeal`."""
    plan = game.plan
    ways = {step.way for step in plan.steps}
    yield from (partial(_twisted, twist) for twist in twists(game).values())
    yield from (partial(_no_low, half) for half in game.halves if half.bar)
    for verb in (*PARTING, Verb.ROLL):
        if steps := plan.having(verb):
            yield partial(_chosen, plan.steps.index(steps[0]))
    wanted: list[tuple[object, Callable[[RecipeGame, Play], Case]]] = [
        (plan.extra is not None, _extra_card),
        (game.declarations, _wrong_half),
        ("pig" in game.declarations, _failed_pig),
        (plan.losers_match, _matched),
        ("in-out" in ways, _best_hand_out),
        (plan.losers_match, partial(_few_in, "in")),
        (plan.losers_match, partial(_few_in, "out")),
        (plan.layout.places, _last_card),
        (len(set(plan.faces())) > 1, _hidden_strength),
        ("showing" in ways, _new_opener),
        (plan.has_blinds, _two_blinds),
    ]
    yield from (finder for applies, finder in wanted if applies)


def examples(game: RecipeGame) -> list[Script]:
    """They are found under the usual house rules, which is how a script is performed."""
    return _examples(game.stock_game())


@lru_cache(maxsize=32)
def _examples(game: RecipeGame) -> list[Script]:
    scripts = []
    hand = cache(lambda seed: _played(game, Dice("example", seed).deal(52)))
    for number, find in enumerate(_finders(game)):
        for seed in range(MOST_HANDS):
            with suppress(Misdeal):  # each starts elsewhere, so that they show different cards
                scripts.append(_script(find(game, hand((seed + 3 * number) % MOST_HANDS))))
                break
    return scripts


def _script(case: Case) -> Script:
    play, kind = case.play, case.play.steps[case.step].kind
    used = {card for step in play.steps for card in step.table.slots}
    return Script(
        case.title,
        case.note,
        hands="/" * (len(play.chips) - 1),
        then=as_typed([card for card in play.setup.deck if card in used]),
        choices=", ".join(play.choices),
        at=kind,
        nth=sum(step.kind == kind for step in play.steps[: case.step + 1]),
        seat=case.seat,
    )


# The referee's first table


@lru_cache(maxsize=32)
def sample(game: RecipeGame) -> Sample | None:
    dice = Dice("sample")
    try:
        table = dice.search(lambda: _telling_table(game, dice), 2 * FUSSY, game.title)
    except RuleError:
        return None
    words = (*game.declarations[:2], "high") if game.declarations else ("in",) * 3
    hands = {as_typed(seat.cards): word for seat, word in zip(table.seats, words, strict=False)}
    places = sorted(zip(game.layout.places, table.board, strict=True))
    rows = (as_typed([card for _, card in row]) for _, row in groupby(places, lambda at: at[0][0]))
    pot = 2 * game.usual_pot(len(hands)) if game.plan.losers_match else 2 * table.pot
    return Sample(" ".join(_how_to_enter(game)), hands, " / ".join(rows), str(pot))


def _telling_table(game: RecipeGame, dice: Dice) -> Table:
    table = set_out(game, dice, 3)
    need(all(len(game.plan.faces(seat.cards)) == len(seat.cards) for seat in table.seats))
    for twist in list(twists(game).values())[:1]:
        try:
            upset(game, table, twist)
        except Misdeal:
            prefer(dice, False)
    return table


def _how_to_enter(game: RecipeGame) -> Iterator[str]:
    """Where the order of a hand matters, the referee says so itself, above the hands."""
    plan = game.plan
    if plan.having(*PARTING):
        yield "Give the cards that each player ended with."
    if not plan.goes_by_faces and plan.extra is None:
        yield "A hand's cards can be in any order."
    if plan.layout.places[1:]:
        yield HOW_TO_READ_THE_MIDDLE


# What a class's tables count together


def events(game: RecipeGame) -> list[Event]:
    plan, found = game.plan, []
    turns = [plan.steps[stage].count for stage in stages(plan, turns_up)]
    shared = len(plan.layout.places)
    if turns and 1 < turns[0] < min(shared, ACE + 1):
        found.append(a_pair_among(turns[0], "the first shared cards to turn up"))
    if 1 < shared <= ACE:
        found.append(a_pair_among(shared, "all the shared cards"))
    showing = stages(plan, lambda step: deals_up(step) or step.verb == Verb.ROLL)
    if showing and deals_up(plan.steps[showing[0]]):  # a card that is chosen is no matter of chance
        rank = next(iter(plan.wild.after), ACE if plan.extra is None else plan.extra)
        words = f"{capital(a(RANK_NAMES[rank]))} as a player's first face-up card"
        found.append(Event(words, Fraction(1, 13), first_shown(lambda card: card.rank == rank)))
    return found
