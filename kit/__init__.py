"""The Kitchen Table engine: home poker games to play, judge and work out the odds of."""

from importlib import import_module
from typing import TYPE_CHECKING

from kit.clash import warn_of_clash
from kit.engine.betting import PokerGame
from kit.engine.cards import Card
from kit.engine.dealer import Dealer
from kit.engine.errors import CardError, ChoiceError, CodeError, KitError, RuleError, TableError
from kit.engine.game import Game
from kit.engine.hands import best_hand, best_low
from kit.engine.play import Play, View
from kit.engine.rules import Rule, RuleSheet, house_rule
from kit.engine.table import Layout, Step, StepKind
from kit.engine.verdict import Claim, Verdict
from kit.games import GAMES, load
from kit.games.bingo.rules import Bingo
from kit.games.criss_cross.rules import CrissCross
from kit.games.iron_cross.rules import IronCross
from kit.games.pick_a_partner.rules import PickAPartner
from kit.games.red_and_black.rules import RedAndBlack
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.games.slot_machine.rules import SlotMachine
from kit.parts import Analysis, Lessons, Parts, Strategy, VariantWarning, parts_of

if TYPE_CHECKING:
    from kit.bots import BOTS, simulate, tournament
    from kit.coach.advice import advise
    from kit.games.recipes import RECIPES, recipe
    from kit.odds.batch import deal_hands, rank_hands
    from kit.teaching.question import Question
    from kit.teaching.tab import settle_up

__all__ = [
    "BOTS",
    "GAMES",
    "RECIPES",
    "Analysis",
    "Bingo",
    "Card",
    "CardError",
    "ChoiceError",
    "Claim",
    "CodeError",
    "CrissCross",
    "Dealer",
    "Game",
    "IronCross",
    "KitError",
    "Layout",
    "Lessons",
    "Parts",
    "PickAPartner",
    "Play",
    "PokerGame",
    "Question",
    "RedAndBlack",
    "Rule",
    "RuleError",
    "RuleSheet",
    "ScrewYourNeighbor",
    "SlotMachine",
    "Step",
    "StepKind",
    "Strategy",
    "TableError",
    "VariantWarning",
    "Verdict",
    "View",
    "advise",
    "best_hand",
    "best_low",
    "deal_hands",
    "house_rule",
    "load",
    "parts_of",
    "rank_hands",
    "recipe",
    "settle_up",
    "simulate",
    "tournament",
]

# These load on first use, so that a lesson starts without NumPy.
_LAZY = {
    "deal_hands": "kit.odds.batch",
    "rank_hands": "kit.odds.batch",
    "simulate": "kit.bots",
    "BOTS": "kit.bots",
    "tournament": "kit.bots",
    "advise": "kit.coach.advice",
    "RECIPES": "kit.games.recipes",
    "recipe": "kit.games.recipes",
    "Question": "kit.teaching.question",
    "settle_up": "kit.teaching.tab",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("bots", "odds"):
            return import_module(f"kit.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'kit' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_LAZY[name]), name))


def __dir__() -> list[str]:
    return __all__


warn_of_clash()
