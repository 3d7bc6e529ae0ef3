"""How good a hand must be to bet or to call. It is plain arithmetic, so arrays will do too."""

from typing import Any, NamedTuple

from kit.engine.game import Game
from kit.engine.table import Table
from kit.poker.declaring import DeclaringGame

P = dict(A=0.45, B=1.0, C=1.0)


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
        player, live = table.seats[seat], [table.seats[it] for it in table.live]
        partners = 1 if player.team is None else sum(it.team == player.team for it in live)
        yet_to_call = sum(it.bet < player.bet + cost for it in live) - 1
        was_raised = bool(cost and player.bet)
        return cls(len(live), partners, table.pot, cost, yet_to_call, was_raised, player.staked)

    @property
    def price(self) -> Any:
        """The cost as a part of the pot to come, if half of the others call too."""
        pot = self.pot + self.cost + self.cost * self.yet_to_call / 2
        return self.cost / (pot + (pot == 0))

    def calling_bar(self, game: Game | None = None) -> Any:
        """The share of the pot that is worth a call. Given the game, big bets are respected."""
        price = self.price
        usual = price * (0.3 + 2 * price)
        respect = _wariness(game, self.staked + self.cost) * price / (0.2 + 0.6 * price) * P["B"]
        return usual + (0.95 * self._ceiling(game) - usual) * respect

    def betting_bar(self, game: Game | None = None, size: Any = 0) -> Any:
        """The share that is worth a bet of some size, or a raise."""
        lead = 0.15 + 0.35 * (self.cost > 0) + 0.25 * self.was_raised
        lead = lead + (1 - lead) * _wariness(game, self.staked + self.cost + size) * P["C"]
        fair = 1 / self.players
        return fair + lead * (self._ceiling(game) - fair)

    def _ceiling(self, game: Game | None) -> Any:
        """The share that an unbeatable hand expects."""
        if game and has_big_bets(game):
            if isinstance(game, DeclaringGame):
                return share_of_a_sure_half(self.players - 1)
            if getattr(game, "hi_lo", False):
                return 0.75
        return 1 / self.partners


def share_of_a_sure_half(rivals: Any) -> Any:
    """Now and then nobody wants the other half."""
    return (1 + 0.3**rivals) / 2


def has_big_bets(game: Game) -> bool:
    return getattr(game, "limit", "fixed") != "fixed"


def _wariness(game: Game | None, stake: Any) -> Any:
    """From 0 towards 1 as a stake outgrows the ante, since only good hands come so far."""
    if not (game and has_big_bets(game)):
        return 0
    growth = stake / (getattr(game, "ante", 0) or getattr(game, "bet", 1))
    return 1 - (growth + (growth < 1) * (1 - growth)) ** -P["A"]
