"""A bot is any function from a seat's view to a choice. Here are ours, and a tournament."""

from kit.bots.card import StrategyCard, strategy_card
from kit.bots.named import BOTS, Bot, BotError
from kit.bots.tournaments import Standings, simulate, tournament
from kit.coach.strategy import Turn, wager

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
