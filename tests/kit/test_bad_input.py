"""Bad input gets an error that names it and says what is allowed, and nothing is lost."""

import re
from itertools import count, repeat

import numpy as np
import pytest

import kit
from kit.engine import codes
from kit.engine.play import MOST_CHOICES
from tests.proof.fuzz import forged

CROSS = kit.IronCross()
PLAY = CROSS.start(3, seed=7)
TABLE = {
    "hands": ["As Ks Qs 2d", "8c 8h 3d 4c"],
    "board": "8d / 5s Js 3h / 8s",
    "declarations": ["row", "column"],
}
FOUR_HANDS = ["As Ah 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Ac 2d 6s Th", "Kh Qs Qd 4h 8s"]


def refusal(kind, call, *arguments, **keywords):
    with pytest.raises(kind) as error:
        call(*arguments, **keywords)
    assert isinstance(error.value, ValueError) and len(str(error.value)) < 250
    return str(error.value)


def briefly(value):
    """A test's name, in plain ASCII so that tools can select it."""
    return re.sub(r"[^\w ]", "", value[:40], flags=re.ASCII) if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("", "1 to 12 cards, not 0."),
        ("As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s 2s", "1 to 12 cards, not 13."),
        ("As Ks Qs Js Zs", "'Zs' is not a card. Write a rank (2 to 10, J, Q, K or A) and then"),
        ("As Ks Qs Js as", "As (A♠) appears twice, but a deck has one."),
        ("As Ks Qs Js ??", "'??' is an unknown card"),
        (None, "None is not a list of cards."),
        (b"As Ks Qs Js Ts", "is not a list of cards."),
        ([0, 1, 2, 3, 4], "0 is not a card."),
        ([10**5000], "a huge number is not a card."),
        (repeat("As"), "too many entries: 104 is the most."),
        ("As " * 10**6, "1,000 characters is the most."),
    ],
    ids=briefly,
)
def test_cards(cards, message):
    assert message in refusal(kit.CardError, kit.best_hand, cards)
    assert message in refusal(kit.CardError, kit.best_low, cards)


@pytest.mark.parametrize("wild", ["", "1", "77", "7h 8h", 11, 7.0, True])
def test_wild_ranks(wild):
    message = f"{wild!r} is not a rank. Use 2 to 10, J, Q, K or A."
    assert refusal(kit.CardError, kit.best_hand, "As Ks Qs Js Ts", wild) == message


@pytest.mark.parametrize("number", [-1, 52, None, 1.0])
def test_card_numbers(number):
    assert f"from 0 to 51, not {number!r}." in refusal(kit.CardError, kit.Card, number)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 11}, "Iron Cross is for 2 to 10 players, not 11."),
        *(({"players": odd}, f"players, not {odd!r}.") for odd in (None, 4.0, True, "4", int)),
        ({"players": 10**5000}, "players, not a huge number."),
        ({"players": ["Al"]}, "players, not 1."),
        ({"players": {"Al", "Bo"}}, "players must be a list, not {'Al', 'Bo'}."),
        ({"players": np.array(0.5)}, "players must be a list"),
        ({"players": map(str, count())}, "too many entries: 52 is the most."),
        ({"players": ["Al", " al"]}, "Two players are called 'al'."),
        ({"players": ["Al", " "]}, "must be some text, not ' '."),
        ({"players": ["Al", 2]}, "must be some text, not 2."),
        ({"players": ["Al", "B\0"]}, "a character that can't be printed."),
        ({"players": ["Al", "B" * 1001]}, "is over 1,000 characters long."),
        *(({"seed": odd}, f"709,551,615, not {odd!r}.") for odd in (-1, 2**64, 1.5, "7", False)),
        ({"deals": 0}, "deals must be a whole number from 1 to 100, not 0."),
        ({"stacks": [5, 5]}, "4 players need a stack each, not 2."),
        ({"stacks": [5, 5, 5, 0]}, "A stack must be a whole number from 1 to 1,000,000, not 0."),
        ({"stacks": 5}, "stacks must be a list, not 5."),
    ],
    ids=briefly,
)
def test_starting(arguments, message):
    assert message in refusal(kit.TableError, CROSS.start, **arguments)


def test_odd_tables_and_doubled_decks():
    assert "4, 6, 8 or 10 players, not 5" in refusal(kit.TableError, kit.PickAPartner().start, 5)
    assert "3h (3♥) appears twice" in refusal(kit.CardError, CROSS.start, deck="3h 2c 3h")


