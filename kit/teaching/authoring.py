"""Reading what a teacher gives to `Question`: words, numbers, options, and a hand to show."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from kit.engine.cards import Card, Cards, Pile, Slot, labels, read_cards, read_slots
from kit.engine.errors import CardError, ChoiceError, KitError, quoted
from kit.engine.hands import FiveCards
from kit.engine.play import Play, View
from kit.engine.reading import as_seen, can_be_printed, from_numpy, read_name, short_list
from kit.engine.rules import POKER_HANDS
from kit.engine.table import Seat, Spotlight, Step
from kit.engine.verdict import Verdict
from kit.engine.words import listed
from kit.teaching.answers import read_answer
from kit.teaching.scene import CardRows, Scene, bare_notes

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
    """Some text, on one line."""
    if not isinstance(words, str):
        raise QuestionError(f"{what} must be text in quotes, not {quoted(words)}.")
    words = " ".join(words.split())
    if len(words) > longest:
        raise QuestionError(f"{what} has {len(words):,} characters, and {longest:,} is the most.")
    if not can_be_printed(words):
        raise QuestionError(f"{what} holds a character that can't be printed.")
    if needed and not as_seen(words):
        raise QuestionError(f"{what} is empty.")
    return words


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
