"""Play recipes through the public interface, and check every pot against the plain referee.

The account of which cards lie face up is kept here, from the recipe's steps, the choices made and
the cards that arrive in each hand. The engine's own account is never read.
"""

from collections import Counter, deque
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pokerkit as pk

import kit
from tests.proof.plain_referee import Referee, rank_named, shared_out, side_pots
from tests.proof.random_play import hands_of, random_choice, random_stacks
from tests.proof.random_recipes import random_recipe

POKERKIT = {
    "texas-holdem": [pk.StandardHighHand],
    "omaha": [pk.OmahaHoldemHand],
    "omaha-hi-lo": [pk.OmahaHoldemHand, pk.OmahaEightOrBetterLowHand],
    "seven-card-stud": [pk.StandardHighHand],
    "razz": [pk.RegularLowHand],
}


class Move(NamedTuple):
    seat: int
    kind: str
    choice: str
    chips: tuple  # everybody's, before the choice


def letters(cards):
    return [repr(card) for card in cards]


class Follower:
    """Goes through a recipe's steps beside one finished hand, and keeps the referee told."""

    def __init__(self, game, steps, moves, chips, tally):
        self.game, self.moves, self.chips, self.tally = game, deque(moves), chips, tally
        self.steps, self.end = steps, steps[-1].table
        size = len(chips)
        self.order = [(self.end.dealer + 1 + place) % size for place in range(size)]
        self.referee = Referee(game.recipe, list(self.order), getattr(game, "pig_may_tie", False))
        self.matched = "losers" in self.referee.recipe
        self.arrivals = {seat: deque() for seat in self.order}
        held = [[[]] * size] + [[letters(s.cards) for s in step.table.seats] for step in steps]
        for before, after in pairwise(held):
            for seat in self.order:
                self.arrivals[seat] += [card for card in after[seat] if card not in before[seat]]

    def follow(self):
        referee = self.referee
        for step in referee.recipe["steps"]:
            if len(referee.live) > 1:
                (verb,) = step.keys() - {"up", "to"}
                getattr(self, f"_{verb}")(step[verb], step)
        referee.turned += [card for card in referee.board if card not in referee.turned]
        assert not self.moves, "choices that the recipe doesn't ask for"
        for seat in referee.live:
            assert referee.hands[seat] == letters(self.end.cards(seat)), "another hand"

    def _take(self, seat, count):
        cards = [self.arrivals[seat].popleft() for _ in range(count)]
        self.referee.hands[seat] += cards
        return cards

    def _choices(self):
        moves = [self.moves.popleft() for _ in self.referee.live]
        assert [move.seat for move in moves] == self.referee.live, "asked out of turn"
        return moves

    def _chosen_cards(self, kind, count, among):
        """Each seat's cards. Nobody need be asked who has only so many to choose from."""
        chosen = {}
        for seat in self.referee.live:
            if len(among(seat)) <= count:
                chosen[seat] = among(seat)
                continue
            move = self.moves.popleft()
            assert move[:2] == (seat, kind), "asked out of turn"
            chosen[seat] = [] if move.choice == "keep all" else move.choice.split()[1:]
        return chosen

    def _part_with(self, kind, count):
        referee = self.referee
        faces_matter = any(
            entry.startswith(("after", "low hole")) for entry in referee.recipe.get("wild", [])
        ) or any(half.endswith(("spade", "heart", "diamond", "club")) for half in referee.halves)
        chosen = self._chosen_cards(
            kind, count, referee.face_down if faces_matter else referee.hands.get
        )
        for seat, cards in chosen.items():
            assert not (faces_matter and referee.face_up & set(cards)), "a face-up card left"
            referee.hands[seat] = [card for card in referee.hands[seat] if card not in cards]
            if kind != "pass":  # a passed card keeps its face
                referee.face_up -= set(cards)
        return chosen

    def _deal(self, count, step):
        referee = self.referee
        dealt = [(seat, *self._take(seat, 1)) for _ in range(count) for seat in referee.live]
        for seat, card in dealt if step.get("up") else []:
            referee.face_up.add(card)
            referee.dealt_face_up.append(card)
            if card[0] == rank_named(referee.recipe.get("extra")):
                self._take(seat, 1)

    def _lay(self, count, step):
        cards = letters(self.end.board)[len(self.referee.board) :][:count]
        self.referee.board += cards
        self.referee.turned += cards if step.get("up") else []

    def _turn(self, places, _):
        self.referee.turned += [self.referee.board[place] for place in places]

    def _draw(self, count, _):
        for seat, cards in self._part_with("draw", 0).items():
            assert len(cards) <= count
            self._take(seat, len(cards))

    def _discard(self, count, _):
        assert {len(cards) for cards in self._part_with("discard", count).values()} == {count}

    def _pass(self, count, step):
        live = self.referee.live
        for seat, cards in self._part_with("pass", count).items():
            taker = live[(live.index(seat) + (1 if step["to"] == "left" else -1)) % len(live)]
            assert sorted(self._take(taker, count)) == sorted(cards), "passed to somebody else"

    def _roll(self, count, _):
        for cards in self._chosen_cards("roll", count, self.referee.face_down).values():
            self.referee.face_up.update(cards)

    def _declare(self, kind, _):
        referee, moves = self.referee, self._choices()
        if kind != "in-out":
            referee.declared = {move.seat: move.choice for move in moves}
            return
        staying = {move.seat for move in moves if move.choice == "in"}
        if not self.matched:
            chips = moves[0].chips
            for _, seats in side_pots(self.stakes(chips), referee.live):
                if not any(chips[seat] or seat in seats for seat in staying):
                    staying.update(seats)
        referee.live = [seat for seat in referee.live if seat in staying]

    def _bet(self, opening, _):
        live, first = self.referee.live, True
        waiting = set(live)
        while self.moves and self.moves[0].kind == "bet":
            move = self.moves[0]
            waiting = {seat for seat in waiting if move.chips[seat]}
            if not waiting:
                return
            if first and opening == "showing":
                place = live.index(self.referee.best_showing())
                opener = next(seat for seat in live[place:] + live[:place] if seat in waiting)
                assert move.seat == opener, f"seat {opener} should open, not seat {move.seat}"
                self.tally["openers"] += 1
            first = False
            self.moves.popleft()
            if move.choice == "fold":
                live.remove(move.seat)
            elif move.choice not in ("check", "call"):
                waiting = set(live)
            waiting.discard(move.seat)

    def stakes(self, chips):
        return [before - now for before, now in zip(self.chips, chips, strict=True)]

    def pots(self, final):
        """What each pot should give and cost, by seat."""
        referee = self.referee
        paid = next((i for i, step in enumerate(self.steps) if step.kind == "win"), len(self.steps))
        table = self.steps[paid - 1].table
        if not self.matched:
            stakes = self.stakes([seat.chips for seat in table.seats])
            return [(referee.settle(*pot), {}) for pot in side_pots(stakes, referee.live)]
        if referee.live:
            cap = self.game.cap and self.game.ante * len(self.order)
            return [referee.match(table.pot, cap, final)]
        return [(shared_out(table.pot, self.order) if final else {}, {})]


