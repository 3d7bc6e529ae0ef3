import re
from dataclasses import replace
from html import unescape

import pytest

import kit
from kit.bots import strategy_card
from kit.engine.cards import RANKS, rank_plural
from kit.engine.rules import POKER_HANDS, value_words
from kit.teaching import drills
from tests.markup import parse, with_class, words
from widgets import paper
from widgets.command import main
from widgets.paper import sheets
from widgets.paper.card import worked_example

every_game = pytest.mark.parametrize("game", kit.GAMES.values(), ids=list(kit.GAMES))


def text(page):
    body = re.sub(r"<(style|svg).*?</\1>|<[^>]*>|\ufe0e", "", str(page), flags=re.S)
    return unescape(body).replace("\xa0", " ")


@every_game
def test_a_rule_card_has_the_one_rule_text_with_rulings_marked(game):
    for page in (paper.rule_card(game()), paper.rule_card_body(game())):
        for rule in game.rules:
            assert rule.text.replace("Ruling:", "ruling") in text(page)
        assert all(f"Where the {line} lies" in page for line in game().layout.lines)
        assert not re.search(r"\b(src|href)=\"(?!data:)|url\(|<script", page)


@every_game
def test_a_rule_card_has_the_strategy_card_for_its_house_rules(game):
    ours = game(**{name: rule.offered[-1] for name, rule in game.rules_of_play().items()})
    card, page = strategy_card(ours), text(paper.rule_card(ours))
    assert "".join([*card.rules, card.price]) in page
    assert "How to play it well" in page


def test_a_variant_that_pays_differently_is_given_no_strategy_card():
    class Cheap(kit.IronCross):
        def payment(self, table):
            return 1

    with pytest.warns(kit.VariantWarning):
        assert "How to play it well" not in paper.rule_card(Cheap())


def test_only_the_shared_rules_that_a_game_needs_are_printed():
    cross, slots, bingo = (
        text(paper.rule_card(game())) for game in (kit.IronCross, kit.SlotMachine, kit.Bingo)
    )
    assert [POKER_HANDS.order.text in page for page in (cross, slots, bingo)] == [True, True, False]
    assert [POKER_HANDS.wild.text in page for page in (cross, slots)] == [False, True]


@every_game
def test_the_key_answers_the_worksheet_and_the_worksheet_does_not(game):
    sheet, key = sheets.worksheet(game(), 3, 8), sheets.key(game(), 3, 8)
    asked = re.findall(r'<ol type="a">(.*?)</ol>', sheet)
    answers = re.findall(r"<li><p><b>\((\w)\)", key)
    assert len(asked) == len(answers) == 8
    for number, (options, letter) in enumerate(zip(asked, answers, strict=True)):
        question = drills.question(game(), 180 + number)
        printed = [text(option) for option in options.split("</li>")]
        assert printed[ord(letter) - ord("a")] in question.right
        assert question.text in text(sheet)
        assert question.solution.words in text(key)
        assert question.solution.words not in text(sheet)
    assert sheet == sheets.worksheet(game(), 3, 8) != sheets.worksheet(game(), 4, 8)


def handout(folder, command):
    main(["handout", *command.split(), "--out", str(folder)])
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_handout_writes_three_pages_under_the_house_rules_given(tmp_path):
    flags = "--hi-lo --wild None --limit none --blinds 3,6 --low-qualifier 7 --paylines ROWS"
    game = kit.SlotMachine(
        hi_lo=True, wild=None, limit="none", blinds=(3, 6), low_qualifier=7, paylines="rows"
    )
    pages = handout(tmp_path / "à imprimer" / "lundi", f"SLOT_Machine --seed 7 {flags}")
    assert pages == {
        "slot-machine-rules.html": paper.rule_card(game),
        "slot-machine-worksheet-CDHT.html": sheets.worksheet(game, 7),
        "slot-machine-key-CDHT.html": sheets.key(game, 7),
    }
    assert all("Blinds: 3 and 6 (changed)" in text(page) for page in pages.values())


