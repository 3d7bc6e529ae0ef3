"""Votes that are typed or tapped: reading one, and gathering those that are alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from kit.engine.cards import labels, read_cards
from kit.engine.errors import ChoiceError
from kit.teaching.authoring import read_words
from kit.teaching.question import Mark, Question, TooRough, TypeNumber, wrong

TOO_ROUGH = "Close, but it needs another digit or two."
LONGEST_LABEL = 24


class Group(NamedTuple):
    """Answers that count as one, as 1/2, 0.5 and 50% do."""

    answers: Iterable[str]
    mark: Mark


def read_ballot(question: Question, given: object) -> str:
    """An answer as it is kept. No refusal depends on what is right, since a vote can be changed."""
    typed = read_words("An answer", given)
    if isinstance(question.form, TypeNumber):
        _mark(question, typed)
        return typed
    if not set(picked := read_cards(typed)).issubset(question.options):
        raise ChoiceError("Choose among the cards that are face up.")
    return labels(card for card in question.options if card in picked)


def grouped(question: Question, counts: Mapping[str, int]) -> dict[str, Group]:
    """Each group under the value that most of it gave, the largest group first.

    A label is made from the value, so nothing that a student wrote reaches the projector.
    """
    alike: dict[object, dict[str, str]] = defaultdict(dict)
    for answer in counts:
        if isinstance(form := question.form, TypeNumber):
            value, known = form.read(answer)
            label = _in_full(value, form.kind == "chance")
            alike[label if known is None else known][answer] = label
        else:
            alike[answer][answer] = answer
    groups = {}
    for members in sorted(alike.values(), key=lambda them: -sum(map(counts.__getitem__, them))):
        spellings = Counter[str]()
        for answer, label in members.items():
            spellings[label] += counts[answer]
        groups[spellings.most_common(1)[0][0]] = Group(members, _mark(question, min(members)))
    return groups


def _mark(question: Question, answer: str) -> Mark:
    """Only a slip that is named has words. Cards of the wrong number are merely wrong."""
    try:
        return question.form.mark(answer)
    except TooRough:
        return wrong(TOO_ROUGH)
    except ChoiceError:
        if isinstance(question.form, TypeNumber):
            raise
        return wrong("")


def _in_full(value: Fraction, is_chance: bool) -> str:
    """With no rounding, so that no two values look alike."""
    scaled = value * 100 if is_chance else value
    exactly = Context(prec=200)
    decimal = exactly.divide(scaled.numerator, scaled.denominator).normalize(exactly)
    if decimal != scaled:
        return str(value).replace("-", "−")
    words = f"{decimal:,f}" if len(f"{decimal:f}") <= LONGEST_LABEL else f"{decimal:e}"
    return words.replace("-", "−") + ("%" if is_chance else "")
