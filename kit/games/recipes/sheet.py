"""A recipe's rule sheet, in whole sentences."""

from collections.abc import Iterator
from itertools import groupby

from kit.engine.betting import BLINDS
from kit.engine.cards import (
    RANK_NAMES,
    SUIT_NAMES,
    Card,
    rank_plural,
    ranks_and_cards,
)
from kit.engine.matching import CAP, TAB
from kit.engine.recipes import PARTING, Recipe, RecipeStep, Verb
from kit.engine.rules import Rule, RuleSheet
from kit.engine.scoring import Half
from kit.engine.table import Layout
from kit.engine.words import a, capital, counted_in_words, listed, spelled

RULING = "Ruling: "
"""In a recipe's note, what follows this word is marked as a ruling."""


def rule_sheet(recipe: Recipe) -> tuple[RuleSheet, tuple[Rule, ...]]:
    """The sheet, and the rule for each step. The author's words are blanks, so they stay text."""
    rules = {"blinds": Rule(BLINDS)} if recipe.has_blinds else {"ante": _ANTE}
    names: list[str] = []
    ruled: set[str] = set()
    for words, group in groupby(_rounds(recipe), lambda stages: _round_words(recipe, stages)):
        rounds = list(group)
        stages = [stage for round_ in rounds for stage in round_]
        rulings = dict.fromkeys(_ruling(recipe, recipe.steps[stage]) for stage in stages)
        again = f" Do this {_times(len(rounds))}." if rounds[1:] else ""
        name = f"step_{stages[0] + 1}"
        rules[name] = Rule(words + again, " ".join(r for r in rulings if r and r not in ruled))
        names += [name] * len(stages)
        ruled.update(rulings)
    sheet = RuleSheet(recipe.name, **rules, **dict(_other_rules(recipe)))
    return sheet, tuple(getattr(sheet, name) for name in names)


_ANTE = Rule(
    "[if ante:Everyone antes {ante:chips} (pays it in to start the pot).]"
    "[unless ante:There is no ante at this table.]"
)


def _rounds(recipe: Recipe) -> Iterator[range]:
    """The steps that go in one rule: those up to a bet, or to a choice that no bet follows."""
    start, steps = 0, recipe.steps
    for stage, step in enumerate(steps, 1):
        is_choice = step.verb not in (Verb.DEAL, Verb.LAY, Verb.TURN)
        bet_follows = stage < len(steps) and steps[stage].verb == Verb.BET
        if step.verb == Verb.BET or (is_choice and not bet_follows) or stage == len(steps):
            yield range(start, start := stage)


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{spelled(count)} times"


def _round_words(recipe: Recipe, stages: range) -> str:
    sentences: list[str] = []
    for verb, group in groupby(stages, lambda stage: recipe.steps[stage].verb):
        if verb == Verb.DEAL:
            cards = (_cards_dealt(recipe.steps[stage]) for stage in group)
            sentences.append(f"Everyone gets {', then '.join(cards)}.")
        else:
            sentences += [step_words(recipe, stage) for stage in group]
    return " ".join(sentences)


def _cards_dealt(step: RecipeStep) -> str:
    return f"{counted_in_words(step.count, 'card')} face {'up' if step.up else 'down'}"


def step_words(recipe: Recipe, stage: int) -> str:
    """What to do at one step, counting from 0."""
    step = recipe.steps[stage]
    cards = counted_in_words(step.count, "card")
    if step.verb in PARTING and recipe.goes_by_faces:
        cards = counted_in_words(step.count, "face-down card")
    match step.verb:
        case Verb.DEAL:
            return f"Everyone gets {_cards_dealt(step)}."
        case Verb.LAY:
            shared = counted_in_words(step.count, "shared card")
            return f"Lay {shared} face {'up' if step.up else 'down'} in the middle."
        case Verb.TURN:
            return f"Turn up {places_in_words(recipe, stage)}."
        case Verb.BET:
            return f"Bet, starting {_opener(recipe, stage)}."
        case Verb.DRAW:
            return f"In turn, everyone may throw away up to {cards}, and get as many new ones."
        case Verb.DISCARD:
            return f"Everyone throws away {cards}, and shows nobody."
        case Verb.PASS:
            return f"Everyone passes {cards} to the player on their {step.way}, all at once."
        case Verb.ROLL:
            hidden = counted_in_words(step.count, "face-down card")
            return f"Everyone chooses {hidden}, and all turn them up at once."
        case Verb.DECLARE if step.declares_halves:
            halves = "high, low or pig (both)" if step.way.endswith("pig") else "high or low"
            return f"Everyone declares (says) which half of the pot they want: {halves}."
    return "Everyone chooses in or out in secret, and all show at once. Whoever is out has folded."


