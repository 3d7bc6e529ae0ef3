"""A table in words, for people who can't see the picture."""

from collections.abc import Iterable

from kit.cards import Slot, known, rank_plural
from kit.engine.layout import Notes
from kit.engine.steps import Step
from kit.words import counted, listed
from widgets.draw.seats import team_name


def describe(step: Step, notes: Notes | None = None) -> list[str]:
    """One sentence for the middle, and one for each seat."""
    table, layout = step.table, step.game.layout
    notes = notes or step.game.notes(table)
    lines = [f"The pot holds {counted(table.pot)}."]
    if table.board:
        lines.append(f"In the middle: {_cards(table.board)}.")
        for name, places in layout.lines.items():
            dealt = (table.board[place] for place in places if place < len(table.board))
            lines.append(f"The {name}: {_cards(dealt)}.")
    if notes.dead_ranks:
        lines.append(f"Dead ranks: {listed(map(rank_plural, notes.dead_ranks))}.")
    for number, seat in enumerate(table.seats):
        facts = [
            "dealer" if number == table.dealer else "",
            "to play" if number == table.turn else "",
            counted(seat.chips) if table.hand_number else "",
            "" if seat.team is None else team_name(seat.team),
            "" if seat.status == "in" else seat.status,
            seat.declared and f"declared {seat.declared}",
            f"has bet {seat.bet}" if seat.bet else "",
            f"holds {_cards(seat.cards)}" if seat.cards else "",
            f"threw away {_cards(seat.discards)}" if seat.discards else "",
            notes.captions.get(number, ""),
        ]
        lines.append(f"{table.name(number)}: {'; '.join(filter(None, facts))}.")
    return lines


def _cards(slots: Iterable[Slot]) -> str:
    slots = list(slots)
    names = [card.name for card in known(slots)]
    if unseen := len(slots) - len(names):
        names.append(counted(unseen, "face-down card"))
    return listed(names) or "no cards"