def test_numpy_numbers_generators_and_sets_of_cards_are_as_good_as_plain_ones():
    assert CROSS.start(np.int8(3), np.uint64(7)).code == PLAY.code
    assert CROSS.start(iter(["Ann", "Ben", "Cleo"]), 7) == PLAY
    assert PLAY.view(np.int64(1), np.int64(0)) == PLAY.view(1, 0)
    game = kit.SlotMachine(stack=np.int64(50), wild=np.int64(2))
    assert kit.load(game.start(stacks=np.arange(5, 9)).code).game == game
    verdict = CROSS.judge(**{name: iter(TABLE[name]) for name in ("hands", "declarations")},
                          board=TABLE["board"], pot=np.int32(6))  # fmt: skip
    assert verdict.wins == (0, 6) and type(verdict.wins[1]) is int
    assert kit.best_hand({"As", "Ks", "Qs", "Js", "Ts"}).description == "a royal flush"


@pytest.mark.parametrize(
    ("kind", "rules", "message"),
    [
        (
            kit.IronCross,
            {"kap": True},
            "no house rule called 'kap'. Its keywords are ante, cap, wild",
        ),
        (kit.IronCross, {"cls": 1}, "no house rule called 'cls'."),
        *((kit.IronCross, {"cap": odd}, f"False or True, not {odd!r}.") for odd in (1, "no", None)),
        (kit.IronCross, {"ante": 0}, "ante must be a whole number from 1 to 1,000,000, not 0."),
        (kit.Bingo, {"limit": "no"}, "limit must be 'fixed', 'pot' or 'none', not 'no'."),
        (kit.Bingo, {"bet": 2.0}, "bet must be a whole number from 1 to 1,000,000, not 2.0."),
        (kit.Bingo, {"ante": -1}, "from 0 to 1,000,000, not -1."),
        (kit.SlotMachine, {"ante": 1}, "no house rule called 'ante'."),
        (kit.SlotMachine, {"blinds": (2, 1)}, "The big one of the blinds must be a whole number"),
        (kit.SlotMachine, {"blinds": (0, 1)}, "The small one of the blinds must be a whole number"),
        (kit.SlotMachine, {"blinds": 2}, "a small and a big blind, like (1, 2), not 2."),
        (kit.SlotMachine, {"blinds": (1, 2, 4)}, "not (1, 2, 4)."),
        (kit.SlotMachine, {"wild": "joker"}, "wild must be a rank or None. 'joker' is not a rank."),
        (
            kit.SlotMachine,
            {"low_qualifier": 4},
            "low_qualifier must be a whole number from 5 to 13",
        ),
        (kit.ScrewYourNeighbor, {"lives": 21}, "from 1 to 20, not 21."),
    ],
    ids=briefly,
)
def test_house_rules(kind, rules, message):
    assert message in refusal(kit.RuleError, kind, **rules)


def test_game_names():
    message = refusal(kit.RuleError, kit.GAMES.__getitem__, "holdem")
    assert message.startswith("There is no game 'holdem'. Choose iron-cross, slot-machine")
    assert kit.GAMES.get("holdem") is None and None not in kit.GAMES


@pytest.mark.parametrize("choice", ["diagonal", "", "raise 2", None, 0, True, ["row"], b"row"])
def test_choices(choice):
    play = CROSS.start(3, seed=7)
    assert refusal(kit.ChoiceError, play.choose, choice) == (
        f"{choice!r} is not a choice here. Choose 'knowns', 'unknowns', 'row', 'column' or 'fold'."
    )
    assert play == PLAY and play.choose("row").steps == PLAY.choose("row").steps


@pytest.mark.parametrize(
    "choice",
    ["raise 3", "raise 101", "raise -4", "raise 4.5", "raise", "check", "raise " + "9" * 9999],
    ids=briefly,
)
def test_bet_sizes(choice):
    play = kit.SlotMachine(limit="none").start(3, seed=1)
    assert refusal(kit.ChoiceError, play.choose, choice).endswith("any size from 4 to 100.")


def test_a_play_that_is_over_or_full(monkeypatch):
    over = PLAY.finish(lambda view: "row")
    assert "The play is over, so 'row' can't" in refusal(kit.ChoiceError, over.choose, "row")
    monkeypatch.setattr("kit.engine.play.MOST_CHOICES", 1)
    full = PLAY.choose("row")
    assert "this one is full" in refusal(kit.ChoiceError, full.choose, "row")
    assert kit.load(full.code) == full


