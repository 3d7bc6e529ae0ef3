"""How the bots play Criss Cross, and its strategy card."""

from itertools import combinations
from typing import NamedTuple

from kit.bots.card import (
    CardRules,
    Gap,
    a_hand,
    at_least,
    bet_first,
    call_if_cheap,
    card_rule,
    careful_rivals,
    give_up,
    has_bet,
    keep_raising,
    pot_pays,
    this_round,
)
from kit.coach.strategy import Turn, chance_to_beat_all, hand_score, short_hand_score
from kit.engine.cards import RANKS, Pile
from kit.engine.hands import CATEGORIES, Hand, ace_low, any_mix, best_of
from kit.engine.rules import Fact
from kit.games.criss_cross.rules import ARMS, CENTRE, CrissCross
from kit.parts import Strategy

STYLES = {"Steady": "bets a hand that is ahead so far, calls a fair price, and otherwise folds"}

# The median hand, by how many cards it has so far.
USUAL_LEVEL = {2: 0.7, 3: 0.85, 4: 0.9, 5: 1.0, 6: 1.6, 7: 2.0, 8: 2.7}
USUAL_PIPS = {2: 56, 3: 50, 4: 45, 5: 38, 6: 31, 7: 28, 8: 26}
WILDS_ADD_LEVELS, WILDS_SAVE_PIPS = 3, 7


def guess_share(game: CrissCross, turn: Turn) -> float:
    """From leads over a typical hand, in log-odds. A pair in an arm lifts everybody's hand."""
    table, wild, hands = turn.table, game.wild_on(turn.table), piles(game, turn)
    size, has_wilds = max(map(len, hands)), wild is not None
    doubt = 0.5 + table.board.count(None) / 8 + game.centre_wild / 2
    arms = [hand[len(turn.view.cards) :] for hand in hands]
    lift = max(len(arm) - len({card.rank for card in arm}) for arm in arms)
    par = USUAL_LEVEL[size] + lift + has_wilds * WILDS_ADD_LEVELS
    leads = [(max(height(hand, wild) for hand in hands) - par) / doubt]
    if game.hi_lo:
        par = USUAL_PIPS[size] - has_wilds * WILDS_SAVE_PIPS
        leads.append((par - min(pips(hand, wild) for hand in hands)) / (5 * doubt))
    return sum(chance_to_beat_all(turn, lead) for lead in leads) / len(leads)


def height(cards: Pile, wild: int | None) -> float:
    if len(cards) < 5:
        return short_hand_score(cards)
    return hand_score(best_of(Hand, combinations(cards, 5), wild).value)


def pips(cards: Pile, wild: int | None) -> int:
    """The five lowest different cards added up. A wild counts 2, and a missing card 14."""
    numbers = {ace_low(card.rank) for card in cards if card.rank != wild}
    wilds = [2 for card in cards if card.rank == wild]
    return sum(sorted([*numbers, *wilds, *[14] * 5])[:5])


@card_rule(
    "With at least {strong}[if hi_lo: or a {strong_low:word} low] in either arm, {keep_raising}."
    "[if raises_early: Before the centre turns, a pair of queens, kings or aces is enough, unless "
    "a careful player has bet in this round.]"
)
def bet_a_big_hand(game: CrissCross, turn: Turn) -> str | None:
    bar = bars(game)
    big = holds(game, turn, bar.strong) or low_cards(game, turn, bar.strong_low) >= 5
    is_early = raises_early(game) and not centre_up(turn)
    is_safe = is_early and not has_bet(careful_rivals(turn), this_round(turn))
    big = big or (is_safe and any(map(has_a_high_pair, piles(game, turn))))
    return keep_raising(game, turn) if big else None


@card_rule("With at least {early} before the centre turns, or {late} after, {bet_first}.")
def bet_a_fair_hand(game: CrissCross, turn: Turn) -> str | None:
    early, late = worth_a_bet(game)
    return bet_first(turn) if holds(game, turn, late if centre_up(turn) else early) else None


@card_rule(
    "Before it turns, check or call with a pair[if hi_lo:, or {lows:word} different cards from "
    "ace to seven], or if the pot is four times the price{unless_dear}."
)
def call_early(game: CrissCross, turn: Turn) -> str | None:
    hopeful = holds(game, turn, "pair") or low_cards(game, turn, 7) >= bars(game).lows
    stays = (hopeful or pot_pays(turn, 4)) and not centre_up(turn)
    return call_if_cheap(game, turn) if stays else None


