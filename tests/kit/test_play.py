"""A play is a value."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

import kit
from tests.kit.stacking import after, deal, story

START = kit.IronCross().start(3, seed=7)


def test_choosing_leaves_the_old_play_as_it_was_and_any_branch_can_be_taken():
    play = kit.IronCross().start(3, seed=7)
    before = story(play), play.table, play.code
    row, fold, row_again = play.choose("row"), play.choose("fold"), play.choose("row")
    assert (story(play), play.table, play.code) == before
    assert row == row_again != fold and row.steps == row_again.steps
    assert after(row, "row, row").chips == after(row_again, "row, row").chips


def test_rewinding_replays_and_a_view_can_look_back():
    play = after(START, "row, fold, column")
    assert play.rewind(1) == START.choose("row") and play.rewind(0).steps == START.steps
    for number, move in enumerate(play.moves):
        then = play.view(move.seat, move.step)
        assert (then.table, then.decision) == (play.rewind(number).view(move.seat).table, None)


def test_a_bot_gets_only_its_own_view_and_can_leave_seats_to_people():
    views = []
    play = START.finish(lambda view: views.append(view) or "row", until=[2])
    assert views == [START.view(0), START.choose("row").view(1)]
    assert (play.decision.seat, play.choices) == (2, ("row", "row"))


def test_a_play_can_be_copied_and_pickled():
    play = START.choose("row")
    for twin in (copy.deepcopy(play), pickle.loads(pickle.dumps(play))):
        assert twin.choose("fold").steps == play.choose("fold").steps


def test_a_play_with_no_seed_draws_one_and_remembers_it():
    plays = [kit.Bingo().start() for _ in range(3)]
    assert len({play.setup.seed for play in plays}) > 1
    assert kit.load(plays[0].code).table == plays[0].table


def test_a_seed_repeats_in_another_process():
    script = (
        "import kit\n"
        "for kind in kit.GAMES.values():\n"
        "    play = kind().start(4, 7, deals=2).finish(lambda view: view.decision.options[0])\n"
        "    print(ascii([play.code, play.steps, play.table.slots]))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("typed", ["raise 1000", "RAISE  to 1,000 ", "bet 1000"])
def test_any_legal_size_can_be_typed(typed):
    play = kit.SlotMachine(limit="none", stack=5000).start(3, seed=1)
    assert play.choose(typed).choices == ("raise 1000",)


def test_choices_can_be_typed_the_short_way():
    assert START.choose(" Row\n").choices == ("row",)
    assert after(kit.Bingo().start(3, seed=1), "bet, Raise, call 4").choices == (
        *("bet 2", "raise 4", "call"),
    )
    hands = ["As Th 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Ac 2d 6s Td", "Kh Qs Qd 4h 8s"]
    play = after(deal(kit.PickAPartner(), hands), "SHOW 10♥, 4c, 2♦️")
    play = play.choose(play.table.cards(3)[3]).choose("cleo")
    assert play.choices == ("show Th", "show 4c", "show 2d", "show 4h", "pick Cleo")


@pytest.mark.parametrize("name", ["iron-cross", "Iron Cross", " IRON_CROSS "])
def test_games_are_found_in_any_letter_case(name):
    assert kit.GAMES[name] is kit.GAMES.get(name) is kit.IronCross and name in kit.GAMES


def test_house_rules_are_read_into_their_usual_spelling():
    game = kit.SlotMachine(wild="10", blinds=[2, 5], limit=" POT")
    assert game == kit.SlotMachine(wild="T", blinds=(2, 5), limit="pot")
    assert repr(game) == "SlotMachine(limit='pot', blinds=(2, 5), wild='T')"


@pytest.mark.parametrize(
    "name", ["<b>Al</b>", "{who}", "[{card}]", "Zoë 🎲", "שרה", "x" * 500, "pick Bo", "As", "a\nb"]
)
def test_a_name_stays_text(name):
    game = kit.PickAPartner()
    play = game.start([name, "Bo", "Cy", "Di"], seed=3)
    play = play.finish(lambda view: view.decision.options[0])
    assert play.chips == game.start(4, 3).finish(lambda view: view.decision.options[0]).chips
    assert kit.load(play.code) == play
    assert any(" ".join(name.split())[:23] in step.text for step in play.steps)
    assert "<b>" not in play._repr_html_() + play.verdicts[0]._repr_html_()
    assert max(len(step.text) for step in play.steps) < 150


def test_a_right_to_left_name_cannot_turn_a_sentence_round():
    play = kit.IronCross().start(["\u2069שרה", "Bo"], seed=1).choose("row")
    assert play.steps[-1].text == "\u2068שרה\u2069 takes the row."


class Silent(kit.Game):
    """A learner's game that deals without saying so."""

    rules = kit.RuleSheet("Silent", play="Take five cards, twice, and say so.")

    def hand(self, dealer):
        for _ in range(2):
            dealer.deal(5)
            yield from dealer.ask(0, "Ready?", ["yes"], self.rules.play)


def test_a_player_sees_cards_that_were_dealt_without_a_word():
    play = Silent().start(2, seed=1)
    assert [len(now.view(0).cards) for now in (play, play.choose("yes"))] == [5, 10]


def test_a_game_of_ones_own_has_codes_too():
    play = Silent().start(2, seed=1).choose("yes")
    assert kit.load(play.code, games=[Silent]) == play
    with pytest.raises(kit.CodeError, match="There is no game 'silent'"):
        kit.load(play.code)
    with pytest.raises(kit.TableError, match="The deck has run out"):
        Silent().start(6).choose("yes")
