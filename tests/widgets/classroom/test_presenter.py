import csv
import io
import re
from base64 import b64decode
from html import unescape

import pytest

import kit
from kit.cards import known
from kit.course.labs import beliefs
from tests.servers import ROOT
from widgets.classroom import phone
from widgets.classroom.projector import PresenterScreen as Presenter
from widgets.classroom.questions import question_at
from widgets.screens.moment import Moment

every_game = pytest.mark.parametrize("game", kit.GAMES.values(), ids=list(kit.GAMES))


def press(screen, *actions):
    for action in actions:
        page = screen.handle(*action.split(" ", 1))
        assert not screen.notice
    return words(page)


def words(page):
    return unescape(re.sub(r"<style>.*?</style>", "", str(page), flags=re.S))


def on_phone(screen):
    return words(phone.page(screen, phone.table_for_phones(screen), None))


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


@every_game
def test_one_key_gets_through_every_prepared_hand_and_no_unseen_card_is_shown(game):
    screen = Presenter(game())
    screen.narrow = True
    for example in screen.examples:
        assert screen.example is example
        while not screen.at_end:
            shown = press(screen, "next") + on_phone(screen)
            play, step, seat = screen.moment
            seen = {c for it in play.view(seat, step).steps for c in known(it.table.slots)}
            unseen = set(known(play.steps[step].table.slots)) - seen
            assert not [card for card in unseen if card.name in shown]
            assert play.code not in shown
        assert screen.play == example.play
        assert example.note.split("'")[0] in press(screen, "resize narrow")
        press(screen, "next")
    assert screen.example is None, "new deals follow the last prepared hand"
    assert screen.polls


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
    assert advice.why in page
    assert advice.why in on_phone(voting)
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
    assert screen.poll.question.options[screen.poll.answer.best[0]] == "Ben"


@every_game
def test_who_wins_agrees_with_the_verdict(game):
    asked = 0
    for seed in range(12):
        play = game().start(4, seed, deals=1).finish(kit.BOTS["reckless"])
        verdict = play.verdicts[0]
        chips = verdict.wins if any(verdict.wins) else verdict.pays
        names = {play.table.name(seat) for seat in range(4) if chips[seat]}
        for step in range(len(play.steps))[-20:]:
            question = question_at(Moment(play, step, 0))
            if question and question.move is None and play.table.hand_number == 1:
                (best,) = question.solve().best
                sides = {key: set(re.split(", | and ", it)) for key, it in question.options.items()}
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


def test_the_teacher_may_play_another_choice(voting):
    assert "Play it as prepared" in press(voting, "hands 1=5", "next", "next")
    press(voting, "play 3")
    assert voting.play == voting.example.play


def test_the_blank_screen_key_skips_a_question_or_puts_one_at_a_bet():
    screen = Presenter()
    assert "Ann takes the row" in press(screen, "skip", "ask")
    press(screen, "game slot-machine")
    while screen.question is None:
        press(screen, "next")
    assert screen.question.move is not None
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
    moment, drill = screen.moment, kit.course.drills.question(game(), screen.drill_seed)
    wrong = next(n for n, option in enumerate(drill.options, 1) if option not in drill.right)
    assert "✓" not in press(screen, "drill", f"hands {wrong}=3", "next") + on_phone(screen)
    assert "and is wrong" in press(screen, "next")
    assert screen.poll.answer.best == drill.right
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
    assert screen.question is None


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


def test_a_reload_keeps_the_hand_and_the_results(voting):
    press(voting, "hands 2=5", "next")
    reloaded = Presenter()
    reloaded.restore(voting.save())
    assert reloaded.moment == voting.moment
    press(reloaded, "next", "hands 1=1")
    assert [row["Vote"] for row in exported(reloaded) if row["Total"] != "0"] == ["1", "2"]


@every_game
def test_the_manual_has_a_plan_of_45_minutes_that_names_real_hands(game):
    manual = (ROOT / "docs/teaching.md").read_text("utf-8")
    plan = manual.split(f"### {game.title}\n")[1].split("\n#")[0]
    spans = [tuple(map(int, span)) for span in re.findall(r"^\| (\d+)–(\d+) ", plan, flags=re.M)]
    assert [start for start, _ in spans] + [45] == [0] + [end for _, end in spans]
    named = set(re.findall(r"\*\*(.+?)\*\*", plan))
    assert named == {example.title for example in Presenter(game()).examples}
    labs = re.findall(r'"(.+?)"', re.search(r"Lab: .*", plan)[0])
    assert set(labs) == {belief.title for belief in beliefs(game())}
