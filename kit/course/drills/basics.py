"""Five cards against five: the order of hands, kickers, straights, wilds and lows."""

from dataclasses import replace

from kit.cards import ACE, DECK, KING, RANK_NAMES, RANKS, Pile, rank_plural
from kit.course.drills.asking import Answer, Drill, Hints, position
from kit.course.drills.dice import Dice, need
from kit.course.drills.shapes import holding, names, who_wins_or_pays
from kit.course.question import Hint, PickOne, Question
from kit.course.scene import Scene
from kit.engine.game import Game
from kit.engine.house_rules import house_rule
from kit.engine.rules import POKER_HANDS, Rule
from kit.engine.table import Table
from kit.engine.verdict import Claim, Ledger, Verdict, spotlight
from kit.hands import CATEGORIES, Hand, best_hand, best_low

SHAPES = {"pair": "aabcd", "two pair": "aabbc", "three of a kind": "aaabc", "full house": "aaabb"}
SHAPES |= {"high card": "abcde", "four of a kind": "aaaab"}
WHEEL = (ACE, 0, 1, 2, 3)


class Basics(Game):
    """Not a game to play: just hands to compare."""

    rules = POKER_HANDS
    hand_size = 5
    table_sizes = (1, 2)

    wild: str | None = house_rule(None, "Wild rank", [None, *RANKS])
    low: bool = house_rule(False, "The lowest hand wins")

    def claim(self, table: Table, seat: int) -> Claim:
        return Claim.of((best_low if self.low else best_hand)(table.cards(seat), self.wild))

    def settle(self, table: Table) -> Verdict:
        ledger, rule = Ledger(self, table), POKER_HANDS.low if self.low else POKER_HANDS.order
        claims = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(rule, claims)
        ledger.contest(rule, claims, table.pot)
        *reasons, last = ledger.reasons  # no chips are in sight, so leave them unsaid
        sentence = "{who} tie, and share it." if last.chips[1:] else "{who} wins."
        return replace(ledger.verdict(), reasons=(*reasons, replace(last, template=sentence)))


def hands_only(game: Basics, question: Question) -> Question:
    """The question with its hands drawn large, since there is no table to fit round them."""

    def named(scene: Scene) -> Scene:
        table, light = scene.table, scene.spotlight
        closeup = Scene.closeup_of(game, table)
        for seat in table.live:
            claim, name = game.claim(table, seat), table.name(seat)
            # A wrong answer may spend a wild differently, and then the hand has another name.
            if spotlight([seat], [claim]).became == light.became:
                closeup = closeup.changing(name, cards=claim.cards).noting({name: claim.title})
        return closeup.under(light._replace(cards=sum(map(table.cards, light.seats), ())))

    assert isinstance(question.scene, Scene)
    marks = {option: question.mark(option) for option in question.options}
    marks |= {
        option: mark._replace(scene=mark.scene and named(mark.scene))
        for option, mark in marks.items()
    }
    return replace(
        question,
        form=PickOne(question.options, marks),
        scene=Scene.closeup_of(game, question.scene.table),
        hints=tuple(Hint(hint.words) for hint in question.hints),
    )


def made(dice: Dice, category: str) -> Pile:
    """Five cards of a category."""
    ranks = dice.mixed(range(13))
    if category == "flush":
        cards = dice.deal(5, lambda card: card.suit == ranks[0] % 4)
    elif category == "straight":
        cards = dice.ranked(*range(ranks[0] % 9, ranks[0] % 9 + 5))
    else:
        cards = dice.ranked(*(ranks["abcde".index(letter)] for letter in SHAPES[category]))
    need(best_hand(cards).category == category)
    return cards


def duel(
    game: Basics, dice: Dice, rule: Rule, tempting: Pile, other: Pile, why: str, hints: Hints
) -> Question:
    """Two hands, in either order, of which the tempting one doesn't win alone."""
    seat = dice.pick((0, 1))
    hands = [dice.mixed(hand) for hand in ([other, tempting] if seat else [tempting, other])]
    table = position(game, hands)
    trap = Answer(names(table, [seat]), why, spotlight([seat], [game.claim(table, seat)]))
    text = "The lowest hand wins. Who takes it?" if game.low else "Who wins, or do they share it?"
    return hands_only(game, who_wins_or_pays(game, table, rule, text, hints=hints, traps=[trap]))


def order(game: Basics, dice: Dice) -> Question:
    ladder = list(CATEGORIES)
    rung = dice.case(1, 2, 2, 3, 4, 4, 5, 6)
    worse, better = made(dice, ladder[rung]), made(dice, ladder[rung + 1])
    need(best_hand(worse).ranks[0] > best_hand(better).ranks[0])
    why = f"Bigger cards don't help here: any {ladder[rung + 1]} beats any {ladder[rung]}."
    hints = (
        "Name each hand before you look at how big its cards are.",
        f"From the bottom: {', '.join(ladder[1:8])}.",
    )
    return duel(game, dice, POKER_HANDS.order, worse, better, why, hints)


