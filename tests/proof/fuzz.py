"""Random and damaged input. Every outcome must be a result or a short `KitError`."""

import json
import time
import tomllib
import zlib
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import numpy as np

import kit
from kit.engine import codes
from kit.engine.cards import DECK, read_cards, read_slots
from kit.engine.reading import read_chips
from kit.engine.recipes import KEYS
from tests.proof import spellings
from tests.proof.random_play import pauses, played_out, random_rules, random_start
from tests.proof.random_recipes import any_recipe, toml

LETTERS = "23456789TJQKAtjqka10shdcSHDC♠♥♦♣?  ,;/\n\t\r\\'\"“{}[]<>&%-.\0\u00a0\ufeff\ufe0f"
LETTERS += "\u202e\u2068\ud800\uffffİßﬁ²٣א🎲"
LETTERS += "xX*_+$€k#=%½❤🂡🂬🃏🂠Ａ１，—\u200b\u20e3"
JSON_ODDITIES = [
    *(None, True, False, 0, -1, 1, 2, 7, 53, 10**6, 2**64, 10**400, 2.0, 0.5, float("nan")),
    *("", " ", "4", "7", "row", "fold", "none", "As", "??", "x" * 5_000, "\ud800", "\0", "{who}"),
    *([], [[]], [None], [1, 2], [2, 1], [0, 0], ["Al", "al"], ["Al", "Bo"], [1] * 60, [10**400]),
    *({}, {"cls": 1}, {"self": 1}, {"": None}, {"cap": 1}, {"rules": []}, {"__class__": 0}),
]
ODDITIES = [
    *JSON_ODDITIES,
    *(10**5_000, [10**5_000], float("inf"), 2j, Fraction(4), Decimal(4), b"As", bytearray(b"As")),
    *(int, len, object(), ..., {"Al", "Bo"}, range(10**12), DECK[3]),
    *(np.int64(4), np.float64(4), np.True_, np.array(4), np.array(0.5), np.array([4, 4])),
    *(np.str_("row"), np.zeros((2, 2)), np.array(["Al", "Bo"])),
]
FUZZED_RECIPES = "anaconda", "baseball", "lowball", "two-card-guts"


def garbled(text, rng):
    letters = list(text)
    for _ in range(rng.randint(0, 3)):
        place = rng.randint(0, len(letters))
        letters[place : place + rng.randint(0, 2)] = rng.choices(LETTERS, k=rng.randint(0, 2))
    return "".join(letters)


def spoiled(value, rng, oddities=ODDITIES):
    """The value with itself, or one of its parts, made odd."""
    if isinstance(value, list | tuple) and value and rng.random() < 0.7:
        place = rng.randrange(len(value))
        return [*value[:place], spoiled(value[place], rng, oddities), *value[place + 1 :]]
    if isinstance(value, str) and rng.random() < 0.6:
        return garbled(value, rng)
    return rng.choice(oddities)


def forged(contents):
    """A code with a good checksum around any contents, given as JSON or as a value."""
    packer = zlib.compressobj(wbits=-15)
    text = contents if isinstance(contents, bytes) else json.dumps(contents).encode()
    packed = packer.compress(text) + packer.flush()
    return codes._spell(packed + codes._checksum(packed))


def some_play(rng):
    kinds = [*kit.GAMES.values(), *(type(kit.recipe(name)) for name in FUZZED_RECIPES)]
    game = random_rules(rng.choice(kinds), rng)
    return rng.choice(list(pauses(random_start(game, rng, 4, deals=1), rng)))


def cards(play, rng):
    typed = rng.choice([" ", "", ", "]).join(map(repr, rng.sample(DECK, rng.randint(4, 9))))
    typed = spoiled(rng.choice([typed, typed.split()]), rng)
    found = read_cards(typed)
    assert len(set(found)) == len(found) and read_cards(" ".join(map(repr, found))) == found
    repr(rng.choice([kit.best_hand, kit.best_low])(typed, spoiled("7", rng) if found[6:] else "7"))


def choices(play, rng):
    options = play.decision.options if play.decision else ["call"]
    assert kit.load(play.choose(spoiled(rng.choice(options), rng)).code).moves[:-1] == play.moves


def must_be(meant, read, typed):
    """Here a refusal is a failure too."""
    try:
        assert read(typed) == meant, typed
    except kit.KitError as error:
        raise AssertionError(typed) from error


def card_spellings(play, rng):
    slots = tuple(rng.sample([*DECK, None, None], rng.randint(1, 9)))
    typed = spellings.hand(slots, rng)
    must_be(slots, read_slots, typed)
    read_slots(spoiled(typed, rng))


def choice_spellings(play, rng):
    play = play if play.decision else play.game.start(4, seed=1)
    decision = play.decision
    meant = rng.choice(decision.options)
    typed = spellings.choice(play, meant, rng)
    must_be(meant, decision.read, typed)
    found = decision.read(spoiled(typed, rng))
    assert found in decision.options or decision.total(found) in decision.sizes


