"""Many hands played by bots, as a table of data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from kit.bots.named import BotError, read_bot
from kit.bots.playing import Player, first_hand, played_out, seed_from
from kit.cards import Slot, known
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.play import Play, replay
from kit.engine.rules import POKER_HANDS
from kit.engine.steps import Step, StepKind
from kit.engine.verdict import Claim, Verdict
from kit.errors import short_list, whole_number
from kit.hands import Low
from kit.rows import Rows
from kit.words import counted
from kit.work import Progress, Work, watched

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
    board, shown = _board(steps[-1]), _shown(verdicts)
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
    size, hands = steps[0].game.hand_size, (step.table.seats[seat].cards for step in steps)
    return next((hand for hand in hands if len(hand) >= size), steps[-1].table.seats[seat].cards)


def _board(last: Step) -> str:
    """The middle cards that were turned up, in reading order."""
    table, places = last.table, last.game.layout.places
    in_order = [card for _, card in sorted(zip(places, table.board, strict=False))]
    return _typed(table.showing(in_order))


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
