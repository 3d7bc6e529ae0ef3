import csv
import io
import itertools
import random
import re
from base64 import b64decode
from html import unescape
from unittest import mock

import pytest

import kit
from kit.engine.cards import known
from kit.teaching.labs import beliefs
from tests.classes import on_a_phone
from tests.grades import graded_as
from tests.markup import lit_cards, reload, text_of
from tests.servers import ROOT
from widgets import Presenter
from widgets.hosts.room.classroom import upgraded
from widgets.hosts.room.polls import item_at
from widgets.hosts.room.projector import KEYS
from widgets.screens.screen import restore
from widgets.screens.tabletop import Moment

every_game = pytest.mark.parametrize("game", kit.GAMES.values(), ids=list(kit.GAMES))


def press(screen, *actions):
    for action in actions:
        page = screen.handle(*action.split(" ", 1))
        assert not screen.notice
    return words(page)


def words(page):
    return unescape(re.sub(r"<style>.*?</style>", "", str(page), flags=re.S))


def on_phone(screen):
    return words(on_a_phone(screen))


def exported(screen):
    data = re.search(r'text/csv;base64,([^"]+)', press(screen, "export"))[1]
    assert b64decode(data).startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(b64decode(data).decode("utf-8-sig"))))


@pytest.fixture
def voting():
    """Iron Cross, with the vote on Ann's declaration open."""
    screen = Presenter()
    press(screen, "skip", "next")
    return screen


@pytest.mark.parametrize(
    "change",
    ["rule cap=on", "players 5", "deals 3", "game bingo", "example 2", "seat 1",
     f"open {kit.IronCross().start(seed=5).code}"],
    ids=lambda change: change.split()[0],
)  # fmt: skip
def test_no_setting_takes_an_open_vote_away(voting, change):
    press(voting, "hands 2=14")
    before = voting.save()
    assert "A vote is under way" in voting.handle(*change.split())
    assert voting.save() == before
    press(voting, "ask", change)
    assert voting.save()["moment"] != before["moment"]


def test_when_the_board_wins_the_answer_names_its_hand():
    screen = Presenter()
    titles = [example.title for example in screen.examples]
    press(screen, f"example {titles.index('The board wins') + 1}", "skip", "ask", "skip")
    for shown in (press(screen, "next", "next", "next"), on_phone(screen)):
        assert "Ben has three kings" in shown and "The board has a straight, ten high" in shown


@every_game
def test_one_key_gets_through_every_prepared_hand_and_no_unseen_card_is_shown(game):
    screen = Presenter(game())
    screen.resize("narrow")
    for example in screen.examples:
        assert screen.example is example
        while not screen.at_end:
            shown = press(screen, "next") + on_phone(screen)
            play, step, seat = screen.moment
            seen = {
                c for seen_step in play.view(seat, step).steps for c in known(seen_step.table.slots)
            }
            unseen = set(known(play.steps[step].table.slots)) - seen
            assert not [card for card in unseen if card.name in shown]
            assert play.code not in shown
        assert screen.play == example.play
        assert example.note.split("'")[0] in press(screen, "resize narrow")
        press(screen, "next")
    assert screen.example is None, "new deals follow the last prepared hand"
    assert screen.asked


@every_game
def test_other_cards_change_nothing_on_the_projector_or_a_phone(game):
    players, size = game.table_sizes[0], game.hand_size
    deck = [rank + suit for suit in "shdc" for rank in "23456789TJQKA"]
    other = deck.copy()
    other[1], other[-1] = other[-1], other[1]  # the second seat's first card
    if game is kit.PickAPartner:
        other[1 : players * size : players] = deck[-size:]
        other[-size:] = deck[1 : players * size : players]
    pages = set()
    for cards in (deck, other):
        screen = Presenter(game().start(players, 0, deck=cards))
        press(screen, "stops all")
        while not screen.poll:
            page = press(screen, "next")
        pages.add((page, on_phone(screen), press(screen, "next", "next"), on_phone(screen)))
    assert len(pages) == 1