def _opener(recipe: Recipe, stage: int) -> str:
    if recipe.steps[stage].way == "showing":
        return f"with the {'lowest' if only_low_wins(recipe) else 'best'} hand showing"
    is_first = all(step.verb != Verb.BET for step in recipe.steps[:stage])
    return "after the big blind" if recipe.has_blinds and is_first else "on the dealer's left"


def only_low_wins(recipe: Recipe) -> bool:
    """Whether the lowest hand showing is the best."""
    return {half.is_low for half in recipe.halves if half.suit is None} == {True}


def places_in_words(recipe: Recipe, stage: int) -> str:
    """The shared cards that a step turns: 'the next shared card', 'the top left card'."""
    places, layout = recipe.steps[stage].places, recipe.layout
    earlier = [step for step in recipe.steps[:stage] if step.up or step.verb == Verb.TURN]
    turned = {place for step in earlier for place in step.places}
    left = sorted(set(range(len(layout.places))) - turned, key=layout.places.__getitem__)
    if "/" not in layout.grid and set(places) == set(left[: len(places)]):
        return (
            f"the next {spelled(len(places))} shared cards"
            if places[1:]
            else "the next shared card"
        )
    names = [_place_in_words(layout, place) for place in places]
    return f"the {listed(names)} card{'s' if names[1:] else ''}"


def _place_in_words(layout: Layout, place: int) -> str:
    spot = layout.places[place]
    height, width = (max(numbers) + 1 for numbers in zip(*layout.places, strict=True))
    if max(height, width) > 3:
        return f"row {spot[0] + 1} column {spot[1] + 1}" if height > 1 else _nth(spot[1] + 1)
    row = ([""], ["top", "bottom"], ["top", "", "bottom"])[height - 1][spot[0]]
    column = ([""], ["left", "right"], ["left", "", "right"])[width - 1][spot[1]]
    return f"{row} {column}".strip() or "centre"


