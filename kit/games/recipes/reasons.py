"""The coach's words in a recipe, which name the cards."""

from collections import Counter

from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import HIGH_CARD, STRAIGHT, LineHand, made
from kit.coach.reasons import (
    Case,
    Holding,
    Reason,
    Sums,
    about,
    have,
    one_in,
    their_betting,
)
from kit.coach.strategy import Turn
from kit.coach.weighing import Weighing
from kit.engine.cards import SUIT_NAMES, Pile, labels
from kit.engine.hands import Hand, Low, any_mix, best_of
from kit.engine.recipes import Verb
from kit.engine.table import Spotlight, StepKind
from kit.engine.words import capital, counted, counted_in_words, listed, spelled
from kit.games.recipes.bot import goes_low
from kit.games.recipes.rules import MatchingRecipe, RecipeGame
from kit.games.recipes.sheet import hand_sizes, only_low_wins

MOST_NAMED = 2
"""Of the others whose cards show or who have drawn, so many are named."""


def make_case(game: RecipeGame, turn: Turn, weighing: Weighing) -> Case:
    holding, decision = _holding(game, turn), turn.decision
    if decision.kind == "bet":
        return betting_case(turn, weighing, holding)
    sums = Sums(weighing, holding.splits)
    others = Reason("others", "").then(holding.showing)
    if any(step.kind in (StepKind.CHECK, StepKind.BET) for step in turn.view.this_hand):
        others = their_betting(turn, weighing.forecast.reads)[0].then(holding.showing)
    if not others.text:
        players = counted_in_words(len(turn.rivals), "other player")
        others = about(turn.rivals, f"You must beat {players}, and can't see their cards.")
    the_sum = sums.compared(lambda choice: f"with “{decision.said(choice)}”", "it wins fewer chips")
    look = "Which cards belong together, and which add nothing?"
    if decision.piles:
        because = _keeping(game, turn, decision.cards_in(weighing.best))
    elif isinstance(game, MatchingRecipe) and decision.kind == "in-out":
        look = "How likely is it that anybody holds better cards than yours?"
        good = "is good enough to risk" if weighing.best == "in" else "is too weak to risk"
        because = f"{holding.name} {good} {counted(game.payment(turn.table))}"
        the_sum = _matching(game, turn, sums)
    elif decision.kind == "in-out":
        look = "What would it cost you to stay in?"
        because = f"staying in is free, and {holding.name} may win"
    else:
        look = "Work out your best high hand and your best low. Then see what the others show."
        because = _declaring(game, turn, weighing.best)
    return Case([because], holding.look._replace(text=look), holding.cards, others, the_sum)


# What the seat holds


def _holding(game: RecipeGame, turn: Turn) -> Holding:
    later, rule = game.plan.steps[turn.table.stage :], game.wild_rule
    to_come = sum(step.count for step in later if step.verb == Verb.DEAL)
    hand = LineHand(game, turn, [] if rule.shared is None else [rule.shared], to_come)
    will_change = turn.decision.piles or any(s.verb in (Verb.DRAW, Verb.PASS) for s in later)
    hand.may_change = hand.may_change or bool(will_change)
    may_turn = to_come and (rule.after or rule.low_hole)
    if may_turn or turn.decision.piles or (game.own_cards_used and to_come):
        hand.open = []  # one more card can't simply be counted in
    more = Reason("cards", "What is wild may still change.") if may_turn else None
    look = "Find your best hand, and see what the others could have."
    if game.own_cards_used:
        look = f"Find your best hand with exactly {spelled(game.own_cards_used)} of your cards."
    has_high = any(not half.is_low and half.suit is None for half in game.halves)
    if has_high and min(hand_sizes(game.plan)) == 5:
        holding = hand.holding(look, more)
    else:
        holding = _plainly(game, turn, look, hand.may_change)
    return holding._replace(
        cards=holding.cards.then(*_suits(game, turn)),
        showing=_seen_of_the_others(game, turn) or holding.showing,
        splits=game.splits_pot,
    )


def _plainly(game: RecipeGame, turn: Turn, look: str, may_change: bool) -> Holding:
    """For a low or a short hand, which have no straights and flushes to hope for."""
    table, cards = turn.table, turn.view.cards
    kinds = [half.kind for half in game.halves if half.suit is None]
    claims = [game.claim(table, turn.seat, kind) for kind in kinds]
    titles = listed(claim.title for claim in claims) or labels(cards)
    text = capital(f"{'so far ' if may_change else ''}you have {titles}.")
    light = Spotlight(cards=claims[0].cards if claims else cards)
    name = claims[0].title.removeprefix("a ").partition(",")[0] if claims else "hand"
    return Holding(
        f"your {name}",
        Reason("look", look, Spotlight(cards=cards + turn.view.board)),
        Reason("cards", text, light, {"hand": titles}),
        may_change=may_change,
    )