@pytest.mark.parametrize("command", ["handout bingo", "homework bayes"])
def test_the_seed_is_secret_and_on_the_key_alone_and_makes_the_set_again(tmp_path, command):
    def run(folder, *flags):
        main([*command.split(), *flags, "--out", str(folder)])
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_text("utf-8") for path in paths}

    first = run(tmp_path / "a")
    (key,) = (name for name in first if "-key-" in name)
    letters, seed = re.search(r"Set (\w+), from --seed (\d+)", first[key]).groups()
    assert [name for name, content in first.items() if seed in name + content] == [key]
    assert sum(f"Set {letters}" in content for content in first.values()) == 2
    assert int(seed) > 10**6 and run(tmp_path / "b", "--seed", seed) == first

    both = run(tmp_path / "a")
    assert first.items() < both.items() and sum("-key-" in name for name in both) == 2


def test_handout_reads_house_rules_as_people_type_them(tmp_path):
    pages = handout(tmp_path, "slot-machine --stack 1,000 --blinds $2/$5 --wild deuces")
    game = kit.SlotMachine(stack=1_000, blinds=(2, 5), wild="2")
    assert pages["slot-machine-rules.html"] == paper.rule_card(game)


def test_handout_replaces_nothing_unless_forced(tmp_path):
    handout(tmp_path, "iron-cross")
    before = handout(tmp_path, "iron-cross --seed 2")
    assert len(before) == 5
    with pytest.raises(SystemExit, match=r"Nothing was written.*iron-cross-rules\.html"):
        handout(tmp_path, "iron-cross --cap --seed 3")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == before
    after = handout(tmp_path, "iron-cross --cap --seed 3 --force")
    assert after["iron-cross-rules.html"] == paper.rule_card(kit.IronCross(cap=True))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("whist", "no game 'whist'. Choose iron-cross"),
        ("iron-cross --hi-lo", "no house rule --hi-lo. Its own are --ante, --cap, --wild"),
        ("iron-cross --ante 0", "ante must be a whole number from 1"),
        ("bingo --limit high", "limit must be 'fixed', 'pot' or 'none'"),
        ("slot-machine --blinds 4", "a small and a big blind"),
    ],
)
def test_handout_names_a_mistake_and_writes_nothing(tmp_path, command, message):
    with pytest.raises(SystemExit, match=message):
        handout(tmp_path, command)
    assert not list(tmp_path.iterdir())


def test_handout_names_a_folder_that_it_cannot_write_in(tmp_path):
    (tmp_path / "a file").touch()
    with pytest.raises(SystemExit, match=r"Can't write to .*a file"):
        handout(tmp_path / "a file", "bingo")


def test_the_two_games_called_iron_cross_point_to_each_other():
    iron, criss = (text(paper.rule_card(game())) for game in (kit.IronCross, kit.CrissCross))
    assert "by Iron Cross: we call that one Criss Cross." in iron
    assert "Many tables call this Iron Cross. Our Iron Cross is a different game." in criss


def test_handout_with_twos_wild_never_says_that_sevens_are(tmp_path):
    card, sheet, key = map(text, sorted(handout(tmp_path, "slot-machine --wild 2").values()))
    for page in (card, sheet, key):
        assert "Wild rank: 2 (changed)" in page
        assert set(re.findall(r"(\w+) are wild", page.lower())) <= {"twos"}
        assert set(re.findall(r"(\w+)[♠♥♦♣] as \w+[♠♥♦♣]", page)) <= {"2"}
    assert "twos are wild" in card + sheet + key


def changes():
    for kind in kit.GAMES.values():
        for name, rule in kind.rules_of_play().items():
            value = next(other for other in reversed(rule.offered) if other != rule.default)
            yield pytest.param(kind, name, value, id=f"{kind.slug}, {name}")


@pytest.mark.parametrize(("kind", "name", "value"), list(changes()))
def test_a_house_rule_reaches_every_page(kind, name, value):
    game = kind(**{name: value})
    said = f"{kind.rules_of_play()[name].label}: {value_words(value)} (changed)"
    for page in paper.rule_card(game), sheets.worksheet(game, 1, 2), sheets.key(game, 1, 2):
        assert said in text(page)


