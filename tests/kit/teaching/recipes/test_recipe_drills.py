"""The recipes' drills, prepared hands and test, against the recipes' own text."""

import re
from random import Random

import pytest

import kit
from kit.engine.cards import known, rank_plural
from kit.engine.table import StepKind
from kit.engine.words import spelled
from kit.teaching import drills, examples
from kit.teaching.exam import TOPICS, exam
from kit.teaching.levels import levels_of
from kit.teaching.tab import Sitting
from tests.kit.teaching.recipes import by_the_book as by
from tests.proof.random_recipes import random_recipe
from widgets import draw
from widgets.paper.sheets import answered, asked

FIRST_WORDS = {
    "deal": "Everyone gets", "lay": "Lay", "turn": "Turn up", "bet": "Bet", "draw": "In turn",
    "discard": "Everyone throws", "pass": "Everyone passes", "roll": "Everyone chooses",
    "declare": "Everyone (declares|chooses in)",
}  # fmt: skip


def cards(count):
    return f"{spelled(count)} card{'' if count == 1 else 's'}"


def next_step(rules, stage):
    """A pattern for the words of the step that comes after so many."""
    for step in rules["steps"][stage:][:1]:
        verb, value = next(iter(step.items()))
        count = f".*{spelled(value)} " if isinstance(value, int) else ""
        face = f".*face {'up' if step.get('up') else 'down'}" if verb in ("deal", "lay") else ""
        way = {"showing": ".*showing", "left": ".*left"}.get(str(step.get("to", value)), "")
        way = ".*big blind" if stage == 1 and rules.get("start") == "blinds" else way
        return FIRST_WORDS[verb] + count + face + way
    return "The showdown"


