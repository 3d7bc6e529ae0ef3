"""A bot is any function from a seat's view to a choice. Here are ours, and a tournament."""

from kit.bots import habits, prospects
from kit.bots.card import StrategyCard, strategy_card
from kit.bots.named import BOTS, Bot, BotError
from kit.bots.simulation import simulate
from kit.bots.standings import Standings, tournament

__all__ = [
    "BOTS",
    "Bot",
    "BotError",
    "Standings",
    "StrategyCard",
    "habits",
    "prospects",
    "simulate",
    "strategy_card",
    "tournament",
]
