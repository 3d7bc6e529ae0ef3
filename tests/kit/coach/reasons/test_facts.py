"""Whatever the reasons cite is reckoned again here, by the rules and by plain counting."""

import pickle
import re
from collections import Counter
from itertools import combinations

import pytest

import kit
from kit.coach.advice import explain
from kit.engine.cards import DECK, known, read_cards
from kit.engine.hands import CATEGORIES, Hand, best_of
from kit.engine.scoring import LineGame
from tests.invented import Commons
from tests.kit.bots.tables import TABLES, advised_turns
from tests.kit.coach.reasons.hearing import figures, named

EVERY = [*TABLES, (Commons(), 3)]
LEVELS = list(CATEGORIES)


def at(*kinds):
    tables = [it for it in EVERY if isinstance(it[0], kinds or kit.Game)]
    return pytest.mark.parametrize(("game", "players"), tables, ids=repr)


def advised(game, players):
    """Each advised turn, followed by its three reasons."""
    return [(*turn, *turn[-1].reasons) for turn in advised_turns(game, players)]


def unseen(view):
    return [card for card in DECK if card not in view.table.slots]


def level(cards, wild):
    """The kind of hand, by the ranker if there are five cards, and else by their pairs."""
    if len(cards) >= 5:
        return LEVELS.index(best_of(Hand, combinations(cards, 5), wild).category)
    sizes = sorted(Counter(card.rank for card in cards if card.rank != wild).values()) or [0]
    sizes[-1] += sum(card.rank == wild for card in cards)
    return 2 if sizes == [2, 2] else {1: 0, 2: 1, 3: 3, 4: 7}[sizes[-1]]


def level_with(game, view, line, *more):
    shown = view.table.showing(view.table.board[p] for p in line if view.table.board) + more
    wild = game.wild_on(view.table) if isinstance(game, LineGame) else None
    owns = combinations(view.cards, 2) if isinstance(game, kit.SlotMachine) else [view.cards]
    return max(level(own + shown, wild) for own in owns)


def sentence(reason, words):
    return next(it for it in reason.text.split(". ") if words in it)


@at()
def test_every_piece_of_advice_has_its_sentence_and_three_reasons(game, players):
    for _, view, advice, *reasons in advised(game, players):
        choice, because = advice.why.split(": ", 1)
        assert choice.lower() == view.decision.said(advice.best).lower()
        assert len(advice.why) < 130 and re.fullmatch(r"[^.%]+\.", because)
        assert re.search(r"\b(your|you have|their|the) |[♠♥♦♣]", because)
        close = set(advice.too_close) & set(view.decision.sensible)
        assert ("about as good" in advice.why) == bool(close)
        topics = [reason.topic for reason in (advice.look_at, *reasons)]
        assert topics == ["look", "cards", "others", "sum"]
        for reason in (advice.look_at, *reasons):
            assert re.fullmatch(r"[A-Z\d][^%{}±]+[.?]", reason.text)
            assert not re.search(r"\d\.\d|  | [,.]|None", reason.text)
        assert pickle.loads(pickle.dumps(reasons)) == reasons


@at()
def test_only_what_the_seat_has_seen_is_named_or_lit(game, players):
    for _, view, advice, *reasons in advised(game, players):
        seen = set(known(view.table.slots))
        for reason in (advice.look_at, *reasons):
            light = reason.light
            assert seen >= {*light.cards, *(wild for wild, _ in light.became)}
            assert seen >= set(read_cards(set(re.findall(r"\w+[♠♥♦♣]", advice.why + reason.text))))
            assert set(light.lines) <= game.layout.lines.keys()
            assert set(light.seats) <= set(view.table.order)
        assert advice.look_at.light.cards and reasons[0].light.cards


@at()
def test_what_to_look_at_is_the_same_whichever_choice_is_best(game, players):
    for _, view, advice, *_ in advised(game, players)[::7]:
        turn, weighing = kit.coach.advice.Turn.of(view), kit.coach.advice.weigh(view)
        for weighing.best in view.decision.sensible:
            assert explain(turn, weighing)[1] == advice.look_at