def read_pot(typed):
    return read_chips("pot", typed, 0, 10**15)


def amounts(play, rng):
    chips = rng.randrange(10 ** rng.randint(1, 9))
    typed = spellings.wrapped(spellings.amount(chips, rng), rng)
    must_be(chips, read_pot, typed)
    assert type(read_pot(spoiled(typed, rng))) is int


def pasted_codes(play, rng):
    paste = spellings.paste(play.code + rng.choice(["", ".0.all", ".1.2"]), rng)
    must_be(play.code, lambda text: codes.find(text).code, paste)
    assert kit.load(spoiled(paste, rng)) == play


def names(play, rng):
    play = play.game.start(spoiled([garbled(name, rng) for name in play.setup.names], rng), seed=1)
    assert kit.load(play.code) == play
    ElementTree.fromstring(f"<p>{play._repr_html_()}</p>".encode())


def arguments(play, rng):
    game, seats = play.game, play.table.seats
    deck = map(repr, rng.sample(DECK, 52))
    position = {
        "hands": [[next(deck) for _ in range(game.hand_size)] for _ in seats],
        "board": " ".join(next(deck) for _ in range(game.board_sizes[0])),
        "declarations": [rng.choice(game.declarations or ["in", "fold"]) for _ in seats],
        "teams": [(0, 2), (1, 3)] if game.has_teams else None,
        "pot": rng.choice([9, "$1,000"]),
        "final": False,
        "names": play.setup.names,
    }
    start = {"players": 4, "seed": 1, "deck": "As 2d", "deals": 2, "stacks": [5, 6, 7, 8]}
    rules = {name: getattr(game, name) for name in game.house_rules()}
    call, given = rng.choice(
        [
            *[(game.judge, position)] * 3,
            (game.start, start),
            (lambda **rules: type(game)(**rules).start(4, seed=1), rules),
            (play.view, {"seat": 0, "step": 0}),
            (play.view, {"seat": rng.choice(play.setup.names)}),
            (play.finish, {"bot": "Steady", "until": list(play.setup.names)}),
            (play.rewind, {"choices": 0}),
        ]
    )
    name = rng.choice(list(given))
    repr(call(**given | {name: spoiled(given[name], rng)}))


def damaged_codes(play, rng):
    assert kit.load(spoiled(play.code, rng)) == play


def forged_codes(play, rng):
    contents = codes.read(play.code)
    if rng.random() < 0.3:
        contents[1][rng.choice(list(play.game.house_rules()))] = rng.choice(JSON_ODDITIES)
    else:
        contents = spoiled(contents, rng, JSON_ODDITIES)
    try:
        repr(kit.load(forged(contents)))
    except kit.KitError as error:
        assert isinstance(error, kit.CodeError)
        raise


def plays_to_the_end(text, rng):
    game = kit.recipe(text)
    assert repr(game.rules) and played_out(random_start(game, rng, deals=None), rng).verdicts


def typed_recipes(play, rng):
    text = rng.choice([rng.choice(list(kit.RECIPES.values())), any_recipe(rng)])
    plays_to_the_end(garbled(text, rng), rng)


def forged_recipes(play, rng):
    """Sound TOML, with one value or one key made odd."""
    keys = tomllib.loads(any_recipe(rng) if rng.random() < 0.5 else kit.RECIPES["tic-tac-toe"])
    oddities = [odd for odd in JSON_ODDITIES if "null" not in json.dumps(odd)]
    part = rng.choice([keys, keys, rng.choice(keys["steps"]), keys.get("lines", keys)])
    key = rng.choice([*part, *part, rng.choice(KEYS), garbled(rng.choice(list(part)), rng)])
    part[key] = spoiled(part.get(key), rng, oddities)
    plays_to_the_end("".join(f"{toml(k)} = {toml(value)}\n" for k, value in keys.items()), rng)


TARGETS = [cards, choices, names, arguments, damaged_codes, forged_codes]
TARGETS += [card_spellings, choice_spellings, amounts, pasted_codes, typed_recipes, forged_recipes]


def fuzz(target, count):
    rng, tally, slowest = Random(target.__name__), Counter(), 0
    for attempt in range(count):
        if attempt % 50 == 0:
            play = some_play(rng)
        started = time.process_time()
        try:
            target(play, rng)
            tally["accepted"] += 1
        except kit.KitError as error:
            assert 20 < len(str(error).encode()) < 600 and str(error).endswith("."), error
            tally["refused"] += 1
        slowest = max(slowest, time.process_time() - started)
    return {**tally, "slowest, in ms of CPU": round(1_000 * slowest)}


def run(count=20_000):
    """Try so many inputs of each kind."""
    for target in TARGETS:
        yield target.__name__.replace("_", " "), fuzz(target, count)
