"""What people say at the table, and the experiment that tests each saying."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from kit import Bingo, IronCross, PickAPartner, RedAndBlack, ScrewYourNeighbor, SlotMachine
from kit.engine.game import Game
from kit.errors import RuleError, quoted

if TYPE_CHECKING:
    from kit.course.lore.experiment import Experiment


class Lore(NamedTuple):
    title: str
    saying: str
    question: str
    players: int
    assumes: str
    """How the players are taken to play."""
    tested_by: str
    """A module of `kit.course.lore.games`, and a class in it."""

    def experiment(self, game: Game) -> "Experiment[Any]":
        module, name = self.tested_by.split(".")
        games = import_module(f"{__package__}.games.{module}")
        kind: type[Experiment[Any]] = getattr(games, name)
        return kind(game, self.players)


_BY_THE_PAIR = (
    "the knowns if both pair their hand, the column or the row if only the top or the left card "
    "does, and otherwise the unknowns"
)
_SOLVED = "Everyone plays as well as can be, from a fresh deck, with chips to spare."

SAYINGS: dict[type[Game], tuple[Lore, ...]] = {
    IronCross: (
        Lore(
            "Beat the board",
            "Nobody beats the board.",
            "Alone against the pot, how often do you win?",
            2,
            "You play every hand, good or bad. Hindsight means choosing your line after seeing "
            "the whole cross, which no real player can do.",
            "iron_cross.BeatTheBoard",
        ),
        Lore(
            "Best declaration",
            "Always take the unknowns. Three cards beat two.",
            "Which declaration is best, and when?",
            4,
            f"Four players, and nobody folds. The others take {_BY_THE_PAIR}.",
            "iron_cross.BestDeclaration",
        ),
        Lore(
            "The growing pot",
            "Play with a cap, or somebody goes home without their shoes.",
            "How fast does the pot grow, with and without the cap?",
            4,
            "One try is an evening for four. However big the pot, players stay in whenever a card "
            f"of theirs makes a pair, in their hand or with a known. They take {_BY_THE_PAIR}.",
            "iron_cross.GrowingPot",
        ),
    ),
    SlotMachine: (
        Lore(
            "Big hands",
            "In this game, everybody has a big hand.",
            "How often do you end up with each hand?",
            2,
            "You never fold, and you play your best high hand.",
            "slot_machine.BigHands",
        ),
        Lore(
            "What wins",
            "A flush is plenty, even with six at the table.",
            "What hand wins at a table of six?",
            6,
            "Six players, nobody folds, and only the high hand counts.",
            "slot_machine.WhatWins",
        ),
        Lore(
            "Order of rarity",
            "The better the hand, the rarer it is.",
            "With wild cards, is the usual order of hands still the order of rarity?",
            2,
            "Hands are ranked by how rarely five cards make them, so there is no choosing here: "
            "you play your first two cards with the down diagonal.",
            "slot_machine.OrderOfRarity",
        ),
    ),
    Bingo: (
        Lore(
            "Running out",
            "Nobody ever really gets a bingo.",
            "How often does someone run out of cards?",
            4,
            "Nobody folds. Each try deals one shuffle to a table of every size.",
            "bingo.RunningOut",
        ),
        Lore(
            "Going pig",
            "Got an ace? Go pig.",
            "When is pig worth it?",
            3,
            "Three players reach the showdown. The others go high from a total of 15, counting "
            "an ace as 6, and low below it.",
            "bingo.GoingPig",
        ),
    ),
    PickAPartner: (
        Lore(
            "Which card to show",
            "Show your highest card, so that you get to pick.",
            "Which card should you show?",
            4,
            "Four players, you sit first, and nobody folds. The others show one of a pair, or "
            "else their highest. Pickers choose a shown card that matches their hand, or else the "
            "highest, and keep the best three.",
            "pick_a_partner.WhichCard",
        ),
    ),
    RedAndBlack: (
        Lore(
            "The spread of totals",
            "Red and black cancel out. You always end up near zero.",
            "How are totals spread?",
            2,
            "You never fold, and you leave out whichever of your six cards suits you.",
            "red_and_black.Spread",
        ),
        Lore(
            "Good enough",
            "Twenty is good enough to win.",
            "How good must a hand be?",
            4,
            "You go high, and a tie counts as a win; low is the mirror image. Nobody folds, and "
            "the others go whichever way takes them further from zero.",
            "red_and_black.GoodEnough",
        ),
    ),
    ScrewYourNeighbor: (
        Lore(
            "Keep or swap",
            "Swap anything under a seven, wherever you sit.",
            "When everyone before you has kept, should you keep or swap?",
            4,
            f"Four players. {_SOLVED}",
            "screw_your_neighbor.KeepOrSwap",
        ),
        Lore(
            "The no-look rule",
            "With two left, the second player can't look. That makes it even.",
            "Does the no-look rule really make the last two even?",
            2,
            _SOLVED,
            "screw_your_neighbor.NoLook",
        ),
        Lore(
            "Le Her",
            "The dealer goes last and wins ties, so the dealer must be ahead.",
            "Who has the edge in Le Her, this game's French ancestor?",
            2,
            "In Le Her two play, both look, aces are low, a king on the deck blocks, and the "
            f"dealer wins ties. {_SOLVED}",
            "screw_your_neighbor.LeHer",
        ),
    ),
}


def lore_of(game: Game) -> tuple[Lore, ...]:
    """The game's own sayings. A new game, or a variant, gets one that fits any game."""
    if not isinstance(game, Game):
        raise RuleError(f"A lab needs a game, such as kit.IronCross(), not {quoted(game)}.")
    any_game = Lore(
        "The best seat",
        "It pays to be the dealer.",
        "Does it matter where you sit?",
        game.size_near(),
        "This game has no lore of its own yet. Every seat is played by the bot Steady.",
        "any_game.BestSeat",
    )
    return SAYINGS.get(type(game), (any_game,))