@at()
def test_each_figure_is_a_fact_and_each_chance_is_the_one_in_the_table(game, players):
    for _, _, advice, _, _, the_sum in advised(game, players):
        facts = the_sum.facts
        assert facts["chances"] == {it: advice[it].chance for it in facts["chances"]} != {}
        cited = [facts[it] for it in ("needs", "break_even", "unopposed", "sure") if it in facts]
        cited += facts["chances"].values()
        text = advice.why + the_sum.text.replace("a sure win is half the pot", "")
        for least, most in figures(text):
            assert any(least <= figure <= most for figure in cited), text


@at(kit.PokerGame, kit.SlotMachine)
def test_the_price_of_a_call_or_a_bluff(game, players):
    for play, view, advice, _, _, the_sum in advised(game, players):
        facts, text, seats = the_sum.facts, the_sum.text, view.table.seats
        if "cost" in facts:
            cost = view.decision.to_call
            pot = sum(min(seat.staked, seats[view.seat].staked + cost) for seat in seats)
            pot += play.table.pot - sum(seat.staked for seat in seats)
            assert (facts["cost"], facts["pot"], facts["needs"]) == (cost, pot, cost / (cost + pot))
            assert re.search(f"Calling {cost} (to win {pot} |makes the pot {cost + pot},)", text)
            enough = advice["call"].chance >= facts["needs"]
            assert not re.search("isn't enough|less than that" if enough else "is enough", text)
            assert (" But " in text) == (enough == (advice.best == "fold"))
        if facts.get("prize"):
            assert f"A bluff of {facts['risk']} to win {facts['prize']} " in text
            assert facts["needs"] == facts["risk"] / (facts["risk"] + facts["prize"])
            assert (facts["unopposed"] >= facts["needs"]) == (advice.best != "check")
        if "others" in facts:
            assert facts["needs"] == 1 / len(play.table.live) <= advice[advice.best].chance + 1e-6


@at(kit.IronCross)
def test_the_break_even_sum_agrees_with_the_values(game, players):
    for _, view, advice, _, _, the_sum in advised(game, players):
        facts, table = the_sum.facts, view.table
        if not table.final:
            cap = game.ante * players if game.cap else table.pot
            assert (facts["win"], facts["lose"]) == (table.pot, min(table.pot, cap))
        if "needs" in facts:
            ((line, chance),) = facts["chances"].items()
            win, lose = facts["win"], facts["lose"]
            assert facts["break_even"] == lose / (win + lose)
            assert facts["tipped"] == ((chance >= facts["needs"]) == (advice.best == "fold"))
            if table.final:
                half, rivals = game.half(game.payment(table)), len(table.live) - 1
                staying = sum(bool(seat.declared) for seat in table.seats)
                assert table.pot + half * staying <= win <= table.pot + half * rivals
            else:  # a tie is no loss
                weighing = kit.coach.advice.weigh(view)
                loses = weighing.mean(weighing.outcome(line).share == 0)
                gain = chance * win - loses * lose + facts["next_pot"]
                assert gain == pytest.approx(advice[line].value, abs=1e-6 * win)


@at(LineGame, kit.IronCross)
def test_the_hand_and_its_outs(game, players):
    for _, view, _, cards, _, _ in advised(game, players):
        facts, lines = cards.facts, game.layout.lines
        usable = [lines[facts["line"]]] if isinstance(game, kit.IronCross) else lines.values()
        now = max(level_with(game, view, line) for line in usable)
        assert facts["hand"] in cards.text and now == _level_of(facts["hand"])
        if isinstance(game, LineGame) and len(view.board) == len(game.layout.places):
            assert facts["hand"] == game.claim(view.table, view.seat).title
        if facts.get("outs"):
            line, said = lines[facts.get("draw") or facts["line"]], sentence(cards, "improve it")
            lifts = {
                it: new for it in unseen(view) if (new := level_with(game, view, line, it)) > now
            }
            wild = game.wild_on(view.table) if isinstance(game, LineGame) else None
            outs = {card for card in named(said, lifts) if card.rank != wild}
            assert {card for card in named(said, unseen(view)) if card.rank != wild} == outs
            if "straight flush" in said:
                outs |= {card for card in lifts if lifts[card] == 8 and card.rank != wild}
            assert f": {len(outs)} card" in said and facts["outs"] == len(outs)
            # What is left out only pairs a shared card, or is wild for everybody.
            held = {card.rank for card in view.cards}
            for card in lifts.keys() - outs:
                assert card.rank == wild or (card.rank not in held and lifts[card] <= 3)


