"""Play the same hands here and in PokerKit, and compare every turn and every pot.

Hands are scored by a quarter of the first card's rank, so that ties are common and only the betting
is on trial. A difference that is not one of the explained kinds fails the run.
"""

import warnings
from collections import Counter
from fractions import Fraction
from random import Random

import pokerkit as pk

import kit
from kit.engine.hands import Hand

STRUCTURES = {
    "fixed": pk.BettingStructure.FIXED_LIMIT,
    "pot": pk.BettingStructure.POT_LIMIT,
    "none": pk.BettingStructure.NO_LIMIT,
}


class WithBlinds(kit.SlotMachine):
    def claim(self, table, seat, kind=Hand):
        rank = table.cards(seat)[0].rank
        return kit.Claim(rank // 4 if kind is Hand else rank % 3, "a card")

    def qualifies(self, low):
        return True


class WithAntes(kit.PokerGame):
    rules = kit.RuleSheet("With Antes", play="Take a card, bet three times, and show.")
    table_sizes = range(2, 11)
    claim = WithBlinds.claim

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(1)
        for _ in range(3):
            yield from self.betting_round(dealer)
        self.showdown(dealer)


class High(int):
    @classmethod
    def from_game(cls, hole, board):
        (card,) = hole  # PokerKit reads a ValueError as "no hand shown"
        return cls(1 + cls.score("23456789TJQKA".index(card.rank)))

    score = staticmethod(lambda rank: rank // 4)


class Low(High):
    score = staticmethod(lambda rank: rank % 3)


def twin(play):
    """The same table in PokerKit, which divides pots in exact fractions."""
    game, blinds = play.game, getattr(play.game, "blinds", ())
    bets = [blinds[1]] * 4 if blinds else [game.bet] * 3
    caps = [None] * len(bets)
    if game.limit == "fixed":
        bets = [bet * (2 if blinds and number > 1 else 1) for number, bet in enumerate(bets)]
        caps = [3 if blinds and not number else 4 for number in range(len(bets))]
    streets = [
        pk.Street(False, () if n else (False,), int(n > 0), False, pk.Opening.POSITION, bet, cap)
        for n, (bet, cap) in enumerate(zip(bets, caps, strict=True))
    ]
    state = pk.State(
        tuple(job for job in pk.Automation if job != pk.Automation.HOLE_DEALING),
        pk.Deck.STANDARD,
        (High, Low) if getattr(game, "hi_lo", False) else (High,),
        tuple(streets),
        STRUCTURES[game.limit],
        True,
        getattr(game, "ante", 0),
        blinds or 0,
        0,
        play.setup.stacks,
        len(play.setup.stacks),
        mode=pk.Mode.CASH_GAME,  # which allows a fold when checking is free
        divmod=lambda chips, ways: (Fraction(chips, ways), 0),
    )
    for seat in play.table.seats:
        state.deal_hole(repr(seat.cards[0]))
    return state


def why_only_one_may_raise(state, we_may, rises):
    """The explained difference in who may raise. `rises` are the round's bets and raises."""
    seat, full = state.actor_index, state.street.min_completion_betting_or_raising_amount
    fixed = state.betting_structure == STRUCTURES["fixed"]
    faced = max(state.bets) - state.bets[seat]
    if not we_may and rises and max(rises) < full and faced < (full / 2 if fixed else full):
        return "the round's only raises are short all-ins"
    if we_may and fixed and len(rises) >= state.street.max_completion_betting_or_raising_count:
        assert min(rises) < full / 2
        return "a short all-in and the cap"
    if we_may and fixed and min(rises) < full and faced >= full / 2:
        return "half a raise reopens fixed limit"
    raise AssertionError(f"Unexplained: we may raise is {we_may}, after rises of {rises}.")


def compare_hand(play, rng, tally):
    state, game = twin(play), play.game
    big_blind = game.blinds[1] if hasattr(game, "blinds") else 0
    short_blind = play.setup.stacks[len(state.stacks) > 2] < big_blind
    boldness, rises = rng.choice([0.2, 0.5, 0.9]), {}
    while True:
        # PokerKit has the last player with chips check, though nobody is left to bet against.
        while state.actor_index is not None and not state.checking_or_calling_amount:
            if sum(bool(a and b) for a, b in zip(state.statuses, state.stacks, strict=True)) > 1:
                break
            tally["explained, a check with nobody to bet against"] += 1
            state.check_or_call()
        if not (decision := play.decision):
            break
        if short_blind and not play.table.board:
            tally["left out, for a short big blind"] += 1
            return
        assert (decision.seat, play.chips) == (state.actor_index, tuple(state.stacks))
        assert decision.to_call == state.checking_or_calling_amount
        sizes, so_far = decision.sizes, rises.setdefault(state.street_index, [])
        if bool(sizes) != state.can_complete_bet_or_raise_to():
            tally["explained, " + why_only_one_may_raise(state, bool(sizes), so_far)] += 1
            sizes = ()
        elif sizes:
            assert sizes[0] == state.min_completion_betting_or_raising_to_amount
            assert sizes[-1] == state.max_completion_betting_or_raising_to_amount
        tally["turns"] += 1

        fixed_uniforms = rng.random()
        if fixed_uniforms < boldness * 0.2:
            play = play.choose("fold")
            state.fold()
        elif fixed_uniforms < boldness and sizes:
            size = rng.choice([sizes[0], sizes[0], sizes[-1], rng.choice(sizes)])
            so_far.append(size - max(state.bets))
            play = play.choose(f"raise {size}")
            state.complete_bet_or_raise_to(size)
        else:
            play = play.choose(decision.options[0])
            state.check_or_call()

    assert not state.status
    for seat, theirs in enumerate(state.stacks):
        rounding = [v.wins[seat] - v.shares[seat] * v.table.pot for v in play.verdicts]
        assert play.chips[seat] - sum(rounding) == theirs
        assert all(abs(part) < 2 for part in rounding)
    tally.update({"hands paid alike": 1, "with side pots": len(play.verdicts) > 1})


def compare_hands(limit, count):
    rng, tally = Random(limit), Counter()
    for seed in range(count):
        if seed % 2:
            game = WithAntes(limit=limit, ante=rng.choice([1, 2, 5]), bet=rng.choice([2, 5, 10]))
        else:
            blinds = rng.choice([(1, 2), (2, 5), (5, 10)])
            game = WithBlinds(limit=limit, blinds=blinds, hi_lo=rng.random() < 0.5)
        deepest = rng.choice([15, 40, 100, 300])
        stacks = [rng.randint(1, deepest) for _ in range(rng.randint(2, 9))]
        with warnings.catch_warnings(action="ignore"):
            try:
                compare_hand(game.start(len(stacks), seed, stacks=stacks), rng, tally)
            except AssertionError as error:
                error.add_note(f"{game!r}, seed {seed}, stacks {stacks}")
                raise
    return dict(sorted(tally.items(), reverse=True))


def run(count=5_000):
    """Compare so many hands in each limit."""
    for limit in STRUCTURES:
        yield f"limit={limit!r}", compare_hands(limit, count)
