"""A hand as a dealer remembers it: its beats, each in words and beside a likely mistake."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from kit.engine.cards import DECK, Card, known
from kit.engine.choices import Decision
from kit.engine.table import Step, StepKind, Table
from kit.engine.words import counted, spelled
from kit.teaching.question import Dice

Asked = Mapping[int, Sequence[Decision]]
"""By the number of a step, the decisions that led straight to it."""

BEAT_OF_CHOICE = {"bet": "bet", "declare": "declare", "show": "show", "partner": "partner"}
BEAT_OF_CHOICE |= {"swap": "swap", "block": "swap", "in-out": "in-out"}
BEAT_OF_PILE = {"draw": "change", "discard": "discard", "pass": "pass", "roll": "roll"}
"""By the kind of a choice among several cards."""
BEAT_OF_STEP: dict[str, str] = {
    StepKind.BLIND: "ante",
    StepKind.POOL: "pool",
    StepKind.DRAW: "change",
    StepKind.PASS: "pass",
    StepKind.ROLL: "roll",
    StepKind.EXTRA: "extra",
    StepKind.SHOWDOWN: "showdown",
}
ANNOUNCEMENTS = (StepKind.ASK, StepKind.OPENER)
"""Steps that announce what is coming, and so belong with it."""


@dataclass(frozen=True)
class Beat:
    """Steps in a row that a dealer thinks of as one thing."""

    name: str
    before: Step
    steps: tuple[Step, ...]
    opening: tuple[Decision, ...]
    """The decisions that it begins with: more than one if they are sealed."""

    @property
    def after(self) -> Step:
        return self.steps[-1]

    @cached_property
    def changes(self) -> dict[str, tuple[Card, ...]]:
        return changes(self.before.table, self.after.table)


def changes(before: Table, after: Table) -> dict[str, tuple[Card, ...]]:
    """What has been done with cards between two tables, and with which."""
    old, turned = set(before.slots), after.face_up - before.face_up
    held = known([card for seat in after.seats for card in seat.cards])
    laid = tuple(card for card in known(after.board) if card not in old)
    gone = known(card for seat in after.seats for card in seat.discards)
    found = {
        "deal": tuple(card for card in held if card not in old),
        "lay" if len(after.board) > len(before.board) else "replace": laid,
        "turn": tuple(card for card in known(before.board) if card in turned),
        "discard": tuple(c for c in gone if not any(c in seat.discards for seat in before.seats)),
        "expose": tuple(card for card in held if card in old and card in turned),
    }
    return {name: cards for name, cards in found.items() if cards}


def beats(empty: Step, steps: Sequence[Step], asked: Asked) -> list[Beat]:
    """Group a hand's steps, going by their kinds, their decisions and what moves on the table."""
    found: list[Beat] = []
    announced: tuple[Step, ...] = ()
    for step, decisions in _one_thing_each(empty, steps, asked):
        last = found[-1] if found else Beat("", empty, (empty,), ())
        if step.kind in ANNOUNCEMENTS and not decisions:
            announced += (step,)
            continue
        name = _name(last, step, decisions)
        is_another_round = announced and name in (*BEAT_OF_PILE.values(), "in-out")
        if name not in ("", last.name) or is_another_round:
            found.append(Beat(name, last.after, (*announced, step), decisions))
        elif found:
            found[-1] = replace(last, steps=(*last.steps, *announced, step))
        announced = ()
    return found


def _one_thing_each(
    empty: Step, steps: Sequence[Step], asked: Asked
) -> Iterator[tuple[Step, tuple[Decision, ...]]]:
    """A step that deals the hands and lays the middle too is taken as two."""
    for number, (before, step) in enumerate(zip([empty, *steps], steps, strict=False)):
        is_laid = number not in asked and step.table.board != before.table.board
        if is_laid and {"deal", "lay"} <= {*changes(before.table, step.table)}:
            yield replace(step, table=step.table._replace(board=before.table.board)), ()
        yield step, tuple(asked.get(number, ()))


def _name(last: Beat, step: Step, decisions: Sequence[Decision]) -> str:
    """What a step is part of, or '' if it only adds to what went before."""
    before, after = last.after.table, step.table
    if decisions:
        first = decisions[0]
        if first.piles:
            return BEAT_OF_PILE.get(first.kind, "choose")
        if first.kind == "swap" and first.seat == after.dealer and step.game.layout.pile:
            return "draw"
        return BEAT_OF_CHOICE.get(first.kind, "pool" if last.name == "pool" else "choose")
    if step.kind in BEAT_OF_STEP:
        return BEAT_OF_STEP[step.kind]
    if all(after.seats[seat].chips < before.seats[seat].chips for seat in after.live):
        return "ante"
    return next(iter(changes(before, after)), "")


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
    "ante": Wording("pot", ANTES, BLINDS, "The antes are paid."),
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
        "Players may swap with the neighbor on their right", "It is the dealer's turn.",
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
    "in-out": Wording(
        "declaring", "Players choose in or out, in secret", "Players say in or out aloud, in turn",
        "Everyone has chosen in or out.",
    ),
    "extra": Wording(
        "dealing", "Deal an extra card, face down", "Deal an extra card, face up",
        "The extra card is dealt.",
    ),
    "showdown": Wording(
        "showdown", "Players turn up their hands", "Players may draw fresh cards",
        "The hands are face up.",
    ),
}  # fmt: skip
CHOOSING_CARDS = {
    "change": ("drawing", "Players may change up to {cards}", "The draw is over."),
    "discard": ("discarding", "Everyone throws away {cards}", "The cards are thrown away."),
    "pass": ("passing", "Everyone passes {cards} to the {side}", "Each has passed {cards}."),
    "roll": ("turning", "Everyone picks {cards} to turn up", "The cards are turned up."),
}
"""For each such beat: its topic, its words, and how to say that it is over."""


def wording(beat: Beat, earlier: Sequence[Beat], later: Sequence[Beat], dice: Dice) -> Wording:
    first = beat.steps[0]
    if beat.name in CHOOSING_CARDS and first.kind == StepKind.ASK and "cards" in first.facts:
        return _choosing_cards(beat, dice)
    if beat.name in ("deal", "lay"):
        return _dealing(beat, dice)
    if beat.name in ("turn", "expose"):
        return _turning(beat, later, dice)
    plain = PLAIN.get(beat.name, PLAIN["choose"])
    if beat.name == "showdown" and any(other.name == "change" for other in earlier):
        return plain._replace(mistake="Players pass their hands on")  # the usual one is no mistake
    if first.kind == StepKind.BLIND:
        return Wording(plain.topic, BLINDS, ANTES, "The blinds are paid.")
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


def _choosing_cards(beat: Beat, dice: Dice) -> Wording:
    """A round in which everyone chooses some cards, from the step that announces it."""
    topic, template, done = CHOOSING_CARDS[beat.name]
    facts = beat.steps[0].facts
    count = next(n for n in range(1, len(DECK)) if _cards(n) == facts["cards"])
    side = facts.get("side")
    mistakes = [(other, side) for other in (count - 1, count + 1) if other]
    mistakes += [(count, "left" if side == "right" else "right")] * 2 if side else []
    words, mistake = (
        template.format(cards=_cards(number), side=way)
        for number, way in ((count, side), dice.pick(mistakes))
    )
    return Wording(topic, words, mistake, done.format(cards=_cards(count)))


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
    done = "The cards are dealt." if beat.name == "deal" else "The middle cards are dealt."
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