def test_the_coach_and_the_odds_are_not_in_the_page_until_revealed(voting):
    advice = kit.advise(voting.play.rewind(0).view(0))
    for stage in ("open", "closed"):
        assert voting.poll.phase == stage
        page = words(voting.handle("odds")) + on_phone(voting)
        assert "stay hidden" in voting.notice
        assert not re.search(r"★|chance|odds for|Coach:", page)
        page = press(voting, "next")
    assert advice.why in text_of(page)
    assert advice.why in text_of(on_phone(voting))
    assert "odds for Ann" in press(voting, "odds")
    assert not re.search(r"★|odds for", press(voting, "back"))


def test_odds_go_off_on_reaching_a_question():
    screen = Presenter()
    assert "odds for Ann" in press(screen, "next", "odds")
    assert "odds for Ann" not in press(screen, "next")
    assert screen.stopping


def test_hands_are_not_named_at_a_showdown_until_the_answer_is_revealed():
    screen = Presenter(kit.SlotMachine())
    bens = screen.game.claim(screen.play.table, 1).title
    for action in ("skip", "next", "next"):
        assert bens not in press(screen, action) + on_phone(screen)
    assert screen.poll.question.text == "Who wins?"
    assert bens in press(screen, "next")
    assert screen.poll.question.label(screen.poll.best[0]) == "Ben"


@every_game
def test_who_wins_agrees_with_the_verdict(game):
    asked = 0
    for seed in range(12):
        play = game().start(4, seed, deals=1).finish(kit.BOTS["reckless"])
        verdict = play.verdicts[0]
        chips = verdict.wins if any(verdict.wins) else verdict.pays
        names = {play.table.name(seat) for seat in range(4) if chips[seat]}
        for step in range(len(play.steps))[-20:]:
            item = item_at(Moment(play, step, 0))
            if item and item.move is None and play.table.hand_number == 1:
                (best,), labels = item.question.right, item.question.form.labels
                sides = {key: set(re.split(", | and ", names)) for key, names in labels.items()}
                assert sides[best] == names if names in sides.values() else best == "other"
                asked += 1
    assert asked >= 6


def test_a_show_of_hands_is_charted_played_and_exported(voting):
    page = press(voting, "hands 4=12", "hands 3=4", "hands 5=9", "hands 5=")
    assert re.findall(r"width:([\d.]+)%", page) == ["0.0", "0.0", "25.0", "75.0", "0.0"]
    assert "says “Column”, with 12 of 16 votes, and the coach" in press(voting, "next", "next")
    assert "Ann takes the column." in press(voting, "next")
    rows = exported(voting)
    assert [row["Hands"] for row in rows] == ["0", "0", "4", "12", "0"]
    assert [row["Option"] for row in rows if row["Played"]] == ["Column"]
    assert "yes" in [row["Best"] for row in rows]
    again = Presenter(kit.Bingo())
    assert "Which part of the cross" in press(again, f"open {rows[0]['Code']}", "next")


def test_counts_and_codes_are_read_as_people_type_them(voting):
    press(voting, "hands 1= 12 ", "hands 2=twenty-five", "hands 3=７")
    assert list(voting.poll.tally.values()) == [12, 25, 7, 0, 0]
    again = Presenter(kit.Bingo())
    again.handle("open", {"code": f"Code: ({voting.poll.item.code})."})
    assert "Which part of the cross" in press(again, "next")


def test_the_teacher_may_play_another_choice(voting):
    assert "Play it as prepared" in press(voting, "hands 1=5", "next", "next")
    press(voting, "play 3")
    assert voting.play == voting.example.play


def test_the_blank_screen_key_skips_a_question_or_puts_one_at_a_bet():
    screen = Presenter()
    assert "Ann takes the row" in press(screen, "skip", "ask")
    press(screen, "game slot-machine")
    while screen.here is None:
        press(screen, "next")
    assert screen.here.move is not None
    press(screen, "stops none")
    assert "Voting is open" in press(screen, "ask")


def test_a_tie_and_no_votes_are_said_plainly(voting):
    assert "Nobody voted" in press(voting, "next")
    page = press(voting, "back", "hands 2=3", "hands 4=3", "next")
    assert "split between “Unknowns” and “Column”" in page
    assert "Play “Unknowns”" in press(voting, "next")


