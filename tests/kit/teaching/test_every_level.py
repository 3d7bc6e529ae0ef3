"""Every answer to every level, under each house rule, against the rules as they are written."""

import re
from collections import Counter
from itertools import combinations

import pytest

import kit
from kit.engine.cards import read_cards
from kit.parts import parts_of
from kit.teaching.levels import level_titles, levels_of
from kit.teaching.scene import YOU
from tests.invented import Commons
from tests.levels import answers, marked

pytestmark = pytest.mark.filterwarnings("ignore::kit.VariantWarning")
MIXED = [
    kit.IronCross(cap=True, ante=5),
    kit.IronCross(wild="6", centre_wild=True),
    kit.IronCross(wild="K", centre_wild=True),
    kit.SlotMachine(hi_lo=True, wild="2", low_qualifier=8, paylines="rows", limit="none"),
    kit.SlotMachine(hi_lo=True, wild=None, paylines="all", stack=10, blinds=(5, 10)),
    kit.SlotMachine(hi_lo=True, wild="K", limit="pot"),
    kit.CrissCross(hole=2, centre_wild=True, hi_lo=True, ante=0),
    kit.CrissCross(hole=5, centre_wild=True, hi_lo=True, limit="none"),
    kit.Bingo(pig_may_tie=True, declare_in_turn=True, stack=1, bet=1_000),
    kit.RedAndBlack(pig=True, pig_may_tie=True),
    kit.ScrewYourNeighbor(
        lives=1, ace_low=True, deck_king_blocks=True, heads_up_peek=True, dealer_wins_ties=True
    ),
]
ONE_RULE = dict.fromkeys(
    kind(**{name: value})
    for kind in kit.GAMES.values()
    for name, rule in kind.rules_of_play().items()
    for value in rule.offered
)


def one_of(*options):
    return {frozenset(option.split(", ")) for option in options}


def cards(*options):
    return {frozenset(read_cards(option)) for option in options}


def best(options, worth):
    options = list(options)
    top = max(map(worth, options))
    return {frozenset(option) for option in options if worth(option) == top}


def basics(_, __):
    return {
        "High cards": cards("Kh"),
        "A pair": cards("8h 8c"),
        "Who wins?": one_of("Ben"),
        "Your best five": cards("5h 7h 9h Jh 2h"),
        "Wild cards": cards("2c"),
        "Low hands": cards("Ad 3s 4c 6d 7s", "Ad 3h 4c 6d 7s"),
        "Betting": one_of("4 chips"),
        "Your move": one_of("Raise to 4"),
    }


def betting(game):
    return {"Betting": one_of(f"{2 * game.bet:,} chips")}


def iron_cross(game, tables):
    half = game.ante * (2 if game.cap else 6)
    shown = tables["Wild cards"].cards if game.has_wilds else ()
    wild = {game.wild, game.centre_wild and repr(shown[2])[0]}
    return {
        "Wild cards": {frozenset(card for card in shown if repr(card)[0] in wild)},
        "The row": cards("9h 2d Qc"),
        "The unknowns": cards("2d Qc 6s"),
        "Your best five": cards("Ks Kh Kd 9d 9c"),
        "Who wins?": one_of("Ben"),
        "Who pays?": one_of("Cleo, Dev"),
        "Alone": cards("5s 5d 5h"),
        "The last hand": one_of(f"{half} chips"),
        "Your move": one_of("Column"),
    }


def slot_machine(game, tables):
    rows, columns = ["012", "345", "678"], ["036", "147", "258"]
    paying = {"rows": rows, "columns": columns, "all": rows + columns}[game.paylines]

    def lines(title, which=(*paying, "048", "246")):
        return [tuple(tables[title].table.board[int(place)] for place in line) for line in which]

    def two(title, rank=kit.best_hand):
        if title not in tables:
            return None
        twos, (line,) = combinations(tables[title].held(), 2), lines(title, ["048"])
        return best(twos, lambda it: rank(it + line, game.wild))

    twos = list(combinations(tables["Pick a payline"].held(), 2))
    fives = [it + line for it in twos for line in lines("Pick a payline")]
    return {
        "Paylines": set(map(frozenset, lines("Paylines"))),
        "Two of yours": two("Two of yours"),
        "Pick a payline": best(fives, lambda five: kit.best_hand(five, game.wild)),
        "Wild cards": two("Wild cards"),
        "Exactly two": one_of("Ben"),
        "The blinds": one_of("Ann, Ben"),
        "The reels": "The reels" in tables and set(map(frozenset, lines("The reels", ["147"]))),
        "The low half": two("The low half", kit.best_low),
        "Your move": one_of(f"Raise to {game.bet * (4 if game.limit == 'fixed' else 2)}"),
    }


