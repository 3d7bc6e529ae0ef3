"""A program written against release 1.0. program.txt is what it printed there.

It has had only the upgrade steps for `habit`, `prospects` and `{kind}`, from the changelog.
"""

import copy
import dataclasses
import pickle

import kit
import widgets
from kit.bots import BotError, wager
from kit.odds import live

SIX = ["IronCross", "SlotMachine", "Bingo", "PickAPartner", "RedAndBlack", "ScrewYourNeighbor"]


def show(*values):
    print(*map(rounded, values))


def rounded(value):
    if isinstance(value, float):
        return round(value, 6)
    return tuple(map(rounded, value)) if type(value) is tuple else value


def cards_and_hands():
    hand = kit.best_hand(cards="As Ks Qs Js 7h", wild="7")
    show(hand, hand.category, hand.cards, hand.became, hand.value, hand.description)
    low = kit.best_low(cards=["As", "2d", "3c", "4h", "7s"], wild="7")
    show(low, low > kit.best_low("6s 4d 3c 2h Ad"))
    card = kit.Card(33)
    show(card, card.rank, card.suit, card.pips, card.is_red, card.label, card.name)
    rows = [[48, 44, 40, 36, 32, 1, 2], [0, 5, 10, 15, 20, 21, 51]]
    show(kit.rank_hands(rows), kit.rank_hands(hands=rows, wild="7", low=True))


def playing(game):
    start = game.start(players=["Ann", "Bo", "Cy", "Di"], seed=7, deck="As Kd", deals=3)
    asked = start.decision
    show(game, game.slug, game.title, list(game.table_sizes), type(game).hand_size)
    show(asked.seat, asked.options, asked.question, asked.kind, asked.to_call, asked.sizes)
    play = start.finish(bot=kit.BOTS["steady"], until=())
    show(play.code, play.chips, play.pot, play.choices[:6], len(play.steps), len(play.verdicts))
    show(play.steps[-1].text, play.steps[-1].rule.label, play.verdicts[0].explanation)
    show(type(play.steps), type(play.verdicts), type(play.view(0).steps))
    same = [kit.load(code=play.code, games=()), pickle.loads(pickle.dumps(play)), copy.copy(play)]
    show([other == play for other in same], len({play, *same}), play.rewind(choices=0) == start)

    view = play.rewind(len(play.choices) - 1).view(seat=1, step=None)
    show(view, view.cards, view.board, len(view.steps), view.table.live, view.table.dealer)
    show(view == pickle.loads(pickle.dumps(view)), view.steps[2].text, play.view(1, 2).steps[-1])
    show([(s.name, s.chips, s.cards, s.status, s.declared) for s in view.table.seats])
    try:
        start.choose(choice="sideways")
    except kit.ChoiceError as error:
        show(error)

    view = start.view(asked.seat)
    advice, now = kit.advise(view=view), live(view, seed=0, trials=100)
    show([option.choice for option in advice.options], advice.cost(advice.best))
    show(advice[advice.best].error, sorted(now.seats), list(now.options), now.seat)
    show(kit.BOTS["reckless"](view), kit.BOTS["steady"].describe(game).split()[0])


def judging():
    game, hands = kit.GAMES["Iron Cross"](cap=True, ante=2), ["As Ks Qs 2d", "8c 8h 3d 4c"]
    said = ["row", "column"]
    verdict = game.judge(hands, "8d / 5s Js 3h / 8s", said, 7, final=True, names=["Al", "Bo"])
    show(verdict, verdict.wins, verdict.pays, len({verdict, verdict}))
    counted = game.odds(hands=hands, board="8d / 5s ?? ?? / ??", declarations=said, exact=True)
    show(counted, counted.share, counted.error, counted.exact, counted.stopped)
    heard = []
    sampled = kit.SlotMachine(hi_lo=True).odds(
        hands, trials=20_000, seed=3, progress=lambda done, total: heard.append((done, total))
    )
    show(sampled.share, sampled.error, heard)
    pools = ["As Ah 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Ac 2d 6s Th", "Kh Qs Qd 4h 8s"]
    show(kit.PickAPartner().judge(pools, teams=[(0, 2), (1, 3)], pot=21).wins)

    solution = kit.ScrewYourNeighbor().solve(players=3)
    show([f"{pays:.3f}" for pays in solution.pays], solution.regret < 0.001, solution.ranks)
    show(solution.chart[0][:3], solution.swaps("4", after=["keep", "swap"], gave="9"))


def tournaments():
    bots = {"mine": lambda view: view.decision.options[0], "steady": kit.BOTS["steady"]}
    found = kit.tournament(game=kit.IronCross(), bots=bots, players=3, hands=40, seed=2)
    show(found, found["mine"].mean, found["mine"].error, found.winner)
    stopped = kit.tournament(kit.Bingo(), bots, 2, 100, 0, lambda done, hands: False)
    show(stopped.hands)
    try:
        kit.tournament(kit.IronCross(), bots | {"lost": lambda view: "sideways"})
    except BotError as error:
        show(error)


