"""A chance in a player's words: '1 in 3', or 'a third of the pot' where pots are split."""

from fractions import Fraction

from kit.words import a, counted, spelled

_NTHS = {
    **dict(enumerate(["third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth"], 3)),
    **dict(enumerate(["tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"], 10)),
    **{15: "fifteenth", 20: "twentieth", 30: "thirtieth", 50: "fiftieth", 100: "hundredth"},
}
_EASY = (
    *(Fraction(1, nth) for nth in _NTHS),
    *map(Fraction, ["2/5", "1/2", "3/5", "2/3", "3/4", "4/5", "9/10", "19/20", "99/100"]),
)
NEAR = 0.025
"""How far 'about' stretches."""


def nearest(chance: float) -> Fraction:
    """The closest fraction that is easy to say."""
    return min(_EASY, key=lambda easy: abs(float(easy) - chance))


def one_in(chance: float, noun: str = "", exact: bool = False) -> str:
    """'about 1 in 3', 'about 2 times in 5'. Only an `exact` figure can lose its 'about'."""
    easy = nearest(chance)
    count = counted(easy.numerator, noun) if noun else easy.numerator
    return f"{_hedge(chance, exact)}{count} in {easy.denominator}"


def share_in_words(chance: float, whole: str = "the pot", exact: bool = False) -> str:
    """'about half the pot', 'nearly two thirds of it'."""
    easy = nearest(chance)
    if easy > Fraction(9, 10):
        return f"nearly all of {whole}"
    if easy.denominator == 2:
        return f"{_hedge(chance, exact)}half {'of it' if whole == 'it' else whole}"
    nth = _NTHS[easy.denominator]
    words = f"{spelled(easy.numerator)} {nth}s" if easy.numerator > 1 else a(nth)
    return f"{_hedge(chance, exact)}{words} of {whole}"


def _hedge(chance: float, exact: bool) -> str:
    gap = chance - float(nearest(chance))
    if exact and abs(gap) < 1e-9:
        return ""
    if chance < 0.01:
        return "less than "
    if chance > 0.99:
        return "more than "
    return "a bit over " if gap > NEAR else "nearly " if gap < -NEAR else "about "
