"""Bots, seats and games by name, and NumPy's values for switches and seats."""

import numpy as np
import pytest

import kit
from kit.bots import BotError
from kit.engine.reading import as_seen
from kit.teaching import drills, examples

PLAY = kit.IronCross().start(["Ann", "Ben (steady)", "Zoë", "Dev"], seed=7)
STEADY = kit.BOTS["steady"]


@pytest.mark.parametrize("name", ["steady", "Steady", " STEADY\n", np.str_("steady")])
def test_a_bot_by_name(name):
    assert kit.BOTS[name] is kit.BOTS.get(name) is STEADY and name in kit.BOTS
    assert PLAY.finish(name) == PLAY.finish(STEADY)


def test_a_bot_that_is_not_there():
    with pytest.raises(KeyError, match=r"no bot 'timid'\. Choose reckless, steady or coached"):
        kit.BOTS["timid"]
    assert kit.BOTS.get("timid", 5) == 5 and "timid" not in kit.BOTS and 0 not in kit.BOTS
    for bot in ("timid", None, 3):
        with pytest.raises(BotError, match=f"must be a function, not {bot!r}.*'steady'"):
            PLAY.finish(bot)


def test_a_tournament_takes_names_and_its_standings_give_them():
    def standings(bot):
        return kit.tournament(kit.IronCross(), {"Mine": bot, "wild": "Reckless"}, hands=10)

    by_name = standings("steady")
    assert by_name == standings(STEADY)
    assert (by_name["mine"].name, by_name["Wild"].name) == ("Mine", "wild")


@pytest.mark.parametrize(
    ("until", "seat"),
    [
        *((until, 0) for until in (0, [0], "Ann", ["Ann"], {"ann", "Dev"}, np.int64(0))),
        *((until, 1) for until in ("Ben", ("ben (steady)",), range(1, 10), np.array([3, 1]))),
        *((until, 2) for until in ("Zoe\u0308", [None, 2], {2: "me"}, np.array(2), [3, "ZOË"])),
        ([2, 7], 2),  # as release 1.0 allowed
    ],
)
def test_finishing_stops_at_a_seat_however_it_is_given(until, seat):
    assert PLAY.finish(STEADY, until).decision.seat == seat


def test_finishing_never_passes_over_a_seat_that_it_cannot_find():
    assert PLAY.finish(STEADY, None) == PLAY.finish(STEADY, []) == PLAY.finish(STEADY)
    for until in (["Anne"], "0", ""):
        with pytest.raises(kit.TableError, match=r"Nobody here is called .* Choose 'Ann', "):
            PLAY.finish(STEADY, until)
    for until in (4, -1, True, [[0]]):
        with pytest.raises(kit.TableError, match="from 0 to 3"):
            PLAY.finish(STEADY, until)


def test_a_view_and_a_team_by_name():
    assert PLAY.view("zoë") == PLAY.view(2)
    hands = ["As Ah 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Ac 2d 6s Th", "Kh Qs Qd 4h 8s"]
    judge = kit.PickAPartner().judge
    assert judge(hands, teams=[("Ann", "dev"), (1, "Cleo")]) == judge(hands, teams=[(0, 3), (1, 2)])


def test_the_closest_name_wins_and_a_toss_up_is_refused():
    play = kit.IronCross().start(["Jo-Ann", "Jo Ann", "🙂", "!"], seed=1)
    assert [play.view(name).seat for name in ("jo-ann", "JO ANN", "🙂", "!")] == [0, 1, 2, 3]
    with pytest.raises(kit.TableError, match="'JoAnn' could be 'Jo-Ann' or 'Jo Ann'"):
        play.view("JoAnn")


UNSEEN = "\u200b\u200d\u2060\ufeff\u00ad\u034f\ufe0f\u3164\u2800\u115f\U000e0100\U000e0041"


@pytest.mark.parametrize("mark", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_makes_no_name_and_tells_no_two_apart(mark):
    assert as_seen(f"Ada{mark}") == as_seen("ada") and not as_seen(mark)


def test_a_name_is_one_name_in_any_encoding_and_keeps_the_marks_that_it_needs():
    assert as_seen("Zo\u00eb") == as_seen("Zoe\u0308") and as_seen("Ada") == as_seen("\uff21da")
    names = ("\U0001f469\u200d\U0001f373", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627")
    assert kit.IronCross().start(names).setup.names == names


def test_a_play_code_opens_whatever_its_names_look_like():
    names = ("Ada", "Ada\u200b", "\u200b")
    assert kit.load(kit.IronCross().start(names).code).setup.names == names


@pytest.mark.parametrize("game", kit.GAMES.values(), ids=kit.GAMES)
def test_a_game_by_any_form_of_its_name(game):
    title = game.title.replace("and", "&").replace("bor", "bour")
    for name in (game.__name__, game.slug.upper(), game.slug.replace("-", "_"), f"“{title}”"):
        assert kit.GAMES[name] is game


def test_one_game_of_your_own_needs_no_list():
    class Mine(kit.IronCross):
        slug = "mine"

    play = Mine().start(seed=1)
    assert kit.load(play.code, Mine) == kit.load(play.code, [Mine()]) == play


def test_other_names():
    assert examples.example(kit.Bingo(), "a failed pig").title == "A failed pig"
    kind = next(iter(drills.kinds(kit.Bingo())))
    assert drills.question(kit.Bingo(), 1, kind.upper()).skill == kind
    swaps = kit.ScrewYourNeighbor().solve(3).swaps
    assert swaps("fours", ["Keep", "SWAP"], "nine") == swaps("4", ["keep", "swap"], "9")


def test_numpys_switches():
    game = kit.IronCross(cap=np.True_)
    assert game.cap is True and kit.load(game.start(seed=1).code).game == game
    table = ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d 5s Js 3h 8s", ["row", "column"]
    assert game.judge(*table, final=np.True_) == game.judge(*table, final=True)
    assert game.judge(*table, final=np.False_) != game.judge(*table, final=True)
    with pytest.raises(kit.CardError, match="low must be True or False, not 'False'"):
        kit.rank_hands([[0, 5, 10, 15, 20]], low="False")