def check_play(game, rng, tally, hand_types=()):
    players, deals = rng.choice(game.table_sizes), rng.choice([None, None, 2, 3])
    stacks = random_stacks(game, players, rng)
    play = game.start(players, rng.randrange(10**9), stacks=stacks, deals=deals)
    moves, boldness = {}, rng.choice([0.02, 0.1, 0.3])
    while decision := play.decision:
        choice = random_choice(play, rng, boldness)
        if decision.kind == "in-out" and rng.random() < 0.5:
            choice = "in"
        move = Move(decision.seat, decision.kind, choice, play.chips)
        moves.setdefault(play.table.hand_number, []).append(move)
        play = play.choose(choice)

    chips = stacks or [game.starting_chips] * players
    for count, steps in enumerate(hands_of(play), 1):
        number = steps[0].table.hand_number
        if "losers" not in game.recipe and 0 in chips:
            break  # the referee knows nothing of empty seats
        follower = Follower(game, steps, moves.get(number, []), chips, tally)
        verdicts = [verdict for verdict in play.verdicts if verdict.table.hand_number == number]
        try:
            follower.follow()
            expected = [tuple(map(nonzero, pot)) for pot in follower.pots(count == deals)]
            found = [(nonzero(enumerate(v.wins)), nonzero(enumerate(v.pays))) for v in verdicts]
            assert found == expected, f"the engine gives {found}, and the referee {expected}"
            if hand_types and len(follower.referee.live) > 1:
                check_with_pokerkit(follower.referee, hand_types, verdicts[0])
                tally["showdowns as in PokerKit"] += 1
        except Exception as error:
            error.add_note(f"{game.recipe}\nHand {number} of {play.code}")
            raise
        tally.update(hands=1, pots=len(found), showdowns=int(len(follower.referee.live) > 1))
        chips = [seat.chips for seat in steps[-1].table.seats]


def nonzero(amounts):
    return {seat: chips for seat, chips in dict(amounts).items() if chips}


def check_with_pokerkit(referee, hand_types, main_pot):
    board, parts = "".join(referee.board), []
    for kind in hand_types:
        hands = {s: kind.from_game_or_none("".join(referee.hands[s]), board) for s in referee.live}
        hands = {seat: hand for seat, hand in hands.items() if hand is not None}
        parts += [[seat for seat in hands if hands[seat] == max(hands.values())]] if hands else []
    shares = [sum(1 / len(p) / len(parts) for p in parts if seat in p) for seat in referee.hands]
    found = [main_pot.shares[seat] for seat in referee.hands]
    assert all(abs(a - b) < 1e-9 for a, b in zip(shares, found, strict=True)), "not as in PokerKit"


def with_house_rules(text, rng):
    offered = kit.recipe(text).rules_of_play().items()
    rules = {name: rng.choice(rule.offered) for name, rule in offered if rng.random() < 0.4}
    return kit.recipe(text, **rules)


def check_named(name, plays):
    rng, tally = Random(name), Counter()
    for _ in range(plays):
        check_play(with_house_rules(name, rng), rng, tally, POKERKIT.get(name, ()))
    return tally


def check_odd(recipes, seed=0):
    tally = Counter()
    for number in range(seed, seed + recipes):
        rng = Random(number)
        text = random_recipe(rng)
        for _ in range(3):
            check_play(with_house_rules(text, rng), rng, tally)
    return tally


def run(count=200):
    for name in kit.RECIPES:
        yield name, check_named(name, count)
    yield f"{10 * count:,} odd recipes", check_odd(10 * count)
