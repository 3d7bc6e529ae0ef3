"""What notebooks, links and handouts rely on. A change to any of it is a new major version.

codes.jsonl holds play codes as they were handed out. Add to it, but never rewrite a line.
"""

import inspect
import json
from operator import attrgetter
from pathlib import Path

import pytest

import kit
import widgets
from kit.cards import DECK, shuffled
from tests.kit.stacking import spelled
from widgets.screens.moment import Moment

CODES = Path(__file__).with_name("codes.jsonl").read_text(encoding="utf-8").splitlines()
NAMES = """
    BOTS GAMES Bingo Card CardError ChoiceError Claim CodeError Dealer Game IronCross KitError
    Layout PickAPartner Play PokerGame RedAndBlack Rule RuleError RuleSheet ScrewYourNeighbor
    SlotMachine Step TableError Verdict View advise best_hand best_low house_rule load rank_hands
    tournament
"""
POSITION = "self, hands, board='', declarations=None, pot=None, *, final=False, teams=None"
SIGNATURES = {
    "best_hand": "(cards, wild=None)",
    "best_low": "(cards, wild=None)",
    "rank_hands": "(hands, wild=None, low=False)",
    "advise": "(view)",
    "tournament": "(game, bots=None, players=4, hands=120, seed=0, progress=None)",
    "house_rule": "(default, label, offered=(), read=None)",
    "load": "(code, games=())",
    "Game.start": "(self, players=4, seed=None, *, deck=None, deals=None, stacks=None)",
    "Game.judge": f"({POSITION}, names=None)",
    "Game.odds": f"({POSITION}, names=None, trials=None, seed=0, exact=None, progress=None)",
    "Play.choose": "(self, choice)",
    "Play.finish": "(self, bot, until=())",
    "Play.rewind": "(self, choices)",
    "Play.view": "(self, seat, step=None)",
    "ScrewYourNeighbor.solve": "(self, players=4)",
}
SCREENS = {
    "Arena": "(game, bots=None, seed=0)",
    "Drills": "(game=None, seed=0)",
    "FirstChoice": "(game, seed=1)",
    "HandRanks": "()",
    "Lab": "(game, seed=None)",
    "PlayTable": "(game, players=None, seed=1, deals=None, against='mixed')",
    "Predict": "(game, seed=0)",
    "Presenter": "(game=None)",
    "Referee": "(game=None)",
    "RuleCard": "(game)",
    "Source": "(game)",
    "Walkthrough": "(game, players=None, seed=1, deals=None, example=None)",
    "check": "(function)",
}
BETTING = {"stack": 100, "limit": "fixed"}
ANTES = BETTING | {"ante": 1, "bet": 2}
DECLARING = ANTES | {"declare_in_turn": False, "pig_may_tie": False}
SLOT = {"blinds": (1, 2), "wild": "7", "hi_lo": False, "low_qualifier": None, "paylines": "columns"}
SWITCHES = ["ace_low", "deck_king_blocks", "heads_up_peek", "dealer_wins_ties"]
GAMES = {
    "iron-cross": ("IronCross", range(2, 11), {"ante": 1, "cap": False}),
    "slot-machine": ("SlotMachine", range(2, 11), BETTING | SLOT),
    "bingo": ("Bingo", range(2, 8), DECLARING),
    "pick-a-partner": ("PickAPartner", range(4, 11, 2), ANTES),
    "red-and-black": ("RedAndBlack", range(2, 11), DECLARING | {"pig": False}),
    "screw-your-neighbor": (
        "ScrewYourNeighbor",
        range(2, 13),
        {"lives": 3} | dict.fromkeys(SWITCHES, False),
    ),
}


def test_the_exported_names():
    assert sorted(kit.__all__) == dir(kit) == sorted(NAMES.split())
    assert all(getattr(kit, name) for name in kit.__all__)


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature(name):
    assert signature(attrgetter(name)(kit)) == SIGNATURES[name]


def test_the_screens():
    assert {name: signature(getattr(widgets, name)) for name in widgets.__all__} == SCREENS


