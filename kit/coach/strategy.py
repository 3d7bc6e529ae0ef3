"""Rules of thumb, without NumPy: how Steady plays, and how the coach expects others to."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, exp
from typing import Any, NamedTuple, Self, TypeVar

from kit.engine.betting import HALVES
from kit.engine.cards import ACE, Card, seed_from
from kit.engine.choices import Decision
from kit.engine.declaring import Declaring, DeclaringGame
from kit.engine.errors import ChoiceError, quoted
from kit.engine.game import Game
from kit.engine.hands import CATEGORIES, best_hand
from kit.engine.play import View
from kit.engine.table import Table, action_counts
from kit.parts import Strategy, parts_of


class Turn(NamedTuple):
    """A view in which it is the seat's turn."""

    view: View
    table: Table
    seat: int
    decision: Decision

    @classmethod
    def of(cls, view: View) -> Self:
        if not isinstance(view, View):
            raise ChoiceError(f"This needs a view, as from play.view(seat), not {quoted(view)}.")
        if view.seat is None:
            raise ChoiceError("This view shows every card. Use one seat's: play.view(seat).")
        if view.decision is None:
            raise ChoiceError(f"{view.table.name(view.seat)} has nothing to decide just now.")
        return cls(view, view.table, view.seat, view.decision)

    @property
    def rivals(self) -> list[int]:
        """The seats still in, other than this one and its partner."""
        seats, team = self.table.seats, self.table.seats[self.seat].team
        others = [seat for seat in self.table.live if seat != self.seat]
        return [seat for seat in others if team is None or seats[seat].team != team]

    @property
    def random_number(self) -> float:
        """A number from 0 to 1 that looks random, but is the same for the same view."""
        steps = self.view.earlier.count + self.view.so_far.count
        return (seed_from(self.seat, steps, self.view.cards) >> 56) / 256

    def bet(self, chips: int) -> str:
        """The listed bet or raise that comes nearest to adding so many chips."""
        total = self.table.seats[self.seat].bet + self.decision.to_call + chips
        bets = self.decision.bets
        return min(bets, key=lambda bet: abs(bets[bet] - total))


def chance_means(game: Game) -> str:
    """What the coach's one number is, in a sentence or two."""
    if not game.can_fold:
        return "Chance is how often you don't pay."
    unless = ", if nobody folds from here" if game.has_side_pots else ""
    halved = " Partners split a pot, so yours is half of your team's." if game.has_teams else ""
    return f"Chance is your share of the pot on average{unless}.{halved}"


def hand_score(value: float) -> float:
    """A hand's category as a number, from 0 for high card; a high pair is nearly 2."""
    floor, value = 0, ceil(value)
    for number, ceiling in enumerate(map(int, CATEGORIES.values())):
        if value <= ceiling:
            return number + (value - floor - 1) / (ceiling - floor)
        floor = ceiling
    return len(CATEGORIES)


def short_hand_score(cards: Sequence[Card]) -> float:
    """A level for fewer than five cards, from their pairs and their height."""
    ranks = [card.rank for card in cards]
    return len(ranks) - len(set(ranks)) + max(ranks, default=ACE) / 13


def logistic(lead: float, spread: float) -> float:
    """The chance that a lead holds up: a half at no lead, and about 3 in 4 at one spread."""
    return 1 / (1 + exp(-lead / spread))


def chance_to_beat_all(turn: Turn, lead: float, spread: float = 1) -> float:
    """The chance that a lead over a typical hand holds up against every rival."""
    return beating_all(logistic(lead, spread), len(turn.rivals))


def beating_all(chance: float, rivals: int) -> float:
    """The chance of beating so many rivals, from that of beating one."""
    # Beating one rival is a sign of a good hand, so each further one counts for less.
    return chance / (chance + (1 - chance) * float(rivals**1.3))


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
        if isinstance(game, Declaring):
            return share_of_a_sure_half(self.players - 1)
        return 0.8 if game.splits_pot else 1 / self.partners


def share_of_a_sure_half(rivals: Any) -> Any:
    """Now and then nobody wants the other half."""
    return (1 + 0.3**rivals) / 2


def has_big_bets(game: Game) -> bool:
    """Whether the game is pot limit or no limit."""
    return getattr(game, "limit", "fixed") != "fixed"


def _depth(game: Game, stake: Any) -> Any:
    """Rises from 0 as a stake outgrows the ante, since only good hands come so far."""
    growth = stake / (getattr(game, "ante", 0) or getattr(game, "bet", 1))
    return MOST_RESPECT * (1 - 1 / (growth + (growth < 1) * (1 - growth)) ** 2)


G = TypeVar("G", bound=DeclaringGame)
Guess = Callable[[G, Turn, int, str], tuple[float, float]]
"""A game's guess at a rival's strength for a half, and how far out that may be."""


