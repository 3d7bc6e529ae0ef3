"""How the steady player chooses."""

from kit.engine.parts import parts_of
from kit.strategy.betting import Spot
from kit.strategy.turn import Turn


def steady_choice(turn: Turn) -> str:
    """What the bot Steady does, by its game's `Strategy`."""
    game = turn.view.game
    bot = parts_of(game).bot
    return bot.bet(game, turn) if turn.decision.kind == "bet" else bot.choose(game, turn)


def wager(turn: Turn, share: float, wary: bool = False) -> str:
    """Bet when well above a fair share of the pot, and call when the share covers the price.

    A `wary` player asks for better hands as pot-limit and no-limit stakes grow.
    """
    spot, size = Spot.on(turn.table, turn.seat, turn.decision.to_call), turn.table.pot // 2
    if turn.decision.sizes and share > spot.betting_bar(turn.view.game, size, wary):
        return turn.bet(size)
    return turn.decision.options[0] if share >= spot.calling_bar(turn.view.game, wary) else "fold"
