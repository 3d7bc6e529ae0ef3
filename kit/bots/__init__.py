"""A bot is any function from a seat's view to a choice. Here are ours, and a tournament."""

from kit.bots.card import StrategyCard, strategy_card
from kit.bots.named import BOTS, Bot, BotError
from kit.bots.simulation import simulate
from kit.bots.standings import Standings, tournament
from kit.strategy.steady import wager
from kit.strategy.turn import Turn

__all__ = [
    "BOTS",
    "Bot",
    "BotError",
    "Standings",
    "StrategyCard",
    "Turn",
    "simulate",
    "strategy_card",
    "tournament",
    "wager",
]