@pytest.mark.parametrize("slug", GAMES)
def test_a_games_name_table_sizes_and_defaults(slug):
    """A code holds only the house rules that differ from these defaults."""
    name, sizes, defaults = GAMES[slug]
    game = kit.GAMES[slug]()
    assert (type(game), list(game.table_sizes)) == (getattr(kit, name), list(sizes))
    assert {rule: getattr(game, rule) for rule in game.house_rules()} == defaults


def test_what_results_are_called():
    game, hands = kit.IronCross(cap=True), ["As Ks Qs 2d", "8c 8h 3d 4c"]
    hand = kit.best_hand("As Ks Qs Js 7h", wild="7")
    assert (hand.category, spelled(hand.cards)) == ("straight flush", "As Ks Qs Js 7h")
    assert repr(hand.became) == "{7h: Ts}"

    play = game.start(players=4, seed=7).choose("row")
    assert (play.decision.seat, play.decision.options[0]) == (1, "knowns")
    assert (play.chips, play.pot, play.steps[-1].text) == ((-1,) * 4, 4, "Ann takes the row.")

    verdict = game.judge(hands, "8d / 5s Js 3h / 8s", ["row", "column"], pot=6)
    assert (verdict.wins, verdict.pays) == ((0, 6), (2, 0)) and "Ben" in verdict.explanation
    odds = game.odds(hands, "8d / 5s Js 3h / 8s", ["row", "column"], exact=True)
    assert (odds.share, odds.error, odds.exact) == ((0, 1), (0, 0), True)
    solution = kit.ScrewYourNeighbor().solve(players=2)
    assert len(solution.pays) == 2 and solution.regret <= 0.001


@pytest.mark.parametrize(
    ("seed", "shuffle", "top"),
    [
        (0, 0, "Jh 7c 5s 7s 8c 9d 7h Ad 3c Ks"),
        (7, 0, "Kc 6c 3c 9d 3s 9c 6s 4s Kh 8h 9h 2c 9s Jh Td 3h 4c 5d Ts 7c Qs Ac 8s 7h Th 4h 6d"),
        (7, 1, "Kc 6c Ks 4h 3s 6s 7s 2h Jc 7c"),
        (2**64 - 1, 0, "Ad Jd 7h Js Td 6c Ah 2d 8s 9h"),
    ],
)
def test_a_seed_means_the_same_deck(seed, shuffle, top):
    assert spelled(shuffled(DECK, seed, shuffle)).startswith(top)


@pytest.mark.parametrize(
    ("slug", "first_hand", "board"),
    [
        ("iron-cross", "Kc 3s Kh 9s", "4c 5d Ts 7c Qs"),
        ("slot-machine", "Kc 3s Kh 9s", ""),
        ("bingo", "Kc 3s Kh 9s 4c", "Qs Ac 8s 7h Th 4h 6d"),
        ("pick-a-partner", "Kc 3s Kh 9s 4c", ""),
        ("red-and-black", "Kc 3s", ""),
        ("screw-your-neighbor", "Kc", ""),
    ],
)
def test_a_seed_means_the_same_deal(slug, first_hand, board):
    table = kit.GAMES[slug]().start(4, seed=7).table
    assert (spelled(table.cards(0)), spelled(table.board)) == (first_hand, board)


@pytest.mark.parametrize("sample", list(map(json.loads, CODES)), ids=lambda s: s["game"][:40])
def test_an_old_code_opens_the_same_play(sample):
    play = kit.load(sample["code"])
    assert (repr(play.game), list(play.setup.names)) == (sample["game"], sample["players"])
    assert (", ".join(play.choices), list(play.chips)) == (sample["choices"], sample["chips"])
    assert play.decision is None


def test_an_old_link_opens_the_same_moment():
    link = "/voila/render/01-iron-cross.ipynb#watch=k1i1bKhPsQKK2UnFgAdaSOsY65jhLQYSjqActIjZc.3.1"
    assert Moment.read(link) == (kit.IronCross(cap=True).start(3, seed=7).choose("row"), 3, 1)
    assert (widgets.Walkthrough.link_name, widgets.PlayTable.link_name) == ("watch", "play")
    lessons = sorted(path.stem for path in Path(__file__).parents[1].glob("lessons/*.ipynb"))
    assert {f"0{number}-{slug}" for number, slug in enumerate(GAMES, 1)} <= set(lessons)
