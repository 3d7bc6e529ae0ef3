"""Reading a recipe: what is taken, what is refused, and what becomes of its words."""

import pickle
import re

import pytest

import kit
from kit.games import find_game
from kit.games.recipes import FAMILIES
from tests.kit.recipes.writing import game, text

DEAL, BET, UP = "{ deal = 5 }", '{ bet = "left" }', "{ deal = 1, up = true }"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('name = "A"\nsteps = []', "needs the key version"),
        ("version = 1\nsteps = []", "needs the key name"),
        (text().replace("= 1", "= 2"), "newer than this Kitchen Table"),
        (text().replace("= 1", "= true"), "version must be 1, not True"),
        (text().replace('"Ours"', '" "'), "name is empty"),
        (text().replace("Ours", "x" * 101), "name is too long: 100"),
        (text().replace("Ours", r"a\u0000"), "name holds a character that can't be printed"),
        (text(keys="wilds = []"), "no key 'wilds'. Perhaps you mean wild."),
        (text(keys="wild = ["), "can't be read as TOML"),
        (text(keys="use = " + "9" * 5_000), "can't be read"),
        (text(keys="use = " + "[" * 7_000), "can't be read"),
        (text(keys="#" * 8_000), "too long: 8,000"),
        (text(", ".join([DEAL] + [BET] * 40)), "steps has too many entries: 40"),
        (text(""), "steps must deal the players some cards"),
        (text("5"), "Step 1 must be like { deal = 2 }"),
        (text("{ dael = 5 }"), "Step 1 has no key 'dael'. Perhaps you mean deal."),
        (text("{ deal = 5, draw = 1 }"), "Step 1 must do one thing: deal or draw."),
        (text("{ deal = 0 }"), "In step 1, deal must be a whole number from 1 to 12, not 0."),
        (text('{ deal = 1, up = "no" }'), "In step 1, up must be true or false"),
        (text(DEAL + ", { draw = 1, up = true }"), "In step 2, draw takes no up."),
        (text(DEAL + ", { pass = 1 }"), 'pass needs to = "left"'),
        (text(DEAL + ', { bet = "right" }'), 'bet must be "left" or "showing", not \'right\''),
        (text(f"{BET}, {DEAL}"), "Step 1 can't bet yet"),
        (text(DEAL + ", { discard = 6 }"), "Step 2 can't discard 6 cards: a player has 5."),
        (text(DEAL + ", { discard = 5 }"), "leaves no hand"),
        (text(UP + ", { roll = 1 }"), "a player has 0 face down"),
        (text(DEAL + ', { bet = "showing" }'), "no card shows yet"),
        (text(DEAL + ", { turn = [0] }"), "Step 2 turns place 0, which has no card yet."),
        (text(DEAL + ", { lay = 2 }, { turn = [1, 1] }"), "face up already. Turn 0."),
        (text(f"{DEAL}, {DEAL}, {DEAL}"), "Step 3 gives a player 15 cards. 12 is the most."),
        (text(DEAL + ", { lay = 8 }"), "13 cards to choose from"),
        (text("{ deal = 12 }" + ", { draw = 12 }" * 3), "need 60 cards for two players"),
        (text(DEAL + ', { declare = "high-low" }'), 'needs pot = ["high", "low"]'),
        (text(keys='start = "blinds"'), "needs a round of betting"),
        (text(f"{DEAL}, {BET}", 'losers = "match"'), "and no betting"),
        (text("{ deal = 2 }", "use = 3"), "use is 3, but a player holds 2."),
        (text(keys='wild = ["jokers"]'), "In wild, 'jokers' is not a rank."),
        (text(keys='wild = ["3s", "9s"]'), "'3s' could be every 3, or the 3♠."),
        (text(keys='wild = ["last shared"]'), "needs a shared card"),
        (text(keys='wild = ["after Q"]'), "needs cards that are dealt face up"),
        (text(UP, 'wild = ["low hole"]'), "needs a card that stays face down"),
        (text(keys='extra = "4"'), "extra needs cards that are dealt face up"),
        (text(keys='pot = ["low", "low 8"]'), "two different ones"),
        (text(keys='pot = ["low 4"]'), "'low 4' is not a half"),
        (text(keys='layout = "0"'), "layout is for shared cards"),
        (text(DEAL + ", { lay = 2 }", 'layout = "0 2"'), "numbers from 0 to 1 once"),
        (text(DEAL + ", { lay = 2 }", "[lines]\nrow = [0, 2]"), "'row': a place must be"),
        (text(DEAL + ", { lay = 2 }", "[lines]\nrow = [0]\nuse = 2"), "Put it above."),
        ("omaah", "no recipe 'omaah'. Choose one of the 24 recipes, such as omaha."),
        ("ours.toml", "give a pathlib.Path"),
        (None, "A recipe is TOML text, a Path or a name"),
    ],
    ids=lambda value: re.sub(r"\W", "", str(value)[-25:], flags=re.ASCII),
)
def test_a_refusal_names_the_cause(source, message):
    with pytest.raises(kit.RuleError) as error:
        kit.recipe(source)
    assert message in str(error.value)


