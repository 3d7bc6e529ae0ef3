"""Side pots, for any game with betting: a real hand in which one player runs out of chips."""

from collections.abc import Sequence

from kit.course.drills.asking import Answer, Drill, ask
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import MOST_PLAYED, friendly, opening_price, staked_hand
from kit.course.drills.shapes import MOST_OPTIONS, names
from kit.course.question import Question
from kit.engine.steps import Spotlight, Step, StepKind
from kit.engine.table import Table
from kit.engine.verdict import outcome
from kit.poker.betting import BETTING
from kit.poker.game import BettingGame
from kit.poker.pots import pots
from kit.words import counted

HINTS = (
    "An all-in player can win from each of the others only as much as they put in themselves.",
    "Take the all-in's amount from everyone. That is the main pot, and the rest is the side pot.",
)


def side_pot(game: BettingGame, dice: Dice) -> Question:
    case = dice.case("most", "who", "short takes", "short takes", "other takes")
    table, told = _all_in(game, dice)
    main, side = pots(table)
    (short,) = set(main.contenders).difference(side.contenders)
    stake, full = (table.seats[seat].staked for seat in (short, side.contenders[0]))
    name = table.name(short)
    story = f"{name} is all-in for {stake:,}, and the others put in {full:,} each."
    sums = (
        f"The main pot is {stake:,} from each of {len(table.live)} players: {main.chips:,}. "
        f"The other {side.chips:,} are a side pot, which {name} can't win."
    )
    if case == "who":
        return _who_can_win(game, table, story, short, sums)
    traps = [
        (table.pot, "That is everything, but there are two pots here."),
        (main.chips, "That is the whole main pot."),
        (side.chips, "That is the whole side pot."),
        (main.chips - stake, f"That is the main pot without {name}'s own chips."),
        (stake, f"That is only what {name} put in."),
        (table.pot // 2, "That is half of everything, but each pot is settled by itself."),
    ]
    if case == "most":
        right = Answer(counted(main.chips), sums, Spotlight((short,)), place=main.chips)
        text = f"{story} How big is the main pot?"
        return _how_many(game, table, text, short, right, traps, dice)

    end = outcome(told)
    won = [seat.won or 0 for seat in end.table.seats]
    seat = short if case == "short takes" else max(side.contenders, key=won.__getitem__)
    need(won[short])
    wins = [
        step.brief for step in told if step.kind == StepKind.WIN and seat in step.spotlight.seats
    ]
    right = Answer(counted(won[seat]), " ".join(wins), end.spotlight, end.table, won[seat])
    text = f"{story} How many chips does {table.name(seat)} take?"
    return _how_many(game, table, text, seat, right, traps, dice)


def _all_in(game: BettingGame, dice: Dice) -> tuple[Table, Sequence[Step]]:
    """The table before a main pot and one side pot are settled, and the steps that settle them."""
    play = staked_hand(game, dice, short=dice.pick(range(2, 2 * opening_price(game) + 2)))
    play = play.finish(lambda view: friendly(view, dice))
    start = next((number for number, step in enumerate(play.steps) if step.kind == StepKind.POT), 0)
    told = play.steps[start:]
    need(start and len(play.verdicts) == 2)
    need(all(step.is_verdict or step.kind == StepKind.POT for step in told))
    table = play.steps[start - 1].table
    need(len(table.live) == len(table.seats))
    need(len(pots(table)[-1].contenders) == len(table.live) - 1)
    need(sum(seat.staked for seat in table.seats) == table.pot)
    return table._replace(turn=None), told


def _who_can_win(game: BettingGame, table: Table, story: str, short: int, sums: str) -> Question:
    def answer(seats: Sequence[int], why: str) -> Answer:
        return Answer(names(table, seats), why, Spotlight(tuple(seats)), place=len(seats))

    others, name = pots(table)[1].contenders, table.name(short)
    unmatched = f"{name} has no chips in the side pot, so can't win it, even with the best hand."
    wrong = [answer([short], unmatched), answer(table.live, unmatched)]
    wrong += [answer([short, *others[1:]], unmatched)]
    text = f"{story} Who can win the side pot?"
    right = [answer(others, sums)]
    return ask(game, table, BETTING.all_in, text, right=right, wrong=wrong, hints=HINTS)


def _how_many(
    game: BettingGame,
    table: Table,
    text: str,
    seat: int,
    right: Answer,
    traps: Sequence[tuple[int, str]],
    dice: Dice,
) -> Question:
    wrong: dict[int, Answer] = {}
    for guess, why in traps:
        if guess != right.place:
            wrong.setdefault(guess, Answer(counted(guess), why, Spotlight((seat,)), place=guess))
    first, *rest = wrong.values()
    offered = [first, *dice.mixed(rest)][: MOST_OPTIONS - 1]
    return ask(
        game, table, BETTING.all_in, text, right=[right], wrong=offered, hints=HINTS, about=[seat]
    )


def _has_side_pots(game: object) -> bool:
    return isinstance(game, BettingGame) and game.size_near(3) > 2


SIDE_POTS = {
    "side-pots": Drill("Side pots", side_pot, _has_side_pots, MOST_PLAYED, by_name_only=True)
}
