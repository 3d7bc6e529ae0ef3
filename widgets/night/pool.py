"""What has happened at all of a class's tables, beside the true chances. No name is in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from kit import GAMES
from kit.chart import Axes, Chart, Value, percent
from kit.course.pooling import Event, events
from widgets import draw
from widgets.classroom.results import Row
from widgets.markup import tag
from widgets.night.table import Played
from widgets.screens.controls import figures, sentence

VERSION = 1
"""Of the CSV file."""
COLUMNS = "round", "table", "game", "event", "happened", "chance", "version"


class Count(NamedTuple):
    game: str
    event: Event
    times: int
    tries: int


def counts(history: Sequence[Played]) -> Iterator[Count]:
    seen = Counter(
        (played.game, event, happened) for played in history for event, happened in played.seen
    )
    for slug in GAMES:
        for at, event in enumerate(events(GAMES[slug])):
            if tries := seen[slug, at, True] + seen[slug, at, False]:
                yield Count(GAMES[slug].title, event, seen[slug, at, True], tries)


def rows(history: Sequence[Played]) -> list[Row]:
    """Rounds are numbered through the whole class, in the order in which they finished."""
    titles = {slug: kind.title for slug, kind in GAMES.items()}
    known = {
        slug: [(event.words, round(float(event.chance), 6)) for event in events(kind)]
        for slug, kind in GAMES.items()
    }
    found: list[Row] = []
    for number, played in enumerate(history, 1):
        where: Row = [number, played.table + 1, titles[played.game]]
        for event, happened in played.seen:
            words, chance = known[played.game][event]
            found.append([*where, words, int(happened), chance, VERSION])
    return found


def pooled(history: Sequence[Played], narrow: bool) -> Markup:
    """A chart of the game with the most counts, which holds still, and a table of them all."""
    if not (found := list(counts(history))):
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
