"""How good a hand must be to bet or to call. It is plain arithmetic, so arrays will do too."""

from typing import Any, NamedTuple

from kit.engine.game import Game
from kit.engine.table import Table
from kit.poker.declaring import DeclaringGame

MOST_RESPECT = 0.6
"""How far a deep stake moves a bar, towards the share of an unbeatable hand."""


class Spot(NamedTuple):
    """What a player goes by, besides the cards."""

    players: Any
    """Those still in."""
    partners: Any
    """How many of them are on the player's side, the player included."""
    pot: Any
    cost: Any
    """Of calling."""
    yet_to_call: Any
    was_raised: Any
    staked: Any
    """What the player has put in this hand."""

    @classmethod
    def on(cls, table: Table, seat: int, cost: int) -> "Spot":
        player, live = table.seats[seat], [table.seats[other] for other in table.live]
        partners = 1 if player.team is None else sum(other.team == player.team for other in live)
        yet_to_call = sum(other.bet < player.bet + cost for other in live) - 1
        was_raised = bool(cost and player.bet)
        return cls(len(live), partners, table.pot, cost, yet_to_call, was_raised, player.staked)

    @property
    def price(self) -> Any:
        """The cost as a part of the pot to come, if half of the others call too."""
        pot = self.pot + self.cost + self.cost * self.yet_to_call / 2
        return self.cost / (pot + (pot == 0))

    def calling_bar(self, game: Game, wary: Any = 1) -> Any:
        """The share of the pot that is worth a call. A `wary` player respects big bets."""
        price = self.price
        usual = price * (0.3 + 2 * price)
        if not has_big_bets(game):
            return usual
        respect = wary * _depth(game, self.staked + self.cost) * price / (0.2 + 0.6 * price)
        return usual + (0.97 * self.ceiling(game) - usual) * respect / self.crowd

    def betting_bar(self, game: Game, size: Any, wary: Any = 1) -> Any:
        """The share that is worth a bet of some size, or a raise."""
        fair, lead = 1 / self.players, 0.15 + 0.35 * (self.cost > 0) + 0.25 * self.was_raised
        usual = fair + lead * (1 / self.partners - fair)
        if not has_big_bets(game):
            return usual
        gap = self.ceiling(game) - usual
        return usual + gap * (gap > 0) * wary * _depth(game, self.staked + self.cost + size)

    @property
    def crowd(self) -> Any:
        """In a crowd a good hand expects less, and each bet has more players to get past."""
        return (self.players / (2 * self.partners)) ** 0.6

    def ceiling(self, game: Game) -> Any:
        """The share that an unbeatable hand expects, if it goes only one way."""
        if isinstance(game, DeclaringGame):
            return share_of_a_sure_half(self.players - 1)
        return 0.8 if getattr(game, "hi_lo", False) else 1 / self.partners


def share_of_a_sure_half(rivals: Any) -> Any:
    """Now and then nobody wants the other half."""
    return (1 + 0.3**rivals) / 2


def has_big_bets(game: Game) -> bool:
    """Whether the game is pot limit or no limit."""
    return getattr(game, "limit", "fixed") != "fixed"


def _depth(game: Game, stake: Any) -> Any:
    """Rises from 0 as a stake outgrows the ante, since only good hands come so far."""
    growth = stake / (getattr(game, "ante", 0) or getattr(game, "bet", 1))
    return MOST_RESPECT * (1 - (growth + (growth < 1) * (1 - growth)) ** -2)
