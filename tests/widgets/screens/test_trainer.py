"""The trainer, today's hand and Play, as tabs of one device over several days."""

import json
from base64 import b64decode

import pytest

import kit
import widgets
from kit.engine.cards import known
from kit.teaching.decisions import CoachedChoice, as_a_vote
from kit.teaching.training import Training
from tests.invented import Commons
from tests.markup import cards_named, offered, parse, text_of
from widgets.hosts.notebook import panel
from widgets.screens.game_links import way_to_train
from widgets.screens.trainer import DailyScreen

GAME = kit.ScrewYourNeighbor()
KEY = f"trainer/{GAME.slug}"


class Tab:
    """A served page, which tells its widget what the device has and keeps what it is sent."""

    def __init__(self, widget, device, name, earlier=()):
        self.widget, self.device = widget, device
        widget.send = lambda news: device.update(json.loads(json.dumps(news.get("keep", {}))))
        self.do("hello", {"tab": name, "width": "narrow", "earlier": earlier})

    def do(self, action, value=""):
        message = {"action": action, "value": value, "glance": action == "work"}
        self.widget.receive({**message, "kept": dict(self.device)})
        return self

    def dealt(self):
        while not self.widget.play and offered(self.widget, "work"):
            self.do("work")
        return self

    def answer(self, right):
        question = self.dealt().widget.question
        choice = next(one for one in question.options if question.mark(one).right == right)
        return self.do("answer", choice)

    @property
    def text(self):
        return text_of(self.widget.pages["narrow"])


@pytest.fixture
def device():
    return {"today": "2027-01-01"}


@pytest.fixture
def visit(monkeypatch, tmp_path, device):
    monkeypatch.setenv("SERVER_SOFTWARE", "kitchen-table")
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))
    tabs = []

    def visit(make=lambda: widgets.Trainer(GAME), on=device, reloading=None):
        panel._made.clear()  # as in a new kernel
        panel._latest.clear()
        earlier = [str(tabs.index(reloading))] if reloading else []
        tabs.append(Tab(make(), on, str(len(tabs)), earlier))
        return tabs[-1]

    yield visit
    panel._latest.clear()


def test_you_choose_and_then_hear_why(visit, device):
    tab = visit().dealt()
    play, advice = tab.widget.play, tab.widget.coach.advice
    assert "What should you do?" in tab.text and advice.why not in tab.text and KEY not in device
    assert tab.do("next").do("topic", "sum").widget.play == play and "The sum" not in tab.text
    tab.answer(True).answer(False)  # the second is a stray tap
    assert advice.why in tab.text and f"Rating {device[KEY]['rating']} (+" in tab.text
    assert len(device[KEY]["answers"]) == 1 and "Latest answers" in tab.text
    assert cards_named(tab.widget.render()) <= set(known(tab.widget.coach.view.table.slots))
    assert visit(reloading=tab).text == tab.text


def test_the_next_positions_are_found_ahead_and_stay_out_of_the_page(visit, device):
    tab = visit().answer(True)
    page = tab.widget.state.body().split("data-tick")[0].rsplit("<span", 1)[0]
    while offered(tab.widget, "work"):
        tab.do("work")
    assert tab.widget.state.body() == page
    for _ in range(3):
        assert tab.do("next").widget.play
        tab.answer(True)
    assert len(set(device[KEY]["answers"])) == 4


def test_over_many_short_visits_no_answer_is_right_more_than_half_of_the_time(visit):
    assert [visit().answer(True).widget.chosen for _ in range(8)].count("keep") == 4


def test_a_miss_comes_back_on_later_days_until_it_is_right_and_is_not_rated_again(visit, device):
    missed = visit().answer(False).widget.play
    rating = device[KEY]["rating"]
    assert rating < 800 and visit().dealt().widget.play != missed
    for day, right in ("2027-01-02", False), ("2027-01-09", True):
        device["today"] = day
        tab = visit()
        assert tab.widget.play == missed and "You missed this before" in tab.text
        assert tab.answer(right).do("next").dealt().widget.play != missed
    device["today"] = "2027-02-01"
    assert visit().dealt().widget.play != missed and device[KEY]["rating"] == rating


def test_two_tabs_count_a_position_once_and_lose_nothing(visit, device):
    one, two = visit().dealt(), visit().dealt()
    one.answer(False)
    assert two.answer(True).widget.is_open and len(device[KEY]["answers"]) == 1
    two.answer(True)
    assert [answer[-1] for answer in device[KEY]["answers"]] == ["0", "1"] and device[KEY]["due"]


def test_a_stored_position_that_is_damaged_is_passed_over(visit, device):
    visit().answer(False)
    device[KEY]["misses"][0] = device[KEY]["misses"][0][:-5]
    device["today"] = "2027-01-02"
    assert "You missed" not in visit().answer(True).do("next").text
    assert not device[KEY]["misses"]


