"""A night as JSON, in the class's kind of record. It holds every card, and is never sent."""

from typing import Any

import kit
from widgets.classroom.record import Record
from widgets.night.night import Night
from widgets.night.people import Person
from widgets.night.round import Round
from widgets.night.settings import Settings
from widgets.night.table import Played, Table

VERSION = 1


class NightRecord(Record):
    pattern, noun, consolation = ".kitchen-night-{room}.sqlite", "night", ""


def saved(night: Night) -> dict[str, Any]:
    return vars(night) | {
        "version": VERSION,
        "tables": [vars(it) | {"round": it.round and it.round.saved} for it in night.tables],
        "people": [vars(it) for it in night.people],
        "settings": vars(night.settings),
    }


def restored(kept: dict[str, Any]) -> Night:
    if kept["version"] > VERSION:
        raise ValueError("It was saved by a newer Kitchen Table. Upgrade to carry on with it.")
    return Night(
        tuple(
            Table(**it | {"round": it["round"] and _round(it["round"])}) for it in kept["tables"]
        ),
        Settings(**kept["settings"]),
        tuple(Person(**it | {"knows": tuple(it["knows"])}) for it in kept["people"]),
        tuple(map(_played, kept["history"])),
        kept["claims"],
        kept["is_over"],
    )


def _round(kept: dict[str, Any]) -> Round:
    place = kept["shown"], dict(kept["sealed"]), frozenset(kept["ready"])
    return Round(kit.load(kept["code"]), tuple(kept["people"]), *place)


def _played(kept: list[Any]) -> Played:
    table, game, code, people, gains, seen = kept
    return Played(table, game, code, tuple(people), gains, [(event, it) for event, it in seen])
