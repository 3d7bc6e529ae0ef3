"""What a variant keeps of its parent's parts, and what its author is told if it can't."""

import pickle

import pytest

import kit
from kit.odds import live
from kit.odds.scorer import FastScorer, scorer_for
from kit.parts import Comparison, GameParts, is_plain_poker, parts_of
from kit.teaching import drills, examples
from kit.teaching.labs import beliefs
from tests.invented import Commons
from widgets.paper import rule_card
from widgets.screens.house_rules import changed_rules_in_words

pytestmark = pytest.mark.filterwarnings("error::kit.VariantWarning")
every_game = pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
CROSS = ["Ah Jh 6h 2c", "9c 9d 4s Ks"], "Kh / 3h 8s ?? / ??"


def what_it_has(game):
    parts, play = parts_of(game), game.start(game.size_near(), seed=1)
    view = play.view(play.decision.seat)
    return {
        "levels": parts.lessons.levels,
        "drills": parts.lessons.drills,
        "lab": parts.lessons.beliefs,
        "examples": (parts.lessons.examples, parts.lessons.sample),
        "card": parts.card,
        "fast odds": isinstance(scorer_for(game, view.table), FastScorer),
        "coach": kit.advise(view).assumes,
        "steady": kit.BOTS["steady"].describe(game),
    }


def lost(variant):
    theirs, ours = what_it_has(variant.stock_game()), what_it_has(variant())
    return {name for name in theirs if ours[name] != theirs[name]}


LESSONS = {"levels", "drills", "lab", "examples", "card"}


@every_game
def test_a_variant_that_plays_the_same_keeps_every_part(kind):
    class Ours(kind):
        rules = kit.RuleSheet("Ours")
        tagline = "Ours."

        def hand(self, dealer):
            dealer.tell(next(iter(kind.rules)), "Cheers!")
            yield from super().hand(dealer)

        def settle(self, table):
            return super().settle(table)

    assert lost(Ours) == set()
    game = Ours()
    for name in drills.kinds(game):
        assert repr(drills.question(game, 1, name)) == repr(drills.question(kind(), 1, name))
    assert beliefs(game)[0].experiment(game).once(1).step.game == game
    assert {type(example.play.game) for example in examples.examples(game)} == {type(game)}


@every_game
def test_it_keeps_them_with_every_house_rule_changed(kind, monkeypatch):
    monkeypatch.setattr("kit.parts.TRIAL_SHOWDOWNS", 24)
    monkeypatch.setattr("kit.parts.TRIAL_PLAYS", 3)
    rules = {name: rule.offered[-1] for name, rule in kind.house_rules().items()}
    assert what_it_has(type("Ours", (kind,), {})(**rules)) == what_it_has(kind(**rules))


def test_another_usual_pot_keeps_the_fast_odds_and_the_six_levels():
    class Richer(kit.CrissCross):
        def usual_pot(self, players):
            return 500

    game = Richer()
    assert sum(level.applies(game) for level in parts_of(game).lessons.levels) == 6
    unknown = ["As Ah ?? ??", "?? ?? ?? ??"]
    assert game.odds(unknown).trials == kit.CrissCross().odds(unknown).trials == 100_000
    assert game.odds(unknown).share == kit.CrissCross().odds(unknown).share


@every_game
def test_a_stock_game_is_never_checked(kind, monkeypatch):
    monkeypatch.setattr(Comparison, "__init__", None)
    parts = GameParts(kind())
    assert parts.lessons and parts.card and parts.coach(True) and not parts.scorer_misfit


class WorstWins(kit.CrissCross):
    def claim(self, table, seat, kind=kit.engine.hands.Hand):
        claim = super().claim(table, seat, kind)
        return claim._replace(strength=-claim.strength)


def test_one_that_scores_differently_gets_right_odds_and_is_told_once():
    with pytest.warns(kit.VariantWarning) as told:
        shares = [WorstWins().odds(*CROSS, exact=True).share for _ in range(2)]
        play = WorstWins().start(seed=1)
        assert live(play.view(0)).seats and "new to this game" in kit.advise(play.view(0)).assumes
    assert shares == [kit.CrissCross().odds(*CROSS).share[::-1]] * 2
    (warning,) = told
    assert "WorstWins() picks other winners than CrissCross, as for " in str(warning.message)
    assert "slower" in str(warning.message)

    with pytest.warns(kit.VariantWarning, match="lessons are shorter|no strategy card"):
        assert lost(WorstWins) == LESSONS | {"fast odds", "coach"}


def test_a_change_to_rare_hands_is_found():
    class QuadsRule(kit.CrissCross):
        def claim(self, table, seat, kind=kit.engine.hands.Hand):
            claim = super().claim(table, seat, kind)
            bonus = 100 if claim.hand.category == "four of a kind" else 0
            return claim._replace(strength=claim.strength + bonus)

    with pytest.warns(kit.VariantWarning, match="slower"):
        odds = QuadsRule().odds(["9c 9d 9h 9s", "As Ks Qs Js"], "2d / Ts 3h 4d / ??")
    assert odds.share == (1, 0)