def _suits(game: RecipeGame, turn: Turn) -> list[Reason]:
    reasons = []
    for half in game.halves:
        if half.suit is not None:
            claim, suit = game.claim_for(turn.table, turn.seat, half), SUIT_NAMES[half.suit][:-1]
            text = f"You have no {suit} face down."
            if claim:
                text = f"Your {labels(claim.cards)} plays for the {half.name}."
            reasons.append(Reason("cards", text, Spotlight(cards=claim.cards if claim else ())))
    return reasons


def _seen_of_the_others(game: RecipeGame, turn: Turn) -> Reason | None:
    """The best cards that they show, how few they drew, or what they declared."""
    table, parts = turn.table, []
    shown = {seat: claim for seat in turn.rivals if (claim := game.showing(table, seat))}
    if shown:
        seat = max(shown, key=lambda one: shown[one].strength)
        best = "lowest" if only_low_wins(game.plan) else "most"
        text = f"{table.name(seat)} shows {f'the {best}: ' if len(shown) > 1 else ''}"
        light = Spotlight((seat,), shown[seat].cards)
        parts.append(Reason("others", f"{text}{shown[seat].title}.", light))
    draws = {
        step.actor: int(str(step.facts["count"]))
        for step in turn.view.this_hand
        if step.kind == StepKind.DRAW and step.actor is not None and step.actor in turn.rivals
    }
    if fewest := sorted(draws, key=draws.__getitem__)[:MOST_NAMED]:
        drew = (f"{table.name(s)} changed {counted_in_words(draws[s], 'card')}" for s in fewest)
        parts.append(about(fewest, f"{listed(drew)}. Fewer new cards usually means a better hand."))
    for word in game.declarations:
        if seats := [seat for seat in turn.rivals if table.seats[seat].declared == word]:
            parts.append(about(seats, f"{have(turn, seats)} gone {word}."))
    return parts[0].then(*parts[1:]) if parts else None


# Why this choice


def _keeping(game: RecipeGame, turn: Turn, chosen: Pile) -> str:
    table, kind = turn.table, turn.decision.kind
    hole = kind == "roll"
    held = table.hole_cards(turn.seat) if hole else turn.view.cards
    kept = tuple(card for card in held if card and card not in chosen)
    if not kept:
        return "none of your cards is worth keeping"
    what = _what_they_make(game, turn, kept)
    if hole:
        return f"that keeps {what} hidden"
    return f"you have {what} already" if not chosen else f"that keeps {what}"


def _what_they_make(game: RecipeGame, turn: Turn, kept: Pile) -> str:
    """'your pair of kings', 'four hearts', 'your 5♦ 2♠ A♣ for a low'."""
    wild = game.wild_cards(turn.table, turn.seat)
    if all(half.suit is not None for half in game.halves):
        return f"your {labels(kept)}"
    if goes_low(game, turn):
        low = best_of(Low, any_mix(kept), wild)
        return f"your {low.description}" if kept[4:] else f"your {labels(low.cards)} for a low"
    hand = made(any_mix(kept), wild)
    naturals = [card for card in kept if card not in wild]
    if hand.level < STRAIGHT and len(kept) == 4 and max(hand_sizes(game.plan)) == 5:
        suits, ranks = Counter(card.suit for card in naturals), {card.rank for card in naturals}
        if len(naturals) > 2 and len(ranks) == len(naturals):
            if len(suits) == 1:
                return f"your four cards to a flush in {SUIT_NAMES[naturals[0].suit]}"
            if max(ranks) - min(ranks) < 5:
                return "your four cards to a straight"
    if hand.level == HIGH_CARD:
        return f"your {labels(sorted(kept, reverse=True)[:3])}"
    return f"your {hand.words.partition(',')[0].removeprefix('a ')}"


def _declaring(game: RecipeGame, turn: Turn, word: str) -> str:
    high, low = (game.claim(turn.table, turn.seat, kind).title for kind in (Hand, Low))
    high = high.partition(",")[0].removeprefix("a ")
    if word == "pig":
        return f"your {high} and your {low} have a good chance of both halves"
    better, worse = (high, low) if word == "high" else (low, high)
    return f"your {better} should do better than your {worse}"


def _matching(game: MatchingRecipe, turn: Turn, sums: Sums) -> Reason:
    pot, payment = turn.table.pot, game.payment(turn.table)
    needs = payment / (pot + payment)
    text = f"Win, and you take the pot of {pot:,}. Lose, and you pay {payment:,}. "
    text += f"So you need {one_in(needs, 'chance', exact=True)}. {sums.set_against(needs, 'in')}"
    if (sums.chance("in") > needs) != (sums.weighing.best == "in"):
        cause = "what the losers pay" if sums.weighing.best == "in" else "the next pot"
        text += f" But {cause} makes “{sums.weighing.best}” better."
    return sums.reason(text, "in", needs=needs)
