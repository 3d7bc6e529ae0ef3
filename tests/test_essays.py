"""The essays: their shape, and that their words agree with their code and the engine."""

import html
import re
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout
from fractions import Fraction
from functools import cache
from io import StringIO
from math import comb
from statistics import mean
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt
import pytest
from pytest import approx

import kit
from kit.bots import strategy_card
from kit.teaching.chapters import CHAPTERS
from widgets.hosts.lessons import LESSONS, essay_cells, find_lesson, lesson_cells

SLUGS = ["basics", *kit.GAMES, "more-games"]
ESSAYS = [*SLUGS, *CHAPTERS]


@cache
def essay(slug):
    return find_lesson(LESSONS, slug).essay


def of_kind(cells, kind):
    return [cell for cell in cells if cell.cell_type == kind]


def prose(slug):
    words = " ".join(cell.source for cell in of_kind(essay(slug), "markdown"))
    return " ".join(re.sub(r"\]\(.*?\)|`.*?`|[*\[#]", "", words).split())


def outputs(slug):
    return [output for cell in of_kind(essay(slug), "code") for output in cell.outputs]


@cache
def ran(slug):
    """The names that the essay's code defines. Nothing is drawn."""
    names = {}
    with patch("widgets.picture", lambda *_, **__: plt.close()), redirect_stdout(StringIO()):
        for cell in of_kind(essay(slug), "code"):
            exec(cell.source, names)
    return SimpleNamespace(**names)


def says(slug, *phrases):
    assert [phrase for phrase in phrases if phrase not in prose(slug)] == []


def card_says(game, *phrases):
    rules = " ".join(strategy_card(game).rules)
    assert [phrase for phrase in phrases if phrase not in rules] == []


def verdict_of(question, game):
    """What the engine makes of the table in a question's picture."""
    return game.settle(question.scene.step.table)


@pytest.mark.parametrize("slug", ESSAYS)
def test_an_essay_is_of_a_length_to_read_and_its_cells_are_short(slug):
    fewest, most = (800, 1200) if slug in kit.GAMES else (300, 700)
    assert fewest <= len(re.findall(r"\S*\w\S*", prose(slug))) <= most
    for cell in of_kind(essay(slug), "code"):
        assert len(list(filter(None, cell.source.splitlines()))) <= 12, cell.source
    assert find_lesson(LESSONS, slug).path.stat().st_size < 600_000


@pytest.mark.parametrize("slug", ESSAYS)
def test_every_picture_is_one_that_github_shows_and_has_alt_text(slug):
    pages = "".join(output.get("data", {}).get("text/html", "") for output in outputs(slug))
    assert not re.search("<(svg|style|script)", pages)
    alts = re.findall(r'<img alt="([^"]*)"', pages)
    assert len(alts) == pages.count("<img") >= 1 + (slug in SLUGS) and min(map(len, alts)) > 15
    assert any(re.fullmatch(r"A plot: .+\. .+\.", alt) for alt in alts)
    assert not any("image/png" in output.get("data", ()) for output in outputs(slug))


@pytest.mark.parametrize("slug", SLUGS[:-1])
def test_the_quiz_asks_the_essays_own_questions_and_each_has_its_answer_saved(slug):
    questions = {
        name: value for name, value in vars(ran(slug)).items() if isinstance(value, kit.Question)
    }
    code = "\n".join(cell.source for cell in find_lesson(LESSONS, slug).read().cells)
    assert set(questions) <= set(", ".join(re.findall(r"Quiz\(\[(.*)\]", code)).split(", "))
    asked = [one for one in outputs(slug) if one.get("metadata", {}).get("text/html")]
    assert len(asked) == len(questions) >= 3
    for output, question in zip(asked, questions.values(), strict=True):
        assert question.skill and question.answer in output.metadata["text/html"]["answer"]
        assert question.text[:20] in html.unescape(output.data["text/html"])


@pytest.mark.parametrize("slug", ESSAYS)
def test_a_percentage_in_the_prose_is_one_that_a_cell_prints(slug):
    printed = " ".join(output.get("text", "") for output in outputs(slug))
    assert set(re.findall(r"[\d.]+%", prose(slug))) <= set(re.findall(r"[\d.]+%", printed))


