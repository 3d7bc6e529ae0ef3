"""What the 24 recipes' own text says, worked out without the engine's scoring or the lessons."""

import tomllib
from itertools import combinations

import kit
from kit.engine.cards import DECK, RANKS, known

ALL = [kit.recipe(name) for name in kit.RECIPES]
CHANGED = [
    kit.recipe("omaha", limit="none", blinds=(5, 10), stack=10),
    kit.recipe("follow-the-queen", limit="pot", ante=0),
    kit.recipe("stud-hi-lo", declare_in_turn=True, pig_may_tie=True),
    kit.recipe("anaconda", stack=1, bet=1_000),
    kit.recipe("two-card-guts", cap=True, ante=5),
]


def book(game, **changes):
    """The recipe as plain data. A change stands for a way to misread it."""
    return tomllib.loads(game.recipe) | changes


def face_up_places(rules):
    faces = [step.get("up") for step in rules["steps"] for _ in range(step.get("deal", 0))]
    return [place for place, is_up in enumerate(faces) if is_up]


def hole(rules, hand):
    return [card for place, card in enumerate(hand) if place not in face_up_places(rules)]


def after_last_queen(cards):
    queens = [place for place, card in enumerate(cards) if RANKS[card.rank] == "Q"]
    return list(cards[queens[-1] + 1 :][:1]) if queens else []


def dealt_up(rules, hands):
    return [hand[at] for at in face_up_places(rules) for hand in hands if at < len(hand)]


def wild_ranks(rules, hands, seat, board):
    ranks = set()
    for entry in rules.get("wild", []):
        if entry == "after Q":
            ranks |= {card.rank for card in after_last_queen(dealt_up(rules, hands))}
        elif entry == "low hole":
            ranks |= {min(card.rank for card in known(hole(rules, hands[seat])))}
        elif entry == "last shared":
            ranks |= {card.rank for card in board[-1:]}
        else:
            ranks.add(RANKS.index(entry.replace("10", "T")))
    return ranks


def hands_allowed(rules, hands, seat, board, low=False):
    """Each set of cards that a seat may play, with the hand that it makes."""
    own, use = tuple(hands[seat]), rules.get("use")
    wild = [RANKS[rank] for rank in wild_ranks(rules, hands, seat, board)]
    lines = [tuple(board[at] for at in line) for line in rules.get("lines", {}).values()]
    fives = [
        five
        for line in lines or [tuple(board)]
        for five in combinations(own + line, min(5, len(own + line)))
        if not use or len(set(five) & set(own)) == use
    ]
    rank = kit.best_low if low else kit.best_hand
    return {frozenset(five): rank(five, wild) for five in fives}


def worth(rules, hands, seat, board, half):
    if half.endswith("spade"):
        spades = [card.rank for card in hole(rules, hands[seat]) if card in DECK[::4]]
        return max((rank if half == "high spade" else -rank for rank in spades), default=-99)
    return max(hands_allowed(rules, hands, seat, board, half.startswith("low")).values()).value


def winners(rules, table, half, among=None):
    hands = [seat.cards for seat in table.seats]
    seats = range(len(hands)) if among is None else among
    worths = {table.name(seat): worth(rules, hands, seat, table.board, half) for seat in seats}
    return {name for name, value in worths.items() if value == max(worths.values())}


def _without_wild(*entries):
    def misread(rules, half):
        return rules | {"wild": [entry for entry in rules["wild"] if entry not in entries]}, half

    return misread


def _all_face_down(rules, half):
    return rules | {"steps": []}, half


MISREADINGS = {
    "Exactly two": lambda rules, half: (rules | {"use": None}, half),
    "One line only": lambda rules, half: (rules | {"lines": {}}, half),
    "The card that follows": _without_wild("after Q"),
    "A wild of your own": _without_wild("low hole"),
    "A shared wild": _without_wild("last shared"),
    "Using wild cards": _without_wild("2", "3", "4", "9", "10", "Q"),
    "The low half": lambda rules, half: (rules, "high"),
    "The lowest wins": lambda rules, half: (rules, "high"),
    "High spade": _all_face_down,
    "Low spade": _all_face_down,
}
"""By the title of a level, a drill or a prepared hand: the rules as a newcomer would take them."""


def half_meant(title):
    return title.lower() if "spade" in title else "low" if title.startswith("The low") else "high"


def decided_by(title, rules, table):
    """The winner, provided that the misreading picks somebody else."""
    half = half_meant(title)
    (winner,) = winners(rules, table, half)
    if title == "Short hands":
        losers = (seat.cards for seat in table.seats if seat.name != winner)
        assert any(map(looks_like_a_run, losers))
    else:
        mistaken, other_half = MISREADINGS[title](rules, half)
        assert winner not in winners(mistaken, table, other_half)
    return winner


def looks_like_a_run(cards):
    ranks = {card.rank for card in cards}
    in_a_row = len(ranks) == len(cards) == max(ranks) - min(ranks) + 1
    return in_a_row or len({card.suit for card in cards}) == 1


SHOWDOWNS = {*MISREADINGS, "Short hands"}


def best_showing(rules, table):
    """Of a table on which only the face-up cards are known."""
    hands = [seat.cards for seat in table.seats]
    common = rules | {"wild": [entry for entry in rules.get("wild", []) if entry != "low hole"]}
    wild = [RANKS[rank] for rank in wild_ranks(common, hands, 0, ())]
    rank = kit.best_low if rules.get("pot") == ["low"] else kit.best_hand
    return max(table.seats, key=lambda seat: rank(known(seat.cards), wild)).name