def test_so_is_a_change_to_one_hand_when_its_odds_are_asked_for():
    class Lucky(kit.CrissCross):
        def claim(self, table, seat, kind=kit.engine.hands.Hand):
            if " ".join(map(repr, table.cards(seat))) == "7c 2d 7h 2s":
                return kit.Claim(10**6, "the lucky hand")
            return super().claim(table, seat, kind)

    with pytest.warns(kit.VariantWarning, match="disagrees with CrissCrossScorer on 7♣ 2♦"):
        assert Lucky().odds(["7c 2d 7h 2s", "As Ah Ad Ks"], trials=50).share == (1, 0)


def test_one_that_pays_differently_keeps_its_odds():
    class Gentle(kit.IronCross):
        def payment(self, table):
            return 1

    with pytest.warns(kit.VariantWarning, match="pays differently from IronCross"):
        assert lost(Gentle) == LESSONS | {"coach"}


def test_one_that_deals_differently_keeps_its_odds_and_its_coach():
    class Open(kit.SlotMachine):
        def post_blinds(self, dealer, posters):
            super().post_blinds(dealer, posters[::-1])

    class Sure(Open):
        parts = kit.Parts(lessons=parts_of(kit.SlotMachine).lessons)

    with pytest.warns(kit.VariantWarning, match="deals or bets differently"):
        assert lost(Open) == LESSONS
    assert parts_of(Sure).lessons == parts_of(kit.SlotMachine).lessons


@pytest.mark.parametrize(("sizes", "gone"), [((4,), LESSONS), (range(2, 6), {"lab"})])
def test_one_with_fewer_table_sizes_loses_only_what_needs_them(sizes, gone):
    with pytest.warns(kit.VariantWarning, match="has no table of"):
        assert lost(type("Small", (kit.RedAndBlack,), {"table_sizes": sizes})) == gone


def test_one_that_ends_a_prepared_hand_differently_loses_its_lessons_wherever_they_are_read():
    class NoBingo(kit.Bingo):
        def first_out(self, table):
            return [], []

    class Sure(NoBingo):
        parts = kit.Parts(lessons=parts_of(kit.Bingo).lessons)

    with pytest.warns(kit.VariantWarning, match="ends the prepared hand “An early win”"):
        assert parts_of(NoBingo).lessons == parts_of(Commons).lessons
    assert parts_of(Sure).lessons == parts_of(kit.Bingo).lessons


def test_a_scoring_switch_never_makes_the_odds_disagree_with_judge():
    class Switched(kit.RedAndBlack):
        nearest_zero: bool = kit.house_rule(False, "Low is nearest zero")

        def half_claim(self, table, seat, half):
            claim = super().half_claim(table, seat, half)
            return claim._replace(strength=-abs(claim.strength)) if self.nearest_zero else claim

    hands, said = ["Ks Qs Js Tc 9c", "2h 2c 3h 3c Ah"], ["low", "low"]
    assert lost(Switched) == set()
    with pytest.warns(kit.VariantWarning, match=r"Switched\(nearest_zero=True\)"):
        for game, shares in (Switched(), (1, 0)), (Switched(nearest_zero=True), (0, 1)):
            assert game.odds(hands, "??", said).share == shares
            assert game.judge(hands, "4d", said).shares == shares


def test_a_scorer_of_ones_own_is_checked_too():
    class FirstSeatWins(FastScorer):
        def shares(self, deals, cases):
            yield [[seat == 0] * len(deals.weights) for seat in self.declared]

    class Mistaken(Commons):
        parts = kit.Parts(analysis=kit.Analysis(scorer=FirstSeatWins))

    position = ["2c 7d 9h", "As Ah Ad"], "Kc Qd ??"
    with pytest.warns(kit.VariantWarning, match="disagrees with FirstSeatWins"):
        assert Mistaken().odds(*position).share == Commons().odds(*position).share


def test_a_variant_may_ask_for_the_slow_scorer():
    class Careful(kit.CrissCross):
        parts = kit.Parts(analysis=kit.Analysis(scorer=kit.odds.Scorer))

    assert lost(Careful) == {"fast odds", "coach"}


def test_a_game_teaches_the_bots_one_thing_and_keeps_the_rest():
    class Timid(kit.SlotMachine):
        parts = kit.Parts(bot=kit.Strategy(guess_share=lambda game, turn: 0.0))

    class Caller(Timid):
        parts = kit.Parts(bot=lambda: kit.Strategy(bet=lambda _, turn: turn.decision.options[0]))

    assert Timid().start(3, seed=1).finish("steady").choices == ("fold", "fold")
    assert set(Caller().start(3, seed=1).finish("steady").choices) == {"call", "check"}
    assert lost(Caller) == set()


