"""The coach's words for a game that it has never met. They claim no more than its rules show."""

from contextlib import suppress

from kit.cards import labels
from kit.coach.reasons.betting import betting_case
from kit.coach.reasons.hands import (
    SHARED,
    adding_to,
    any_five,
    drawing,
    improving,
    made,
    outs,
    own_outs,
    unseen,
)
from kit.coach.reasons.others import about, their_betting
from kit.coach.reasons.reason import Case, Holding, Reason, lighting
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Weighing
from kit.engine.game import Game
from kit.engine.steps import Spotlight, StepKind
from kit.engine.variants import is_plain_poker, trial_verdicts
from kit.strategy.turn import Turn
from kit.words import counted

MOST_CARDS = 9


def make_case(game: Game, turn: Turn, weighing: Weighing) -> Case:
    holding, decision = _holding(game, turn), turn.decision
    if decision.kind == "bet":
        return betting_case(turn, weighing, holding)
    because = f"{holding.name} should do best that way"
    if weighing.best == "fold":
        because = f"{holding.name} should lose more than it wins"
    elif len(weighing.too_close) == len(decision.options) - 1:
        because = f"{holding.name} should do about as well whatever you choose"
    sums = Sums(weighing, holding.splits)
    the_sum = sums.compared(
        lambda choice: f"with “{decision.said(choice)}”", "it should cost you more chips"
    )
    others = Reason("others", "The coach doesn't know what the others' choices mean in this game.")
    if any(step.kind in (StepKind.CHECK, StepKind.BET) for step in turn.view.this_hand):
        others = Reason("others", "").then(*their_betting(turn, weighing.forecast.reads))
    return Case([because], holding.look, holding.cards, others.then(holding.showing), the_sum)


def _holding(game: Game, turn: Turn) -> Holding:
    table, own, board = turn.table, turn.view.cards, turn.view.board
    held = len(table.seats[turn.seat].cards + table.seats[turn.seat].discards)
    to_come = max(game.hand_size - held, 0) + max(game.board_sizes[0] - len(board), 0)
    name = f"your hand of {labels(own)}" if own[1:] else f"your {labels(own) or 'hand'}"
    text = f"You hold {labels(own)}" if own else "You have seen no cards of your own"
    text += f", with {labels(board)} in the middle." if board else "."
    cards, draw = Reason("cards", text, Spotlight(cards=own + board)), None
    weakness = ""
    if own and is_plain_poker(game) and len(own + board) <= MOST_CARDS:
        hand = made(any_five(own + board))
        name, cards = f"your {hand.name}", hand.reason(f"You have {hand.words}.")
        if hand.is_shared(own):
            cards, weakness = cards.then(SHARED), "which everybody shares"
        draw = _draw(turn, hand.level) if to_come else None
    elif not to_come and (title := _title(game, turn)):
        cards = cards.then(Reason("cards", f"That counts as {title}.", facts={"hand": title}))
    if to_come:
        text = f"You have {counted(to_come, 'card')} still to come."
        cards = cards.then(Reason("cards", text, facts={"to_come": to_come}), draw)
    look = "Look at your cards and any that are face up. What would it take to beat you?"
    return Holding(
        name,
        Reason("look", look, Spotlight(cards=own + board)),
        cards,
        _showing(turn),
        weakness=weakness,
        splits=game.can_fold and not is_plain_poker(game),
        may_change=to_come > 0,
    )


def _title(game: Game, turn: Turn) -> str:
    """What the game itself calls the seat's hand, if it can say so before the end."""
    with suppress(Exception):  # it was written for finished tables, with no unknown cards
        has_declared = turn.table.seats[turn.seat].declared or not game.declarations
        if has_declared and _goes_by_claims(game):
            return game.claim(turn.table, turn.seat).title
    return ""


def _goes_by_claims(game: Game) -> bool:
    """Whether the game's verdicts read out its `claim`, and that is more than a poker hand."""
    return not is_plain_poker(game) and any(
        reason.claim == game.claim(verdict.table, verdict.table.live[0])
        for verdict in trial_verdicts(game)[:1]
        for reason in verdict.reasons
    )


def _draw(turn: Turn, level: int) -> Reason | None:
    own, board, deck = turn.view.cards, turn.view.board, unseen(turn.table)
    ways = adding_to(own)
    if cards := own_outs(outs(ways, board, deck, level), own):
        return improving(cards, deck).then(drawing(ways, board, cards))
    return None


def _showing(turn: Turn) -> Reason | None:
    table = turn.table
    up = {seat: cards for seat in turn.rivals if (cards := table.showing(table.cards(seat)))}
    if not up:
        return None
    text = "The others' face-up cards are counted in."
    if len(up) <= 3:
        text = " ".join(f"{table.name(seat)} shows {labels(cards)}." for seat, cards in up.items())
    return about(up, text).then(lighting(sum(up.values(), ())))
