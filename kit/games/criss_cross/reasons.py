"""The coach's words for Criss Cross."""

from kit.coach.reasons.betting import betting_case
from kit.coach.reasons.hands import improving
from kit.coach.reasons.lines import LineHand
from kit.coach.reasons.reason import Case, Reason
from kit.coach.weighing import Weighing
from kit.games.criss_cross.rules import CENTRE, CrissCross
from kit.strategy.turn import Turn


def make_case(game: CrissCross, turn: Turn, weighing: Weighing) -> Case:
    look = "Try your cards with the row, and then with the column."
    if not turn.view.board:
        look = "Look for pairs, high cards and cards of one suit in your hand."
    wild_to_come = game.centre_wild and game.wild_on(turn.table) is None
    hand = LineHand(game, turn, apart=[CENTRE] if wild_to_come else [])
    holding = hand.holding(look, _going_wild(hand) if wild_to_come else None)
    return betting_case(turn, weighing, holding)


def _going_wild(hand: LineHand) -> Reason | None:
    ranks = {card.rank for card in hand.own}
    cards = [card for card in hand.deck if card.rank in ranks]
    sentence = "in the centre, {} would turn cards of yours wild"
    return improving(cards, hand.deck, sentence, fact="wild_outs") if cards else None