def test_a_file_carries_it_to_another_device(visit, device):
    tab = visit().answer(False)
    assert "data:application" not in tab.widget.render()
    (link,) = (a for a in parse(tab.do("save").widget.render()).iter("a") if a.get("download"))
    file = b64decode(link.get("href").partition(",")[2]).decode()
    other = {"today": "2027-01-02"}
    there = visit(lambda: widgets.Trainer(GAME, seed=1), on=other).answer(True)
    there.do("files", [["a.json", file], ["b.json", "Hello"]])
    assert "not a training file" in there.do("work").text and len(other[KEY]["answers"]) == 1
    assert "Loaded." in there.do("files", [["a.json", file]]).text
    assert len(other[KEY]["answers"]) == 2 and there.do("next").widget.play == tab.widget.play


def test_a_game_with_no_such_position_says_so():
    trainer = widgets.Trainer(kit.recipe('version = 1\nname = "Cut"\nsteps = [{ deal = 1 }]'))
    assert "no new position in Cut" in trainer.render() and not offered(trainer, "work")


def test_it_follows_the_house_rules():
    ours = widgets.HouseRules(kit.IronCross())
    trainer = widgets.Trainer(ours)
    ours.game = kit.IronCross(ante=2)
    while not trainer.play:
        trainer.handle("work")
    assert trainer.play.game == ours.game and "House rules:" in trainer.render()


def test_todays_hand_is_everyones_and_its_first_answer_is_shared(visit, device):
    mine, theirs = visit(widgets.TodaysHand), visit(widgets.TodaysHand, on=dict(device))
    assert "Share" not in mine.dealt().text and mine.widget.play == theirs.dealt().widget.play
    shared = mine.answer(False).widget.outcome()
    assert shared == f"✗ Missed: Kitchen Table’s hand of 2027-01-01, {mine.widget.game.title}."
    assert visit(widgets.TodaysHand).answer(True).widget.outcome() == shared
    assert device[f"trainer/{mine.widget.game.slug}"]["due"] == ["2027-01-02"]
    device["today"] = "2027-01-02"
    assert "2 days in a row" in mine.do("resize", "narrow").answer(True).widget.outcome()


def test_a_week_has_each_of_the_seven_games():
    days = (DailyScreen.create().from_device({"today": f"2027-01-0{n}"}) for n in range(1, 8))
    assert {screen.game.slug for screen in days} == set(kit.GAMES)


def blundering(tab):
    """Play the evening out with the worst choices, and look at the standings."""
    while (table := tab.widget).play.decision:
        if table.asked:
            advice = kit.advise(table.play.view(table.seat))
            tab.do("choose", min(advice.options, key=lambda option: option.value).choice)
        else:
            tab.do("look" if table.awaited is not None else "carry_on")
    tab.do("standings")
    while tab.widget.job:
        tab.do("work")
    return tab


def test_a_mistake_in_play_comes_back_in_the_trainer(visit, device):
    table = blundering(visit(lambda: widgets.PlayTable(kit.IronCross(), deals=2))).widget
    assert "18-trainer.ipynb#recipe=1.iron-cross" in table.render()
    device["today"] = "2027-01-02"
    tab = visit(lambda: widgets.Trainer(kit.IronCross()))
    play = tab.widget.play
    assert play == table.play.rewind(len(play.moves)) and play.decision.seat == 0
    assert not tab.do("answer", table.play.choices[len(play.moves)]).widget.is_right


def test_a_choice_of_cards_from_play_can_be_answered_as_the_coach_would(visit, device):
    game = kit.recipe("five-card-draw")
    plays = (game.start(seed=seed).advance(until=lambda _, ask: ask.piles) for seed in range(40))
    play, best = next(
        (play, best)
        for play in plays
        if (best := CoachedChoice(play).weighing.best) not in as_a_vote(play).options
    )
    device.update(Training(today="2026-12-31").after_miss(play).kept)
    tab = visit(lambda: widgets.Trainer(game))
    for card in play.decision.cards_in(best):
        place = str(tab.widget.question.options.index(card))
        assert place in offered(tab.widget, "tap")
        tab.do("tap", place)
    tab.do("tap", str(len(tab.widget.question.options) - 1))  # Check
    assert tab.widget.chosen == best and "Right!" in tab.text


@pytest.mark.parametrize("against", ["friends", "steady"])
def test_nothing_is_kept_from_a_table_of_people_even_if_bots_take_it_over(visit, device, against):
    play = kit.IronCross().start(["Ann", "Ben", "Cleo"], seed=1, deals=2)
    blundering(visit(lambda: widgets.PlayTable(play, against=against)))
    assert not Training.on_device(device).kept


def test_the_link_to_the_trainer_is_only_for_a_game_that_its_page_can_find():
    assert way_to_train(kit.recipe("razz")) and not way_to_train(Commons())


def test_a_later_visit_is_fresh_but_a_reload_or_a_plain_seed_is_not(visit):
    def table(fresh=True):
        return widgets.PlayTable(kit.IronCross(), seed=7, deals=3, fresh=fresh)

    first, idle = visit(table), visit(table)
    assert first.do("choose", "row").widget.play.setup.seed == 7
    assert idle.do("resize", "narrow").widget.play.setup.seed == 7
    assert visit(table, reloading=first).widget.play == first.widget.play
    second = visit(table)
    assert visit(table, reloading=second).widget.play == second.widget.play
    second.do("choose", "row")
    seeds = {tab.widget.play.setup.seed for tab in (first, second, visit(table))}
    assert len(seeds) == 3 and visit(lambda: table(fresh=False)).widget.play.setup.seed == 7