def test_sealed_choices_of_the_others_stand_when_the_class_changes_its_own():
    screen = Presenter(kit.Bingo())
    press(screen, "example 4", "skip", "next", "hands 2=1", "next", "next")
    assert "Ann low, Ben high and Cleo low" in press(screen, "next")


def test_back_costs_no_votes_and_a_second_vote_starts_empty(voting):
    press(voting, "hands 1=7", "next", "next", "back", "back", "back", "back", "next", "next")
    assert voting.poll.tally["knowns"] == 7
    press(voting, "next", "again", "hands 2=6")
    assert [poll.total for poll in voting.polls] == [7, 6]


def test_a_question_that_was_answered_is_not_asked_on_the_way_past_again(voting):
    press(voting, "next", "next", "next", "back", "next")
    assert voting.poll is None


@every_game
def test_a_drill_is_voted_on_and_leaves_the_hand_where_it_was(game):
    screen = Presenter(game())
    moment, drill = screen.moment, kit.teaching.drills.question(game(), screen.drill_seed)
    wrong = next(n for n, option in enumerate(drill.options, 1) if option not in drill.right)
    assert "✓" not in press(screen, "drill", f"hands {wrong}=3", "next") + on_phone(screen)
    assert "and is wrong" in press(screen, "next")
    assert screen.poll.best == drill.right
    press(screen, "next")
    assert screen.poll.number == 2
    press(screen, "ask")
    assert (screen.moment, screen.poll) == (moment, None)


def test_turning_every_card_up_shows_phones_none_and_asks_nothing():
    screen = Presenter()
    page = press(screen, "next", "next", "seat ")
    hidden = screen.play.table.cards(1)[0].name
    assert hidden in page
    assert hidden not in on_phone(screen)
    assert screen.here is None


def test_a_pasted_code_opens_on_the_seat_to_play_and_not_face_up():
    play = kit.ScrewYourNeighbor().start(5, seed=3).choose("keep")
    screen = Presenter()
    assert "You are Ben" in press(screen, f"open {play.code}", "next")


@pytest.mark.parametrize(
    ("action", "value", "message"),
    [
        ("hands", "1=-2", "whole number"),
        ("hands", "1=1000", "from 0 to 999"),
        ("hands", "9=1", "from 1 to 5"),
        ("open", "k1nonsense", "damaged"),
        ("open", " ", "Paste a code or a link first"),
        ("game", "whist", "no game 'whist'"),
        ("seat", "7", "from 0 to 2"),
        ("export", "", "no votes"),
    ],
)
def test_bad_input_is_named_and_the_vote_stays_open(voting, action, value, message):
    voting.handle(action, value)
    assert message in voting.notice
    assert (voting.poll.phase, voting.poll.total) == ("open", 0)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "x;=1+1", '<b>"a,b"</b>', "שלום"])
def test_names_stay_text_on_the_page_and_in_the_export(name):
    play = kit.IronCross().start([name, "Ben"], seed=1).choose("row").choose("row")
    screen = Presenter(play)
    press(screen, "skip", "skip", "next", "hands 1=1")
    assert "<b>&" not in screen.render()
    assert '<b>"a' not in screen.render()
    first = exported(screen)[0]
    assert name.replace(";", ",") in first["Option"]
    assert not any(cell.startswith(tuple("=+-@")) or ";" in cell for cell in first.values())


def reloaded(screen):
    return reload(screen, Presenter()).screen


def test_a_reload_keeps_the_hand_and_the_results(voting):
    press(voting, "hands 2=5", "next")
    again = reloaded(voting)
    assert again.moment == voting.moment
    press(again, "again", "hands 1=1")
    assert [row["Vote"] for row in exported(again) if row["Total"] != "0"] == ["1", "2"]


def test_a_state_of_version_1_carries_on_with_its_votes_and_its_plan(voting):
    press(voting, "hands 2=5", "next")
    again = Presenter(kit.Bingo())
    saved = {"moment": voting.moment.code, "rows": voting.rows}
    again.apply(lambda state: restore(state, upgraded(saved)))
    press(again, "next", "hands 1=1")
    assert [row["Vote"] for row in exported(again) if row["Total"] != "0"] == ["1", "2"]
    assert again.following == 2
    with pytest.raises(kit.KitError, match="newer Kitchen Table"):
        upgraded(voting.save() | {"version": 4})


