"""Iron Cross by rule of thumb."""

from math import sqrt

from kit.engine.table import Table
from kit.games.iron_cross.rules import IronCross
from kit.hands import CATEGORIES, best_hand
from kit.strategy.sizing import hand_score
from kit.strategy.turn import Turn

STYLES = {
    "Reckless": "never folds, and always gambles on the unknowns",
    "Steady": "takes the line that fits its cards, and folds without a decent pair",
    "Coached": "weighs each line's chance against the cost of matching the pot",
}


def gamble(game: IronCross, turn: Turn) -> str | None:
    return "unknowns" if "unknowns" in turn.decision.options else None


def choose(game: IronCross, turn: Turn) -> str:
    own, (top, left) = turn.view.cards, turn.view.board
    row, column, knowns = (best_hand(own + up).value for up in [(left,), (top,), (top, left)])
    ranks = {card.rank for card in own}
    if knowns > CATEGORIES["three of a kind"] or int(hand_score(knowns)) > hand_score(
        max(row, column)
    ):
        line, made = "knowns", hand_score(knowns) - (0.7 if top.rank == left.rank else 0.4)
    elif ranks & {top.rank, left.rank} or max(row, column) > CATEGORIES["three of a kind"]:
        line, made = "row" if row > column else "column", hand_score(max(row, column))
    else:
        line, made = "unknowns", hand_score(min(row, column)) + 0.3
    staying = sum(bool(turn.table.seats[seat].declared) for seat in turn.rivals)
    bar = stay_bar(game, turn.table, staying, len(turn.rivals) - staying)
    return line if made >= bar or "fold" not in turn.decision.options else "fold"


def stay_bar(game: IronCross, table: Table, staying: int, to_speak: int) -> float:
    """The level worth staying in on: higher in a crowd, and lower when losing is cheap."""
    risk = game.payment(table) / table.pot / (2 if table.final else 1)
    return 0.4 * sqrt(2 * staying + to_speak) + 0.6 * risk - 0.05
