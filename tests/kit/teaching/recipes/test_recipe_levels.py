"""Every answer to every level of the recipes, against the recipes' own text."""

from itertools import combinations

import pytest

import kit
from kit.engine.cards import known
from kit.games.recipes import lessons as course
from kit.teaching.levels import level_titles, levels_of
from tests.kit.teaching.recipes import by_the_book as by
from tests.levels import answers


def each(*options):
    return {frozenset([option]) for option in options}


def together(picks):
    return {frozenset(picks)}


def best_of(worths):
    return {picks for picks, worth in worths.items() if worth == max(worths.values())}


def wilds_in_sight(rules, scene):
    ranks = by.wild_ranks(rules, [scene.held()], 0, scene.table.board)
    return together(card for card in scene.cards if card.rank in ranks)


def what_follows(title, scene):
    row = scene.table.cards(0)
    (follower,) = by.after_last_queen(row)
    queens = [place for place, card in enumerate(row) if card.label[0] == "Q"]
    assert len(queens) == (2 if title == "Another queen" else 1)
    assert len({row[place + 1].rank for place in queens}) == len(queens)
    return together(c for c in scene.cards if c.rank in (follower.rank, row[queens[0]].rank))


def best_cards(rules, scene, low):
    hands, board = [scene.held()], scene.table.board
    allowed = by.hands_allowed(rules, hands, 0, board, low)
    if not low and (rules.get("use") or rules.get("lines")):
        any_mix = by.hands_allowed(rules | {"use": None, "lines": {}}, hands, 0, board)
        assert max(any_mix.values()) > max(allowed.values())
    return best_of(allowed)


def keeping_the_best(rules, question, verb):
    held, size = question.scene.held(), question.form.size
    count = next(step[verb] for step in rules["steps"] if verb in step)
    assert size <= count if verb == "draw" else size == count
    rank = kit.best_low if rules.get("pot") == ["low"] else kit.best_hand
    piles = map(frozenset, combinations(held, size))
    return best_of({pile: rank([c for c in held if c not in pile]) for pile in piles})


def turning_next(rules, scene):
    laid, groups = 0, []
    for step in rules["steps"]:
        places = range(laid, laid := laid + step.get("lay", 0))
        if turned := places if step.get("up") else step.get("turn"):
            groups.append(turned)
    cards = ([scene.table.board[place] for place in group] for group in groups)
    return together(next((c for c in cards if c[0] in scene.face_down), scene.table.board))


def declared(scene, half):
    """The winner of a half among those who declared it alone. Each shows the five that play."""
    rank = kit.best_low if half == "low" else kit.best_hand
    return max((s for s in scene.table.seats if s.said == half), key=lambda s: rank(s.cards)).name


def right_answers(game, question):
    title, scene, rules = question.skill, question.scene, by.book(game)
    table = scene.table
    stayed = [number for number, seat in enumerate(table.seats) if seat.said == "in"]
    match title:
        case _ if title in by.SHOWDOWNS:
            return each(by.decided_by(title, rules, table))
        case "Who wins?":
            return each(*by.winners(rules, table, "high"))
        case "Your best hand" | "Your lowest hand":
            return best_cards(rules, scene, title == "Your lowest hand")
        case "Wild cards" | "Your own wild" | "The wild rank":
            return wilds_in_sight(rules, scene)
        case "After a queen" | "Another queen":
            return what_follows(title, scene)
        case "The lines":
            return {frozenset(table.board[at] for at in line) for line in rules["lines"].values()}
        case "The deal":
            return each(scene.names[[seat.said for seat in table.seats].index("deals") + 1])
        case "Up and down":
            return together(by.hole(rules, scene.held()))
        case "An extra card":
            return each(*(seat.name for seat in table.seats if seat.cards[2].label[0] == "4"))
        case "Shared cards":
            return turning_next(rules, scene)
        case "The blinds":
            return together(scene.names[1:3])
        case "Betting":
            return each(f"{max(seat.bet for seat in table.seats):,} chips")
        case "Who bets first?":
            assert by.best_showing(rules, table) != scene.names[0]
            return each(by.best_showing(rules, table))
        case "The draw" | "Throw it away" | "Passing" | "Show a card":
            verbs = {"The draw": "draw", "Throw it away": "discard", "Passing": "pass"}
            return keeping_the_best(rules, question, verbs.get(title, "roll"))
        case "Which way?":
            return each(*(seat.name for seat in table.seats if seat.said == "your right"))
        case "High and low" | "The pig":
            highs = {seat.name: kit.best_hand(seat.cards) for seat in table.seats[:2]}
            assert highs["Ann"] < highs["Ben"]
            return together([declared(scene, "high"), declared(scene, "low")])
        case "Eight or better":
            lows = [caption.split(" · ")[1] for caption in scene.notes.captions.values()]
            assert not any(low[0] in "5678" and low[0] != low[2] for low in lows)
            return each(max(table.seats, key=lambda seat: kit.best_hand(seat.cards)).name)
        case "In or out?":
            assert by.winners(rules, table, "high") != by.winners(rules, table, "high", stayed)
            return each(*by.winners(rules, table, "high", stayed))
        case "Who pays?":
            return together({*map(table.name, stayed)} - by.winners(rules, table, "high", stayed))
        case "The next pot":
            pot = int(scene.heading.split()[1])
            return each(f"{2 * (3 * game.ante if game.cap else pot)} chips")
        case "Nobody in":
            return each(scene.heading.removeprefix("Pot: "))
    raise AssertionError(f"No answer has been worked out for {title}.")