def kickers(game: Basics, dice: Dice) -> Question:
    pair, second, *rest = dice.mixed(range(13))
    high, next_best, third, *lower = sorted(rest[:6], reverse=True)
    if dice.case(True, False):
        better = dice.ranked(pair, pair, high, lower[1], lower[2])
        worse = dice.ranked(pair, pair, next_best, third, lower[0])
    else:
        better, worse = (dice.ranked(pair, pair, second, second, k) for k in (high, third))
    why = "The pairs tie, so the highest card left over decides. That card is called the kicker."
    hints = "All five cards count.", "Set the pairs aside, and compare the highest card left."
    return duel(game, dice, POKER_HANDS.order, worse, better, why, hints)


def suits(game: Basics, dice: Dice) -> Question:
    one = made(dice, dice.case("high card", "pair", "two pair", "straight"))
    twin = dice.ranked(*(card.rank for card in one))
    why = "The ranks match card for card, and no suit beats another."
    hints = "Compare them card by card.", "Look for a rank that one hand has and the other lacks."
    need(best_hand(one) == best_hand(twin))
    return duel(game, dice, POKER_HANDS.order, one, twin, why, hints)


def wheel(game: Basics, dice: Dice) -> Question:
    low = dice.ranked(*WHEEL)
    need(best_hand(low).category == "straight")
    hints = "An ace can be high or low.", "Try putting an ace before the two."
    if dice.case(True, False):
        why = "In A-2-3-4-5 the ace is low. That makes it five high: the lowest straight."
        return duel(game, dice, POKER_HANDS.order, low, made(dice, "straight"), why, hints)
    other = made(dice, dice.pick(["two pair", "three of a kind"]))
    why = "A-2-3-4-5 is a straight, called the wheel, and a straight beats this hand."
    return duel(game, dice, POKER_HANDS.order, other, low, why, hints)


def wrapping(game: Basics, dice: Dice) -> Question:
    start = dice.pick(range(KING - 2, ACE))
    wrapped = dice.ranked(*(rank % 13 for rank in range(start, start + 5)))
    why = "A straight can't go round the corner from king to ace to two. This is only ace high."
    hints = "Check that every straight is real.", "An ace can end a straight or begin one."
    return duel(game, dice, POKER_HANDS.order, wrapped, made(dice, "pair"), why, hints)


def wilds(game: Basics, dice: Dice) -> Question:
    base = dice.mixed(made(dice, dice.case("straight", "flush", "full house", "four of a kind")))
    wild = RANKS.index(dice.pick("27"))
    need(all(card.rank != wild for card in base))
    cards = dice.mixed([*base[:4], *dice.ranked(wild)])
    game = Basics(wild=RANKS[wild])
    table = position(game, [cards])
    best, plain = game.claim(table, 0), Claim.of(best_hand(cards))
    traps = [(plain, f"That treats the {RANK_NAMES[wild]} as itself, but it can be any card.")]
    (joker,) = (card for card in cards if card.rank == wild)
    for card in sorted(set(DECK).difference(cards), reverse=True):
        if card.rank in [held.rank for held in base]:
            hand = best_hand([*base[:4], card])
            why = f"{joker.label} could be {card.label}, but it can do better than that."
            five = tuple(joker if held == card else held for held in hand.cards)
            traps.append((Claim.of(Hand(hand.value, five, {joker: card})), why))
    text = f"{rank_plural(wild).capitalize()} are wild. What is {table.name(0)}'s hand?"
    hints = "A wild becomes whichever card helps most.", "Cover the wild. What do the four need?"
    question = holding(game, table, POKER_HANDS.wild, text, (0,), best, traps=traps, hints=hints)
    return hands_only(game, question)


def lows(game: Basics, dice: Dice) -> Question:
    case = dice.case("top", "ace", "straight", "pair")
    small = [ACE, *range(7)]
    better, worse = (dice.ranked(*dice.mixed(small)[:5]) for _ in range(2))
    if case == "top":
        need(sum(card.pips for card in worse) < sum(card.pips for card in better))
        why = "Lows aren't added up. Compare the highest cards first, and the lower one wins."
    elif case == "ace":
        need(ACE in best_low(better).ranks and ACE not in best_low(worse).ranks)
        why = "In a low hand an ace is 1, the best card there is."
    elif case == "straight":
        need(best_hand(better).category == "straight")
        why = "Straights don't count against a low, so the other hand is simply lower."
    else:
        four = dice.mixed(small[:5])[:4]
        better, worse = made(dice, "high card"), dice.ranked(four[0], *four)
        why = "These cards are small, but they hold a pair, and any hand without a pair is lower."
    need(best_low(better) > best_low(worse))
    hints = (
        "Aces are 1, pairs are bad, and straights don't count.",
        "Look for a pair. Then read each hand from its highest card down.",
    )
    return duel(Basics(low=True), dice, POKER_HANDS.low, worse, better, why, hints)


HAND_DRILLS = {
    "order": Drill("The order of hands", order),
    "kickers": Drill("Kickers", kickers),
    "wheel": Drill("Aces in straights", wheel),
    "wrapping": Drill("Where straights end", wrapping),
    "suits": Drill("Close finishes", suits),
    "wilds": Drill("Wild cards", wilds),
    "lows": Drill("Low hands", lows),
}
