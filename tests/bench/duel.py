"""One seat's player at a table of others, with as much luck taken out as can be.

Each hand is played twice from fresh stacks: as it is, and with Steady in that seat. The difference
is the edge. The hands come in evenings, the seat goes round, and its view holds that evening's
earlier hands. Where losers make the next pot, a "hand" is three deals, so that the pot is won.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle, groupby, islice
from statistics import fmean, stdev
from typing import NamedTuple
from zlib import crc32

import kit
from kit.coach.advice import weigh
from kit.coach.strategy import bot_suffix
from kit.engine.play import LazySteps
from tests.bench.players import steady

EVENING, DEALS_FOR_A_POT = 20, 3
UNSEEN = 1_000_000
"""The coach and the cards were tuned on seeds far below this."""
LIMITS = {"fixed": "fixed limit", "pot": "pot limit", "none": "no limit"}
FAMILIES = "omaha", "follow-the-queen", "five-card-draw", "anaconda", "three-card-guts"
ONLY_BETS = "slot-machine", "criss-cross", "omaha", "follow-the-queen"
BIG_HAND = 3
"""A hand is big if its plain share of the pot is so many times the price of calling."""


def measured_games():
    """The seven games, and a recipe from each family."""
    return [*(kind() for kind in kit.GAMES.values()), *map(kit.recipe, FAMILIES)]


class Sample(NamedTuple):
    """Some figures, and their mean with its 95% margin."""

    figures: list[float]

    @property
    def mean(self):
        return fmean(self.figures)

    @property
    def error(self):
        return 1.96 * stdev(self.figures) / len(self.figures) ** 0.5

    @property
    def is_ahead(self):
        return self.mean > self.error

    @property
    def is_behind(self):
        return self.mean < -self.error

    def __str__(self):
        places = 3 if self.error < 0.05 else 2 if self.error < 0.5 else 1
        return f"{self.mean:+.{places}f} ± {self.error:.{places}f}"


class Said(NamedTuple):
    """A chance that the coach gave, and the share that came of it with nobody folding to a bet."""

    chance: float
    share: float
    hand: int


class Duel(NamedTuple):
    edge: Sample
    said: list[Said]
    called_down: list[float]
    """For each big hand that the coach folded, the chips that calling down would have won."""
    grades: list[str]
    """The coach's, for each of another hero's choices, if they were asked for."""


class Match(NamedTuple):
    """A duel to be played. Each table has seeds of its own, whoever sits at it."""

    game: kit.Game
    players: int
    company: tuple
    """The players on the hero's left, in order, repeated until the table is full."""
    hands: int
    hero: object = None
    """A bot, or else the coach."""
    graded: bool = False
    seed: int | None = None

    @property
    def table(self):
        limit = LIMITS.get(getattr(self.game, "limit", ""))
        return f"{self.game.title}, {limit}" if limit else self.game.title

    def play(self, evening=EVENING):
        company = [player.__name__ for player in self.company]
        unseen = UNSEEN * (1 + crc32(f"{self.table} {self.players} {company}".encode()))
        seed, steps = unseen if self.seed is None else self.seed, []
        found = Duel(Sample([]), [], [], [])
        for number in range(-(-self.hands // (evening * self.players)) * evening * self.players):
            steps = steps if number % evening else []
            hand = _Hand(self, number // evening % self.players, seed + number, steps)
            steps = steps + hand.play(found)
        return found


class _Hand:
    def __init__(self, match, seat, seed, earlier):
        self.match, self.seat, self.seed, self.earlier = match, seat, seed, earlier
        seated = [None, *islice(cycle(match.company), match.players - 1)]
        self.players = seated[-seat:] + seated[:-seat]
        names = [
            f"Player {number}" + (bot_suffix(name) if (name := getattr(player, "bot", "")) else "")
            for number, player in enumerate(self.players)
        ]
        self.deals = DEALS_FOR_A_POT if match.game.has_final_hand else None
        self.start = match.game.start(names, seed, deals=self.deals)
        self.recalled = LazySteps(len(earlier), earlier.copy, seat)

    def is_over(self, play, _=None):
        return not play.decision or (not self.deals and play.table.hand_number > 1)

    def view(self, play):
        view = play.view(self.seat)
        if not view.earlier.count:
            return replace(view, earlier=self.recalled)
        steps = [*self.earlier, *play.steps[: view.earlier.count]]
        return replace(view, earlier=LazySteps(len(steps), steps.copy, self.seat))

    def finish(self, play, hero, until=None):
        def choose(now, asked):
            return (self.players[asked.seat] or hero)(now)

        return play.advance(choose, until or self.is_over)

    def play(self, found):
        """Add this hand to what has been found, and give its steps."""
        parted = []

        def hero(play):
            view, bot = self.view(play), self.match.hero
            choice = bot(view) if bot else self.coached(play, found)
            if bot and self.match.graded and len(view.decision.sensible) > 1:
                found.grades.append(weigh(view).grade(choice))
            if not parted and choice != steady(play):
                parted.append(play)  # until here the two hands are one
            return choice

        play = self.finish(self.start, hero)
        usual = self.finish(parted[0], steady) if parted else play
        found.edge.figures.append(self.winnings(play) - self.winnings(usual))
        return [step for step in play.steps if self.deals or step.table.hand_number == 1]

    def winnings(self, play):
        """What is left in the middle, in a game for lives, is everybody's."""
        return play.chips[self.seat] + play.pot / len(play.chips)

    def coached(self, play, found):
        weighed, asked = weigh(self.view(play)), play.decision
        choice = weighed.best_way_to_stay
        chance = weighed.mean(weighed.outcome(choice).share)
        choice = asked.options[0] if asked.kind == "bet" else choice
        found.said.append(Said(chance, self.share_after(play, choice), self.seed))
        if weighed.best == "fold" and asked.to_call:
            plain = kit.odds.live(play.view(self.seat), trials=500).seats[self.seat].share
            if plain > BIG_HAND * asked.to_call / (play.pot + asked.to_call):
                end = self.finish(play, self.calling)
                found.called_down.append(end.chips[self.seat] - play.chips[self.seat])
        return weighed.best

    def calling(self, play):
        """To save time, later cards are chosen by Steady, whom the coach mostly follows."""
        if (asked := play.decision).kind == "bet":
            return asked.options[0]
        return steady(play) if asked.piles else weigh(self.view(play)).best

    def share_after(self, play, choice):
        """Where only bets are left, luck is taken out by averaging over the cards to come."""
        if self.match.game.slug in ONLY_BETS:
            return kit.odds.live(play.view(None), trials=200).seats[self.seat].share

        def choose(now, asked):
            is_others = asked.seat != self.seat and asked.kind != "bet"
            return self.players[asked.seat](now) if is_others else self.calling(now)

        settled = len(play.verdicts)
        end = play.choose(choice).advance(choose, lambda now, _: len(now.verdicts) > settled)
        return float(end.verdicts[settled].shares[self.seat])


def played(matches):
    """Each match with its duel, in order, using every core."""
    with ProcessPoolExecutor() as pool:
        yield from zip(matches, pool.map(Match.play, matches), strict=True)


def at_every_limit(kinds):
    for kind in kinds:
        has_limits = "limit" in kind.house_rules()
        yield from [kind(limit=limit) for limit in LIMITS] if has_limits else [kind()]


def grouped(results, key):
    return ((name, list(group)) for name, group in groupby(results, lambda pair: key(pair[0])))
