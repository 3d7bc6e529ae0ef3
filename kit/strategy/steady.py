"""How the steady player chooses."""

from kit.engine.game import Game
from kit.engine.parts import parts_of
from kit.hands import best_hand
from kit.strategy.betting import Spot
from kit.strategy.sizing import chance_to_beat_all, hand_score, short_hand_score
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


# For a game that has no `Strategy` of its own, and is taken for poker


def usual_bet(game: Game, turn: Turn) -> str:
    """Steady's choice in a betting round."""
    return wager(turn, parts_of(game).bot.guess_share(game, turn), wary=True)


def usual_choice(game: Game, turn: Turn) -> str:
    """Steady's choice, when it is not asked to bet."""
    return next((option for option in turn.decision.options if option != "fold"), "fold")


def usual_gamble(game: Game, turn: Turn) -> str | None:
    """Reckless's choice when it is not asked to bet, if that is not Steady's."""
    return "pig" if "pig" in turn.decision.options and turn.random_number < 1 / 3 else None


def usual_share(game: Game, turn: Turn) -> float:
    """The share of the pot on which Steady bets."""
    cards = (turn.view.cards + turn.view.board)[:9]
    if len(cards) < 5:
        return chance_to_beat_all(
            turn, short_hand_score(cards) - 0.15 * len(cards) - 0.4, spread=0.6
        )
    return chance_to_beat_all(
        turn, hand_score(best_hand(cards).value) - 0.45 * len(cards) + 1.3, spread=0.6
    )