def test_looking_at_a_seat_or_a_step_that_is_not_there():
    assert "seat must be a whole number from 0 to 2, not -1" in refusal(
        kit.TableError, PLAY.view, -1
    )
    assert "step must be a whole number from 0 to 2" in refusal(kit.TableError, PLAY.view, 0, 3)
    assert "from 0 to 0, not 1." in refusal(kit.ChoiceError, PLAY.rewind, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hands": "As Ks Qs 2d"}, "hands must be a list"),
        ({"hands": []}, "2 to 10 players, not 0."),
        ({"hands": ["As Ks Qs", "8c 8h 3d 4c"]}, "has 4 cards, but 'Ann' has 3."),
        ({"hands": ["As Ks Qs ??", "8c 8h 3d 4c"]}, "A verdict needs all of Ann's cards."),
        ({"hands": ["As Ks Qs 8d", "8c 8h 3d 4c"]}, "8d (8♦) appears twice"),
        ({"board": "8d 5s"}, "The board of Iron Cross has 5 or 9 cards, not 2."),
        ({"board": ""}, "A verdict needs the whole board."),
        ({"declarations": ["fold", "fold"]}, "Everyone has folded"),
        ({"declarations": ["row"]}, "2 hands need 2 declarations, not 1."),
        ({"declarations": ["row", "high"]}, "'high' is not a declaration in this game of Iron"),
        ({"declarations": None}, "Ann needs a declaration: knowns, unknowns, row or column."),
        ({"pot": -1}, "pot must be a whole number from 0 to"),
        ({"final": "yes"}, "final must be True or False, not 'yes'."),
        ({"teams": [(0, 1)]}, "Iron Cross has no teams."),
        ({"names": ["A", "B", "C"]}, "2 hands need 2 names, not 3."),
    ],
    ids=briefly,
)
def test_judging(changes, message):
    assert message in refusal(kit.KitError, CROSS.judge, **TABLE | changes)


def test_judging_the_other_games():
    for teams in (None, [(0, 1)], [(0, 1), (1, 2)], [(0, 0), (1, 2)], [(0, 1, 2, 3)]):
        message = refusal(kit.TableError, kit.PickAPartner().judge, FOUR_HANDS, teams=teams)
        assert message == "teams must put every seat in exactly one pair, as in [(0, 2), (1, 3)]."
    judge = kit.RedAndBlack().judge
    assert "has 1 card, not 2." in refusal(kit.TableError, judge, FOUR_HANDS, "7s 7h")
    assert "it has no final hand" in refusal(kit.TableError, judge, FOUR_HANDS, final=True)
    crowd = ["?? " * 5] * 7, "?? " * 18
    assert "needs 53 cards" in refusal(kit.TableError, kit.Bingo().judge, *crowd)


def contents(**changes):
    names = ["game", "rules", "players", "seed", "choices", "deck", "deals", "stacks"]
    return forged(list((dict(zip(names, codes.read(PLAY.code), strict=True)) | changes).values()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "A play code is text that starts with 'k1', not None."),
        ("", "'' is not a play code."),
        ("hello", "'hello' is not a play code. A play code starts with 'k1'."),
        ("k2" + PLAY.code[2:], "comes from a newer Kitchen Table."),
        (PLAY.code[:-1], "damaged or cut short"),
        (PLAY.code + "A", "damaged or cut short"),
        ("k1" + "A" * 50_000, "too long: 50,000 characters is the most."),
        (forged(b" " * 10**7), "holds too much"),
        (forged(b"[" * 10**5), "damaged"),
        (forged(b"__import__('os')"), "damaged"),
        (contents(seed="7"), "damaged"),
        (contents(game="os.system"), "can't be opened. There is no game 'os.system'."),
        (contents(rules={"cls": 1}), "no house rule called 'cls'"),
        (contents(players=99), "2 to 10 players, not 99."),
        (contents(choices="row\nsideways"), "'sideways' is not a choice here."),
        (contents(choices="row\n" * MOST_CHOICES), "The play is over"),
    ],
    ids=briefly,
)
def test_codes(text, message):
    assert message in refusal(kit.CodeError, kit.load, text)


def test_a_code_survives_mail_and_chat_but_not_a_changed_letter():
    text = PLAY.choose("row").code
    assert kit.load(f" “{text[:9]}\r\n {text[9:]}”\n").choices == ("row",)
    for place in range(2, len(text)):
        changed = text[:place] + ("B" if text[place] == "A" else "A") + text[place + 1 :]
        assert "damaged" in refusal(kit.CodeError, kit.load, changed)