@every_game
def test_a_reload_after_any_keys_changes_nothing_now_or_later(game):
    dice, screen = random.Random(game.slug), Presenter(game())
    keys = ["next"] * 12 + ["skip", "hands 1=3", "hands 2=4"] * 4 + ["back", "again"] * 2
    keys += ["ask", "drill", "deal", "example 2", "stops all", "by_hand", "live_tally off"]
    press(screen, "skip", "next", "hands 1=2")
    for _ in range(4):
        twin = reloaded(screen)
        screen.say("")
        assert (twin.render(), twin.rows) == (screen.render(), screen.rows)
        for key in dice.choices(keys, k=7):
            pages = []
            for each in (screen, twin):
                with mock.patch("secrets.randbelow", return_value=5):
                    pages.append(each.handle(*key.split(" ", 1)))
            assert pages[0] == pages[1]
        assert [row[2:] for row in twin.rows] == [row[2:] for row in screen.rows]
    assert screen.rows


def test_a_reload_keeps_the_plan_where_the_class_has_left_the_prepared_hand():
    screen = Presenter(kit.PickAPartner())  # whose prepared hands all have the same cards
    press(screen, "example 2", "skip", "next", "hands 5=9", "next", "next", "next")
    assert screen.play != screen.example.play
    assert reloaded(screen).following == 3


@pytest.mark.parametrize(
    ("keys", "played", "has_best"),
    [
        ("ask", ["Row"], False),
        ("next, ask", ["Row"], False),
        ("back, skip", ["Row"], False),
        ("next, next, back", [], True),
        ("next, next, back, again, hands 2=1", [], True),
        ("next, again, hands 4=9, next, next, next", ["Column", "Column"], True),
        ("ask, back, next, next, next, next", ["Knowns"], True),
        ("next, next, next, back, ask, hands 4=1, next, next, next", ["Knowns", "Column"], True),
        ("next, next, deal", [], True),
    ],
)
def test_the_file_says_what_was_played_and_what_was_revealed(voting, keys, played, has_best):
    press(voting, "hands 1=5", *keys.split(", "))
    rows = exported(voting)
    assert [row["Option"] for row in rows if row["Played"]] == played
    assert {row["Best"] for row in rows} == ({"yes", "no"} if has_best else {""})


@every_game
def test_every_code_in_the_file_asks_its_question_again(game):
    screen = Presenter(game())
    press(screen, "stops all")
    while screen.example is screen.examples[0]:
        press(screen, "skip" if not screen.at_end else "next")
        if screen.stopping:
            press(screen, "next", "hands 1=1", "back")
    asked = {row["Code"]: row["Question"] for row in exported(screen)}
    assert asked
    again = Presenter()
    for stops, (code, question) in zip(itertools.cycle(["main", "none"]), asked.items()):
        press(again, f"stops {stops}", f"open {code}", "next")
        assert (again.poll.question.text, again.poll.item.code) == (question, code)
        press(again, "back")


@every_game
def test_a_new_deal_after_a_prepared_hand_is_an_ordinary_one(game):
    screen, ordinary = Presenter(game()), game().start(game().size_near(), seed=0).setup
    for number, example in enumerate(screen.examples, 1):
        for way_in in (f"example {number}", f"open {example.play.rewind(0).code}"):
            press(screen, way_in, "deal")
            assert screen.play.setup._replace(seed=0) == ordinary


def test_a_new_deal_returns_to_the_teachers_own_table():
    screen = Presenter(kit.IronCross(cap=True))
    press(screen, "players 6", "seat 4", "example 4")
    screen = reloaded(screen)
    press(screen, "deal")
    assert (screen.game.cap, len(screen.play.chips), screen.moment.seat) == (True, 6, 4)


@pytest.mark.parametrize("before", [["skip", "next"], ["drill"]])
@pytest.mark.parametrize("closed", [False, True])
def test_no_key_but_the_clickers_and_a_second_vote_takes_a_count_away(before, closed):
    screen = Presenter()
    press(screen, *before, "hands 2=14", *["next"] * closed)
    poll = screen.poll
    for action in sorted(KEYS.keys() - {"next", "back", "ask", "again"} | {"by_hand"}):
        page = words(screen.handle(action))
        assert (screen.poll, screen.poll.total, screen.show_odds) == (poll, 14, False), action
        assert closed or 'value="14"' in page
    screen.handle("drill")
    assert "A vote is under way" in screen.notice


