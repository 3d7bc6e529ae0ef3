"""What has happened at all of a class's tables, beside the true chances. No name is in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from kit import GAMES
from kit.chart import Axes, Chart, Value, percent
from kit.course.pooling import Event, events
from kit.rows import Rows
from widgets import draw
from widgets.markup import tag
from widgets.night.table import Played
from widgets.screens.controls import figures, sentence

VERSION = 1
"""Of the CSV file."""


class Count(NamedTuple):
    game: str
    event: Event
    times: int
    tries: int


def counts(history: Sequence[Played]) -> Iterator[Count]:
    seen = Counter((it.game, event, happened) for it in history for event, happened in it.seen)
    for slug in GAMES:
        for at, event in enumerate(events(GAMES[slug])):
            if tries := seen[slug, at, True] + seen[slug, at, False]:
                yield Count(GAMES[slug].title, event, seen[slug, at, True], tries)


def as_rows(history: Sequence[Played]) -> Rows:
    known = {slug: events(kind) for slug, kind in GAMES.items()}
    return Rows(
        {
            "round": number,
            "table": it.table + 1,
            "game": GAMES[it.game].title,
            "event": known[it.game][event].words,
            "happened": int(happened),
            "chance": round(float(known[it.game][event].chance), 6),
            "version": VERSION,
        }
        for number, it in enumerate(history, 1)
        for event, happened in it.seen
    )


def pooled(history: Sequence[Played], narrow: bool) -> Markup:
    """A chart of the game with the most counts, which holds still, and a table of them all."""
    if not (found := list(counts(history))):
        return sentence("No round has finished, so there is nothing to count.")
    game = max(found, key=lambda it: it.tries).game
    charted = [it for it in found if it.game == game]
    names = tuple(it.event.words for it in charted)
    axes = Axes(f"{game}, at all the tables", "Event", names, ("this class", "the true chance"))
    ours = tuple(Value(it.times / it.tries) for it in charted)
    true = tuple(Value(float(it.event.chance)) for it in charted)
    rows = [
        [
            f"{game}: {event.words.lower()}",
            f"{times:,} of {tries:,}",
            percent(times / tries),
            percent(float(event.chance)),
        ]
        for game, event, times, tries in found
    ]
    table = figures("Every count so far", ["Event", "Times", "This class", "True chance"], rows)
    return tag("div", draw.chart(Chart(axes, (ours, true)), narrow=narrow), table, cls="kt-pooled")
