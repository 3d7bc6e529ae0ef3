"""The test from memory, against each game's order of play as its rule sheet has it."""

import re
from dataclasses import replace
from functools import partial

import pytest

import kit
from kit.engine.cards import known
from kit.engine.words import counted, listed, spelled
from kit.teaching.exam import TOPICS, exam
from tests.invented import Commons

ANTE, BET, SHOW = "Everyone antes", "A round of betting", "Players turn up their hands"
ALOUD = "Players declare aloud, in turn"


def every_table():
    for kind in kit.GAMES.values():
        for name, rule in kind.rules_of_play().items():
            yield from (replace(kind(), **{name: value}) for value in rule.offered)
    yield kit.SlotMachine(stack=10, blinds=(5, 10))
    yield kit.Bingo(stack=10, ante=5, bet=10, limit="none")
    yield kit.CrissCross(ante=0)
    yield Commons()


TABLES = list(dict.fromkeys(every_table()))


def order_of_play(game):
    """Written from the rules. Bingo's calls repeat, and may have nothing to throw away."""
    declare = ALOUD if getattr(game, "declare_in_turn", True) else "Players declare in secret"
    hole, turn = f"Deal {spelled(game.hand_size)} cards each, face down", "Turn up the {}".format
    ends = ("top", "right", "bottom", "left")
    call = ["Turn up one card in the middle", "Replace that card from the deck"]
    return {
        "iron-cross": [ANTE, hole, "Lay five in the middle, two of them up", declare, SHOW],
        "slot-machine": [
            "Two players post blinds", hole, BET, "Lay nine in the middle, face down",
            turn("left column"), BET, turn("middle column"), BET,
            "Turn up three cards in the middle", BET, SHOW,
        ],
        "bingo": [
            ANTE, hole, "Lay seven in the middle, face down",
            *[*call, "Players throw away that rank", BET] * 7, declare, BET, SHOW,
        ],
        "pick-a-partner": [
            ANTE, hole, "Everyone shows a card they choose", "Players pick their partners",
            "Partners pool their hidden cards", *[BET, "Each team turns up one card"] * 3,
        ],
        "red-and-black": [
            ANTE, "Deal two cards each, one of them up", BET,
            *["Deal one card each, face up", BET] * 3,
            "Lay one in the middle, face up", BET, declare, BET, SHOW,
        ],
        "screw-your-neighbor": [
            "Deal one card each, face down", "Players may swap with the neighbor on their left",
            "The dealer may swap with the deck", SHOW,
        ],
        "criss-cross": [
            *[ANTE] * bool(getattr(game, "ante", 0)), hole, "Lay five in the middle, face down",
            BET, *(it for end in ends for it in (turn(f"{end} card"), BET)),
            "Turn up one card in the middle", BET, SHOW,
        ],
        "commons": [ANTE, hole, "Lay three in the middle, face up", BET, SHOW],
    }[game.slug]  # fmt: skip


def first_to_act(game, ask):
    table, number = ask.scene.table, re.search(r"round (\w+)", ask.text)
    if "partner" in ask.text:
        return max(table.order, key=lambda seat: table.cards(seat)[0].rank)
    if isinstance(game, kit.RedAndBlack) and number:
        red = [sum(c.pips * (1 if c.is_red else -1) for c in table.cards(s)) for s in table.order]
        return red.index(max(red))
    if isinstance(game, kit.Bingo) and number:
        return ([spelled(n) for n in range(1, 9)].index(number[1])) % 3
    return 2 if isinstance(game, kit.SlotMachine) and number[1] == "one" else 0


