import random

import pytest

import kit
from widgets.screens.tabletop import Moment

MOMENT = Moment(kit.Bingo(pig_may_tie=True).start(3, seed=5).choose("bet 2"), 3, 1)


@pytest.mark.parametrize(
    "form",
    ["{}", "  “{}”\r\n", "\ufeff{}.", "<http://host/voila/render/03.ipynb?a=b#watch={}>"],
)
def test_a_code_or_link_reopens_the_same_moment(form):
    assert Moment.read(form.format(MOMENT.code), kit.Bingo()) == MOMENT


def test_a_bare_play_code_opens_where_the_play_stands():
    assert Moment.read(MOMENT.play.code) == Moment(MOMENT.play, len(MOMENT.play.steps) - 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Paste a code"),
        ("hello", "not a play code"),
        (MOMENT.play.code[:-3], "damaged"),
        (MOMENT.play.code + ".999.1", "end of that code"),
        (MOMENT.play.code + ".1.3", "end of that code"),
        ("k1" + "A" * 60_000, "too long"),
        (kit.IronCross().start(seed=1).code, "Open it in the Iron Cross lesson"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_code_is_refused_by_cause(text, cause):
    with pytest.raises(kit.CodeError, match=cause):
        Moment.read(text, kit.Bingo())


def test_a_mangled_link_is_the_same_hand_or_our_own_error():
    dice, link, refused = random.Random(1), f"http://host/#watch={MOMENT.code}", 0
    for _ in range(2_000):
        at = dice.randrange(len(link))
        junk = "".join(dice.choices("%.#=k1A9 -_\x00é٣\ud800", k=dice.randrange(3)))
        try:
            assert (
                Moment.read(link[:at] + junk + link[at + dice.randrange(3) :]).play == MOMENT.play
            )
        except kit.CodeError:
            refused += 1
    assert 1_000 < refused < 2_000


@pytest.mark.parametrize(
    "form",
    ["Code: {}.", "({})", "Look: {} 2 of us lost", "http://host/#play={0}\n{0}", "{}\nThanks"],
)
def test_a_moment_keeps_its_step_and_seat_among_other_words(form):
    assert Moment.read(form.format(MOMENT.code)) == MOMENT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \u200b\ufeff\n", "Paste a code or a link first"),
        (MOMENT.play.code + ".3", "end of that code"),
        (MOMENT.play.code + ".3.al", "end of that code"),
        (f"{MOMENT.code} {MOMENT._replace(seat=0).code}", "more than one moment"),
    ],
    ids=range(4),
)
def test_a_doubtful_ending_never_shows_another_seats_cards(text, cause):
    with pytest.raises(kit.CodeError, match=cause):
        Moment.read(text)
