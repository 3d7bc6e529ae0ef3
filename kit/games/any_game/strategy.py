"""Rules of thumb that take any game for poker."""

from kit.engine.game import Game
from kit.engine.parts import parts_of
from kit.hands import best_hand
from kit.strategy.sizing import chance_to_beat_all, hand_score, short_hand_score
from kit.strategy.steady import wager
from kit.strategy.turn import Turn


def bet(game: Game, turn: Turn) -> str:
    """Steady's choice in a betting round."""
    return wager(turn, parts_of(game).bot.guess_share(game, turn), wary=True)


def choose(game: Game, turn: Turn) -> str:
    """Steady's choice, when it is not asked to bet."""
    return next((option for option in turn.decision.options if option != "fold"), "fold")


def gamble(game: Game, turn: Turn) -> str | None:
    """Reckless's choice when it is not asked to bet, if that is not Steady's."""
    return "pig" if "pig" in turn.decision.options and turn.random_number < 1 / 3 else None


def guess_share(game: Game, turn: Turn) -> float:
    """The share of the pot on which Steady bets."""
    cards = (turn.view.cards + turn.view.board)[:9]
    if len(cards) < 5:
        return chance_to_beat_all(
            turn, short_hand_score(cards) - 0.15 * len(cards) - 0.4, spread=0.6
        )
    return chance_to_beat_all(
        turn, hand_score(best_hand(cards).value) - 0.45 * len(cards) + 1.3, spread=0.6
    )