def criss_cross(game, _):
    raising_gains_little = game.hi_lo and not game.ante
    return betting(game) | {
        "Two arms": cards("9h 2d Qc", "Ks 2d 6s"),
        "The centre last": cards("6s"),
        "Wild cards": cards("6h 6d 6c"),
        "Your best five": cards("Js Jc Jh Jd Ad"),
        "Never both": one_of("Ben"),
        "The low half": cards("Ah 2s 3c 4d 6h"),
        "Your move": one_of(f"Raise to {2 * game.bet}", *["Call"] * raising_gains_little),
    }


def declaring(game):
    return betting(game) | {
        "High and low": one_of("Ben, Cleo"),
        "The pig": one_of("Ann, Ben" if game.pig_may_tie else "Ben, Cleo"),
    }


def bingo(game, _):
    return declaring(game) | {
        "Throw it away": cards("8s 8c"),
        "A repeat": cards("Kd"),
        "Bingo!": one_of("Ben"),
        "Add up": one_of("17"),
        "Your move": one_of("High"),
    }


def red_and_black(game, _):
    return declaring(game) | {
        "Plus and minus": cards("7h Ad Qd"),
        "Add up": one_of("+7"),
        "Who bets first?": one_of("Ben"),
        "Five of six": cards("9s"),
        "The lowest": one_of("Ben"),
        "Your move": one_of("Low"),
    }


def pick_a_partner(game, tables):
    def with_wilds(three):
        return kit.best_hand(three + tables["Wild cards"].table.cards(0), game.wild)

    pool = tables["Wild cards"].table.board if game.wild else ()
    return betting(game) | {
        "Wild cards": pool and best(combinations(pool, 3), with_wilds),
        "Show a card": cards("Ah"),
        "Who picks?": one_of("Ben"),
        "Keep three": cards("Kd Kh 9s"),
        "Shown cards play": cards("Qh Qs 5h"),
        "Share the pot": one_of("Ann, Cleo"),
        "A partner folds": one_of("Ann"),
        "Your move": one_of("Ben"),
    }


def screw_your_neighbor(game, _):
    return {
        "The lowest pays": one_of("Ben" if game.ace_low else "Cleo"),
        "Swap": one_of("Ben"),
        "Kings block": one_of("Cleo"),
        "The last player": one_of("The deck"),
        "Ties": one_of("Ben" if game.dealer_wins_ties else "Ben, Dev"),
        "Two left": one_of("Ben" if game.heads_up_peek else "Ann"),
        "Your move": one_of("Keep"),
    }


TRIED = {}


def size_of(question):
    return getattr(question.form, "size", 1)


def tried(level, question):
    """Every answer. A level that a house rule leaves as it was needs trying only once."""
    key = level, question.text, repr(question.scene)
    if key not in TRIED or size_of(question) < 3:
        TRIED[key] = list(answers(question))
    return TRIED[key]


def check_the_words(question, replies):
    assert {reply.right for reply in replies} == {True, False}
    for words in {question.text, question.hints[0].words, *(reply.words for reply in replies)}:
        assert re.fullmatch(r"[^{}\[\]]{15,}[.?!]", words) and not re.search("None|  ", words)
    assert all(it.right or it.scene != question.scene or size_of(question) > 1 for it in replies)


@pytest.mark.parametrize("game", [None, *ONE_RULE, *MIXED], ids=repr)
def test_just_the_right_answers_are_accepted_and_every_other_is_explained(game):
    levels = levels_of(game)
    assert 5 <= len(levels) <= 8 and len(set(level_titles(game))) == len(levels)
    questions = {level: level.question(game) for level in levels}
    key = globals()[game.slug.replace("-", "_") if game else "basics"]
    expected = key(game, {level.title: it.scene for level, it in questions.items()})
    for level, question in questions.items():
        found = tried(level, question)
        accepted = {frozenset(picks) for picks, reply in found if reply.right}
        assert accepted == expected[level.title], level.title
        assert all(marked(question, tuple(picks)[::-1]).right for picks in accepted)
        assert len(question.text) <= 160 and len(re.findall(r"[.?!]", question.text)) <= 2
        check_the_words(question, [reply for _, reply in found])
    assert levels[-1].title == "Your move" and questions[levels[-1]].coach


