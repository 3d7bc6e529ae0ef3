"""A tournament in which every bot plays every seat of the same deals, so that luck cancels out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from kit.bots.named import BOTS, BotError, read_bot
from kit.bots.playing import Player, first_hand, played_out, seed_from
from kit.chart import Axes, Chart, Value
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.table import short_name
from kit.errors import quoted, whole_number
from kit.plot import plot
from kit.reading.names import match_one
from kit.show import html_table
from kit.words import rounded
from kit.work import Progress, Work, result, watched

MOST_BOTS = 12
MOST_HANDS = 1_000_000
FEWEST_DEALS = 5


class Standing(NamedTuple):
    """One bot's result in a tournament."""

    name: str
    mean: float
    """Chips won, for each hand and each seat that the bot played."""
    error: float
    """The true mean is within this of `mean`, 95 times in 100."""

    @property
    def low(self) -> float:
        return self.mean - self.error

    @property
    def high(self) -> float:
        return self.mean + self.error


class Scores(NamedTuple):
    """A bot's running mean and spread, by Welford's method."""

    deals: int = 0
    mean: float = 0
    squares: float = 0

    def adding(self, score: float) -> "Scores":
        mean = self.mean + (score - self.mean) / (self.deals + 1)
        return Scores(self.deals + 1, mean, self.squares + (score - self.mean) * (score - mean))

    def standing(self, name: str) -> Standing:
        freedom = self.deals - 1
        student_t = 1.96 + 2.37 / freedom + 3.6 / freedom**2  # within 0.01 from four degrees up
        return Standing(name, self.mean, student_t * (self.squares / freedom / self.deals) ** 0.5)


@dataclass(frozen=True, repr=False)
class Standings:
    """The result of a tournament. Index it by a bot's name."""

    game: Game
    players: int
    hands: int
    rows: tuple[Standing, ...]
    """The best first."""

    def __getitem__(self, name: str) -> Standing:
        rows = {row.name: row for row in self.rows}
        if (found := match_one(name, rows, BotError)) is not None:
            return rows[found]
        raise BotError(f"No bot called {quoted(name)} took part.")

    @property
    def winner(self) -> str | None:
        """The bot whose interval lies wholly above all the others, if there is one."""
        first, *rest = self.rows
        return first.name if all(first.low > row.high for row in rest) else None

    @property
    def chart(self) -> Chart:
        title = f"Chips won a hand, over {self.hands:,} hands, with 95% intervals"
        names = tuple(short_name(row.name) for row in self.rows)
        values = tuple(Value(row.mean, row.error) for row in self.rows)
        return Chart(Axes(title, "Bot", names, kind="intervals", unit="chips"), (values,))

    def plot(self, ax: Any = None) -> Any:
        """Draw the standings with matplotlib, and return the axes."""
        return plot(self.chart, ax)

    @property
    def _summary(self) -> str:
        result = f"{self.winner} wins" if self.winner else "too close to call"
        return f"{self.game.title}, {self.players} players, {self.hands:,} hands: {result}."

    def _lines(self) -> list[tuple[str, str, str]]:
        chips = partial(rounded, spec="+.3f" if self.rows[0].error < 0.05 else "+.2f")
        return [(r.name, chips(r.mean), f"{chips(r.low)} to {chips(r.high)}") for r in self.rows]

    def __repr__(self) -> str:
        lines = (f"{name}: {mean} chips a hand ({span})" for name, mean, span in self._lines())
        return "\n".join([self._summary, *lines])

    def _repr_html_(self) -> str:
        return html_table(["Bot", "Chips a hand", "95% interval"], self._lines(), self._summary)


def tournament(
    game: Game,
    bots: Mapping[str, Player | str] | None = None,
    players: int = 4,
    hands: int = 120,
    seed: int = 0,
    progress: Callable[[int, int], bool | None] | None = None,
) -> Standings:
    """Play about so many hands, each from fresh stacks. A bot may fill several seats.

    A pot that is left for the next hand is played out, and counts with the hand that left it.

    `progress(done, hands)` is called after each deal, and stops the run by returning False.

    >>> bots = {"mine": lambda view: view.decision.options[0], "steady": "steady"}
    >>> kit.tournament(kit.IronCross(), bots, hands=10).hands
    10
    """
    game, entrants = read_game(game, "A tournament"), read_bots(BOTS if bots is None else bots)
    work = competing(game, entrants, players, hands, seed)
    return result(watched(work, progress, at_least=FEWEST_DEALS * len(entrants)))


def competing(
    game: Game, entrants: Mapping[str, Player], players: int, hands: int, seed: int
) -> Work[Standings]:
    """The same tournament, a deal at a time."""
    count, players = len(entrants), len(game.setup(players, 0, None, None, None).names)
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    deals = max(FEWEST_DEALS, -(-whole_number("hands", hands, 1, MOST_HANDS) // count))

    scores = dict.fromkeys(entrants, Scores())
    for deal in range(1, deals + 1):
        # A new order for each deal, so that nobody always sits on the same bot's left.
        order = [
            name for _, name in sorted((seed_from(seed, deal, n), x) for n, x in enumerate(scores))
        ]
        won = dict.fromkeys(order, 0.0)
        for shift in range(count):
            seating = [order[(seat + shift) % count] for seat in range(players)]
            play = first_hand(game.start(players, seed_from(seed, deal)), seating, entrants)
            play = played_out(play, seating, entrants)
            # Lives that are lost go to the last player left, who may be anybody.
            prize = play.pot / players if game.has_lives else 0
            for name, chips, stack in zip(seating, play.chips, play.setup.stacks, strict=True):
                won[name] += chips - stack + prize
        for name, total in won.items():
            scores[name] = scores[name].adding(total / players)
        standings = None
        if deal >= FEWEST_DEALS:
            rows = sorted(
                (score.standing(name) for name, score in scores.items()), key=lambda r: -r.mean
            )
            standings = Standings(game, players, deal * count, tuple(rows))
        yield Progress(deal * count, deals * count, standings)


def read_bots(
    bots: Mapping[str, Player | str], fewest: int = 2, most: int = MOST_BOTS
) -> dict[str, Player]:
    """A tournament's entrants by name, each as a function."""
    if not isinstance(bots, Mapping) or not fewest <= len(bots) <= most:
        example = "bots={'Mine': my_bot}"
        raise BotError(f"Give each bot a name, as in {example}: {fewest} to {most} bots.")
    for name in bots:
        if not isinstance(name, str):
            raise BotError(f"A bot's name must be some text, not {quoted(name)}.")
    return {name: read_bot(bot, f"The bot {quoted(name)}") for name, bot in bots.items()}
