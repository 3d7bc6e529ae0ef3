"""A coach for every decision, from one seat's view alone.

It imagines many ways for the unseen cards to lie, weighs each by how well it explains what the
others have done, and plays every option out on those same deals.
"""

from kit.bots.habits import habit
from kit.bots.turn import Turn
from kit.coach import iron_cross, pick_a_partner, poker, screw_your_neighbor
from kit.coach.advice import Advice, Estimate, weigh_up
from kit.coach.any_game import forecast
from kit.coach.deals import scorer_of
from kit.engine.steps import View
from kit.odds.games.bingo import BingoScorer
from kit.odds.games.iron_cross import IronCrossScorer
from kit.odds.games.pick_a_partner import PickAPartnerScorer
from kit.odds.games.red_and_black import RedAndBlackScorer
from kit.odds.games.screw_your_neighbor import ScrewYourNeighborScorer
from kit.odds.games.slot_machine import SlotMachineScorer

__all__ = ["Advice", "Estimate", "advise"]

forecast.register(IronCrossScorer, iron_cross.forecast)
forecast.register(SlotMachineScorer, poker.forecast)
forecast.register(BingoScorer, poker.forecast)
forecast.register(PickAPartnerScorer, pick_a_partner.forecast)
forecast.register(RedAndBlackScorer, poker.forecast)
forecast.register(ScrewYourNeighborScorer, screw_your_neighbor.forecast)


def advise(view: View) -> Advice:
    """What each option is worth to the seat whose turn it is, and which is best."""
    turn = Turn.of(view)
    return weigh_up(turn.decision, forecast(scorer_of(view), turn), habit(view.game, turn))