def chips_for(game, rules, table, name, paying):
    """What a player takes or pays, where no pot is odd and no pig ties."""
    if paying:
        is_loser = name in {*map(table.name, table.live)} - by.winners(
            rules, table, "high", table.live
        )
        return is_loser * (len(table.seats) * game.ante if game.cap else table.pot)
    hands, halves = [seat.cards for seat in table.seats], {}
    said = [seat.declared for seat in table.seats]
    for half in ("high", "low"):
        halves[half] = [seat for seat, word in enumerate(said) if word in ("", half, "pig")]
    if "low 8" in rules["pot"]:
        lows = (
            max(by.hands_allowed(rules, hands, s, table.board, True).values()) for s in range(2)
        )
        halves["low"] = [seat for seat, low in enumerate(lows) if low.qualifies(8)]
    if "pig" in said:
        takes_both = all(by.winners(rules, table, half, halves[half]) == {name} for half in halves)
        return table.pot * takes_both
    won = [by.winners(rules, table, half, seats) for half, seats in halves.items() if seats]
    return sum(table.pot // len(won) // len(names) for names in won if name in names)


def pattern_of_answer(game, kind, question):
    rules, table, text = by.book(game), question.scene.table, question.text
    hands, topic = [seat.cards for seat in table.seats], drills.kinds(game)[kind]
    step = rules["steps"][table.stage :][:1]
    if kind in ("mix", "hidden"):
        half = rules.get("pot", ["high"])[0]
        if text.startswith("What"):
            made = by.hands_allowed(rules, hands, 0, table.board, half == "low")
            return max(made.values()).description + "$"
        return "|".join(by.winners(rules, table, half))
    if text.startswith("What is Ann's best"):
        best = max(by.hands_allowed(rules, hands, 0, table.board).values())
        mistaken, _ = by.MISREADINGS[topic](rules, "high")
        assert max(by.hands_allowed(mistaken, hands, 0, table.board).values()) != best
        return best.description + "$"
    if topic in by.SHOWDOWNS:
        return by.decided_by(topic, rules, table)
    match kind:
        case "what-follows":
            follower = by.after_last_queen(by.dealt_up(rules, hands))
            return rank_plural(follower[0].rank) if follower else "No rank"
        case "own-wild" | "shared-wild":
            return rank_plural(*by.wild_ranks(rules, hands, 0, table.board))
        case "lines":
            made = {
                name: by.worth(rules | {"lines": {name: line}}, hands, 0, table.board, "high")
                for name, line in rules["lines"].items()
            }
            return "|".join(name for name, worth in made.items() if worth == max(made.values()))
        case "opener":
            return by.best_showing(rules, table)
        case "next-step":
            return next_step(rules, table.stage)
        case "draw":
            wish = next(n for n in range(1, 6) if cards(n) in text)
            return cards(min(wish, step[0]["draw"]))
        case "discard":
            return cards(len(hands[0]) - step[0]["discard"])
        case "roll":
            return cards(hands[1].count(None) - step[0]["roll"])
        case "pass":
            names = [seat.name for seat in table.seats if seat.status == "in"] * 2
            return names[names.index(re.search(r"gets (\w+)'s", text)[1]) + 1]
        case "extra":
            is_up = len(hands[0]) - 1 in by.face_up_places(rules)
            return "One more card, face down" if is_up else "Nothing more"
        case "in-out":
            return "|".join(by.winners(rules, table, "high", table.live))
        case "halves":
            half = text.split()[3]
            among = [seat for seat in table.live if table.seats[seat].declared == half]
            return "|".join(by.winners(rules, table, half, among))
        case "blinds":
            order = ["Ben", "Ann", "Ben"] if len(hands) == 2 else ["Ann", "Ben", "Cleo"]
            return order[[job in text for job in ("small", "big", "goes first")].index(True)]
    name, verb = re.search(r"does (\w+) (pay|take)", text).groups()
    return f"{chips_for(game, rules, table, name, verb == 'pay')} chip"


@pytest.mark.parametrize("game", by.ALL + by.CHANGED, ids=repr)
def test_each_drill_has_the_answer_that_the_recipe_gives(game):
    kinds = [kind for kind in drills.kinds(game) if kind not in ("winner", "side-pots")]
    assert len(kinds) >= 2
    for kind in kinds:
        for seed in range(4):
            question = drills.question(game, seed, kind)
            pattern = pattern_of_answer(game, kind, question)
            fitting = tuple(o for o in question.options if re.match(pattern, o, re.IGNORECASE))
            assert question.right == fitting != question.options, (kind, seed, question)
            assert all(question.mark(option).words for option in question.options)


def test_a_showdown_that_goes_by_face_down_cards_marks_them_in_print_too():
    game = kit.recipe("high-chicago")
    question = drills.question(game, 1, "high-spade")
    hole = [c for seat in question.scene.table.seats for c in by.hole(by.book(game), seat.cards)]
    assert question.scene.notes.tags == dict.fromkeys(hole, "down")
    assert asked(question).count(">down<") == len(hole)


KINDS_SHOWN = {
    "The draw": "draw", "Passing cards": "pass", "Throwing cards away": "discard",
    "Choosing what to show": "roll", "An extra card": "extra", "Who bets first": "opener",
    "Blinds for two": "blind",
}  # fmt: skip


@pytest.mark.parametrize("game", by.ALL + by.CHANGED[-1:], ids=repr)
def test_each_prepared_hand_shows_what_it_says(game):
    cases, rules = examples.examples(game), by.book(game)
    showdowns = by.SHOWDOWNS & set(drills.kinds(game).values())
    assert cases and showdowns <= {case.title for case in cases}
    for title, _, play, step, seat in cases:
        verdict, table = play.verdicts[0], play.verdicts[0].table
        assert kit.load(play.code) == play and not play.decision
        if title in by.SHOWDOWNS and len(table.cards(0)) == len(table.cards(1)) == len(
            table.cards(2)
        ):
            assert by.decided_by(title, rules, table) == table.name(seat) and verdict.wins[seat]
        elif title in KINDS_SHOWN:
            assert play.steps[step].kind == KINDS_SHOWN[title]
        elif title in ("The wrong half", "A pig fails", "Out too soon"):
            assert by.winners(rules, table, "high") == {"Ann"} and not verdict.wins[0]
        elif title == "No low counts":
            assert StepKind.LOW not in {reason.kind for reason in verdict.reasons}
        elif title in ("Alone", "Nobody in", "Matching the pot"):
            expected = {"Alone": (1, 0), "Nobody in": (0, 3), "Matching the pot": (3, 6)}[title]
            assert (len(table.live), play.pot) == expected
        else:
            assert verdict.wins[seat]


@pytest.mark.parametrize("game", by.ALL, ids=repr)
def test_the_referees_sample_is_judged_as_the_recipe_says(game):
    how, hands, board, pot = examples.sample(game)
    verdict, rules = game.judge(list(hands), board, list(hands.values()), pot), by.book(game)
    among = [seat for seat, said in enumerate(hands.values()) if said != "low"]
    for name in by.winners(rules, verdict.table, rules.get("pot", ["high"])[0], among):
        assert verdict.wins[[seat.name for seat in verdict.table.seats].index(name)]
    goes_by_order = game.slug.endswith(("queen", "chicago", "hole-wild", "baseball"))
    assert ("any order" in how) != goes_by_order


@pytest.mark.parametrize("name", ["omaha", "follow-the-queen", "cincinnati"])
def test_a_classs_events_come_about_as_often_as_they_say(name):
    game = kit.recipe(name)
    seen = [one for seed in range(60) for one in examples.observed(game.start(4, seed).advance())]
    assert examples.events(game)
    for number, event in enumerate(examples.events(game)):
        tries = [happened for which, happened in seen if which == number]
        error = (event.chance * (1 - event.chance) / len(tries)) ** 0.5
        assert abs(sum(tries) / len(tries) - event.chance) < 3.5 * error


ORDERS = {
    "omaha": ["blinds", "Deal four", "betting", "Lay three.*up", "Lay one.*up"],
    "five-card-draw": ["antes", "Deal five", "betting", "change up to three"],
    "anaconda": ["Deal seven", "passes three.*left", "throws away two", "one card to turn up"],
    "two-card-guts": ["antes", "Deal two", "in or out, in secret", "turn up their hands"],
    "pineapple": ["Deal three", "betting", "throws away one", "Lay three"],
}


@pytest.mark.parametrize("name", ORDERS)
def test_the_test_asks_for_each_kind_of_step_in_its_order(name):
    questions = exam(kit.recipe(name), seed=2)
    assert re.search(".*".join(ORDERS[name]), " / ".join(q.right[0] for q in questions))
    assert all(len(q.right) == 1 and q.skill in TOPICS for q in questions)


def test_the_test_keeps_two_passes_in_a_row_apart_and_offers_no_second_right_answer():
    game = kit.recipe(
        'version = 1\nname = "To and Fro"\nsteps = [{ deal = 5 }, { pass = 2, to = "left" },\n'
        '{ pass = 1, to = "right" }, { draw = 2 }]'
    )
    questions = exam(game)
    assert [q.right[0] for q in questions if q.skill == "passing"] == [
        "Everyone passes two cards to the left",
        "Everyone passes one card to the right",
    ]
    assert all("Players may draw fresh cards" not in q.options for q in questions)


@pytest.mark.parametrize("seed", range(8))
def test_an_odd_recipe_gets_whatever_can_be_shown_and_nothing_fails(seed):
    game = kit.recipe(random_recipe(Random(seed)))
    questions = [level.question(game) for level in levels_of(game)]
    assert questions and all(draw.scene(question.scene) for question in questions)
    for kind in drills.kinds(game).keys() - {"side-pots"}:
        question = drills.question(game, seed, kind)
        assert question.right and asked(question) and answered(question)
    assert all(case.play.verdicts for case in examples.examples(game))
    assert all(question.right for question in exam(game, seed))
    _, hands, board, _ = examples.sample(game)
    assert known(game.judge(list(hands), board, list(hands.values())).table.slots)
    assert len(Sitting.of(game, {0: "Ann", 1: "Ben"}).prompts) >= len(game.plan.steps) + 2
