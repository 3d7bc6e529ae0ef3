"""Who sits where, what their faces show, and that each choice has one control."""

from math import atan2, tau

import pytest

import kit
from tests.markup import parse, with_class, words
from widgets import Drills, PlayTable, draw

STUD = kit.recipe("seven-card-stud")


def seats_of(svg):
    return with_class(parse(svg), "kt-seat")


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("game", [kit.ScrewYourNeighbor(), kit.Bingo(), STUD], ids=repr)
def test_you_are_at_the_bottom_and_play_goes_clockwise(game, narrow):
    for players in game.table_sizes:
        you = players // 2
        step = game.start(players, seed=1).view(you).now
        seats = seats_of(draw.table(step, you=you, narrow=narrow))
        places = [tuple(map(int, seat.get("data-at").split())) for seat in seats]
        from_you = places[you:] + places[:you]
        (across, bottom), *others = from_you
        assert all(y < bottom for _, y in others)
        turns = [atan2(across - x, y - 190) % tau for x, y in from_you]
        assert turns == sorted(turns)


def test_a_bot_is_known_by_its_face_and_its_name_is_whole():
    names = ["Ann", "Ann (steady)", "Ann (reckless)", "Ann (coached)"]
    step = kit.Bingo().start(names, seed=1).steps[1].seen_by(0)
    seats = seats_of(draw.table(step, you=0, narrow=True))
    portraits = [with_class(seat, "kt-portrait")[0] for seat in seats]
    assert len({tuple(path.get("d") for path in face.iter("path")) for face in portraits}) == 4
    assert "…" not in "".join(map(words, seats)) and "reckless" in words(seats[2])


def test_a_face_shows_what_everybody_knows_and_nothing_else():
    play = kit.CrissCross().start(3, seed=1).choose("bet 2").choose("fold")
    step = play.steps[-1]

    def moods(step):
        return [
            face.get("data-mood") for face in with_class(parse(draw.table(step)), "kt-portrait")
        ]

    assert moods(step) == moods(step.seen_by(None)) == ["waiting", "folded", "to act"]
    assert moods(play.choose("fold").steps[-1]) == ["won", "folded", "folded"]


def test_your_hole_cards_say_that_they_are_hidden():
    screen = PlayTable(STUD, 7)
    mine, other = seats_of(screen.render())[:2]
    assert words(mine).count("hidden") == 2 and "hidden" not in words(other)
    assert "Only you can see" in screen.render()
    assert "hidden" not in words(seats_of(PlayTable(kit.Bingo()).render())[0])


def test_side_pots_are_named_once_the_betting_has_made_them():
    play = kit.CrissCross().start(3, seed=1, stacks=[100, 100, 2])
    for choice in "bet 2", "call", "call":
        play = play.choose(choice)
    assert "main pot 6, side 2" in words(with_class(parse(draw.table(play.steps[-1])), "kt-pot")[0])


def controls(screen):
    page = parse(screen.render())
    buttons = (node for node in page.iter() if node.tag == "button" or node.get("role") == "button")
    return [
        node.get("data-value")
        for node in buttons
        if node.get("data-action") in ("choose", "answer")
    ]


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_each_choice_has_one_control(game):
    screen = PlayTable(game(), deals=2, against="reckless")
    while screen.play.decision:
        if screen.asked:
            assert sorted(controls(screen)) == sorted(screen.asked.sensible)
            screen.handle("choose", screen.asked.sensible[-1])
        else:
            screen.handle("carry_on")
    for seed in range(8):
        answers = controls(Drills(game(), seed=seed))
        assert len(answers) == len(set(answers))