@pytest.mark.parametrize("slug", kit.GAMES)
def test_an_essay_gives_the_games_own_table_sizes_and_stakes(slug):
    game = kit.GAMES[slug]()
    sizes = game.table_sizes
    says(slug, f"{sizes[0]} to {sizes[-1]}" if isinstance(sizes, range) else "4, 6, 8 or 10")
    if hasattr(game, "limit"):
        says(slug, f"A bet or a raise is {getattr(game, 'bet', 2)} chips", "at most three raises")


OPENING = """
import sys
for source in sys.argv[1:]:
    exec(source, globals())
print(*sorted({"numpy", "matplotlib", "widgets.screens.quiz"} & set(sys.modules)))
"""


def test_opening_a_lesson_runs_no_sum_and_draws_no_picture_of_its_essays(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    notebooks = [find_lesson(LESSONS, slug).read() for slug in SLUGS]
    cells = [cell for one in notebooks for cell in of_kind(lesson_cells(one.cells), "code")]
    for cell in essay_cells(cells):
        assert re.search(r"import widgets|kit\.Question\(", cell.source), cell.source
        assert not re.search("picture|odds|simulate", cell.source)
    sources = [cell.source for cell in cells]
    run = subprocess.run([sys.executable, "-c", OPENING, *sources], capture_output=True, text=True)
    assert (run.stdout.strip(), run.stderr) == ("", "")


def test_basics():
    cells = ran("basics")
    assert [hand.category for hand in cells.hands] == [*cells.ways, "high card"]
    assert cells.hands == sorted(cells.hands, reverse=True)
    published = [40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240]
    assert list(cells.ways.values()) == published
    assert sum(published) / comb(52, 5) == approx(0.5, abs=0.01)
    ann, ben = (kit.best_hand(seat.cards) for seat in cells.kicker.scene.table.seats)
    assert ben > ann and cells.kicker.answer == "Ben"
    assert cells.best_five.mark(kit.best_hand(cells.best_five.scene.cards).cards).right
    hands = ["As Ah Ad Ac", "2s 3h 4d 6c", "2h 3d 4c 6s"]
    pots = kit.CrissCross().judge(hands, "Ks Qh 9d 9c 8s", stakes=[10, 40, 40])
    assert (cells.side_pot.answer, pots.wins) == ("30", (30, 30, 30))


def test_iron_cross():
    cells = ran("iron-cross")
    game, chance, verdict = cells.game, cells.chance, cells.done.verdicts[0]
    assert (verdict.wins, verdict.pays, cells.done.pot) == ((4, 0, 0, 0), (0, 4, 0, 4), 8)
    assert cells.unknowns.mark(cells.unknowns.scene.line("unknowns")).right
    assert verdict_of(cells.borrowing, game).takers == (1,) and cells.borrowing.answer == "Ben"
    assert "The board has two pair, kings and sevens" in verdict_of(cells.alone, game).explanation
    assert cells.alone.answer == "The board" and cells.next_pot.answer == str(3 * 12)

    wins = {}
    for name, (hand, part) in cells.HANDS.items():
        assert max(game.declarations, key=lambda other, hand=hand: chance(hand, other, 1)) == part
        alone = game.odds([hand, ""], "Kd 9h ?? ?? ??", [part, "fold"], seed=1).share[0]
        wins[name] = [*(chance(hand, part, rivals) for rivals in (1, 2, 3)), alone]
        assert alone == approx(wins[name][2], abs=0.06)  # "as hard to beat as three rivals"
    assert [one > 0.5 for one in wins["a pair"]] == [True, False, False, False]
    assert wins["a pair"][3] == approx(1 / 4, abs=0.02) and 0.44 < wins["two pair"][3] < 0.5
    assert max(wins["nothing"]) < 0.5 < min(wins["three nines"])
    says("iron-cross", "Fold with less than two pair", "In the final hand, stay in with any pair")
    card_says(game, "fold with less than two pair", "In the final hand, fold with less than a pair")


def test_slot_machine():
    cells = ran("slot-machine")
    game = cells.game
    assert (game.blinds, game.bet_after(0), game.bet_after(2)) == ((1, 2), 2, 4)
    assert "Ben has a straight" in cells.done.verdicts[0].explanation
    assert game.claim(cells.payline.scene.table, 0).title == cells.payline.answer.lower()
    assert "flush" not in game.claim(cells.only_two.scene.table, 0).title
    mine, hand = cells.wild.scene.held(), game.claim(cells.wild.scene.table.all_face_up(), 1)
    assert "flush" in hand.title and cells.wild.mark(set(hand.cards) & set(mine)).right

    wins = {kind: cells.won[kind] / cells.held[kind] for kind in cells.KINDS}
    assert cells.held.most_common(1)[0][0] == "three of a kind"
    assert wins["three of a kind"] == approx(0.1, abs=0.02)
    assert max(wins["straight"], wins["flush"]) < 0.4 and wins["four of a kind"] > 0.6
    assert wins["full house"] == approx(0.5, abs=0.05)
    assert cells.held["four of a kind"] > cells.held["flush"]
    seven, none = (
        mean(row["won"] for row in cells.rows if ("7" in row["cards"]) == has) for has in (1, 0)
    )
    assert round(seven / none) == 4
    says("slot-machine", "best of 30 hands", "about four times as likely", "you need a full house")
    card_says(game, "With at least four of a kind, bet", "must be a full house", "straight flush")


def test_bingo():
    cells = ran("bingo")
    game, lowest, highest = cells.game, cells.lowest, cells.highest
    repeats = [step.text for step in cells.done.steps if step.kind == "repeat"]
    assert repeats == ["9♣ turns up, but nines are already dead."]
    assert cells.done.verdicts[0].takers == (0, 1)
    centre, held = (seat.cards for seat in cells.dead.scene.table.seats)
    assert cells.dead.mark([c for c in held if c.rank in {dead.rank for dead in centre}]).right
    assert str(game.half_claim(cells.total.scene.table, 0, "high").strength) == cells.total.answer
    assert verdict_of(cells.pig, game).wins == (0, 50, 50) and cells.pig.answer == "Cleo"

    assert 1 / mean(not hand for table in cells.tables for hand in table) == approx(80, abs=5)
    assert round(100 * mean(map(all, cells.tables))) == 95
    assert min(*(lowest[n] for n in range(2, 10)), *(highest[n] for n in range(31, 41))) > 50
    assert max(lowest[19], highest[19]) < 15 and round(mean(cells.values)) == 7
    says("bingo", "once in 80", "95 hands in 100", "under 10", "over 30", "Near 19", "Count 7")
    card_says(game, "count 7 for each card", "three ranks are dead", "at least 7 above them all")


def test_pick_a_partner():
    cells = ran("pick-a-partner")
    game, king, nine = cells.game, cells.king, cells.nine
    assert cells.done.verdicts[0].takers == (0, 2)
    assert "two pair, aces and fours" in cells.done.verdicts[0].explanation
    shown, mine, theirs = (seat.cards for seat in cells.keep.scene.table.seats)
    threes = cells.combinations(mine + theirs, 3)
    assert cells.keep.mark(max(threes, key=lambda three: kit.best_hand(shown + three))).right
    play = game.start(players=6, seed=1, deck=list(cells.shown.values()))
    for card in cells.shown.values():
        play = play.choose(card)
    assert play.table.name(play.choose("Ben").decision.seat) == cells.order.answer

    ranks = "23456789TJQKA"
    for wins in king, nine:
        assert {rank for _, rank in sorted(zip(wins, ranks, strict=True))[-4:]} == {*"369K"}
    assert [r for r, k, n in zip(ranks, king, nine, strict=True) if n < k + 0.02] == ["K"]
    assert mean(cells.best_of_three) < mean(nine[at] for at in cells.unseen)
    assert len(cells.unseen) == 47
    says("pick-a-partner", "Show the rank that you hold most of", "turn up the lowest first")
    card_says(game, "Show the rank that you hold most of", "lowest first", "With a flush or better")


def test_red_and_black():
    cells = ran("red-and-black")
    game, worth, table = cells.game, cells.worth, cells.view.table
    totals = [game.half_claim(table, 0, half).title for half in ("high", "low")]
    assert totals == ["a total of +23", "a total of +5"]
    assert game.half_claim(table, 1, "high").title == "a total of +10"
    assert cells.done.verdicts[0].takers == (1, 2)
    assert cells.adding.mark(str(sum(map(worth, cells.adding.scene.cards)))).right
    assert cells.leaving.mark([max(cells.leaving.scene.cards, key=worth)]).right
    assert sum(sorted(map(worth, cells.leaving.scene.cards))[:5]) == -9
    assert verdict_of(cells.halves, game).wins == (0, 50, 50) and cells.halves.answer == "Ben"

    assert (len(cells.seen), len(cells.unseen), len(cells.better)) == (14, 38, 14)
    assert cells.better == [card for card in cells.unseen if worth(card) >= 4]
    assert mean(cells.gains) == approx(8.781, abs=0.1)
    leads = {lead: mean(cells.results[lead]) for lead in (0, 9, 20, 21)}
    assert (leads[0], leads[21]) == (0, 1) and leads[20] < 1 and leads[9] == approx(0.5, abs=0.03)
    says("red-and-black", "14 cards of the 38", "lead of about 9", "10 or more", "Within 7")
    card_says(game, "at least 10 above them all", "within 7 of the top or the bottom")


def test_screw_your_neighbor():
    cells = ran("screw-your-neighbor")
    game = cells.game
    assert cells.done.verdicts[0].pays == (0, 1, 0, 0)
    assert cells.done.rewind(0).finish(strategy_card(game)) == cells.done
    swapped = game.judge(
        [[card] for card in cells.ace.scene.cards[::-1]], "", ["swap"] + ["keep"] * 3
    )
    assert cells.ace.mark(swapped.table.cards(0)).right
    assert cells.pays("5", 4) == approx(9139 / 20825)
    unseen = [rank for rank in range(13) for _ in range(4 - (rank == 7)) if rank >= 5]
    assert cells.kept.form.answer == Fraction(sum(rank > 7 for rank in unseen), len(unseen))

    for players, lead in {2: 9, 3: 7, 4: 6, 5: 6}.items():
        solved = [int(cells.swaps_up_to(game.solve(players), seat)) for seat in range(players)]
        more = (keeps // 2 if players > 4 else keeps for keeps in range(players))
        assert solved == [lead + min(ranks, 2) for ranks in more]
    pays = game.solve(4).pays
    assert min(pays) == pays[0] and sum(pays) > 1
    says("screw-your-neighbor", "a 9 with two players, a 7 with three, and a 6 with four or five")
    card_says(game, "9 with two players, 7 with three, 6 with four or five", "more than 2")


def test_criss_cross():
    cells = ran("criss-cross")
    game = cells.game
    assert cells.play.chips == (87, 113) and max(cells.chances) < 50
    assert [chance > 0 for chance in cells.chances] == [True] * 5 + [False]
    assert game.claim(cells.arms.scene.table, 0).hand.category == cells.arms.answer.lower()
    assert cells.mix.mark(game.claim(cells.mix.scene.table.all_face_up(), 1).cards).right
    hearts = [card for card in cells.outs.scene.cards if card.label.endswith("♥")]
    assert cells.outs.answer == str(13 - len(hearts)) and cells.flush > cells.price
    assert cells.again.choices == cells.play.choices[:14]
    assert (cells.again.pot, cells.again.decision.to_call) == (20, 2)

    held = Counter(row["category"] for row in cells.rows)
    wins = {kind: mean(r["won"] for r in cells.rows if r["category"] == kind) for kind in held}
    assert held.most_common(1)[0][0] == "pair" and wins["pair"] < 0.04
    assert wins["two pair"] == approx(1 / 5, abs=0.04) and wins["straight"] > 0.6
    assert wins["three of a kind"] == approx(0.5, abs=0.05)
    says("criss-cross", "13 chips", "held 20 chips", "four times the price")
    card_says(game, "four times the price", "Once it is up, check or call with at least two pair")


def test_more_games():
    cells = ran("more-games")
    assert "so fives are wild" in cells.done.verdicts[0].explanation
    assert cells.queens.notes(cells.play.table).wild.split() in (["8", "Q"], ["Q", "8"])
    wild, plain = (cells.wins[label] for label in ("as written", "no wilds"))
    assert wild.most_common(1)[0][0] == "four of a kind"
    assert plain.most_common(1)[0][0] == "two pair" and wild["two pair"] < 10
    assert sum(wild[kind] for kind in cells.KINDS[5:]) > wild.total() * 0.6
