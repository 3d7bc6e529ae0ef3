"""What teaches Screw Your Neighbor: levels, drills, prepared hands, beliefs and exercises."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from kit.engine.cards import ACE, DECK, KING, Card, Pile, known, shuffled
from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.rules import Rule
from kit.engine.table import Seat, Step, Table
from kit.engine.verdict import Verdict
from kit.engine.words import counted
from kit.games.screw_your_neighbor.rules import RULES, ScrewYourNeighbor
from kit.parts import Lessons
from kit.teaching.decisions import dealt
from kit.teaching.drill_shapes import (
    Answer,
    Drill,
    Hints,
    names,
    position,
    summed_up,
    who_wins_or_pays,
)
from kit.teaching.drills import MOST_PLAYED, paying_rule, played_hand
from kit.teaching.examples import Cases, Event, Sample, Script, deals
from kit.teaching.labs import Belief
from kit.teaching.levels import Level, decide, laid, tap_one, who_is_paid
from kit.teaching.prompts import Answers, Tab, TabQuestion
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import YOU, Scene

THE_DECK = "The deck"
IN_TURN = "← Turns go to the left"


def players(game: ScrewYourNeighbor, table: Table, *hidden: str) -> Scene:
    """Everyone in a row, and then the deck if it is in play. The `hidden` lie face down."""
    row = Scene.closeup_of(game, table, IN_TURN).with_board(())
    if table.board:
        row = row.with_seats((*row.table.seats, Seat(THE_DECK, cards=table.board)))
    return row.but(face_down=frozenset(card for name in hidden for card in row.held(name)))


def lowest_pays(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="9d", Ben="As", Cleo="4h", Dev="Qc")
    return who_is_paid(
        "Everyone gets one card, and the lowest pays a chip. Cards run [if ace_low:A, ]2 up "
        "to 10, J, Q, K[unless ace_low:, A]: tap who pays.",
        players(game, table).but(heading=""),
        game.settle(table),
        why_not={
            "Ann": "Ann has a nine, and somebody is lower.",
            "Ben": "An ace is the highest card here, so Ben is safe.",
            "Cleo": "A four is low, but here an ace counts as 1.",
            "Dev": "A queen is above every number, so Dev is safe.",
        },
        then=f"Everyone starts with {counted(game.lives)}, and is out when they have none. The "
        "last one left wins.",
        hint="The ace (A) is the [if ace_low:lowest][unless ace_low:highest] card of all.",
        paying=True,
    )


def swap(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Td", You="3s", Ben="9h", Cleo="6c")
    row = players(game, table, "Ann", "Ben", "Cleo")

    def judge(name: str) -> Mark:
        seat = row.names.index(name)
        if seat == row.names.index(YOU) + 1:
            swapped = players(game, game.swapped(table, 1, seat, False), "Ann", "Cleo")
            words = f"You get {table.cards(seat)[0].label}, and {name} now has your three."
            return right(f"{words} Now it is his turn.", swapped.lighting(YOU, name))
        where = "is on your right" if seat == 0 else "is two places to your left"
        return wrong(f"{name} {where}. Swap with your neighbor on the left.", row.lighting(YOU))

    return tap_one(
        "On your turn, keep your card, or swap it unseen with the player on your left. Your three "
        "is low: tap the player to swap with.",
        row,
        ["Ann", "Ben", "Cleo"],
        judge,
        hint="Who sits next to you, where the arrow points?",
    )


def kings_block(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Ah", Ben="Qs", Cleo="Kd", Dev="2c")
    row = players(game, table).but(heading="")

    def judge(name: str) -> Mark:
        seat = row.names.index(name)
        (card,) = table.cards(seat)
        if game.may_block(table, seat):
            words = f"{name} shows the king, and whoever asked must keep their own card."
            return right(words, row.lighting(card).noting({name: "blocks"}))
        higher = game.height(card) > game.height(table.cards(2)[0])
        words = "An ace is higher than a king, but" if higher else f"{card.label} is not a king, so"
        return wrong(f"{words} {name} must hand it over.", row.noting({name: "must swap"}))

    return tap_one(
        "Only a king (K) can refuse a swap, by being shown. Tap the one player who could refuse.",
        row,
        row.names,
        judge,
        hint="A king is marked K.",
    )


def last_player(game: ScrewYourNeighbor) -> Question:
    table = laid(game, "Kh", Ann="Td", Ben="9h", You="2s")
    row, (top,) = players(game, table, "Ann", "Ben", THE_DECK), known(table.board)

    def judge(name: str) -> Mark:
        if name != THE_DECK:
            words = f"{name}'s turn is over, and a swap never goes back."
            return wrong(words, row.noting({name: "has played"}))
        blocked = game.may_block(table, None)
        words = f"You draw {top.label}. You keep even a king, if it comes from the deck."
        if blocked:
            words = f"Bad luck: it is {top.label}, and at this table a king on the deck blocks too."
        after = players(game, game.swapped(table, 2, None, blocked), "Ann", "Ben")
        return right(words, after.lighting(top))

    return tap_one(
        "The last player has no neighbor, and may take the top of the deck instead. You are "
        "last, with a two: tap what you swap with.",
        row,
        ["Ann", "Ben", THE_DECK],
        judge,
        hint="Ann and Ben have both had their turns.",
    )


def tied_for_lowest(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Jd", Ben="5s", Cleo="8h", Dev="5d")
    return who_is_paid(
        "After the last turn, everyone shows. All who tie for lowest pay"
        "[if dealer_wins_ties:, except the last player]: tap everyone who pays.",
        players(game, table),
        game.settle(table),
        why_not={
            "Ann": "A jack is above every number, so Ann is safe.",
            "Cleo": "Cleo's eight beats the fives, so she is safe.",
            "Dev": "Dev ties for lowest, but he played last, so a tie costs him nothing.",
        },
        then="Red or black makes no difference. In the next hand, Ben goes first and Ann last.",
        hint="Two players have the same low number.",
        paying=True,
    )


def two_left(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="4d", Ben="Ks")
    row = players(game, table).but(heading="Ann goes first, and asks to swap")
    blocked = game.may_block(table, 1)
    after = game.swapped(table, 0, 1, blocked)
    why = (
        "Ben has seen his king, so he blocks, and Ann keeps her four."
        if blocked
        else "Ben hasn't seen his king, so he can't block, and Ann takes it."
    )

    def judge(name: str) -> Mark:
        (king,) = table.cards(1)
        if king in after.cards(row.names.index(name)):
            return right(why, players(game, after).but(heading=row.heading).lighting(king))
        return wrong(why, row.noting({"Ben": "has looked" if blocked else "hasn't looked"}))

    return tap_one(
        "When only two are left, [unless heads_up_peek:the second may not look at their card until "
        "the first has played][if heads_up_peek:this table still lets both look]. "
        "Tap who has the king after Ann's turn.",
        row,
        row.names,
        judge,
        hint="To block, Ben has to know that he holds a king.",
    )


def your_move(game: ScrewYourNeighbor) -> Question:
    play = dealt(game, {"Ann": "4s", "Ben": "2h", "Cleo": "9d"}, "Jc").choose("swap")
    given: Card = play.view(1).table.cards(0)[0]
    meanings = {
        "keep": f"Ann now has your {given.label}, so your four can't be lowest.",
        "swap": f"Ann now has your {given.label}, so your four is safe. A swap could only risk it.",
    }
    return decide(
        f"A real hand: Ann has just taken your {given.label} and given you a "
        "four. Keep it, or swap with Cleo, on your left?",
        play,
        why=lambda choice, row: (meanings[choice], row.lighting(given)),
        hint="Only the lowest card pays, and you know what Ann holds.",
    )


LEVELS = (
    Level("The lowest pays", lowest_pays),
    Level("Swap", swap),
    Level("Kings block", kings_block),
    Level("The last player", last_player),
    Level("Ties", tied_for_lowest),
    Level("Two left", two_left),
    Level("Your move", your_move),
)


class AcesBlock(ScrewYourNeighbor):
    def may_block(self, table: Table, holder: int | None) -> bool:
        ace = holder is not None and table.cards(holder)[0].rank == ACE
        return ace or super().may_block(table, holder)


class NothingBlocks(ScrewYourNeighbor):
    def may_block(self, table: Table, holder: int | None) -> bool:
        return False


def play_it_out(table: Table) -> str:
    return f"Starting with {table.name(0)}, each keeps or swaps as marked. Who pays?"


def _table(game: ScrewYourNeighbor, cards: Pile, said: Sequence[str]) -> Table:
    """The last of the cards is the top of the deck, seen only if the dealer wants it."""
    top = cards[-1:] if said[-1] == "swap" else ()
    return position(game, [[card] for card in cards[:-1]], top, said, pot=0)


def _ordinary(dice: Dice, count: int) -> Pile:
    return dice.ranked(*dice.mixed(range(KING))[:count])


def _who_pays(
    game: ScrewYourNeighbor, table: Table, rule: Rule, misread: Verdict, why: str, hints: Hints
) -> Question:
    need(0 < len(misread.takers) <= 2)
    trap = summed_up(misread, names(table, misread.takers))
    rules = [f"{r.label}." for name, r in game.house_rules().items() if getattr(game, name) is True]
    text = " ".join([*rules, play_it_out(table)])
    traps = [Answer(trap.words, why, trap.light, trap.table)]
    return who_wins_or_pays(game, table, rule, text, hints, traps)


def _asked_for(game: ScrewYourNeighbor, dice: Dice, rank: int) -> Table:
    """Three players, one of whom tries to take a card of this rank."""
    seat, cards = dice.pick((0, 1)), list(_ordinary(dice, 4))
    cards[seat + 1] = dice.ranked(rank)[0]
    said = [dice.pick(game.declarations) for _ in range(3)]
    said[seat], said[seat + 1] = "swap", "keep"
    return _table(game, tuple(cards), said)


def _misread(mistake: type[ScrewYourNeighbor], game: ScrewYourNeighbor) -> ScrewYourNeighbor:
    """A mistaken game, with the same switches as the true one."""
    switches = (name for name in mistake.house_rules() if name != "lives")
    return mistake(**{name: getattr(game, name) for name in switches})


def aces(game: ScrewYourNeighbor, dice: Dice) -> Question:
    table = _asked_for(game, dice, ACE)
    why = "That lets the ace block. Only a king can refuse a swap."
    hints = "Make the swaps one at a time.", "Which card is the only one that can block?"
    return _who_pays(game, table, RULES.king, _misread(AcesBlock, game).settle(table), why, hints)


def kings(game: ScrewYourNeighbor, dice: Dice) -> Question:
    table = _asked_for(game, dice, KING)
    why = "That hands the king over, but whoever holds one shows it and refuses."
    hints = "Make the swaps one at a time.", "Not every swap that is asked for happens."
    misread = _misread(NothingBlocks, game).settle(table)
    return _who_pays(game, table, RULES.king, misread, why, hints)


def chain(game: ScrewYourNeighbor, dice: Dice) -> Question:
    table = _table(game, _ordinary(dice, 5), ["swap", "swap", dice.pick(game.declarations), "keep"])
    misread = game.settle(table.with_seat(1, declared="keep"))
    why = f"{table.name(1)} is handed {table.cards(0)[0].label}, but then gets to pass it on."
    hints = (
        "Each player swaps the card that they hold on their turn.",
        "Follow where the lowest card goes.",
    )
    return _who_pays(game, table, RULES.swap, misread, why, hints)


def deck(game: ScrewYourNeighbor, dice: Dice) -> Question:
    cards = _ordinary(dice, 3) + dice.ranked(KING)
    table = _table(
        game, cards, [dice.pick(game.declarations), dice.pick(game.declarations), "swap"]
    )
    misread = replace(game, deck_king_blocks=not game.deck_king_blocks).settle(table)
    why = "That lets the deck's king block, but you keep a king that comes from the deck."
    if game.deck_king_blocks:
        why = "That takes the deck's king, but at this table it blocks."
    hints = "The last player swaps with the deck.", "Does a king on the deck block at this table?"
    return _who_pays(game, table, RULES.last, misread, why, hints)


def last_two(game: ScrewYourNeighbor, dice: Dice) -> Question:
    mine, top = _ordinary(dice, 2)
    table = _table(game, (mine, *dice.ranked(KING), top), ["swap", dice.pick(game.declarations)])
    misread = replace(game, heads_up_peek=not game.heads_up_peek).settle(table)
    second = table.name(1)
    why = f"With two left, {second} may not look yet, and can't block with an unseen king."
    if game.heads_up_peek:
        why = f"At this table {second} may look, and so blocks with the king."
    hints = "The last two have a rule of their own.", f"Has {second} seen that king?"
    return _who_pays(game, table, RULES.no_look, misread, why, hints)


def height(game: ScrewYourNeighbor, dice: Dice) -> Question:
    cards = tuple(dice.mixed(_ordinary(dice, 2) + dice.ranked(ACE)))
    table = _table(game, cards + dice.deal(1), [dice.pick(game.declarations), "keep", "keep"])
    misread = replace(game, ace_low=not game.ace_low).settle(table)
    why = f"The ace is the {'lowest' if game.ace_low else 'highest'} card at this table."
    hints = "The lowest card pays.", "Where does the ace come in the order?"
    return _who_pays(game, table, RULES.deal, misread, why, hints)


def ties(game: ScrewYourNeighbor, dice: Dice) -> Question:
    low, high = sorted(dice.mixed(range(KING))[:2])
    cards = tuple(dice.mixed(dice.ranked(low, low, high)))
    table = _table(game, cards + dice.deal(1), [dice.pick(game.declarations), "keep", "keep"])
    misread = replace(game, dealer_wins_ties=not game.dealer_wins_ties).settle(table)
    why = "Everyone who ties for lowest pays. Suits and seats make no difference."
    if game.dealer_wins_ties:
        why = "They tie for lowest, but at this table the last player doesn't pay for a tie."
    hints = "Find the lowest rank.", "Two players end up with it. Suits don't matter."
    return _who_pays(game, table, RULES.ties, misread, why, hints)


def winner(game: ScrewYourNeighbor, dice: Dice) -> Question:
    """A hand that was played, wound back: once cards have moved, there is nothing to predict."""
    play = played_hand(game, dice)
    end = play.verdicts[0].table
    need(any(seat.declared == "swap" for seat in end.seats))
    *dealt, top = shuffled(DECK, play.setup.seed, 0)[: len(end.seats) + 1]
    seats = tuple(s._replace(cards=(c,), said="") for s, c in zip(end.seats, dealt, strict=True))
    table = end._replace(seats=seats, board=(top if end.board else None,), arrows=()).all_face_up()
    verdict = game.settle(table)
    hints = "Make the swaps one at a time, in turn.", verdict.steps[0].text
    question = who_wins_or_pays(game, table, paying_rule(verdict), play_it_out(table), hints)
    return replace(question, verdict=verdict)


DRILLS = {
    "chain": Drill("Passing a card on", chain),
    "aces": Drill("Asking for an ace", aces),
    "kings": Drill("Asking for a king", kings),
    "deck": Drill("The deck", deck),
    "last-two": Drill("The last two", last_two),
    "ties": Drill("Ties", ties),
    "height": Drill("The order of cards", height),
    "winner": Drill("A whole showdown", winner, patience=MOST_PLAYED),
}


_ONE_HAND = {"deals": 1}
_SOLVED = "Everyone plays perfectly, with a full deck and plenty of chips."

EXAMPLES = (
    Script(
        "A blocked swap",
        "Ann wants to give away her three, but Ben has a king.",
        "3c / Kd / 8h / 6s", "Tc", "swap, block, keep, keep, keep", "ask",
        start=_ONE_HAND,
    ),
    Script(
        "An ace can't block",
        "Ben loses his ace, and the two travels on round the table.",
        "2c / Ad / 5h / 9s", "Jc", "swap, swap, swap, swap", "ask", start=_ONE_HAND,
        seat=1,
    ),
    Script(
        "Keeping a low card",
        "Ben is handed a five. He keeps it, because he knows that Ann now has his three.",
        "5c / 3d / Jh / 9s", "2c", "swap, keep, keep, keep", "ask", start=_ONE_HAND,
        seat=1,
    ),
    Script(
        "The last two",
        "Ben may not look until Ann has chosen, so his king can't block.",
        "4c / Kd", "8s", "swap, swap", "no look", start=_ONE_HAND, seat=1,
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Give each card as it was dealt, before any swaps. The middle is the top of the deck, "
    "which matters only if the dealer swapped.",
    {"3h": "swap", "As": "swap", "Kd": "keep", "5c": "swap"},
    "9s",
    "",
)

BELIEFS = (
    Belief(
        "Keep or swap",
        "Swap anything under a seven, wherever you sit.",
        "When everyone before you has kept, should you keep or swap?",
        4,
        f"Four players. {_SOLVED}",
        "KeepOrSwap",
    ),
    Belief(
        "The no-look rule",
        "With two left, the second player can't look. That makes it even.",
        "Does the no-look rule really make the last two even?",
        2,
        _SOLVED,
        "NoLook",
    ),
    Belief(
        "Le Her",
        "The dealer goes last and wins ties, so the dealer must be ahead.",
        "Who has the advantage in Le Her, this game's French ancestor?",
        2,
        "In Le Her two play, both look, aces are low, a king on the deck blocks, and the "
        f"dealer wins ties. {_SOLVED}",
        "LeHer",
    ),
)


def who_pays() -> Cases:
    for (cards,) in deals(5):
        pays = ScrewYourNeighbor().judge([[card] for card in cards], "", ["keep"] * 5).pays
        yield (cards,), [seat for seat, chips in enumerate(pays) if chips]


def chance_of_paying() -> Cases:
    game = ScrewYourNeighbor()
    for card in DECK[::4]:
        others = [other for other in DECK if other != card]
        paid = sum(game.judge([[card], [other]], "", ["keep"] * 2).pays[0] for other in others)
        yield (card,), paid / len(others)


def lead_meets_a_king(steps: Sequence[Step]) -> list[bool]:
    """Only the lead's neighbor is sure to hold the card that they were dealt.

    A king that is let go counts too, since the lead shows it at the end.
    """
    order, end = steps[0].table.order, steps[-1].table
    has_king = any(card.rank == KING for card in end.cards(order[0]))
    swaps = (arrow for arrow in end.arrows if arrow.seat == order[0] and len(order) > 2)
    return [arrow.kind == "blocked" or has_king for arrow in swaps]


TWOS, MIDDLING = DECK[:4], DECK[4:20]  # whether aces are high or low


class StackedDealer(Dealer):
    """Deals the twos to the seats that had the lowest card."""

    lowest: tuple[int, ...] = ()

    def deal(self, count: int, face_up: bool = False, blind: Iterable[int] = ()) -> list[Card]:
        twos, others = iter(TWOS), iter(MIDDLING)
        cards = [next(twos if seat in self.lowest else others) for seat in self.table.live]
        self.deck = cards[::-1]
        return super().deal(count, face_up, blind)


class ScrewYourNeighborTab(Tab):
    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        text = "Who ended with the lowest card? For a tie, tap them all."
        return None if answers else TabQuestion(text, table.order, len(TWOS))

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        dealer = StackedDealer(game, table.seats, 0, ())
        (dealer.lowest,) = answers
        return dealer


EXERCISES = (who_pays, chance_of_paying)
EVENTS = (Event("The lead's swap meets a king", Fraction(4, 51), lead_meets_a_king),)
LESSONS = Lessons(
    LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, ScrewYourNeighborTab()
)
