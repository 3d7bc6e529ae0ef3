"""The coach's words for Slot Machine."""

from kit.coach.reasons.betting import betting_case
from kit.coach.reasons.lines import LineHand
from kit.coach.reasons.reason import Case, Reason
from kit.coach.weighing import Weighing
from kit.games.slot_machine.rules import SlotMachine
from kit.strategy.turn import Turn


def make_case(game: SlotMachine, turn: Turn, weighing: Weighing) -> Case:
    look = "Try two of your cards with each payline, and see what the others could make."
    only_two = None
    if not turn.view.board:
        wilds = "wild cards, " if game.has_wilds else ""
        look = f"Look for {wilds}pairs and high cards in your hand."
        only_two = Reason("cards", "Only two of your four cards can play.")
    return betting_case(turn, weighing, LineHand(game, turn).holding(look, only_two))