@card_rule(
    "Once it is up, check or call with at least {fair}[if hi_lo: or a {fair_low:word} low]"
    "{unless_dear}."
)
def call_at_the_end(game: CrissCross, turn: Turn) -> str | None:
    bar = bars(game)
    hopeful = holds(game, turn, bar.fair) or low_cards(game, turn, bar.fair_low) >= 5
    return call_if_cheap(game, turn) if hopeful and centre_up(turn) else None


class Bars(NamedTuple):
    """What is worth playing. More cards make bigger hands, and so do wilds."""

    strong: str
    fair: str
    lows: int
    """How many low cards are worth staying in for, until the centre turns."""
    strong_low: int
    """The highest card of a low that is worth a bet."""
    fair_low: int


# By the number of private cards.
PLAIN = {
    2: Bars("two pair", "pair", 3, 9, 10),
    3: Bars("three of a kind", "two pair", 3, 7, 9),
    4: Bars("three of a kind", "two pair", 4, 7, 9),
    5: Bars("straight", "three of a kind", 4, 6, 7),
}
WILD = {
    2: Bars("straight", "three of a kind", 3, 7, 9),
    3: Bars("full house", "three of a kind", 3, 6, 7),
    4: Bars("four of a kind", "flush", 4, 5, 6),
    5: Bars("four of a kind", "full house", 4, 5, 6),
}
FOR_BIG_BETS = {"two pair": "three of a kind", "three of a kind": "straight", "straight": "flush"}


def bars(game: CrissCross) -> Bars:
    usual = (WILD if game.centre_wild else PLAIN)[game.hole]
    if game.limit == "fixed":
        return usual
    return usual._replace(strong=FOR_BIG_BETS.get(usual.strong, usual.strong))


def worth_a_bet(game: CrissCross) -> tuple[str, str]:
    """The least hand to open the betting with, before the centre turns and after."""
    return ("pair", bars(game).fair) if game.limit == "fixed" else ("two pair", bars(game).strong)


def raises_early(game: CrissCross) -> bool:
    return bars(game).strong == "three of a kind" and game.limit == "fixed"


def has_a_high_pair(cards: Pile) -> bool:
    ranks = [card.rank for card in cards if card.rank >= RANKS.index("Q")]
    return len(set(ranks)) < len(ranks)


def centre_up(turn: Turn) -> bool:
    return turn.table.board[CENTRE] is not None


def piles(game: CrissCross, turn: Turn) -> list[Pile]:
    """Your cards with what shows of the row, and with what shows of the column."""
    table = turn.table
    arms = (table.showing(table.board[place] for place in arm) for arm in ARMS.values())
    return [turn.view.cards + arm for arm in arms]


def holds(game: CrissCross, turn: Turn, least: str) -> bool:
    wild = game.wild_on(turn.table)
    return any(at_least(made(pile, wild), least) for pile in piles(game, turn))


def made(cards: Pile, wild: int | None) -> str:
    """The kind of hand that these cards make, even if there are not yet five."""
    return best_of(Hand, any_mix(cards), wild if len(cards) >= 5 else None).category


def low_cards(game: CrissCross, turn: Turn, highest: int) -> int:
    """In hi-lo, how many different cards from the ace up to `highest` your better arm gives you."""
    wild = game.wild_on(turn.table)
    counts = (
        len({card.rank for card in pile if card.rank != wild and ace_low(card.rank) <= highest})
        + sum(card.rank == wild for card in pile)
        for pile in piles(game, turn)
    )
    return max(counts) if game.hi_lo else 0


def facts(game: CrissCross) -> dict[str, Fact]:
    early, late = worth_a_bet(game)
    named = {**bars(game)._asdict(), "early": early, "late": late}.items()
    words = {name: a_hand(bar) if bar in CATEGORIES else bar for name, bar in named}
    return {**words, "raises_early": raises_early(game)}


CARD = CardRules(
    (bet_a_big_hand, bet_a_fair_hand, call_early, call_at_the_end, give_up),
    edge=Gap(1.0, 0.5),
    gives_up=Gap(2.2, 0.5),
    facts=facts,
)
BOT = Strategy(guess_share=guess_share, styles=STYLES, card=CARD)
