"""A slow, obvious referee for any recipe, written from the rules alone.

It imports nothing from `kit`. A card is two letters, such as "Td", and a greater score is better.
"""

import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
PLURALS = [
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
    "jacks",
    "queens",
    "kings",
    "aces",
]
SHAPES = [(), (2,), (2, 2), (3,), "straight", "flush", (3, 2), (4,), "straight flush", (5,)]
STRAIGHTS = {frozenset(("A" + RANKS)[start : start + 5]): start for start in range(10)}


def rank_named(word):
    return RANKS[PLURALS.index(word)] if word in PLURALS else {"10": "T"}.get(word, word)


def grouped(numbers):
    """The hand's pairs and better, and its numbers in the order in which they break ties."""
    counts = Counter(numbers)
    shape = tuple(sorted((count for count in counts.values() if count > 1), reverse=True))
    return shape, sorted(numbers, key=lambda number: (counts[number], number), reverse=True)


def high_score(ranks, suited):
    shape, order = grouped([RANKS.index(rank) for rank in ranks])
    flush = suited and len(set(ranks)) == 5
    if frozenset(ranks) in STRAIGHTS:
        return SHAPES.index("straight flush" if flush else "straight"), STRAIGHTS[frozenset(ranks)]
    return SHAPES.index("flush" if flush else shape), *order


def low_number(rank):
    return "A23456789TJQK".index(rank) + 1


def low_score(ranks, _suited):
    lacking = range(14, 14 + 5 - len(ranks))
    shape, order = grouped([*map(low_number, ranks), *lacking])
    return -SHAPES.index(shape), *(-number for number in order)


@cache
def best_filling(score, naturals, suited, wilds):
    fillings = combinations_with_replacement(RANKS, wilds)
    return max(score((*naturals, *filling), suited) for filling in fillings)


def scored(score, cards, wild):
    naturals = [card for card in cards if card not in wild and card[0] not in wild]
    ranks = tuple(sorted(rank for rank, _ in naturals))
    suited = len({suit for _, suit in naturals}) <= 1
    return best_filling(score, ranks, suited, len(cards) - len(naturals))


def shared_out(chips, seats):
    """Equal shares, with odd chips one each from the first seat."""
    each, odd = divmod(chips, len(seats))
    return {seat: each + (place < odd) for place, seat in enumerate(seats)}


def best_seats(scores):
    return [seat for seat, score in scores.items() if score == max(scores.values())]


def side_pots(stakes, live):
    """Each pot's chips and who can win them, the main pot first."""
    pots, below = [], 0
    for level in sorted({stakes[seat] for seat in live}):
        chips = sum(max(0, min(stake, level) - below) for stake in stakes)
        pots.append([chips, [seat for seat in live if stakes[seat] >= level]])
        below = level
    pots[-1][0] += sum(max(0, stake - below) for stake in stakes)
    return pots


@dataclass
class Referee:
    """One hand of a recipe. Whoever follows the hand keeps these fields up to date."""

    text: str
    live: list  # from the dealer's left
    pig_may_tie: bool = False
    hands: dict = field(default_factory=dict)
    face_up: set = field(default_factory=set)
    dealt_face_up: list = field(default_factory=list)
    board: list = field(default_factory=list)
    turned: list = field(default_factory=list)
    declared: dict = field(default_factory=dict)

    def __post_init__(self):
        self.recipe = tomllib.loads(self.text)
        self.halves = self.recipe.get("pot", ["high"])
        self.hands = {seat: [] for seat in self.live}

    def face_down(self, seat):
        return [card for card in self.hands[seat] if card not in self.face_up]

    def wild(self, seat=None):
        """The ranks and cards that are wild for a seat, or that everybody knows to be."""
        wild = set()
        for entry in self.recipe.get("wild", []):
            if entry == "low hole":
                hole = [] if seat is None else [rank for rank, _ in self.face_down(seat)]
                wild.update(sorted(hole, key=RANKS.index)[:1])
            elif entry == "last shared":
                if len(self.turned) == sum(step.get("lay", 0) for step in self.recipe["steps"]):
                    wild.add(self.turned[-1][0])
            elif entry.startswith("after "):
                ranks = "".join(rank for rank, _ in self.dealt_face_up)
                _, leader, following = ranks.rpartition(rank_named(entry.split()[1]))
                wild.update(following[:1] if leader else "")
            else:
                wild.add(rank_named(entry))
        return wild

    def ways_to_play(self, seat):
        own, use = self.hands[seat], self.recipe.get("use")
        for line in self.recipe.get("lines", {"all": range(len(self.board))}).values():
            shared = [self.board[place] for place in line]
            if use is None:
                yield from combinations(own + shared, min(5, len(own + shared)))
                continue
            for mine in combinations(own, use):
                for rest in combinations(shared, min(5 - use, len(shared))):
                    yield mine + rest

    def score(self, seat, half):
        """A seat's claim to a half, or None if it has none."""
        way, _, detail = half.partition(" ")
        if detail in ("spade", "heart", "diamond", "club"):
            ranks = [RANKS.index(rank) for rank, suit in self.face_down(seat) if suit == detail[0]]
            return max((rank if way == "high" else -rank for rank in ranks), default=None)
        score, wild = high_score if way == "high" else low_score, self.wild(seat)
        best = max(scored(score, cards, wild) for cards in self.ways_to_play(seat))
        if detail:
            paired, *numbers = (-number for number in best)
            if paired or any(low_number(rank_named(detail)) < number < 14 for number in numbers):
                return None
        return best

    def best_showing(self):
        hands = [half for half in self.halves if len(half.split()[-1]) < 3 or " " not in half]
        only_low = hands and all(half.startswith("low") for half in hands)
        score, wild, scores = low_score if only_low else high_score, self.wild(), {}
        for seat in self.live:
            cards = [card for card in self.hands[seat] if card in self.face_up]
            fives = combinations(cards, min(5, len(cards)))
            scores[seat] = max(scored(score, five, wild) for five in fives)
        return best_seats(scores)[0]

    def takers(self, seats):
        """Who takes each part of a pot that these seats can win."""
        if len(seats) == 1:
            return [seats]
        claims = []
        for half in self.halves:
            asking = [s for s in seats if self.declared.get(s) in (None, "pig", half.split()[0])]
            scores = {seat: self.score(seat, half) for seat in asking}
            claims.append({seat: score for seat, score in scores.items() if score is not None})

        def holds_up(pig):
            tops = [best_seats(scores) for scores in claims]
            return all(pig in top if self.pig_may_tie else top == [pig] for top in tops)

        failed = [seat for seat in seats if self.declared.get(seat) == "pig" and not holds_up(seat)]
        rest = [seat for seat in seats if seat not in failed]
        left = [{s: score for s, score in scores.items() if s not in failed} for scores in claims]
        return [best_seats(scores) for scores in left if scores] or [rest or seats]

    def settle(self, chips, seats):
        """What each winner takes of a pot."""
        parts, wins = self.takers(seats), Counter()
        if parts[0] == parts[-1] and len(parts[0]) == 1:
            return {parts[0][0]: chips}
        for part, amount in shared_out(chips, range(len(parts))).items():
            wins.update(shared_out(amount, parts[part]))
        return dict(wins)

    def match(self, pot, cap, final):
        """What each takes and pays where losers match the pot, and somebody is in."""
        wins = self.settle(pot, self.live)
        pays = {seat: min(pot, cap or pot) for seat in self.live if seat not in wins}
        if final:
            winners = [seat for seat in self.live if seat in wins]
            for seat, chips in shared_out(sum(pays.values()), winners).items():
                wins[seat] += chips
        return wins, pays
