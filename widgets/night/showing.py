"""What the phones and the host's screen both show: a round from one seat, and the standings."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from kit import Step
from kit.engine.verdict import outcome
from kit.words import listed, signed
from widgets.markup import Child, prose, tag
from widgets.night.night import Night
from widgets.night.round import Round
from widgets.night.table import NightTable
from widgets.screens.controls import figures, small
from widgets.screens.for_real.page import payments

LATEST = 6


def table_now(round_: Round, seat: int | None) -> Step:
    steps, awaited = round_.seen_by(seat), round_.awaited
    if round_.is_hand_over:
        return outcome(steps)
    turn = seat if seat in awaited else min(awaited) if len(awaited) == 1 else None
    return replace(steps[-1], table=steps[-1].table._replace(turn=turn))


def latest(round_: Round, seat: int | None, most: int = LATEST) -> Markup:
    """The newest first."""
    lines = [tag("li", prose(step.text)) for step in round_.seen_by(seat)[::-1][:most]]
    return tag("ul", lines, cls="kt-latest", aria_label="What has just happened")


def waiting_words(night: Night, table: int) -> str:
    if names := [night.people[number].name for number in night.waited_for(table)]:
        return f"Waiting for {listed(names)}."
    if not night.players(table):
        return "Waiting for players."
    if night.tables[table].is_playing:
        return "Waiting for another player."
    chooser = night.chooser(table)
    name = "Anybody" if chooser is None else night.people[chooser].name
    return f"{name} may choose the next game."


def news(table: NightTable) -> Child:
    """What has happened to the table that no step of a play tells of."""
    words, round_ = table.news, table.round
    opening = round_.opening if round_ and not round_.is_hand_over else None
    if round_ and opening and round_.step.table.hand_number == opening.hands + 1:
        words = "The players have changed. The cards are shuffled, and the pot stays."
    return small(words) if words else None


def standings(results: Mapping[str, int]) -> Markup:
    ranked = sorted(results.items(), key=lambda result: -result[1])
    rows = [[tag("bdi", name), signed(chips)] for name, chips in ranked]
    return figures("The standings", ["Player", "Up or down"], rows)


def final_count(night: Night) -> Child:
    """A class is too many to settle up, and has no need to."""
    owed = [] if night.is_class else night.payments
    unfinished = any(table.is_playing for table in night.tables)
    return (
        standings(night.results),
        unfinished and small("A round was not finished. It counts only if the host carries on."),
        owed and [tag("p", tag("b", "To settle up")), payments(owed)],
    )
