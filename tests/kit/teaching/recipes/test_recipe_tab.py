"""A recipe beside real cards: the prompts, and the tab of a pot that is matched."""

import pytest

import kit
from kit.teaching.tab import Sitting

PEOPLE = {0: "Ann", 1: "Ben", 2: "Cleo"}
HI_LO_GUTS = (
    'version = 1\nname = "Hi-Lo Guts"\nlosers = "match"\npot = ["high", "low 8"]\n'
    'steps = [{ deal = 5 }, { declare = "in-out" }, { draw = 2 }]'
)


def words(game):
    return [prompt.words for prompt in Sitting.of(game, PEOPLE).prompts]


def after(game, *answers, final=False):
    sitting = Sitting.of(game, PEOPLE)
    sitting = Sitting(game, sitting.people, sitting.table, final=final)
    for seats in answers:
        assert sitting.question.at in [prompt.kind for prompt in sitting.prompts]
        sitting = sitting.told(seats)
    return sitting


@pytest.mark.parametrize("name", kit.RECIPES)
def test_each_bet_is_prompted_with_the_opener_and_size_that_a_real_hand_has(name):
    game = kit.recipe(name)
    opening = {}
    for play in game.start(3, seed=1).turns():
        if play.decision and play.decision.kind == "bet":
            opening.setdefault(len(play.steps) - _checks_so_far(play), play)
    bets = [said for said in words(game) if said.startswith("Bet")]
    assert len(words(game)) == len(game.plan.steps) + 2
    for said, play in zip(bets, opening.values(), strict=True):
        asked = play.decision
        who = "hand showing" if play.steps[-1].kind == "opener" else play.table.name(asked.seat)
        assert who in said and f"is {asked.sizes[0] - asked.totals['call']} chips" in said


def _checks_so_far(play):
    kinds = [step.kind in ("check", "call") for step in reversed(play.steps)]
    return kinds.index(False)


def test_the_dealer_is_reminded_of_what_the_cards_may_bring():
    assert "Whoever gets a four gets another" in words(kit.recipe("baseball"))[2]
    assert "after the last face-up queen" in words(kit.recipe("follow-the-queen"))[2]
    assert ["is wild" in said for said in words(kit.recipe("lamebrains"))].count(True) == 1
    assert "aloud" in words(kit.recipe("stud-hi-lo", declare_in_turn=True))[-2]


@pytest.mark.parametrize(
    ("answers", "chips", "pot", "news"),
    [
        ([(0, 1, 2), (1,)], [-4, 2, -4], 6, "Ann and Cleo each pay 3 chips"),
        ([(0, 2), (0, 2)], [1, -1, 0], 0, "Ann and Cleo share the pot"),
        ([(2,)], [-1, -1, 2], 0, "Cleo wins the pot unopposed"),
        ([()], [-1, -1, -1], 3, "Nobody is in, so the pot stays"),
        ([(), (0, 1), (0,)], [2, -4, -1], 3, "Ben pays 3 chips"),
    ],
)
def test_the_tab_of_guts(answers, chips, pot, news):
    sitting = after(kit.recipe("two-card-guts"), *answers)
    assert (list(sitting.chips.values()), sitting.table.pot) == (chips, pot)
    assert news in sitting.news
    assert ("nobody antes" in sitting.prompts[0].words) == bool(pot)


def test_a_cap_and_the_final_hand_are_kept():
    capped = after(kit.recipe("two-card-guts", cap=True), (0, 1, 2), (0,), (0, 1), (0,))
    assert (list(capped.chips.values()), capped.table.pot) == ([8, -7, -4], 3)
    last = after(kit.recipe("two-card-guts"), (0, 1), (0,), final=True)
    assert list(last.chips.values()) == [5, -4, -1] and last.is_over
    assert after(kit.recipe("two-card-guts"), (), final=True).chips == {0: 0, 1: 0, 2: 0}


def test_each_half_of_a_matched_pot_is_asked_for():
    game = kit.recipe(HI_LO_GUTS, ante=2)
    assert "high half" in after(game, (0, 1, 2)).question.text
    assert list(after(game, (0, 1, 2), (0,), (1,)).chips.values()) == [1, 1, -8]
    assert list(after(game, (0, 1, 2), (0,), ()).chips.values()) == [4, -8, -8]


class Passing(kit.PokerGame):
    rules = kit.RuleSheet("Passing", deal="Everyone gets five cards.", swap="Pass two.")
    hand_size = 5

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(5)
        dealer.tell(self.rules.deal, "Everyone gets five cards.", kind=kit.StepKind.DEAL)
        yield from dealer.pass_round(2, "left", self.rules.swap)
        self.showdown(dealer)


def test_a_python_game_that_passes_cards_is_prompted_once_for_it():
    assert words(Passing())[2:-1] == [
        "Ask Ann, Ben and Cleo, in secret: “Choose two cards to pass to your left.”"
    ]