def _nth(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def _ruling(recipe: Recipe, step: RecipeStep) -> str:
    if step.way == "showing":
        wilds = "A card counts as wild if everyone knows that it is. " if recipe.wild else ""
        return f"{wilds}Between equal hands, the one nearer the dealer's left starts."
    if step.way == "in-out" and not recipe.losers_match:
        return "If that would leave a pot with nobody in it, those who could win it stay in."
    if step.verb == Verb.DRAW:
        return "If the deck runs out, shuffle the discards, but not that player's own."
    return "Choose before you see what you get." if step.verb == Verb.PASS else ""


def _other_rules(recipe: Recipe) -> Iterator[tuple[str, Rule]]:
    if recipe.extra is not None:
        card = a(RANK_NAMES[recipe.extra])
        yield (
            "extra",
            Rule(
                f"Whoever is dealt {card} face up gets another card, face down.",
                "It comes once everyone has their face-up card.",
            ),
        )
    if recipe.wild:
        yield "wild", _wilds(recipe)
    yield "hands", _hands(recipe)
    if recipe.halves[1:]:
        yield "hi_lo", _split(recipe)
    if recipe.losers_match:
        yield from _MATCHING.items()
    if recipe.note:
        tradition, _, ruling = recipe.note.partition(RULING)
        yield "note", Rule("{noted}" if tradition else "", "{noted_ruling}" if ruling else "")


def cards_in_words(cards: frozenset[Card]) -> list[str]:
    """'threes', 'the K♦'."""
    ranks, singles = ranks_and_cards(cards)
    return [*map(rank_plural, ranks), *(f"the {card.label}" for card in singles)]


def _wilds(recipe: Recipe) -> Rule:
    wild, sentences, rulings = recipe.wild, [], []
    if wild.cards:
        verb = "is" if len(wild.cards) == 1 else "are"
        sentences.append(f"{capital(listed(cards_in_words(wild.cards)))} {verb} wild.")
    for name in (RANK_NAMES[rank] for rank in wild.after):
        sentences.append(
            f"When {a(name)} is dealt face up, the rank of the next face-up card is wild, even if "
            f"its holder folds. Only the last {name} counts: if no card follows it, it makes "
            "nothing wild."
        )
        rulings = ["Count only cards that are dealt face up to players."]
    if wild.low_hole:
        sentences.append(
            "Your lowest face-down card is wild, and so is every card of its rank, but only for "
            "you. Aces are high. A lower card that comes face down later takes its place."
        )
    if wild.shared is not None:
        only = len(recipe.layout.places) == 1
        card = "The shared card" if only else "The last shared card to turn up"
        sentences.append(f"{card} is wild, and so is every card of its rank.")
    return Rule(" ".join(sentences), " ".join(rulings))


def prize_words(half: Half) -> str:
    """What wins a half: 'the lowest hand', 'the highest face-down spade'."""
    if half.suit is None:
        return "the lowest hand" if half.is_low else "the best hand"
    return f"the {'lowest' if half.is_low else 'highest'} face-down {SUIT_NAMES[half.suit][:-1]}"


def _hands(recipe: Recipe) -> Rule:
    halves, sentences, rulings = recipe.halves, [], []
    sizes = hand_sizes(recipe)
    turned = {at for s in recipe.steps if s.up or s.verb == Verb.TURN for at in s.places}
    if len(turned) < len(recipe.layout.places):
        sentences.append("At the showdown, turn up the shared cards that are still face down.")
    if any(half.suit is None for half in halves):
        sentences.append(_cards_that_play(recipe))
        rulings += ["Fewer than five cards make no straight or flush."] if min(sizes) < 5 else []
    if len(halves) == 1:
        sentences.append(f"{capital(prize_words(halves[0]))} takes the pot.")
        sentences += _conditions(recipe)
        if halves[0].bar or halves[0].suit is not None:
            rulings.append("If nobody has one, everyone still in shares the pot.")
    return Rule(" ".join(sentences) or "Show your face-down cards.", " ".join(rulings))


def hand_sizes(recipe: Recipe) -> list[int]:
    """How many cards make a hand with each line, apart from extra cards."""
    shared = map(len, recipe.layout.playable.values())
    return [min((recipe.use or recipe.held) + cards, 5) for cards in shared]


def _cards_that_play(recipe: Recipe) -> str:
    layout, use = recipe.layout, recipe.use
    shared = "the shared cards" if layout.places[1:] else "the shared card"
    shared += " of one line" if layout.lines else ""
    lines = " The lines are {line_names}." if layout.lines else ""
    if use and (use == 5 or not layout.places):
        return f"Your hand is exactly {spelled(use)} of your own cards."
    if use:
        counts = {size - use for size in hand_sizes(recipe)}
        rest = (
            f"exactly {spelled(min(counts))}" if len(counts) == 1 else f"up to {spelled(5 - use)}"
        )
        return f"Use exactly {spelled(use)} of your own cards, and {rest} of {shared}.{lines}"
    most = recipe.held + layout.longest_line
    can_choose = most > 5 or (recipe.extra is not None and most + recipe.most_extras > 5)
    if not layout.places:
        if recipe.extra is None and not can_choose:
            return f"Your hand is your {counted_in_words(recipe.held, 'card')}."
        return f"Your hand is {'the best five of' if can_choose else 'all of'} your cards."
    if can_choose:
        return f"Your hand is the best five of your own cards and {shared}, in any mix.{lines}"
    return f"Your hand is your own cards and {shared}.{lines}"


def _conditions(recipe: Recipe) -> Iterator[str]:
    for half in recipe.halves:
        if half.bar:
            top = a(RANK_NAMES[half.bar - 2])
            yield f"A low counts only if it has no pair, and no card above {top}."
    if any(half.suit is not None for half in recipe.halves):
        wilds = ", and a wild card is only itself" if recipe.wild else ""
        yield f"Among face-down cards, the ace is the highest{wilds}."


def _split(recipe: Recipe) -> Rule:
    first, second = map(prize_words, recipe.halves)
    sentences = [f"{capital(first)} takes half the pot, and {second} the other half."]
    sentences += _conditions(recipe)
    if not any(step.declares_halves for step in recipe.steps):
        sentences.append("Nobody declares, and you can win both.")
    rulings = ["Each half may use different cards."]
    if any(half.bar or half.suit is not None for half in recipe.halves):
        sentences.append("A half that nobody can claim goes with the other.")
    if all(half.bar or half.suit is not None for half in recipe.halves):
        rulings.append("If nobody can claim either, everyone still in shares the pot.")
    rulings.append(f"An odd chip goes to {first}.")
    return Rule(" ".join(sentences), " ".join(rulings))


_MATCHING = {
    "match": Rule(
        "Everyone who stayed in and won nothing must match the pot: pay as much as it held"
        "[if cap:, up to the cap]. That makes the next pot, with no new ante. Nobody bets, and "
        "being out costs nothing more."
    ),
    "cap": CAP,
    "alone": Rule(
        ruling="If you alone are in, you take the pot and don't have to show. If nobody is in, "
        "the pot stays for the next hand."
    ),
    "final": Rule(
        ruling="In the evening's final hand, the losers pay straight to the winner. If nobody is "
        "in, everyone shares the pot."
    ),
    "tab": TAB,
}


def enough(plan: Recipe, half: Half) -> str:
    """What players take to be enough for a half: one of the labels of its experiment."""
    if half.suit is not None:
        return "the two" if half.is_low else "the ace"
    if half.is_low:
        return "seven high"
    return "two pair" if max(hand_sizes(plan)) == 5 else "high card"