@pytest.mark.parametrize("game", TABLES, ids=repr)
def test_the_questions_follow_the_rules(game):
    asks = exam(game, seed=TABLES.index(game))
    assert 6 <= len(asks) <= 10 and not (asks[0].scene.table.slots or asks[0].scene.table.pot)
    said = [ask.right[0] for ask in asks if " comes " in ask.text]
    order = order_of_play(game)
    kinds = {" ".join(words.split()[:3]) for words in order} - {"Lay seven in", "Replace that card"}
    asked = {" ".join(words.split()[:3]) for words in said}
    assert kinds - asked <= {"Players turn up", "Turn up three", "Turn up one", "Deal one card"}
    rest = iter(order)
    assert all(words in rest for words in said) and max(map(said.count, said)) <= 2
    won = [seat.won or 0 for seat in asks[-1].solution.scene.table.seats]
    names = [seat.name for seat in asks[-1].solution.scene.table.seats]
    for ask in asks:
        assert ask.right[0] in ask.options and 3 <= len(set(ask.options)) == len(ask.options) <= 6
        assert ask.skill in TOPICS and ask.rule.number and ask.solution.words.endswith(".")
        assert ask.scene.table.turn is None
        assert all(seat.won is None for seat in ask.scene.table.seats)
        for step in (ask.scene, ask.solution.scene):
            assert set(known(step.table.slots)) <= step.table.face_up
        if ask.skill == "first":
            assert ask.right[0] == names[first_to_act(game, ask)]
        elif who := re.search(r"does (\w+) ", ask.text):
            assert ask.right[0] == counted(abs(won[names.index(who[1])]))
        elif "Who" in ask.text and ask.right[0] != "Both teams":
            sign = -1 if "pay" in ask.text else 1
            assert ask.right[0] == listed(
                n for n, w in zip(names, won, strict=True) if w * sign > 0
            )


def test_a_repeated_rank_is_replaced_and_betting_never_passes_over_a_discard():
    asks = [ask for hand in range(25) for ask in exam(kit.Bingo(), 0, hand)]
    turned = [ask for ask in asks if "A card is turned up" in ask.text]
    for ask in turned:
        ranks = [card.rank for card in known(ask.scene.table.board)]
        assert ask.right[0].startswith(
            "Replace" if len(set(ranks)) < len(ranks) else "Players throw"
        )
    assert len({ask.right[0] for ask in turned}) == 2


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_neither_place_nor_length_gives_the_answer_away(kind):
    asks = [ask for hand in range(12) for ask in exam(kind(), 1, hand) if " comes " in ask.text]
    for guess in (lambda o: o[0], lambda o: o[-1], partial(max, key=len), partial(min, key=len)):
        assert sum(guess(ask.options) == ask.right[0] for ask in asks) < 0.6 * len(asks)


def test_setting_the_cards_out_in_another_order_is_not_offered_as_a_mistake():
    for hand in range(10):
        deal = exam(kit.IronCross(), 0, hand)[1]
        assert deal.right[0].startswith("Deal") and not any("Lay" in it for it in deal.options)


def test_a_game_with_choices_of_its_own_and_no_kinds_is_read_from_its_table():
    class Drop(Commons):
        def hand(self, dealer):
            self.antes(dealer)
            dealer.deal(4)
            for seat in dealer.table.live:
                cards, rule = dealer.table.cards(seat), self.rules.deal
                card = yield from dealer.ask_for_card(seat, "Which?", "drop", cards, rule)
                dealer.discard(seat, [card])
                dealer.tell(rule, "{who} drops one[: {card}].", seat, card=card)
            dealer.turn_up(dealer.lay(3)[:1])
            yield from self.betting_round(dealer)
            dealer.turn_up(dealer.table.board)
            dealer.tell(self.rules.deal, "The rest are turned.")
            self.showdown(dealer)

    asks = exam(Drop())
    assert [ask.right[0] for ask in asks if " comes " in ask.text] == [
        ANTE, "Deal four cards each, face down", "The players make their choices",
        "Lay three in the middle, one of them up", BET, "Turn up two cards in the middle", SHOW,
    ]  # fmt: skip
    assert asks[2].solution.words == "Ann drops one. Ben drops one. Cleo drops one."


def test_a_game_with_no_showdown_says_so():
    class Idle(Commons):
        def hand(self, dealer):
            dealer.tell(self.rules.deal, "Nothing happens.")

    with pytest.raises(kit.RuleError, match="No hand of Commons came to a showdown"):
        exam(Idle())
