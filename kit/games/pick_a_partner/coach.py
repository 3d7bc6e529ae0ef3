"""Pick a Partner: which card to show, whom to pick, which three to keep, and then the betting."""

import numpy as np

from kit.coach.deals import sample_deals
from kit.coach.poker import forecast_with
from kit.coach.weighing import Forecast, Outcome
from kit.games.pick_a_partner.arrays import PickAPartnerScorer, pick_orders, team_value
from kit.games.pick_a_partner.strategy import best_left
from kit.games.pick_a_partner.teams import TeamHands
from kit.odds.scorer import Deals, FastScorer
from kit.odds.splitting import best, shared
from kit.strategy.turn import Turn

DEALS = 2048
ASSUMES = (
    "The coach assumes that the others like to show a paired card, pick the highest card left "
    "and keep their best three, and it leaves the betting out."
)
SHOWS_A_PAIR = 3.0
"""How much likelier a card is to be shown when its owner has another of its rank."""


def forecast(scorer: PickAPartnerScorer, turn: Turn) -> Forecast:
    table, decision = turn.table, turn.decision
    if decision.kind in ("show", "partner"):
        return _teaming_up(sample_deals(FastScorer(scorer.game, table), DEALS), turn)
    if decision.kind == "bet":
        return forecast_with(TeamHands, scorer, turn)
    deals = TeamHands.sample_deals(scorer, turn, DEALS)
    rivals = [team for team in table.teams if set(team) & set(turn.rivals)]
    theirs = [scorer.value(deals, team[0]) for team in rivals]
    hands = {option: best_left(scorer.game, turn, card) for card, option in decision.cards.items()}

    def outcome(choice: str) -> Outcome:
        share = shared(best(np.array([np.full_like(theirs[0], hands[choice].value), *theirs])))[0]
        return Outcome(share / 2, share / 2 * table.pot)

    return Forecast(outcome, deals.weights, ASSUMES)


def _teaming_up(deals: Deals, turn: Turn) -> Forecast:
    table, decision, weights = turn.table, turn.decision, deals.weights
    hands = np.zeros((len(table.seats), 5, len(weights)), np.int16)  # the shown card goes first
    hands[table.order] = [deals.hands[seat] for seat in table.order]
    for seat in turn.rivals:
        ranks = hands[seat] // 4
        if decision.kind == "show":
            order = np.argsort(-13 * (ranks == ranks[:, None]).sum(0) - ranks, 0, kind="stable")
            hands[seat] = np.take_along_axis(hands[seat], order, 0)
        else:
            weights = weights * np.where((ranks[1:] == ranks[0]).any(0), SHOWS_A_PAIR, 1)

    def outcome(choice: str) -> Outcome:
        teams, shown = table.teams, hands.copy()
        if decision.kind == "show":
            mine = sorted(turn.view.cards, key=lambda card: decision.cards[card] != choice)
            shown[turn.seat] = np.array(mine)[:, None]
        else:
            teams += [(turn.seat, s) for s, option in decision.seats.items() if option == choice]
        # If everyone picks the highest card left, the free seats pair off from the top down.
        places = np.arange(len(table.seats))[:, None].repeat(len(weights), 1)
        free = [seat for seat in table.order if not any(seat in team for team in teams)]
        by_height = pick_orders(shown[free, 0])
        seats = np.vstack([*(places[list(team)] for team in teams), np.array(free)[by_height]])
        pairs = np.take_along_axis(shown, seats[:, None], 0).reshape(-1, 2, *shown.shape[1:])
        wins = shared(best(np.array([team_value(*pair) for pair in pairs]))).repeat(2, 0)
        share = (wins * (seats == turn.seat)).sum(0) / 2
        return Outcome(share, share * table.pot)

    return Forecast(outcome, weights, ASSUMES)
