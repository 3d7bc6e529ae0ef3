"""A bot is any function from a seat's view to a choice. Here are three, and a tournament."""

from kit.bots import habits, prospects
from kit.bots.named import BOTS, Bot, BotError
from kit.bots.standings import Standings, tournament

__all__ = ["BOTS", "Bot", "BotError", "Standings", "habits", "prospects", "tournament"]