# Each subclass is tried against its parent, which is slow, so each game has its last rule changed.
@pytest.mark.parametrize(
    ("kind", "name", "value"), list({change.values[0]: change for change in changes()}.values())
)
def test_a_subclasss_default_prints_as_that_house_rule_does(kind, name, value):
    subclass = type("Ours", (kind,), {"__annotations__": {name: object}, name: value})
    for make in (paper.rule_card, sheets.worksheet, sheets.key):
        assert make(subclass()) == make(kind(**{name: value}))


@pytest.mark.parametrize("wild", [None, *RANKS])
def test_the_example_has_a_wild_of_the_rank_in_force(wild):
    game = kit.SlotMachine(wild=wild)
    card = text(paper.rule_card(game))
    assert set(re.findall(r"(\w+)[♠♥♦♣] as ", card)) == ({value_words(wild)} if wild else set())
    named = set(re.findall(r"(\w+) are wild", card))
    assert named == ({rank_plural(game.wild_rank)} if wild else set())
    assert {card.rank for card, _ in worked_example(game).step.spotlight.became} <= {game.wild_rank}


@pytest.mark.parametrize(("paylines", "unpaid"), [("rows", "column"), ("columns", "row")])
def test_only_the_paylines_in_force_are_drawn_and_played(paylines, unpaid):
    game = kit.SlotMachine(paylines=paylines)
    assert not re.search(rf"(Where|using) the \w+ {unpaid}", paper.rule_card(game))
    assert re.search(rf"Where the \w+ {paylines[:-1]} lies", paper.rule_card(game))
    assert not re.search(rf"<b>\(\w\) [^<]*{unpaid}", sheets.key(game, 1, 24))


@pytest.mark.parametrize(
    "game", [kit.SlotMachine(), kit.SlotMachine(low_qualifier=8), kit.CrissCross()]
)
def test_a_hi_lo_example_splits_the_pot(game):
    told = worked_example(replace(game, hi_lo=True)).explanation
    winners = dict(re.findall(r"(\w+) wins the (high|low) half", told))
    assert sorted(winners.values()) == ["high", "low"]


def test_a_wild_that_stands_for_several_cards_is_drawn_as_none_of_them():
    game = kit.SlotMachine(hi_lo=True)
    assert len(set(re.findall(r"7♣ as (\w+.)", worked_example(game).explanation))) > 1
    (picture,) = with_class(parse(paper.rule_card(game)), "kt-ink")
    assert "wild" in words(picture) and "=" not in words(picture)


@pytest.mark.parametrize(("ace_low", "end"), [(False, "three. Ben pays"), (True, "ace. Ann pays")])
def test_screw_your_neighbors_example_shows_the_deal_and_then_each_swap(ace_low, end):
    (example,) = with_class(
        parse(paper.rule_card(kit.ScrewYourNeighbor(ace_low=ace_low))), "kt-ink"
    )
    drawn = [(node[0].get("aria-label"), words(node[1])) for node in example.iter("figure")]
    assert drawn == [
        ("3♥", "Ann, swap"), ("A♠", "Ben, swap"), ("K♦", "Cleo, keep"), ("5♣", "Dev, swap"),
        ("9♠", "The deck"),
    ]  # fmt: skip
    assert (
        "Ann swaps with Ben, and gets A♠. Ben wants to swap, but Cleo shows a king. "
        f"Dev swaps with the deck, and gets 9♠. The lowest card is the {end}"
    ) in text(paper.rule_card(kit.ScrewYourNeighbor(ace_low=ace_low)))


def test_slot_machines_card_gives_its_kin_its_advice_and_one_account_of_the_bets():
    card = text(paper.rule_card(kit.SlotMachine(blinds=(2, 5))))
    assert "Omaha with a square and wild sevens, and with hold'em's blinds" in card
    assert "be careful with anything less than the nuts" in card
    assert "Bet or raise by 5 in the first two rounds, and 10 in the last two." in card
    assert "Bet or raise by 2. " in text(paper.rule_card(kit.Bingo()))
