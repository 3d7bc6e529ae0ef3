"""Reading what is given to a `Question`: a typed answer, and its author's arguments."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from kit.engine.cards import Card, Cards, Pile, Slot, labels, read_cards, read_slots
from kit.engine.errors import CardError, ChoiceError, KitError, quoted
from kit.engine.hands import FiveCards
from kit.engine.play import Play, View
from kit.engine.reading import (
    DASHES,
    NUMBER_WORDS,
    as_seen,
    from_numpy,
    one_line,
    read_name,
    short_list,
    tidy,
)
from kit.engine.rules import POKER_HANDS
from kit.engine.table import Seat, Spotlight, Step
from kit.engine.verdict import Verdict
from kit.engine.words import listed, plain
from kit.teaching.scene import CardRows, Scene, bare_notes

# An answer to a sum: '4/31', '0,129', 'about 12.9%', '9 1/2', '2.43E-02', '16/31 = 51.6%'

LONGEST_ANSWER = 40
HOW = "Type one number, such as 4/31, 0.129 or 12.9%."
_DIGITS = r"[\d.,][\d.,'\ ]*?"
_ANSWER = re.compile(
    rf"""(?:(?:about|around|roughly|approx(?:imately|\.)?)\ ?)?
        (?:(?P<minus>-|minus|negative)|\+|plus)? \ ?
        (?: (?P<top>{_DIGITS}) \ ?(?:[/÷⁄]|in|out\ of)\ ? (?P<bottom>{_DIGITS})
          | (?P<digits>{_DIGITS})
            (?: \ ?(?:e|[x×*]\ ?10\ ?\^)\ ? (?P<power>[-+]?\d\d?) )? )
        \ ?(?P<percent>%|per\ ?cent)?
        (?:\ (?:chips?(?:\ (?:a|per)\ hand)?|hands?|ways|points?|sd|standard\ deviations?))? \.?""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?")
_LABEL = re.compile(r"^(?:[a-zσμ]+ ?(?:\(.*?\)|\[.*?\])? ?[=≈:]|it is|it's)")
_SAME_AS = re.compile(r"[=≈~]|,? or |(?:^| )\(|\)$")
_ODDS = re.compile(r"(\d+) ?(?::|to) ?(\d+)")
_WORD = re.compile(rf"\b(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b")


class Reading(NamedTuple):
    """One number that an answer could stand for."""

    value: Fraction
    last_place: Fraction
    """What a 1 in its last digit is worth, or 0 for a fraction."""


def read_answer(text: str) -> list[Reading]:
    """Every way to read it, since 1,250 is a thousand times more in some countries than others."""
    if len(text) > LONGEST_ANSWER:
        raise ChoiceError(f"An answer has at most {LONGEST_ANSWER} characters. {HOW}")
    if not (said := _in_digits(text)):
        raise ChoiceError(HOW)
    if odds := _ODDS.fullmatch(said):
        wins, losses = map(int, odds.groups())
        raise ChoiceError(
            f"{quoted(text)} could be {wins}/{losses}, or odds, which are {wins}/{wins + losses}. "
            "Type a fraction."
        )
    sides = [_readings(side) for side in map(str.strip, _SAME_AS.split(said)) if side]
    if not (sides and all(sides)):
        raise ChoiceError(f"{quoted(text)} is not a number. {HOW}")
    # Of '16/31 = 51.6%', the most exact side is the answer, and the rest must be roundings of it.
    found = []
    for readings in product(*sides):
        exact = min(readings, key=lambda reading: reading.last_place)
        if all(
            abs(value - exact.value) < place or value == exact.value for value, place in readings
        ):
            found.append(exact)
    if not found:
        raise ChoiceError(f"{quoted(text)} gives two different numbers. Which one do you mean?")
    return found


def _in_digits(text: str) -> str:
    """With '9½', '10⁻²' and 'one in eight' as a keyboard has them, and with no 'p =' in front."""
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^\g<0>", tidy(text))
    text = plain(unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)))
    text = _LABEL.sub("", re.sub(f"[{DASHES}]", "-", text))
    text = re.sub("(?<=ty)-", " ", text)
    return _WORD.sub(lambda word: str(NUMBER_WORDS[word[0]]), text).strip()