class Drop(kit.PokerGame):
    rules = kit.RuleSheet(
        "Drop",
        deal="Everyone gets six cards [or so], and {two} go in the middle.",
        drop=kit.Rule("Drop one.", ruling="Drop it face down."),
    )
    table_sizes = range(2, 5)
    hand_size = 6
    layout = kit.Layout("0 1", lines={"pair": (0, 1)})

    wild: str | None = kit.house_rule(default=None, label="Wild", offered=[None, "2"], read=None)

    def hand(self, dealer: kit.Dealer):
        self.antes(dealer)
        dealer.deal(6)
        dealer.turn_up(dealer.lay(2))
        for seat in dealer.table.live:
            cards = dealer.table.cards(seat)
            card = yield from dealer.ask_for_card(seat, "Which?", "drop", cards, self.rules.drop)
            dealer.discard(seat, [card])
            sentence = "{who} drops a {sort} card[: {card}]."
            dealer.tell(self.rules.drop, sentence, seat, card=card, sort="spare")
        yield from self.betting_round(dealer)
        self.showdown(dealer)

    def claim(self, table, seat):
        return kit.Claim.of(kit.best_hand([*table.cards(seat), *table.board], self.wild), "pair")


Drop.parts = kit.Parts(
    bot=kit.Strategy(
        choose=lambda game, turn: turn.decision.options[-1],
        bet=lambda game, turn: turn.decision.options[0],
    )
)


class Bold(Drop):
    parts = kit.Parts(
        bot=kit.Strategy(
            choose=lambda game, turn: turn.decision.options[0],
            bet=lambda game, turn: wager(turn, 1.0, wary=True),
        )
    )


class Timid(kit.SlotMachine):
    parts = kit.Parts(bot=kit.Strategy(guess_share=lambda game, turn: 0.0))


class Twice(kit.Game):
    """It has an evening of its own, and no betting."""

    rules = kit.RuleSheet("Twice", pay="Pay a chip, and the higher card wins.")
    hand_size = 1

    def evening(self, dealer, deals):
        for stake in (1, 2):
            dealer.stake = stake
            yield from self.next_hand(dealer)

    def hand(self, dealer):
        dealer.deal(1)
        for seat in dealer.table.live:
            yield from dealer.ask(seat, "Ready?", ["yes", "very"], self.rules.pay)
            dealer.collect(seat, dealer.stake)
        dealer.turn_up_hands()
        dealer.carry_out(self.settle(dealer.table))

    def claim(self, table, seat):
        return kit.Claim(table.cards(seat)[0].rank, "a card")


def games_of_our_own():
    show(Drop.rules, Drop().rules.drop.text, dataclasses.replace(Drop(), wild="2"))
    for game in Drop(wild="2"), Bold(), Timid(), Twice():
        play = game.start(2, seed=5, stacks=[30, 40]).finish(kit.BOTS["steady"])
        show(play.choices, play.chips, kit.load(play.code, [type(game)]) == play)
        show([step.text for step in play.view(0).steps if "drops" in step.text])
        show(play.rewind(len(play.choices) - 1).finish(kit.BOTS["steady"]).chips)
    show(Drop().odds(["As Ah 2c 3d 9c 9d", "?? " * 6], "Kd 4c", trials=50).share)


def screens():
    game = kit.Bingo(pig_may_tie=True)
    made = [
        widgets.Arena(game=game, bots={"Mine": kit.BOTS["steady"]}, seed=1),
        widgets.Drills(),
        widgets.Drills(game=kit.Bingo, seed=2),
        widgets.FirstChoice(game=game, seed=2),
        widgets.HandRanks(),
        widgets.Lab(game=game, seed=2),
        widgets.PlayTable(game=game, players=["Al", "Bo"], seed=2, deals=3, against="friends"),
        widgets.Predict(game=Drop(), seed=2),
        widgets.Presenter(),
        widgets.Presenter(game=game.start(seed=1)),
        widgets.Referee(),
        widgets.Referee(game=Drop()),
        widgets.Walkthrough(game=game, players=3, seed=2, deals=2, example="A failed pig"),
        widgets.Walkthrough(game.start(seed=1)),
        widgets.Source(game=game),
    ]
    show(made, repr(widgets.RuleCard(game=game)).splitlines()[0])
    show("Bingo" in widgets.RuleCard(game)._repr_html_(), "hand(" in made[-1]._repr_html_())

    def card_value(card):
        return card.pips if card.is_red else -card.pips

    show(widgets.check(function=card_value).passed)


if __name__ == "__main__":
    cards_and_hands()
    for name in SIX:
        playing(getattr(kit, name)())
    judging()
    tournaments()
    games_of_our_own()
    screens()
