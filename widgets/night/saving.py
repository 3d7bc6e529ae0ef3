"""A night as JSON, for its record. It holds every card, and is never sent."""

from dataclasses import replace
from typing import Any

from widgets.night.night import Night
from widgets.night.people import Person
from widgets.night.round import Leg, Opening, Round
from widgets.night.table import Played, Settings, Table

VERSION = 2


def saved(night: Night) -> dict[str, Any]:
    return {
        "version": VERSION,
        "tables": [
            vars(table) | {"round": table.round and table.round.saved} for table in night.tables
        ],
        "settings": vars(night.settings),
        "people": [vars(person) for person in night.people],
        "history": list(night.history),
        "claims": night.claims,
        "is_over": night.is_over,
    }


def restored(kept: dict[str, Any]) -> Night:
    if kept["version"] > VERSION:
        raise ValueError("It was saved by a newer Kitchen Table. Upgrade to carry on with it.")
    is_first_version = kept["version"] == 1
    tables = [Table(**table | {"round": _round(table["round"])}) for table in kept["tables"]]
    history = tuple(map(_played_in_version_1 if is_first_version else _played, kept["history"]))
    if is_first_version:  # which kept no result for a bot
        for played in history:
            tables[played.table] = tables[played.table].paying_bots(played.gains)
    people = (Person(**person | {"knows": tuple(person["knows"])}) for person in kept["people"])
    settings, claims = Settings(**kept["settings"]), dict(kept["claims"])
    return Night(tuple(tables), settings, tuple(people), history, claims, kept["is_over"])


def _round(kept: dict[str, Any] | None) -> Round | None:
    if kept is None:
        return None
    leg = _leg(kept["code"], kept.get("opening"))
    place = kept["shown"], dict(kept["sealed"]), frozenset(kept["ready"])
    return replace(
        Round(leg.play, tuple(kept["people"]), *place, leg.opening),
        earlier=tuple(_leg(*leg) for leg in kept.get("earlier", ())),
        earlier_gains=kept.get("earlier_gains", {}),
        earlier_seen=tuple(map(tuple, kept.get("earlier_seen", ()))),
    )


def _leg(code: str, opening: list[Any] | None) -> Leg:
    return Leg(code, Opening(*opening) if opening else None)


def _played(kept: list[Any]) -> Played:
    table, game, legs, gains, seen = kept
    return Played(table, game, tuple(_leg(*leg) for leg in legs), gains, tuple(map(tuple, seen)))


def _played_in_version_1(kept: list[Any]) -> Played:
    table, game, code, _, gains, seen = kept
    names = Leg(code, None).read()[0].names
    return _played([table, game, [[code, None]], dict(zip(names, gains, strict=True)), seen])