@pytest.mark.parametrize("part", ["bot", "analysis", "lessons"])
@pytest.mark.parametrize("given", [lambda view: "fold", lambda: None, "steady"])
def test_a_part_of_the_wrong_kind_is_refused(part, given):
    with pytest.raises(kit.RuleError, match=r"Parts needs a kit\."):
        what_it_has(type("Odd", (Commons,), {"parts": kit.Parts(**{part: given})})())


def test_parts_must_be_a_record():
    with pytest.raises(kit.RuleError, match=r"Odd\.parts must be a kit\.Parts"):
        type("Odd", (Commons,), {"parts": {}})().start().finish("steady")


def test_plain_poker_is_declared_and_then_checked():
    class Lowest(Commons):
        def claim(self, table, seat):
            return kit.Claim.of(kit.best_low([*table.cards(seat), *table.board]))

    assert is_plain_poker(Commons()) and not is_plain_poker(Lowest())
    assert not is_plain_poker(type("Odd", (Commons,), {"best_five_wins": False})())


def test_a_house_rule_that_is_a_list_does_no_harm():
    class Snacks(Commons):
        snacks: tuple = ()

    assert Snacks(snacks=["nuts"]).start().finish("steady").decision is None


class Toast(kit.CrissCross):
    rules = kit.CrissCross.rules.extended(
        "Toast", toast="The winner drinks {hole:word} toasts.", turn="Turn them slowly."
    )


def test_a_variant_adds_a_rule_to_its_parents_sheet_and_rewords_another():
    class Again(Toast):
        rules = Toast.rules.extended(encore="Sing.")

    game = Again(hole=3)
    assert [rule.number for rule in game.rules] == [1, 2, 3, 4, 5, 6, 7]
    assert "three private cards" in game.rules.deal.text
    assert repr(game.rules.toast) == "Toast rule 6: The winner drinks three toasts."
    play = game.start(seed=1).finish(lambda view: view.decision.options[0])
    assert {step.rule for step in play.steps if step.kind == "turn"} == {game.rules.turn}
    assert game.rules.turn.text == "Turn them slowly." and "Sing." in rule_card(game)
    assert kit.load(play.code, [Again]) == play
    assert pickle.loads(pickle.dumps(Toast().start(seed=1))) == Toast().start(seed=1)
    assert len([*kit.CrissCross.rules]) == 5 and lost(Toast) == set()


def test_a_step_has_one_of_the_known_kinds_or_its_authors_own_word():
    class Chatty(Commons):
        def hand(self, dealer):
            dealer.tell(self.rules.deal, "Cut the deck.", kind="cut")
            dealer.tell(self.rules.deal, "Turn one up.", kind="turn")
            yield from super().hand(dealer)

    cut, turn, *_ = Chatty().start().steps
    assert cut.kind == "cut" and turn.kind is kit.StepKind.TURN
    for kind in kit.GAMES.values():
        steps = kind().start(seed=1, deals=2).finish("steady").steps
        assert all(isinstance(step.kind, kit.StepKind) for step in steps)


def test_a_subclass_with_other_defaults_has_true_words_and_true_examples():
    class Deuces(kit.SlotMachine):
        wild: str = "2"

    assert "twos are wild" in Deuces.rules.wild.text and "sevens are" not in rule_card(Deuces())
    assert "five fours" in examples.example(Deuces(), "Five of a kind").play.verdicts[0].explanation


def test_a_plain_value_is_a_house_rules_new_default():
    class Deuces(kit.SlotMachine):
        wild = "deuces"
        paylines: str = "rows"

    assert "twos are wild" in Deuces().tagline and Deuces().changed_rules == {}
    assert (Deuces(wild=7).wild, Deuces(paylines="All").paylines) == ("7", "all")
    assert [*changed_rules_in_words(Deuces())] == [
        "Wild rank: 2",
        "Paylines besides the diagonals: rows",
    ]
    assert kit.SlotMachine().wild == "7"


def test_a_default_beyond_the_parents_limits_must_be_declared():
    class Long(kit.ScrewYourNeighbor):
        lives: int = 30

    assert Long(lives=25).start(2).chips == (25, 25)
    with pytest.raises(kit.RuleError, match="lives must be a whole number from 1 to 20"):
        type("Long", (kit.ScrewYourNeighbor,), {"lives": 30})


@pytest.mark.parametrize("drill", ["aces", "kings"])
def test_a_drills_wrong_answers_follow_a_subclasss_defaults(drill):
    class Ours(kit.ScrewYourNeighbor):
        dealer_wins_ties = True
        snacks: bool = kit.house_rule(False, "Snacks")

    for seed in range(20):
        theirs = drills.question(kit.ScrewYourNeighbor(dealer_wins_ties=True), seed, drill)
        assert repr(drills.question(Ours(snacks=True), seed, drill).form) == repr(theirs.form)
