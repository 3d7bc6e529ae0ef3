import re
from itertools import product
from xml.etree.ElementTree import fromstring

import pytest

import kit
from kit.engine.cards import DECK, known, rank_label, read_cards
from kit.engine.table import Notes
from kit.teaching.examples import example
from tests.markup import AWKWARD_NAMES, parse, with_class, words
from widgets import Levels, draw
from widgets.draw.pieces import amount, width_of

EVERY_TABLE = [(game, size) for game in kit.GAMES.values() for size in game.table_sizes]


def step_saying(play, text):
    return next(step for step in play.steps if text in step.text)


def faces(node):
    """The rank and suit of each card drawn face up."""
    found = []
    for card in with_class(node, "kt-card"):
        inks = [g for g in card.iter("g") if (g.get("class") or "").startswith("kt-suit-")]
        found += [words(ink) + ink.get("class")[-1] for ink in inks[:1]]
    return found


def lit(node):
    return {faces(c)[0] for c in with_class(node, "kt-card") if with_class(c, "kt-lit")}


def spelled(cards):
    return [rank_label(card.rank) + repr(card)[1] for card in cards]


@pytest.mark.parametrize(("game", "players"), EVERY_TABLE)
def test_a_seat_is_drawn_the_cards_it_knows_and_no_others(game, players):
    play = game().start(players, seed=players, deals=1).finish(kit.BOTS["steady"])
    for number, step in enumerate(play.view(players - 1).steps[::3]):
        svg = draw.table(step, narrow=bool(number % 2))
        fromstring(svg)  # well-formed, so it also works as a file
        root = parse(svg)
        for seat, drawn in zip(step.table.seats, with_class(root, "kt-seat"), strict=True):
            assert faces(drawn) == spelled(known(seat.cards + seat.discards))
            assert seat.name in words(drawn)
        assert set(faces(root)) <= set(spelled(known(step.table.slots)))
        assert not any(node.get("id") for node in root.iter())


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_names_stay_text(game):
    play = game().start(AWKWARD_NAMES, seed=1, deals=1).finish(kit.BOTS["steady"])
    svg = draw.table(play.steps[-1])
    fromstring(svg)
    tags = {node.tag for node in parse(svg).iter()}
    assert tags <= {"div", "svg", "desc", "g", "rect", "path", "text", "circle"}
    assert "<img src=x" in words(parse(svg))


def test_iron_cross_shows_four_outlines_and_fills_the_corners():
    play = example(kit.IronCross(), "Against the pot").play
    before = parse(draw.table(step_saying(play, "turned up")))
    after = parse(draw.table(step_saying(play, "corners")))
    assert len(with_class(before, "kt-line")) == 4
    assert [len(faces(with_class(root, "kt-board")[0])) for root in (before, after)] == [5, 9]
    assert [words(pill) for pill in with_class(after, "kt-pill")] == ["folded", "knowns", "folded"]


def test_slot_machine_lights_the_winning_line_two_cards_and_what_wilds_became():
    root = parse(draw.table(example(kit.SlotMachine(), "Five of a kind").play.steps[-1]))
    assert len(with_class(root, "kt-line")) == 1
    assert lit(with_class(root, "kt-board")[0]) == {"4d", "4h", "7c"}
    winner = with_class(root, "kt-seat")[1]
    assert lit(winner) == {"4c", "7h"}
    assert "7=4" in words(winner)


def test_bingo_shows_dead_ranks_discards_and_totals():
    step = step_saying(example(kit.Bingo(), "An early win").play, "sixes are dead")
    described = " ".join(draw.describe(step))
    assert "Dead ranks: twos, fours and sixes." in described
    assert "threw away four of diamonds; total 26 or 36." in described
    strip = with_class(parse(draw.table(step)), "kt-aid")[0]
    assert len(list(strip.iter("path"))) == 3


def test_pick_a_partner_shows_the_pool_and_the_kept_three_to_the_team_alone():
    step = step_saying(example(kit.PickAPartner(), "Pooling the cards").play, "turn up last")
    partner, rival = (with_class(parse(draw.table(step.seen_by(s))), "kt-board")[0] for s in (2, 1))
    assert len(faces(partner)) == 8
    assert lit(partner) == {"Ah", "Ad", "9c"}
    assert (len(with_class(rival, "kt-card")), faces(rival), with_class(rival, "kt-lit")) == (
        8,
        [],
        [],
    )


@pytest.mark.parametrize("narrow", [False, True])
def test_the_zero_line_runs_through_no_total(narrow):
    step = kit.RedAndBlack().start(seed=1).view(0).now
    for low, spread in product(range(-16, 17), (0, 3)):
        notes = Notes(spans={0: (low, low + spread)})
        (aid,) = with_class(parse(draw.table(step, notes=notes, narrow=narrow)), "kt-aid")
        marks = [line.get("d") for line in aid.iter("path") if line.get("stroke") == "#ffffff70"]
        strokes = [[*map(float, re.findall(r"[\d.]+", mark))] for mark in marks]
        for total in aid.iter("text"):
            x, y, width = float(total.get("x")), float(total.get("y")), width_of(total.text, 12)
            left = x - width if total.get("text-anchor") == "end" else x
            crossed = (
                left <= at <= left + width and top < y - 4 < end for at, top, _, end in strokes
            )
            assert not any(crossed), total.text


def test_red_and_black_shows_signed_values_and_a_number_line():
    root = parse(draw.table(example(kit.RedAndBlack(), "Low is below zero").play.steps[-1]))
    values = [words(card)[1:] for card in with_class(with_class(root, "kt-seat")[0], "kt-card")]
    assert values == ["+9", "+10", "+7", "−3", "+5"]
    assert "Ann+32+19" in words(with_class(root, "kt-aid")[0])


def test_screw_your_neighbor_draws_an_arrow_for_each_swap_and_a_cross_for_a_block():
    def arrows(title):
        step = example(kit.ScrewYourNeighbor(), title).play.steps[-1]
        return [
            a.find(".//circle") is not None for a in with_class(parse(draw.table(step)), "kt-arrow")
        ]

    assert arrows("A blocked swap") == [True]
    assert arrows("An ace can't block") == [False] * 4


def test_every_card_has_its_own_face():
    assert faces(parse(draw.card_row(DECK))) == spelled(DECK)
    assert faces(parse(draw.card_row([None, *read_cards("2s")]))) == ["2s"]


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_an_emblem_is_a_picture_with_cards(game):
    fromstring(draw.emblem(game()))
    assert faces(parse(draw.emblem(game())))


def test_huge_amounts_stay_short():
    assert [amount(n) for n in (0, -3, 1_234_567, -(9**40))] == ["0", "−3", "1,234,567", "−1.4e38"]


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("players", kit.ScrewYourNeighbor.table_sizes)
def test_the_neighbor_that_you_swap_with_is_drawn_on_your_left(players, narrow):
    play = kit.ScrewYourNeighbor().start(players, seed=1)
    for you in range(players):
        seats = with_class(parse(draw.table(play.view(you).now, you=you, narrow=narrow)), "kt-seat")
        across = [int(seat.get("data-at").split()[0]) for seat in seats]
        assert across[(you + 1) % players] < across[you]


def test_the_level_on_swapping_says_and_draws_it_so_too():
    screen = Levels(kit.ScrewYourNeighbor())
    page = parse(screen.handle("level", "1"))
    names = {words(it): float(it.get("x")) for it in page.iter("text") if it.get("x")}
    assert names["Cleo"] < names["Ben"] < names["You"] < names["Ann"]
    assert "on your left" in screen.question.text and "on your left" in screen.game.rules.swap.text