def _readings(text: str) -> list[Reading]:
    if not (match := _ANSWER.fullmatch(text)):
        return []
    scale = Fraction(10) ** int(match["power"] or 0) / (100 if match["percent"] else 1)
    sign = -1 if match["minus"] else 1
    found = _fractions(match["top"], match["bottom"]) if match["top"] else _digits(match["digits"])
    return [Reading(sign * value * scale, place * scale) for value, place in found]


def _fractions(top: str, bottom: str) -> list[Reading]:
    """'9 1/2' has a whole part, and '9 100/200' may."""
    bottoms = [under for under, _ in _digits(bottom) if under]
    values = [over / under for over, _ in _digits(top) for under in bottoms]
    if mixed := re.fullmatch(r"(\d+) (\d+)", top):
        whole, over = map(int, mixed.groups())
        values += [whole + over / under for under in bottoms if over < under]
    return [Reading(value, Fraction(0)) for value in values]


def _digits(text: str) -> list[Reading]:
    ways = [(match[1], match[3]) for match in [_GROUPED.fullmatch(text)] if match]
    ways += [(match[1], match[2]) for match in [_DECIMAL.fullmatch(text)] if match]
    return [
        Reading(int(re.sub(r"\D", "", whole) + (decimals or "")) * place, place)
        for whole, decimals in ways
        for place in [Fraction(1, 10 ** len(decimals or ""))]
    ]


# What a teacher gives: words, numbers, options, and a hand to show

Hand: TypeAlias = View | Play | Step | Verdict | FiveCards | Cards | Mapping[str, Cards]
LONGEST_TEXT, LONGEST_OPTION, LONGEST_SKILL = 1_000, 120, 60
MOST_OPTIONS, MOST_HEAPS = 12, 10
SMALLEST, LARGEST = 1e-99, 1e99
YES, NO = "Yes", "No"
BOARD = "board", "the board", "middle", "the middle"
ROOMY = 3
"""With more seats than this, a close-up leaves out those that show no card."""


class QuestionError(KitError):
    """A question that could not be answered, or marked, as it is written."""


def read_words(what: str, words: object, longest: int = LONGEST_TEXT, needed: bool = False) -> str:
    return one_line(what, words, longest, QuestionError, needed)


def read_slips(wrong: object) -> list[tuple[Any, str]]:
    """Each wrong answer as it was given, with what to say about it."""
    if not isinstance(wrong, Mapping):
        raise QuestionError(
            "wrong must give each slip its words, as in {13: 'Four are already showing.'}, "
            f"not {quoted(wrong)}."
        )
    return [(slip, read_words(f"The reply to {quoted(slip)}", wrong[slip])) for slip in wrong]


def read_value(what: str, given: object) -> Fraction | float:
    """A number, or text such as '4/31' or '35%'."""
    value = from_numpy(given)
    if isinstance(value, str):
        try:
            value = read_answer(value)[0].value
        except ChoiceError:
            value = None
    if isinstance(value, bool | Card) or not isinstance(value, int | float | Fraction | Decimal):
        raise QuestionError(
            f"{what} must be a number, not {quoted(given)}. For a choice, give options=[...] too; "
            "for cards, use tap= in place of answer=."
        )
    value = float(value) if isinstance(value, Decimal) else value
    if value and not SMALLEST <= max(value, -value) <= LARGEST:  # NaN fails every comparison
        raise QuestionError(f"{what} is {quoted(given)}, which nobody could type.")
    return value


def option_words(option: object) -> str:
    """An option as its button reads."""
    option = from_numpy(option)
    if isinstance(option, bool):
        return YES if option else NO
    if isinstance(option, Card):
        return option.label
    if isinstance(option, int | float | Fraction | Decimal):
        value = read_value("An option", option)
        return f"{value:.12g}" if isinstance(value, float) else str(value)
    return read_words("An option", option, LONGEST_OPTION, needed=True)