@pytest.mark.parametrize("game", by.ALL + by.CHANGED, ids=repr)
def test_each_level_accepts_just_the_right_answers_and_explains_the_rest(game):
    *levels, last = levels_of(game)
    assert 4 <= len(levels) <= 7 and last.title == "Your move"
    for level in levels:
        question = level.question(game)
        marks = dict(answers(question))
        accepted = {frozenset(picks) for picks, mark in marks.items() if mark.right}
        assert accepted == right_answers(game, question), level.title
        assert len(accepted) < len(marks) and all(mark.words for mark in marks.values())
        assert len(question.text) < 160 and not set("[]{}") & set(question.text)
        assert level.question(game).scene == question.scene


@pytest.mark.parametrize("game", by.ALL + by.CHANGED, ids=repr)
def test_the_last_level_is_a_real_decision_that_shows_no_hidden_card(game):
    question = levels_of(game)[-1].question(game)
    coach = question.coach
    assert set(question.scene.cards) == set(known(coach.view.table.slots))
    assert set(coach.decision.offered_cards) <= set(question.options)
    assert len(question.options) <= 8


@pytest.mark.parametrize("name", ["omaha", "anaconda", "five-card-draw", "two-card-guts"])
def test_the_coachs_choice_solves_the_last_level(name):
    game = kit.recipe(name)
    question = levels_of(game)[-1].question(game)
    decision, best = question.coach.decision, question.coach.advice.best
    said = decision.said(best).capitalize()
    assert question.mark(decision.cards_in(best) if decision.piles else said).right


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("omaha", ["Your best hand", "Exactly two"]),
        ("follow-the-queen", ["After a queen", "Another queen"]),
        ("anaconda", ["Passing", "Which way?"]),
        ("high-chicago", ["High spade", "Up and down"]),
        ("three-card-guts", ["In or out?", "The deal"]),
    ],
)
def test_a_game_leads_with_what_sets_it_apart(name, first):
    assert level_titles(kit.recipe(name))[:2] == first


def test_listing_the_levels_of_one_of_our_recipes_builds_none(monkeypatch):
    monkeypatch.setattr(course, "Dice", None)
    assert len(level_titles(kit.recipe("baseball", ante=7))) == 8


def test_a_rule_that_can_never_matter_is_left_out():
    text = 'version = 1\nname = "Two of Two"\nuse = 2\nsteps = [{ deal = 2 }, { bet = "left" }]'
    assert level_titles(kit.recipe(text)) == ["The deal", "Betting", "Short hands", "Your move"]


def test_the_names_of_lines_stay_text():
    game = kit.recipe(
        'version = 1\nname = "Roads"\nsteps = [{ deal = 3 }, { lay = 4, up = true }]\n'
        '[lines]\n"{stack}" = [0, 1]\n"[if ante:x]" = [2, 3]'
    )
    question = next(one for one in levels_of(game) if one.title == "The lines").question(game)
    assert "the {stack} and the [if ante:x]" in question.text
    assert "That is the {stack}." in question.mark(question.scene.table.board[:2]).words
