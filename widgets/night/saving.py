"""A night as JSON, for its record. It holds every card, and is never sent."""

from dataclasses import replace
from typing import Any

from widgets.night.night import Night
from widgets.night.round import Leg, Round
from widgets.night.table import NightTable
from widgets.screens.codec import decode, decode_fields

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
    if is_first_version:
        kept = kept | {"history": [*map(_played_in_version_1, kept["history"])]}
    night: Night = decode(Night, kept | {"tables": []})
    tables = [*map(_table, kept["tables"])]
    if is_first_version:  # which kept no result for a bot
        for played in night.history:
            tables[played.table] = tables[played.table].paying_bots(played.gains)
    return replace(night, tables=tuple(tables))


def _table(kept: dict[str, Any]) -> NightTable:
    """A round's play is kept as a leg, since its code alone doesn't say how it opened."""
    table: NightTable = decode(NightTable, kept | {"round": None})
    if not (round_ := kept["round"]):
        return table
    leg = decode(Leg, [round_["code"], round_.get("opening")])
    return replace(table, round=Round(leg.play, **decode_fields(Round, round_)))


def _played_in_version_1(kept: list[Any]) -> list[Any]:
    table, game, code, _, gains, seen = kept
    names = Leg(code, None).read()[0].names
    return [table, game, [[code, None]], dict(zip(names, gains, strict=True)), seen]
