"""Many hands played by bots: a tournament's standings, or a simulation's rows of data."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple

from kit.bots.named import BOTS, BotError, read_bot
from kit.data import Axes, Chart, Rows, Value
from kit.engine.cards import Slot, known, seed_from
from kit.engine.choices import Decision
from kit.engine.errors import ChoiceError, quoted
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.hands import Low
from kit.engine.play import Play, View, replay
from kit.engine.reading import match_one, short_list, whole_number
from kit.engine.rules import POKER_HANDS
from kit.engine.table import Step, StepKind, short_name
from kit.engine.verdict import Claim, Verdict
from kit.engine.words import counted, html_table, rounded
from kit.work import Progress, Work, result, watched

Player = Callable[[View], str]


def first_hand(play: Play, seating: Sequence[str], bots: Mapping[str, Player]) -> Play:
    """The first hand, even of a game that goes on to its last player."""
    return _play_on(play, seating, bots, last_hand=1)


def played_out(hand: Play, seating: Sequence[str], bots: Mapping[str, Player]) -> Play:
    """A finished hand, and if it left a pot for the next, the final hand in which that is won."""
    if not (hand.pot and hand.game.has_final_hand):
        return hand
    play = _play_on(replay(hand.setup._replace(deals=2), hand.choices), seating, bots, last_hand=2)
    if not play.decision:
        return play
    # The board won, so it is dealt again. If that kept doubling the pot, no average would settle.
    return _play_on(play.restarted_under(play.game.with_low_stakes()), seating, bots, inf)


def _play_on(
    play: Play, seating: Sequence[str], bots: Mapping[str, Player], last_hand: float
) -> Play:
    def choose(play: Play, decision: Decision) -> str:
        name, view = seating[decision.seat], play.view(decision.seat)
        try:
            choice = bots[name](view)
        except Exception as error:
            raise BotError(
                f"The bot {quoted(name)} failed when asked “{decision.question}” "
                f"{type(error).__name__}: {error}"
            ) from error
        try:
            return decision.read(choice)
        except ChoiceError as error:
            raise BotError(f"The bot {quoted(name)} broke the rules. {error}") from None

    return play.advance(choose, until=lambda play, _: play.table.hand_number > last_hand)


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
        return self.chart.plot(ax)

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


MOST_SIMULATED_HANDS = 100_000


def simulate(
    game: Game,
    players: int | Iterable[str] = 4,
    hands: int = 1_000,
    bots: Player | str | Sequence[Player | str] = "steady",
    seed: int = 0,
    progress: Callable[[int, int], bool | None] | None = None,
) -> Rows:
    """Play so many hands, each from fresh stacks, and give a row for each seat in each hand.

    `progress(done, hands)` is called after each hand. If it returns False, or the run is
    interrupted, you get the hands that were finished.

    >>> rows = kit.simulate(kit.Bingo(), players=3, hands=2)
    >>> len(rows), sum(row["chips"] for row in rows)
    (6, 0)
    """
    rows, work = Rows(), simulating(read_game(game, "A simulation"), players, hands, bots, seed)
    try:
        for done, total, hand in watched(work, progress):
            rows += hand or ()
            rows.stopped = done < total
    except KeyboardInterrupt:
        rows.stopped = True
    return rows


def simulating(
    game: Game, players: int | Iterable[str], hands: int, bots: object, seed: int
) -> Work[list[dict[str, Any]]]:
    """The same simulation, giving one hand's rows at a time."""
    setup = game.setup(players, 0, None, None, None)
    hands = whole_number("hands", hands, 1, MOST_SIMULATED_HANDS)
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    seated = dict(zip(setup.names, _read_bots(bots, len(setup.names)), strict=True))
    for hand in range(1, hands + 1):
        start = replay(setup._replace(seed=seed_from(seed, hand)))
        play = first_hand(start, setup.names, seated)
        rows = [*_rows(hand, play)]
        if game.has_final_hand:
            end = played_out(play, setup.names, seated)
            for row, before, after in zip(rows, play.chips, end.chips, strict=True):
                row["later"] = after - before
        yield Progress(hand, hands, rows)


def _read_bots(bots: object, seats: int) -> list[Player]:
    if callable(bots) or isinstance(bots, str) or not isinstance(bots, Sequence):
        return [read_bot(bots)] * seats
    given = short_list("bots", bots, 52, BotError)
    if len(given) != seats:
        raise BotError(f"Give one bot for all, or one for each of the {counted(seats, 'seat')}.")
    return [read_bot(bot, f"The bot in seat {seat}") for seat, bot in enumerate(given)]


def _rows(hand: int, play: Play) -> Iterator[dict[str, Any]]:
    game, steps = play.game, play.steps[: play.hand_around(0).stop]
    table = steps[-1].table
    verdicts = [
        verdict for verdict in play.verdicts if verdict.table.hand_number == table.hand_number
    ]
    board = _typed(table.showing(game.layout.in_reading_order(table.board)))
    shown = _shown(verdicts)
    has_categories = POKER_HANDS.title in [sheet.title for sheet in game.shared_rules]
    for seat, (player, stack) in enumerate(zip(table.seats, play.setup.stacks, strict=True)):
        claim = shown.get(seat)
        row = {
            "hand": hand,
            "seat": seat,
            "cards": _typed(_dealt(steps, seat)),
            "board": board,
            "declared": player.declared or None,
            "folded": player.status == "folded",
            "won": any(verdict.shares[seat] for verdict in verdicts),
            "chips": player.chips - stack,
            "shown": claim.title if claim else None,
        }
        if has_categories:
            row["category"] = claim.hand.category if claim and claim.hand else None
        yield row


def _dealt(steps: Sequence[Step], seat: int) -> tuple[Slot, ...]:
    """A seat's cards once it had them all, before any were swapped or thrown away."""
    size = steps[0].game.cards_dealt
    for step in steps:
        if len(cards := step.table.seats[seat].cards) >= size:
            break
    return cards


def _shown(verdicts: Sequence[Verdict]) -> dict[int, Claim]:
    """Each seat's hand at the showdown: its high one, if it showed two."""
    shown: dict[int, Claim] = {}
    for reason in (reason for verdict in verdicts for reason in verdict.reasons):
        if reason.claim and reason.kind in (StepKind.CLAIM, StepKind.LOW):
            for seat in reason.spotlight.seats:
                if seat not in shown or isinstance(shown[seat].hand, Low):
                    shown[seat] = reason.claim
    return shown


def _typed(cards: Iterable[Slot]) -> str:
    return " ".join(map(repr, known(cards)))
