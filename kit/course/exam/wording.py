"""How each beat is put to the learner, beside a mistake that sounds just like it."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.cards import Card
from kit.course.drills.dice import Dice
from kit.course.exam.beats import Beat
from kit.engine.steps import StepKind
from kit.words import counted, spelled


class Wording(NamedTuple):
    """A beat as an option of the test, with a mistake that sounds like it."""

    topic: str
    words: str
    mistake: str
    done: str
    """Says that it is over, with no hint of what follows."""


ANTES, BLINDS = "Everyone antes", "Two players post blinds"
ALOUD, SEALED = "Players declare aloud, in turn", "Players declare in secret"
PLAIN = {
    "ante": Wording("pot", ANTES, BLINDS, "The antes are in."),
    "bet": Wording("betting", "A round of betting", "The dealer burns a card", "The betting ends."),
    "declare": Wording("declaring", ALOUD, SEALED, "Everyone has declared."),
    "show": Wording(
        "partners", "Everyone shows a card they choose", "Everyone shows their highest card",
        "Everyone has shown a card.",
    ),
    "partner": Wording(
        "partners", "Players pick their partners", "Players opposite become partners",
        "The teams are made.",
    ),
    "pool": Wording(
        "partners", "Partners pool their hidden cards", "Partners trade one hidden card",
        "Each team has chosen its cards.",
    ),
    "swap": Wording(
        "swapping", "Players may swap with the neighbor on their left",
        "Players may swap with the neighbor on their right", "The turn comes round to the dealer.",
    ),
    "draw": Wording(
        "swapping", "The dealer may swap with the deck", "The dealer may swap with the lead",
        "The dealer has chosen.",
    ),
    "choose": Wording(
        "choosing", "The players make their choices", "The dealer shuffles the deck again",
        "The choices are made.",
    ),
    "replace": Wording(
        "turning", "Replace that card from the deck", "Remove that card, and leave a gap",
        "A fresh card takes its place.",
    ),
    "discard": Wording(
        "discarding", "Players throw cards away", "Players pass cards to the left",
        "The cards are thrown away.",
    ),
    "showdown": Wording(
        "showdown", "Players turn up their hands", "Players may draw fresh cards",
        "The hands are face up.",
    ),
}  # fmt: skip


def wording(beat: Beat, later: Sequence[Beat], dice: Dice) -> Wording:
    if beat.name in ("deal", "lay"):
        return _dealing(beat, dice)
    if beat.name in ("turn", "expose"):
        return _turning(beat, later, dice)
    plain = PLAIN[beat.name]
    if beat.steps[0].kind == StepKind.BLIND:
        return Wording(plain.topic, BLINDS, ANTES, "The blinds are in.")
    if beat.name == "declare" and beat.opening[1:]:
        return plain._replace(words=SEALED, mistake=ALOUD)
    if beat.name == "discard" and beat.before.kind == StepKind.DEAD:
        words, mistake = (f"Players throw away that {what}" for what in ("rank", "suit"))
        return plain._replace(words=words, mistake=mistake)
    if beat.name == "swap" and not beat.after.game.layout.pile:
        return plain._replace(done="The swapping is over.")
    return plain


def what_happens(beat: Beat) -> str:
    """The beat in a sentence or two, as anybody watching would tell it."""
    table = beat.after.table
    if beat.name == "bet":
        if table.pot == beat.before.table.pot:
            return "A round of betting, in which everyone checks."
        return f"A round of betting takes the pot to {counted(table.pot)}."
    if beat.name == "deal":  # the game's own sentence may go on to say what is next
        count, up = _dealt(beat)
        return f"Everyone gets {_cards(count)}, {_facing(count, up)}."
    if beat.name == "pool":
        return "Each team pools its hidden cards, and chooses which to keep."
    steps = [step for step in beat.steps if step.kind != StepKind.ASK]
    return " ".join(step.seen_by(None).text for step in steps)


def _dealt(beat: Beat) -> tuple[int, int]:
    """How many cards go to one player or to the middle, and how many of them face up."""
    table = beat.after.table
    cards = _to_one_player(beat) if beat.name == "deal" else beat.changes["lay"]
    return len(cards), len(table.showing(cards))


def _to_one_player(beat: Beat) -> list[Card]:
    table, cards = beat.after.table, beat.changes[beat.name]
    return max(([card for card in seat.cards if card in cards] for seat in table.seats), key=len)


def _dealing(beat: Beat, dice: Dice) -> Wording:
    def words(count: int, up: int) -> str:
        if beat.name == "deal":
            return f"Deal {_cards(count)} each, {_facing(count, up)}"
        return f"Lay {spelled(count)} in the middle, {_facing(count, up)}"

    count, up = _dealt(beat)
    counts = [(other, other if up == count else up) for other in (count - 1, count + 1) if other]
    facings = [(count, other) for other in sorted({0, min(up + 1, count), count} - {up})[:2]]
    # The middle's empty places can be counted on the table.
    mistake = dice.pick(dice.pick([counts, facings]) if beat.name == "deal" else facings)
    done = "The cards are dealt." if beat.name == "deal" else "The middle is laid."
    return Wording("dealing", words(count, up), words(*mistake), done)


def _turning(beat: Beat, later: Sequence[Beat], dice: Dice) -> Wording:
    whose = "team" if beat.after.table.teams else "player"

    def words(count: int) -> str:
        if beat.name == "expose":
            return f"Each {whose} turns up {_cards(count)}"
        return f"Turn up {_cards(count)} in the middle"

    count = len(_to_one_player(beat) if beat.name == "expose" else beat.changes["turn"])
    done = "The cards are turned up." if count > 1 else "A card is turned up."
    others = [place for place in map(_place, later) if place not in ("", _place(beat))]
    if _place(beat) and others:
        return Wording("turning", _place(beat), dice.pick(others), done)
    return Wording("turning", words(count), words(1 if count > 1 else dice.pick((2, 3))), done)


def _place(beat: Beat) -> str:
    """The words for a turn whose step names the place, such as 'top' or 'left column'."""
    step = beat.steps[0]
    if beat.name != "turn" or step.kind != StepKind.TURN or "name" not in step.facts:
        return ""
    words = f"Turn up the {step.facts['name']}"
    return f"{words} card" if len(beat.changes["turn"]) == 1 else words


def _cards(count: int) -> str:
    return "one card" if count == 1 else f"{spelled(count)} cards"


def _facing(count: int, up: int) -> str:
    return "face down" if not up else "face up" if up == count else f"{spelled(up)} of them up"