def test_a_recipe_at_every_limit_is_taken():
    source = text(", ".join(["{ deal = 12 }"] + [BET] * 39), 'note = "NOTE"')
    source = source.replace("NOTE", "x" * (8_004 - len(source)))
    assert len(source) == 8_000
    assert kit.recipe(source).start(4, seed=1).advance().verdicts


def test_a_file_as_people_save_it_and_type_it_reads_like_a_clean_one(tmp_path):
    clean = game(f"{DEAL}, {BET}", 'wild = ["3", "Kd"]\npot = ["low"]')
    typed = text(f"{DEAL}, {{ bet = “Left” }}", "wild\xa0= [3, “king of diamonds”]\npot = “Low”")
    (tmp_path / "ours.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    assert kit.recipe(tmp_path / "ours.toml").plan == clean.plan
    (tmp_path / "wide.toml").write_text(typed, "utf-16")
    with pytest.raises(kit.RuleError, match="Save it as UTF-8"):
        kit.recipe(tmp_path / "wide.toml")
    with pytest.raises(kit.RuleError, match="No such file"):
        kit.recipe(tmp_path / "lost.toml")


@pytest.mark.parametrize(
    "pasted",
    [
        "```\n{}```",
        "```toml\n{}```\n",
        "```{}```",
        "~~~ TOML\r\n{}~~~",
        "Here's ours:\n\n````toml\n{}````\nTry it with:\n```python\ngame = 1\n```",
    ],
)
def test_a_recipe_in_a_code_fence_is_the_same_game(pasted, tmp_path):
    (tmp_path / "ours.toml").write_text(pasted.format(text()), newline="")
    assert kit.recipe(pasted.format(text())) == kit.recipe(tmp_path / "ours.toml") == game()


def test_a_fence_in_a_recipes_own_words_is_kept_and_two_recipes_are_refused():
    assert game(keys='note = "```steps = 2```"').plan.note == "```steps = 2```"
    with pytest.raises(kit.RuleError, match="more than one recipe"):
        kit.recipe(f"```\n{text()}```\n" * 2)


def test_the_authors_words_stay_text():
    words = "<b>{ante} [if ante: x] {who}"
    keys = f'tagline = "{words}"\nnote = "{words} Ruling: {words}"\n[lines]\n"{words}" = [0, 1]'
    ours = kit.recipe(text("{ deal = 2 }, { lay = 2 }", keys).replace("Ours", words))
    assert (ours.title, ours.tagline) == (words, words)
    assert (ours.rules.note.tradition, ours.rules.note.ruling) == (words, words)
    claim = next(step for step in ours.start(2, seed=1).steps if step.kind == "claim")
    assert words in claim.text and words in claim.rule.text
    assert "<b>" not in ours.rules._repr_html_() + claim._repr_html_()
    assert re.fullmatch("[a-z0-9-]+", ours.slug)


def test_the_kit_has_24_each_found_by_its_title():
    assert list(map(len, FAMILIES.values())) == [8, 10, 3, 1, 2]
    for slug, source in kit.RECIPES.items():
        ours = kit.recipe(slug)
        assert (ours.slug, ours.recipe) == (slug, source) and ours.tagline
        assert kit.recipe(ours.title) == kit.recipe(source) == ours
        assert find_game(ours.title) is find_game(ours.stored_as) is type(ours)


def test_table_sizes_follow_from_the_deck():
    most = {"omaha": 10, "cincinnati": 9, "razz": 7, "baseball": 6, "five-card-draw": 9}
    assert {name: kit.recipe(name).table_sizes[-1] for name in most} == most


def test_a_slug_tells_two_games_of_one_name_apart_and_never_changes():
    omaha = kit.RECIPES["omaha"]
    assert kit.recipe(omaha + 'note = "Bring snacks."').slug == "omaha"
    assert kit.recipe(omaha.replace("use = 2", "use = 3")).slug.startswith("omaha-")
    assert game().slug == "ours-dd6f461a"  # a device keeps its progress under it


def test_a_code_and_a_pickle_carry_the_recipe_and_the_house_rules():
    play = game(f"{DEAL}, {{ draw = 2 }}, {BET}", limit="pot").start(3, seed=1).finish("steady")
    assert kit.load(play.code) == pickle.loads(pickle.dumps(play)) == play
    assert kit.load(play.code).game.recipe == play.game.recipe


def test_a_code_from_the_first_version_of_recipes_opens():
    play = kit.load(
        "k1xVPBasJAEP2VR85BSNSKBQ899KKX0vZmSlk302xo3JXs1iKl_96ZTSIGhEIvPbkz783Mm5dxmxyp9bWzWCErrF"
        "V74leR3FmlnS1VkRQ2qKqRnSX_oNiJYFqiFOHTgdeFszTBhiXgrT5yXnJRczC0FxQqQCHUe5pIP9V49yrCqLzsSX"
        "hulTfCsC504x4_eHJ1i3tWecJBiJUjj4beQjdI6nbkA0yM1Duj3HqCJ8erBLVrOKEZrAhl3ZIOvGwK1-LQqBPE69"
        "iH3YzifKCD59nbwgJfKEk1HC3wnXIkzoosGV8knOtIUdcKU7bEjfFfa_I_1GRXa8raa9WKo_m5oHWNqM_GXeXbsK"
        "sXjf-D99LfY55madIfaP8T91x6TDXWvg_nHjOPXHfnnQ-XPWACxPfCcOU10sL0D6EOZi3H4byjxeO90f1jY87CRl"
        "071kCfmmvw7Azrq_AwYz2uHv1FfwD_oo8k"
    )
    assert (play.game.title, play.chips) == ("Anaconda", (113, 87))


def test_house_rules_are_those_that_the_recipe_has_a_use_for():
    def keywords(name):
        return set(kit.recipe(name).house_rules()) - {"note"}

    assert keywords("razz") == {"stack", "limit", "ante", "bet"}
    assert keywords("omaha") == {"stack", "limit", "blinds"}
    assert keywords("two-card-guts") == {"ante", "cap"}
    assert keywords("stud-hi-lo") - keywords("razz") == {"declare_in_turn", "pig_may_tie"}
    assert "forced bets of 2 and 5" in kit.recipe("omaha", blinds="2/5").rules.blinds.text


def test_a_rule_sheet_says_a_repeated_round_once():
    assert [rule.tradition for rule in kit.recipe("cincinnati").rules][1:4] == [
        "Everyone gets five cards face down. Lay five shared cards face down in the middle. "
        "Bet, starting on the dealer's left.",
        "Turn up the next shared card. Bet, starting on the dealer's left. Do this five times.",
        "Your hand is the best five of your own cards and the shared cards, in any mix. "
        "The best hand takes the pot.",
    ]