def question_called(game, title):
    return next(level for level in levels_of(game) if level.title == title).question(game)


@pytest.mark.parametrize("wild", "23456789TJQKA")
def test_a_prepared_table_makes_its_point_whichever_rank_is_wild(wild):
    game = kit.SlotMachine(wild=wild)
    for level in levels_of(game):
        wilds = len(level.question(game).scene.notes.tags)
        assert wilds == (2 if level.title == "Wild cards" else 0)
    (reply,) = (it for _, it in answers(question_called(game, "Wild cards")) if it.right)
    light = reply.scene.spotlight
    ranks = Counter(dict(light.became).get(card, card).rank for card in light.cards)
    assert len(light.became) == 2 and max(ranks.values()) == 4


@pytest.mark.parametrize(
    ("game", "title", "words"),
    [
        (kit.SlotMachine(wild="2"), "Wild cards", "All twos are wild"),
        (kit.SlotMachine(paylines="rows"), "Paylines", "never a column"),
        (kit.SlotMachine(hi_lo=True, low_qualifier=8), "The low half", "none is above 8"),
        (kit.IronCross(cap=True), "Who pays?", "up to a cap"),
        (kit.Bingo(ante=5), "Betting", "5 chips"),
        (kit.Bingo(declare_in_turn=True), "High and low", "in turn"),
        (kit.ScrewYourNeighbor(ace_low=True), "The lowest pays", "A, 2 up to"),
    ],
)
def test_a_prompt_follows_the_house_rules(game, title, words):
    assert words in question_called(game, title).text
    assert all(words not in level.question(type(game)()).text for level in levels_of(type(game)()))


def test_a_house_rule_brings_its_level_and_takes_it_away():
    assert "Wild cards" not in level_titles(kit.SlotMachine(wild=None))
    assert "The pig" in set(level_titles(kit.RedAndBlack(pig=True)))
    assert "The pig" not in level_titles(kit.RedAndBlack())


def test_the_classic_trap_is_named():
    question = question_called(kit.SlotMachine(), "Pick a payline")
    assert "rows don't pay" in question.mark(read_cards("9c 9s 4d 9h 9d")).words
    question = question_called(kit.IronCross(), "Your best five")
    assert "K♣ is not in the column" in question.mark(read_cards("Ks Kc Kh Kd 9c")).words


class Deuces(kit.SlotMachine):
    wild = "2"


class BiggerPots(kit.IronCross):
    def usual_pot(self, players):
        return 2 * super().usual_pot(players)


class FewestWins(kit.Bingo):
    def half_claim(self, table, seat, half):
        return kit.Claim(-len(table.cards(seat)), "few cards")


class NoChoices(kit.Game):
    rules = kit.RuleSheet("No choices", deal="Everyone pays a chip, and gets five cards.")
    hand_size = 5

    def hand(self, dealer):
        for seat in dealer.table.order:
            dealer.collect(seat, 1)
        dealer.deal(5, face_up=True)
        dealer.tell(self.rules.deal, "Everyone gets five cards.")
        dealer.carry_out(self.settle(dealer.table))


def test_a_subclass_keeps_its_parents_levels_only_while_they_are_true():
    assert "All twos" in question_called(Deuces(), "Wild cards").text
    assert level_titles(BiggerPots()) == level_titles(kit.IronCross())
    assert level_titles(FewestWins()) == ["Betting", "The showdown", "Your move"]
    assert level_titles(NoChoices())[-1] == "The showdown"


def changed(kind):
    """The game with the lessons of one that has none of its own."""
    return type(
        f"Plain{kind.__name__}", (kind,), {"parts": kit.Parts(lessons=parts_of(Commons()).lessons)}
    )()


@pytest.mark.parametrize(
    "game",
    [Commons(), NoChoices(), FewestWins(), BiggerPots(), *map(changed, kit.GAMES.values())],
    ids=repr,
)
def test_a_game_with_no_levels_of_its_own_gets_some_from_real_hands(game):
    for level in levels_of(game):
        question = level.question(game)
        replies = [reply for _, reply in answers(question)]
        assert any(reply.right for reply in replies) and all(reply.words for reply in replies)
        if question.coach:
            assert YOU in question.scene.names
        else:
            assert not all(reply.right for reply in replies)
