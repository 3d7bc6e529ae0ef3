"""The levels that come before any game: ranks, hands, wilds, lows and betting."""

from kit.cards import DECK, RANK_NAMES, Card, Pile, read_cards
from kit.course.decisions import dealt, raised
from kit.course.levels.playing import calling, facing_a_bet
from kit.course.levels.puzzle import Level, tap_one, tap_some
from kit.course.levels.shapes import best_pick, best_player
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene
from kit.engine.dealer import Asking, Dealer
from kit.engine.rules import RuleSheet
from kit.engine.steps import StepKind
from kit.engine.table import Seat
from kit.engine.verdict import Claim
from kit.hands import best_hand, best_low
from kit.poker.game import PokerGame


class PlainPoker(PokerGame):
    """The least that has a bet in it."""

    rules = RuleSheet("Plain poker", deal="Everyone gets five private cards, bets once, and shows.")
    hand_size = 5

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(5)
        dealer.tell(self.rules.deal, "Everyone gets five private cards.", kind=StepKind.DEAL)
        yield from self.betting_round(dealer)
        self.showdown(dealer)


def yours(cards: str) -> Scene:
    return Scene.closeup(Seat(YOU, cards=read_cards(cards)))


def ranks(_: object) -> Question:
    spades, mine = DECK[::4], read_cards("Td Kh 5c Jd")
    table = Scene.closeup(Seat("The ranks, from low to high", cards=spades), Seat(YOU, cards=mine))

    def judge(card: Card) -> Mark:
        shown, name = table.lighting(card, spades[card.rank]), RANK_NAMES[card.rank]
        if card == max(mine):
            return right(
                f"Only an ace beats a {name}. Its suit (hearts) makes no difference.", shown
            )
        return wrong(f"Find the {name} among the ranks. You hold one that comes later.", shown)

    return tap_one(
        "A card's rank runs from 2 up to 10, then jack (J), queen (Q), king (K) and ace (A). "
        "Tap your highest card.",
        table,
        mine,
        judge,
        hint="Start from the ace and work down the ranks, until you meet one that you hold.",
    )


def a_pair(_: object) -> Question:
    table = yours("8h Ks 3h 8c Qd")

    def judge(two: Pile) -> Mark:
        first, second = two
        if first.rank == second.rank:
            hand = best_hand(table.held())
            words = f"That is {hand.description}. It beats any hand with no pair, even an ace."
            return right(words, table.lighting(*two).noting({YOU: hand.description}))
        close = "share a suit, but not a rank" if first.suit == second.suit else "differ in rank"
        return wrong(f"{first.label} and {second.label} {close}.", table)

    prompt = "Your five cards are your hand. Two of the same rank make a pair: tap your pair."
    return tap_some(prompt, table, table.held(), 2, judge, hint="Look for one number twice.")


def more_alike(_: object) -> Question:
    hands = {"Ann": "As Ad Qc 8h 5s", "Ben": "4s 4h 4c Jd 7h", "Cleo": "Kh Kc 9s 9d 2c"}
    return best_player(
        "Two pairs beat one pair, and three of a kind beat both, whatever their ranks. "
        "Tap the player who wins.",
        Scene.closeup(*(Seat(name, cards=read_cards(cards)) for name, cards in hands.items())),
        {name: Claim.of(best_hand(cards)) for name, cards in hands.items()},
        then="{who} wins with {hand}. Ranks matter only between hands of the same kind.",
        hint="Who has three cards of one rank?",
    )


def best_five(_: object) -> Question:
    table = yours("5h 6c 7h 8s 9h Jh 2h")
    return best_pick(
        "Five ranks in a row are a straight, and five of one suit (all hearts, say) are a flush, "
        "which is better. Only five cards count: tap your best five.",
        table,
        table.held(),
        5,
        best_hand,
        best_hand(table.held()),
        then="It beats the straight from 5 to 9, and either beats three of a kind.",
        hint="Count your hearts.",
    )


def wilds(_: object) -> Question:
    offered, mine = read_cards("Ah 2c 4d"), read_cards("Qs Qd 9c 9h")
    table = Scene.closeup(Seat("Take one", cards=offered), Seat(YOU, cards=mine))
    hands = {card: best_hand([*mine, card], wild="2") for card in offered}

    def judge(card: Card) -> Mark:
        hand, claim = hands[card], Claim.of(hands[card])
        left = tuple(other for other in offered if other != card)
        taken = table.changing("Take one", cards=left).changing(YOU, cards=(*mine, card))
        if hand == max(hands.values()):
            words = "It becomes a third queen. Three alike and a pair are a full house"
            return right(f"{words}, which beats a flush.", taken.showing(claim))
        words = f"{card.label} matches nothing, so you still have {hand.description}."
        return wrong(words, table.showing(claim))

    return tap_one(
        "A wild card counts as any card you like, and here twos are wild. Tap the fifth card "
        "that would help you most.",
        table,
        offered,
        judge,
        hint="Which of the three could be another queen?",
    )


def lows(_: object) -> Question:
    table = yours("Ad 3s 3h 4c 6d 7s Kh")
    return best_pick(
        "Some games also reward the lowest hand, where an ace counts as 1 and a pair spoils it. "
        "Tap your lowest five.",
        table,
        table.held(),
        5,
        best_low,
        best_low(table.held()),
        then="Lows are compared from their highest card down, so 5-4-3-2-A is the best of all.",
        hint="Take five different ranks, starting with the ace.",
    )


def your_call(_: object) -> Question:
    play = dealt(PlainPoker(), {"Ann": "Ks Kd Kc 8h 8s", "Ben": "Jh Js 5d Jc Jd"})
    return facing_a_bet(
        "A real hand, and Ann has bet. Will you call (match it), fold (give up) or raise "
        "(bet more)?",
        raised(play),
        hint="Four of a kind beats even a full house.",
    )


HIGH_CARDS = Level("High cards", ranks)
PAIRS = Level("A pair", a_pair)
MORE_ALIKE = Level("Who wins?", more_alike)
BEST_FIVE = Level("Your best five", best_five)
BASIC_LEVELS = (
    HIGH_CARDS,
    PAIRS,
    MORE_ALIKE,
    BEST_FIVE,
    Level("Wild cards", wilds),
    Level("Low hands", lows),
    Level("Betting", lambda _: calling(PlainPoker())),
    Level("Your move", your_call),
)