def read_options(given: object) -> tuple[str, ...]:
    options = tuple(map(option_words, short_list("options", given, MOST_OPTIONS, QuestionError)))
    if len(options) < 2:
        raise QuestionError("A choice needs at least two options.")
    for place, option in enumerate(options):
        if as_seen(option) in map(as_seen, options[:place]):
            raise QuestionError(f"{quoted(option)} is among the options twice.")
    return options


def among(what: str, given: object, options: Sequence[str]) -> str:
    """The option that was meant."""
    meant = as_seen(option_words(given))
    if found := next((option for option in options if as_seen(option) == meant), None):
        return found
    offered = listed(map(quoted, options))
    raise QuestionError(f"{what} {quoted(given)} is not among the options, which are {offered}.")


def on_show(what: str, given: Any, scene: Scene) -> Pile:
    """Some cards, provided that each can be seen in the scene, and so tapped."""
    try:
        cards = read_cards(given.cards if isinstance(given, FiveCards) else given)
    except CardError as error:
        raise QuestionError(f"{what}: {error}") from None
    if not cards:
        raise QuestionError(f"{what} names no cards.")
    if missing := [card for card in cards if card not in scene.cards]:
        raise QuestionError(
            f"{what} has {labels(missing)}, which the learner can't see: on show are only "
            f"{labels(scene.cards) or 'face-down cards'}."
        )
    return cards


def read_table(table: object, close_up: bool) -> Scene | CardRows:
    """A picture of a hand, with no card that its seat hasn't seen, and nothing worked out."""
    if isinstance(table, CardRows) and close_up:
        table = table.rows
    if isinstance(table, Scene | CardRows):
        scene = table
    elif isinstance(table, View | Play | Step | Verdict):
        step, seat = _moment(table)
        step = step.but(spotlight=Spotlight())
        scene = Scene.of(step, bare_notes(step.game, step.table), you=seat)
    else:
        return _heaps(table if isinstance(table, Mapping) else {"Cards": table})
    if not (close_up and isinstance(scene, Scene) and scene.step):
        return scene
    whole = Scene.closeup_of(scene.step.game, scene.table).tagging(scene.notes.tags)
    seats = whole.table.seats
    return whole.with_seats(seat for seat in seats if any(seat.cards) or len(seats) <= ROOMY)


def _moment(hand: View | Play | Step | Verdict) -> tuple[Step, int | None]:
    """The step to show, and whose view of it."""
    if isinstance(hand, Play) and hand.decision:
        hand = hand.view(hand.decision.seat)
    elif isinstance(hand, Play):
        hand = hand.verdicts[-1] if hand.verdicts else hand.steps[-1]
    if isinstance(hand, View):
        return hand.now, hand.seat
    if isinstance(hand, Step):
        return hand.seen_by(None), None
    before_paying = hand.table.knowing(hand.table.face_up)
    return Step(hand.game, POKER_HANDS.order, "", {}, before_paying), None


def _heaps(heaps: Mapping[Any, Any]) -> Scene:
    if not 0 < len(heaps) <= MOST_HEAPS:
        raise QuestionError(f"table can have from 1 to {MOST_HEAPS} named hands.")
    seats, taken = [], tuple[Slot, ...]()
    for name, given in heaps.items():
        try:
            cards = read_slots(given.cards if isinstance(given, FiveCards) else given, taken)
        except CardError as error:
            raise QuestionError(
                f"table must be a view, a play, a step, a verdict or some cards. {error}"
            ) from None
        if not cards:
            raise QuestionError("table names no cards. For no picture, leave it out.")
        seats.append(Seat(read_name(name), cards=cards))
        taken += cards
    middle = next((seat for seat in seats if seats[1:] and as_seen(seat.name) in BOARD), None)
    hands = (seat for seat in seats if seat is not middle)
    return Scene.closeup(*hands, board=middle.cards if middle else ())
