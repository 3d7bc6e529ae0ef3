"""Games, house rules and table sizes at which the bots and the coach are tried."""

import random
from functools import cache

import kit


class HighLowCard(kit.PokerGame):
    """A new game, with a question that no bot has heard before."""

    rules = kit.RuleSheet("High Low Card", hands="The card nearest the end you name wins.")
    hand_size = 1
    declarations = ("top", "bottom")

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(1)
        dealer.tell(self.rules.hands, "Everyone gets a card.")
        yield from dealer.ask(0, "Tea or coffee?", ["tea", "coffee"], self.rules.hands)
        yield from self.betting_round(dealer)
        for seat in dealer.table.live:
            end = yield from dealer.ask(seat, "Which end?", self.declarations, self.rules.hands)
            dealer.update(seat, declared=end)
        self.showdown(dealer)

    def claim(self, table, seat):
        rank = table.cards(seat)[0].rank
        return kit.Claim(rank if table.seats[seat].declared == "top" else 12 - rank, "a card")


TABLES = [
    *((game(), 4) for game in kit.GAMES.values()),
    (kit.IronCross(cap=True, ante=2), 10),
    (kit.IronCross(), 2),
    (kit.SlotMachine(limit="none", hi_lo=True, low_qualifier=8, wild="2"), 10),
    (kit.SlotMachine(limit="pot", paylines="rows", wild=None), 2),
    (kit.Bingo(limit="pot", declare_in_turn=True, pig_may_tie=True), 7),
    (kit.Bingo(ante=0), 2),
    (kit.PickAPartner(limit="none"), 6),
    (kit.RedAndBlack(limit="none", pig=True), 10),
    (kit.ScrewYourNeighbor(lives=1), 12),
    (kit.ScrewYourNeighbor(ace_low=True, deck_king_blocks=True, dealer_wins_ties=True), 2),
    (kit.CrissCross(limit="pot", hole=5, centre_wild=True, hi_lo=True), 9),
    (kit.CrissCross(hole=2, ante=0), 2),
    (HighLowCard(), 3),
]


def wanderings(game, players, seed, deals=None):
    """Every turn of a play with uneven stacks, in which the choices are mostly sensible."""
    rng = random.Random(seed)
    stacks = [rng.choice([3, 12, 40]) for _ in range(players)] if hasattr(game, "stack") else None
    play = game.start(players, seed, stacks=stacks, deals=deals)
    while play.decision:
        view = play.view(play.decision.seat)
        yield play, view
        odd = rng.choice(play.decision.options)
        play = play.choose(odd if rng.random() < 0.2 else kit.BOTS["steady"](view))


@cache
def advised_turns(game, players, most=9):
    """The play, the view and the advice, all through an evening and for each kind of choice."""
    turns = list(wanderings(game, players, seed=3, deals=4))
    last_of_kind = {view.decision.kind: number for number, (_, view) in enumerate(turns)}
    spread = range(0, len(turns), -(-len(turns) // most))
    some = (turns[number] for number in sorted({*spread, *last_of_kind.values()}))
    return [(play, view, kit.advise(view)) for play, view in some]
