"""Reads figures and cards back out of the coach's sentences, as a player would hear them."""

import re
from fractions import Fraction

import kit
from kit.engine.cards import RANK_NAMES, SUIT_NAMES

COUNTS = {"a": 1, "an": 1, "two": 2, "three": 3, "four": 4, "nine": 9}
NTHS = {
    **{name: n for n, name in enumerate(["third", "quarter", "fifth", "sixth", "seventh"], 3)},
    **{name: n for n, name in enumerate(["eighth", "ninth", "tenth", "eleventh", "twelfth"], 8)},
    **{"thirteenth": 13, "fourteenth": 14, "fifteenth": 15, "twentieth": 20, "thirtieth": 30},
    **{"fiftieth": 50, "hundredth": 100},
}
FIGURE = re.compile(
    r"(?P<hedge>about |nearly |a little over |less than |more than )?"
    r"(?:(?P<top>\d+) (?:chances? |times? )?in (?P<bottom>\d+)"
    rf"|\b(?P<count>{'|'.join(COUNTS)}) (?P<nth>{'|'.join(NTHS)})s? of"
    r"|(?P<half>half) (?:the pot|of it)|(?P<all>all) of (?:the pot|it))"
)


def advice_for(play):
    return kit.advise(play.view(play.decision.seat))


def figures(text):
    """For each chance in a text, the least and the most that a listener would take it to mean."""
    for it in FIGURE.finditer(text):
        if it["all"]:
            yield 0.92, 1
            continue
        said = Fraction(int(it["top"]), int(it["bottom"])) if it["top"] else Fraction(1, 2)
        said = float(Fraction(COUNTS[it["count"]], NTHS[it["nth"]]) if it["nth"] else said)
        near = min(0.025, said / 2) + 1e-9
        yield {
            None: (said - 1e-6, said + 1e-6),
            "about ": (said - near, said + near),
            "nearly ": (said - 0.051, said),
            "a little over ": (said, said + 0.051),
            "less than ": (0, said),
            "more than ": (said, 1),
        }[it["hedge"]]


def named(sentence, deck):
    """The cards meant by 'any queen or heart'."""
    words = re.findall(r"\w+", re.search(r"[Aa]ny (.+?) (would|from)", sentence)[1])
    return {
        card
        for card in deck
        if RANK_NAMES[card.rank] in words or SUIT_NAMES[card.suit][:-1] in words
    }
