"""What notebooks, links and handouts rely on. A change to any of it is a new major version.

The files beside this one were written by release 1.0. Add to them, but never rewrite a line.
"""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import kit
import widgets
from kit.engine.cards import DECK, shuffled
from tests.kit.stacking import spelled
from widgets.hosts.lessons import LESSONS
from widgets.screens.tabletop import Moment

HERE = Path(__file__).parent


def recorded(name):
    return list(map(json.loads, (HERE / f"{name}.jsonl").read_text("utf-8").splitlines()))


NAMES = """
    BOTS GAMES Bingo Card CardError ChoiceError Claim CodeError Dealer Game IronCross KitError
    Layout PickAPartner Play PokerGame RedAndBlack Rule RuleError RuleSheet ScrewYourNeighbor
    SlotMachine Step TableError Verdict View advise best_hand best_low house_rule load rank_hands
    tournament
"""
ADDED = [
    "Analysis",
    "Lessons",
    "Parts",
    "Question",
    "RECIPES",
    "recipe",
    "StepKind",
    "Strategy",
    "VariantWarning",
    "deal_hands",
    "parts_of",
    "settle_up",
    "simulate",
]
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
ADDED_SINCE = {
    "iron-cross": {"wild": None, "centre_wild": False},
    "pick-a-partner": {"wild": None},
}


def test_the_exported_names():
    games = {game.__name__ for game in kit.GAMES.values()}
    assert sorted(kit.__all__) == dir(kit) == sorted({*NAMES.split(), *ADDED, *games})
    assert all(getattr(kit, name) for name in kit.__all__)


def python(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *arguments], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


# What has changed on purpose, as the changelog says.
SINCE_MENDED = {
    "<class 'tuple'>\n": "<class 'kit.engine.play.History'>\n",  # view.steps is read lazily
    # Iron Cross's pots are played out.
    "+0.92 chips a hand (+0.60 to +1.23)": "+2.82 chips a hand (+1.85 to +3.79)",
    "-0.92 chips a hand (-1.23 to -0.60)": "-2.82 chips a hand (-3.79 to -1.85)",
    "-0.916667 0.311747": "-2.816667 0.969723",
}


def test_a_program_prints_what_it_did():
    printed = (HERE / "program.txt").read_text("utf-8")
    for before, now in SINCE_MENDED.items():
        printed = printed.replace(before, now)
    assert python(HERE / "program.py") == printed


RUN_NOTEBOOKS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

shell = InteractiveShell.instance()
for line in open(sys.argv[1], encoding="utf-8"):
    shell.reset()
    for source, _ in json.loads(line)["cells"]:
        with capture_output():
            ran = shell.run_cell(source)
        ran.raise_error()
        print(json.dumps(shell.display_formatter.format(ran.result)[0]))
"""


def test_the_notebooks_run_and_show_what_they_did():
    shown = map(json.loads, python("-c", RUN_NOTEBOOKS, HERE / "lessons.jsonl").splitlines())
    cells = [cell for lesson in recorded("lessons") for cell in lesson["cells"]]
    for (source, text), output in zip(cells, shown, strict=True):
        lines = 1 if "RuleCard" in source else None  # its wording follows the house rules now
        assert output["text/plain"].splitlines()[:lines] == text.splitlines()[:lines], source
        assert "widgets." not in source or {"image/svg+xml", "text/html"} & set(output), source


@pytest.mark.parametrize("slug", GAMES)
def test_a_games_name_table_sizes_and_defaults(slug):
    """A code holds only the house rules that differ from these defaults."""
    name, sizes, defaults = GAMES[slug]
    game = kit.GAMES[slug]()
    assert (type(game), list(game.table_sizes)) == (getattr(kit, name), list(sizes))
    rules = {rule: getattr(game, rule) for rule in game.house_rules()}
    assert rules == defaults | ADDED_SINCE.get(slug, {}) | {"note": ""}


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


@pytest.mark.parametrize("sample", recorded("codes"), ids=lambda s: s["game"][:40])
def test_an_old_code_opens_the_same_play(sample):
    play = kit.load(sample["code"])
    assert (repr(play.game), list(play.setup.names)) == (sample["game"], sample["players"])
    assert (", ".join(play.choices), list(play.chips)) == (sample["choices"], sample["chips"])
    assert play.decision is None


def test_an_old_link_opens_the_same_moment():
    link = "/voila/render/01-iron-cross.ipynb#watch=k1i1bKhPsQKK2UnFgAdaSOsY65jhLQYSjqActIjZc.3.1"
    assert Moment.read(link) == (kit.IronCross(cap=True).start(3, seed=7).choose("row"), 3, 1)
    game = kit.IronCross()
    assert (widgets.Walkthrough(game).link, widgets.PlayTable(game).link) == ("watch", "play")


def test_the_extension_keeps_the_name_that_a_hubs_settings_have():
    assert find_spec("widgets.server.extension")


def test_every_lesson_keeps_its_address():
    assert all((LESSONS / sample["lesson"]).is_file() for sample in recorded("lessons"))