def test_a_vote_that_was_put_aside_for_a_drill_comes_back(voting):
    press(voting, "hands 2=14", "back", "drill", "ask", "next")
    assert voting.poll.tally["unknowns"] == 14


def test_the_odds_are_refused_at_a_question_whose_vote_is_yet_to_open():
    screen = Presenter()
    press(screen, "skip")
    assert "odds for" not in screen.handle("odds")
    assert "stay hidden" in screen.notice
    assert "odds for" in press(screen, "stops none", "odds")
    assert "odds for" not in press(screen, "stops main")


def test_a_partners_chance_is_the_coachs_one_figure_and_is_the_one_on_the_table():
    screen = Presenter(kit.PickAPartner())
    assert "% chance" not in press(screen, "skip", "skip", "skip", "next", "next", "next")
    page, advice = press(screen, "topic sum", "odds"), screen.poll.advice
    for shown in (page, on_phone(screen)):
        assert f"{advice[advice.best].chance:.0%} chance" in shown
        assert "yours is half of your team's" in shown
    assert f">{advice[advice.best].chance:.0%}</text>" in page


def test_one_key_unfolds_the_reasons_on_the_projector_and_the_phones(voting):
    assert "Your cards:" not in press(voting, "why", "next", "next")
    advice = voting.poll.advice
    for reason in advice.reasons:
        assert reason.text not in text_of(voting.render())
        voting.handle("why")
        for page in voting.render(), on_a_phone(voting):
            assert reason.text in text_of(page)
            assert lit_cards(page) == set(reason.light.cards)
    assert advice.why in text_of(voting.handle("why"))


@pytest.mark.parametrize(
    ("grade", "stance", "best"),
    [
        ("close", "about as good", "yes"),
        ("guess", "it depends on how the others play", "yes"),
        ("mistake", "the coach disagrees", "no"),
    ],
)
def test_a_class_is_marked_wrong_only_for_a_mistake(voting, grade, stance, best):
    with graded_as(grade):
        page = press(voting, "hands 2=9", "next", "next")
        assert stance in page and ("disagrees" in page) == (grade == "mistake")
        assert [row["Best"] for row in exported(voting) if row["Total"] == "9"] == [best]


def test_a_needless_fold_is_off_the_ballot_but_is_played_if_nobody_votes():
    screen = Presenter(kit.Bingo().start(3, seed=1).choose("fold"))
    press(screen, "stops all", "skip", "next")
    assert list(screen.poll.question.options) == ["check", "bet 2"]
    assert "Play “Fold”" in press(screen, "next", "next")


def test_the_export_has_a_form_with_semicolons_in_which_no_name_is_a_formula():
    screen = Presenter(kit.IronCross().start(["a,=1;=2", "Ben"], seed=1))
    page = press(screen, "skip", "next", "hands 1=3", "export")
    text = b64decode(re.findall(r'text/csv;base64,([^"]+)', page)[1]).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=";"))
    assert (rows[0].keys(), rows[0]["Hands"]) == (exported(screen)[0].keys(), "3")
    assert "a,'=1,'=2" in rows[0]["Question"]


@every_game
def test_the_manual_has_a_plan_of_45_minutes_that_names_real_hands(game):
    manual = (ROOT / "docs/plans.md").read_text("utf-8")
    plan = manual.split(f"## {game.title}\n")[1].split("\n#")[0]
    spans = [tuple(map(int, span)) for span in re.findall(r"^\| (\d+)–(\d+) ", plan, flags=re.M)]
    assert [start for start, _ in spans] + [45] == [0] + [end for _, end in spans]
    named = set(re.findall(r"\*\*(.+?)\*\*", plan))
    assert named == {example.title for example in Presenter(game()).examples}
    labs = re.findall(r'"(.+?)"', re.search(r"Lab: .*", plan)[0])
    assert set(labs) == {belief.title for belief in beliefs(game())}
