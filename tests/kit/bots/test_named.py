import subprocess
import sys

import pytest

import kit
from kit.parts import parts_of
from tests.kit.bots.tables import TABLES, HighLowCard, wanderings
from tests.kit.stacking import after, deal

STEADY, RECKLESS = kit.BOTS["steady"], kit.BOTS["reckless"]


def choice(bot, play):
    return bot(play.view(play.decision.seat))


@pytest.mark.parametrize(("game", "players"), TABLES, ids=repr)
def test_the_quick_bots_choose_a_listed_option_and_reckless_never_folds(game, players):
    for seed in range(4):
        for play, view in wanderings(game, players, seed, deals=2):
            assert STEADY(view) in play.decision.options
            assert RECKLESS(view) in set(play.decision.options) - {"fold"}


@pytest.mark.parametrize("name", [name for name in kit.GAMES if name != "screw-your-neighbor"])
def test_steady_hands_usually_reach_a_showdown_but_not_everyone_stays(name):
    plays = [kit.GAMES[name]().start(6, seed).finish(STEADY) for seed in range(30)]
    assert sum("unopposed" not in p.verdicts[-1].explanation for p in plays) >= 24
    assert sum(len(play.table.live) > 1 for play in plays) >= 24
    assert sum("fold" in play.choices for play in plays) >= 10


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("9h 9d 2c 4s", "row"),
        ("Ks Kh 2c 4s", "column"),
        ("Qs Jh Tc 2s", "knowns"),
        ("As Ah 2c 4s", "unknowns"),
        ("7s 5h 2c 3d", "fold"),
    ],
)
def test_steady_takes_the_line_that_fits(hand, expected):
    play = deal(kit.IronCross(), [hand, "6s 6h 6d 6c", "8s 8h 8d 8c"], "Kd 9s")
    assert choice(STEADY, play) == expected


def test_steady_keeps_a_low_card_that_it_knows_to_be_safe():
    game = kit.ScrewYourNeighbor()
    assert choice(STEADY, deal(game, ["4s", "3s", "9s"]).choose("swap")) == "keep"
    assert choice(STEADY, deal(game, ["4s", "Qs", "9s"]).choose("swap")) == "swap"
    assert choice(STEADY, deal(game, ["4s", "Ks", "9s"]).choose("swap")) == "block"
    assert choice(RECKLESS, after(deal(game, ["4s", "3s", "9s"]), "swap")) == "swap"


def test_the_quick_bots_need_no_numpy_and_repeat_in_any_process():
    script = (
        "import sys, kit; bots = [kit.BOTS['steady'], kit.BOTS['reckless']]\n"
        "print([g().start(4, 1).finish(b).choices for g in kit.GAMES.values() for b in bots])\n"
        "assert 'numpy' not in sys.modules"
    )
    here = [
        g().start(4, 1).finish(b).choices for g in kit.GAMES.values() for b in (STEADY, RECKLESS)
    ]
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(here)


@pytest.mark.parametrize("bot", kit.BOTS.values(), ids=kit.BOTS)
def test_a_bot_describes_itself_and_refuses_what_is_not_its_turn(bot):
    assert all(
        set(parts_of(game).bot.styles) <= {it.name for it in kit.BOTS.values()}
        for game in kit.GAMES.values()
    )
    for game in [*kit.GAMES.values(), HighLowCard]:
        sentence = bot.describe(game())
        assert sentence.startswith(bot.name) and sentence.index(".") == len(sentence) - 1
    play = kit.IronCross().start(4, 1)
    for given, words in [(play, "needs a view"), (play.view(None), "every card")]:
        with pytest.raises(kit.ChoiceError, match=words):
            bot(given)
    with pytest.raises(kit.ChoiceError, match="Ben has nothing to decide"):
        bot(play.view(1))