def choose_half(guess: Guess[G], game: G, turn: Turn) -> str:
    """The half with the better chance, or pig if both are nearly sure."""
    chances = _chances(guess, game, turn)
    if "pig" in turn.decision.options and min(chances.values()) > 0.85:
        return "pig"
    return max(HALVES, key=lambda half: chances[half])


def share_of_halves(guess: Guess[G], game: G, turn: Turn) -> float:
    """The share of the pot to expect from the half declared, or else from the better one."""
    declared, chances = turn.table.seats[turn.seat].declared, _chances(guess, game, turn)
    if declared == "pig":
        return chances["high"] * chances["low"]
    chance = chances.get(declared, max(chances.values()))
    return float(chance * share_of_a_sure_half(len(turn.rivals)))


def _chances(guess: Guess[G], game: G, turn: Turn) -> dict[str, float]:
    """For each half, the chance of beating all who may want it."""
    chances = dict.fromkeys(HALVES, 1.0)
    for half in HALVES:
        mine = game.half_claim(turn.table, turn.seat, half).strength
        for rival in turn.rivals:
            if turn.table.seats[rival].declared in ("", half, "pig"):
                theirs, spread = guess(game, turn, rival, half)
                chances[half] *= logistic(mine - theirs, spread)
    return chances


def record(view: View, seat: int) -> Counter[str]:
    """How often a seat has said each word, such as 'call', 'row' or 'swap', this hand included."""
    return earlier_record(view, seat) + action_counts(view.this_hand).get(seat, Counter())


def earlier_record(view: View, seat: int) -> Counter[str]:
    """The same, before this hand."""
    return Counter(view.earlier.action_counts.get(seat, ()))


def bot_suffix(bot: str) -> str:
    """What follows the name of a seat that a bot plays, so that everybody knows how it plays."""
    return f" ({bot.lower()})"


def is_played_by(view: View, seat: int, bot: str) -> bool:
    return view.table.seats[seat].name.endswith(bot_suffix(bot))


def is_reckless(view: View, seat: int) -> bool:
    return is_played_by(view, seat, "Reckless")


def is_stranger(view: View, seat: int) -> bool:
    """Whether this is somebody else, whose way of playing the coach can only guess."""
    return seat != view.seat and not (is_reckless(view, seat) or is_played_by(view, seat, "Steady"))


@lru_cache(maxsize=256)
def bot_of(game: Game) -> Strategy[Game]:
    """A game's `Strategy`, kept at hand since every choice by a bot asks for it."""
    return parts_of(game).bot


def steady_choice(turn: Turn) -> str:
    """What the bot Steady does, by its game's `Strategy`."""
    game = turn.view.game
    bot = bot_of(game)
    return bot.bet(game, turn) if turn.decision.kind == "bet" else bot.choose(game, turn)


def wager(turn: Turn, share: float, wary: bool = False) -> str:
    """Bet when well above a fair share of the pot, and call when the share covers the price.

    A `wary` player asks for better hands as pot-limit and no-limit stakes grow.
    """
    spot, size = Spot.on(turn.table, turn.seat, turn.decision.to_call), turn.table.pot // 2
    if turn.decision.sizes and share > spot.betting_bar(turn.view.game, size, wary):
        return turn.bet(size)
    return turn.decision.options[0] if share >= spot.calling_bar(turn.view.game, wary) else "fold"


# For a game that has no `Strategy` of its own, and is taken for poker


def usual_bet(game: Game, turn: Turn) -> str:
    """Steady's choice in a betting round."""
    return wager(turn, bot_of(game).guess_share(game, turn), wary=True)


def usual_choice(game: Game, turn: Turn) -> str:
    """Steady's choice, when it is not asked to bet."""
    return next((option for option in turn.decision.options if option != "fold"), "fold")


def usual_gamble(game: Game, turn: Turn) -> str | None:
    """Reckless's choice when it is not asked to bet, if that is not Steady's."""
    return "pig" if "pig" in turn.decision.options and turn.random_number < 1 / 3 else None


def usual_share(game: Game, turn: Turn) -> float:
    """The share of the pot on which Steady bets."""
    cards = (turn.view.cards + turn.view.board)[:9]
    if len(cards) < 5:
        lead = short_hand_score(cards) - 0.15 * len(cards) - 0.4
    else:
        lead = hand_score(best_hand(cards).value) - 0.45 * len(cards) + 1.3
    return chance_to_beat_all(turn, lead, spread=0.6)


BOT = Strategy(
    guess_share=usual_share,
    bet=usual_bet,
    choose=usual_choice,
    gamble=usual_gamble,
    styles={},
    card=None,
)