def _level_of(words):
    starts = [
        "a pair",
        "two pair",
        "three",
        "a straight,",
        "a flush",
        "a full",
        "four",
        "a ",
        "five",
    ]
    is_high_card = re.fullmatch(r"\w+ high", words)
    return 0 if is_high_card else next(n for n, it in enumerate(starts, 1) if words.startswith(it))


@at(kit.Bingo, kit.RedAndBlack)
def test_the_totals(game, players):
    for play, view, _, cards, others, _ in advised(game, players):
        high, low = (game.half_claim(view.table, view.seat, it).strength for it in ("high", "low"))
        assert (cards.facts["high"], cards.facts["low"]) == (high, -low)
        assert {str(abs(high)), str(abs(low))} <= set(re.findall(r"\d+", cards.text))
        if "outs" in cards.facts:
            ranks = {card.rank for card in view.cards}
            killers = {card for card in unseen(view) if card.rank in ranks}
            assert named(cards.text, unseen(view)) == killers
            assert f": {len(killers)} card" in cards.text
            assert ("get a bingo" in cards.text) == (
                len({card.rank for card in killers}) == len(ranks) <= 7 - len(view.board)
            )
        for seat, count in others.facts.get("held", {}).items():
            assert count == len(play.table.cards(seat))
        for seat, total in others.facts.get("shows", {}).items():
            assert total == sum(
                c.pips * (1 if c.is_red else -1) for c in play.table.cards(seat)[1:]
            )


@at(kit.PickAPartner)
def test_the_teams_hand(game, players):
    for play, view, _, cards, others, _ in advised(game, players):
        if view.decision.kind == "show":
            assert cards.facts["hand"] == kit.best_hand(view.cards).description
        if view.decision.kind == "bet":
            assert cards.facts["hand"] == game.claim(play.table, view.seat).title
            team = [card for seat in others.facts["team"] for card in play.table.cards(seat)]
            assert others.facts["hidden"] == len(set(team) - play.table.face_up)


@at(kit.ScrewYourNeighbor)
def test_the_count_of_lower_cards(game, players):
    for _, view, _, cards, _, _ in advised(game, players):
        shuffles = [n for n, step in enumerate(view.steps) if step.kind == "shuffle"]
        since = view.steps[max(shuffles, default=0) :]
        seen = {card for step in since for card in known(step.table.slots)}
        if cards.facts["used"] or view.table.hand_number == 1:
            deck = [game.height(card) for card in DECK if card not in seen]
            lower = sum(height < game.height(view.cards[0]) for height in deck)
            assert (cards.facts["unseen"], cards.facts["lower"]) == (len(deck), lower)
            assert re.search(
                f"the {len(deck)} cards you haven't seen, {lower or 'none'} ", cards.text
            )


@at()
def test_what_the_others_are_said_to_have_done(game, players):
    for play, view, _, _, others, _ in advised(game, players):
        facts, start = others.facts, len(play.steps) - len(view.this_hand)
        moves = [(move.seat, move.choice.split()[0], move.step >= start) for move in play.moves]
        bets = [seat for seat, word, now in moves if now and word in ("bet", "raise")]
        if "bettor" in facts:
            assert facts["bets"] == bets.count(facts["bettor"]) > 0
            assert others.text.count(view.table.name(facts["bettor"]))
            assert facts["bettor"] in others.light.seats
        assert not set(bets) & {*facts.get("quiet", ()), *facts.get("waiting", ())}
        if habit := facts.get("habit"):
            words = [word for seat, word, _ in moves if seat == habit.seat]
            times, out_of = (sum(map(words.count, it)) for it in (habit.words, habit.among))
            assert re.search(rf" {times} \w+ out of {out_of},", others.text)


@at()
def test_a_sure_thing_never_lets_the_seat_down(game, players):
    for play, view, advice, *_ in advised(game, players):
        if re.search("sure of|sure to be the|is safe", advice.why):
            hand, play = play.table.hand_number, play.choose(advice.best)
            while play.decision and play.table.hand_number == hand:
                is_mine = play.decision.seat == view.seat and play.decision.kind == "declare"
                mine = is_mine and kit.advise(play.view(view.seat)).best
                play = play.choose(mine or play.decision.options[0])
            shares = [it.shares[view.seat] for it in play.verdicts if it.table.hand_number == hand]
            assert max(shares) >= 0.5
