"""What a night's phones and its big screen show: a round, the standings, and a class's counts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from kit import GAMES, Step
from kit.data import Axes, Chart, Value, percent
from kit.engine.verdict import outcome
from kit.engine.words import listed, signed
from kit.games import find_game
from kit.teaching.examples import Event, events
from widgets import draw
from widgets.hosts.room.night import Night, Totals
from widgets.hosts.room.night_table import NightTable, Round
from widgets.markup import Child, prose, tag
from widgets.screens.controls import figures, sentence, small
from widgets.screens.real_cards_page import payments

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


class Count(NamedTuple):
    game: str
    event: Event
    times: int
    tries: int


def counts(totals: Totals) -> Iterator[Count]:
    """The kit's first games in their order, and then the others as they were played."""
    seen = Counter(totals.seen)
    for name in dict.fromkeys([*GAMES, *(name for name, _, _ in seen)]):
        for at in sorted({at for game, at, _ in seen if game == name}):
            kind, times = find_game(name), seen[name, at, True]
            yield Count(kind.title, events(kind)[at], times, times + seen[name, at, False])


def pooled(totals: Totals, narrow: bool) -> Markup:
    """A chart of the game with the most counts, which holds still, and a table of them all."""
    if not (found := list(counts(totals))):
        return sentence("No round has finished, so there is nothing to count.")
    game = max(found, key=lambda count: count.tries).game
    charted = [count for count in found if count.game == game]
    names = tuple(count.event.words for count in charted)
    axes = Axes(f"{game}, at all the tables", "Event", names, ("this class", "the true chance"))
    ours = tuple(Value(count.times / count.tries) for count in charted)
    true = tuple(Value(float(count.event.chance)) for count in charted)
    lines = [
        [
            f"{game}: {event.words.lower()}",
            f"{times:,} of {tries:,}",
            percent(times / tries),
            percent(float(event.chance)),
        ]
        for game, event, times, tries in found
    ]
    table = figures("Every count so far", ["Event", "Times", "This class", "True chance"], lines)
    return tag("div", draw.chart(Chart(axes, (ours, true)), narrow=narrow), table, cls="kt-pooled")
