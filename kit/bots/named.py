"""Three characters to play against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256

from kit.bots.habits import habit
from kit.bots.turn import Turn
from kit.engine.game import Game
from kit.engine.steps import View
from kit.games.screw_your_neighbor import ScrewYourNeighbor


@dataclass(frozen=True, eq=False, repr=False)
class Bot:
    name: str
    play: Callable[[View], str]
    style: str
    styles: Mapping[str, str]
    """By game, where there is more to say than `style`."""

    def __call__(self, view: View) -> str:
        return self.play(view)

    def describe(self, game: Game | type[Game]) -> str:
        """How the bot plays a game, in a sentence."""
        return f"{self.name} {self.styles.get(game.slug, self.style)}."

    def __repr__(self) -> str:
        return f"{self.name} {self.style}."


def steady(view: View) -> str:
    return habit(view.game, Turn.of(view))


def reckless(view: View) -> str:
    game, turn = view.game, Turn.of(view)
    options = turn.decision.options
    whim = sha256(repr((turn.seat, len(view.steps), view.cards)).encode()).digest()[0] / 256
    if turn.decision.kind == "bet":
        return turn.bet(view.table.pot) if turn.decision.sizes and whim < 1 / 2 else options[0]
    if "unknowns" in options:
        return "unknowns"
    if "pig" in options and whim < 1 / 3:
        return "pig"
    if isinstance(game, ScrewYourNeighbor) and turn.decision.kind == "swap":
        return "swap" if game.height(view.cards[0]) <= 10 else "keep"
    return habit(game, turn)


def coached(view: View) -> str:
    from kit.coach import advise  # it brings NumPy with it

    return advise(view).best


BOTS = {
    "reckless": Bot(
        "Reckless",
        reckless,
        "never folds, and bets on a whim, whatever the cards",
        {
            "iron-cross": "never folds, and always gambles on the unknowns",
            "bingo": "never folds, and bets or goes pig on a whim",
            "screw-your-neighbor": "swaps anything below a jack, even a card that is safe",
        },
    ),
    "steady": Bot(
        "Steady",
        steady,
        "bets a good hand, calls when the price is fair, and otherwise folds",
        {
            "iron-cross": "takes the line that fits its cards, and folds without a decent pair",
            "slot-machine": "bets wilds and big hands, calls a fair price, and otherwise folds",
            "bingo": "counts everyone's cards, and bets when its total looks highest or lowest",
            "pick-a-partner": "shows its best card, picks the highest, and bets a good team hand",
            "red-and-black": "bets when its total is beyond all that it can see, high or low",
            "screw-your-neighbor": "swaps a low card, unless it has just given away a lower one",
        },
    ),
    "coached": Bot(
        "Coached",
        coached,
        "imagines how the hidden cards could lie, and takes the choice worth the most chips",
        {
            "iron-cross": "weighs each line's chance against the cost of matching the pot",
            "screw-your-neighbor": "remembers the used cards, and makes the move that pays least",
        },
    ),
}
