"""What teaches Bingo: levels, drills, prepared hands, beliefs and exercises."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import comb

from kit.engine.cards import ACE, Card, known, labels, rank_plural, read_cards
from kit.engine.table import Notes, Seat, Spotlight, Step, StepKind, Table
from kit.games.bingo.bot import PAR
from kit.games.bingo.rules import CALLS, RULES, Bingo, dead_cards, dead_ranks, values
from kit.parts import Lessons
from kit.teaching.decisions import dealt
from kit.teaching.declaring import declare, declaring_drills, pig, two_halves
from kit.teaching.drill_shapes import (
    Answer,
    Drill,
    adding_up,
    ask,
    names,
    position,
    who_wins_or_pays,
)
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Event, Sample, Script, deals
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    BETTING,
    Level,
    laid,
    say_number,
    tap_every,
    tap_one,
    who_is_paid,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import YOU, Scene


def throw_away(game: Bingo) -> Question:
    table = laid(game, "8d ?? ?? ?? ?? ?? ??", You="8s Kd 3h 8c Ad")
    (called,) = known(table.board)
    hand = Scene.closeup(
        Seat("The dealer turns up", cards=(called,)), Seat(YOU, cards=table.cards(0))
    )
    gone = dead_cards(hand.held(), dead_ranks(table.board))
    return tap_every(
        "The aim is to run out of cards. When the dealer turns one up, throw away every card of "
        "yours with the same rank (number or letter): tap them.",
        hand,
        hand.held(),
        gone,
        why_not=lambda card: wrong(
            f"Only {rank_plural(called.rank)} go, red or black. You keep {card.label}.",
            hand.lighting(called),
        ),
        then=right(
            f"Both go, face up. {rank_plural(called.rank).capitalize()} are now “dead” for "
            "everyone.",
            hand.lighting(called).but(struck=frozenset(gone)),
        ),
        hint="You hold more than one eight.",
    )


def a_repeat(game: Bingo) -> Question:
    centre = Scene.closeup_of(game, laid(game, "8d Ks 4h Kd ?? ?? ??"))
    turned, (fresh,) = known(centre.table.board), read_cards("Jc")

    def judge(card: Card) -> Mark:
        earlier = turned[: turned.index(card)]
        if card.rank in dead_ranks(earlier):
            board = tuple(fresh if slot == card else slot for slot in centre.table.board)
            words = f"{fresh.label} takes its place. Players bet after each of the seven new ranks."
            return right(words, centre.with_board(board).lighting(fresh))
        words = f"When {card.label} turned up, no other {rank_plural(card.rank)} had. It stays."
        return wrong(words, centre.lighting(*earlier, card))

    return tap_one(
        "Seven cards turn up, one at a time from the left. If a rank comes again, the new card is "
        "replaced from the deck: tap the one that must go.",
        centre,
        turned,
        judge,
        hint="Two cards have the same letter. Which of them came second?",
    )


def run_out(game: Bingo) -> Question:
    table = laid(game, "Qs", Ann="5d", Ben="Qh Qc", Cleo="Qd: fold")
    players = Scene.closeup_of(game, table)
    return who_is_paid(
        "Whoever runs out of cards first wins at once, unless they have folded (given up). "
        "A queen (Q) turns up: tap the winner.",
        players,
        game.settle(table),
        why_not={
            "Ann": "Ann has one card left, but it isn't a queen, so she keeps it.",
            "Cleo": "Cleo's last card is a queen, but she has folded, so she can't win.",
        },
        then="Ben throws away both queens at once, and has none left. Bingo!",
        hint="Who is still playing, and holds only queens?",
    )


def add_up(game: Bingo) -> Question:
    table = laid(game, You="Ks 6d Ah")
    hand, cards = Scene.closeup_of(game, table), table.cards(0)
    low, high = values(cards, "low"), values(cards, "high")

    def counting(terms: list[int]) -> Scene:
        return hand.tagging(dict(zip(cards, map(str, terms), strict=True)))

    by_order = [13, *low[1:]]
    return say_number(
        "If nobody runs out, add up your cards: J, Q and K count 10, and an ace (A) is 1 or 11, "
        "as you like. What is your lowest total?",
        hand,
        sum(low),
        traps={
            sum(high): wrong("That counts the ace as 11. It can be less.", counting(high)),
            sum(by_order): wrong("That counts the king as 13, but it is 10.", counting(by_order)),
            sum(low[:2]): wrong("That leaves out the ace.", counting([*low[:2], 0])),
        },
        then=right(
            f"{' + '.join(map(str, low))} is {sum(low)}. With the ace as 11, the same cards make "
            f"{sum(high)}.",
            counting(low),
        ),
        hint="Count the ace as 1.",
    )


high_and_low = partial(two_halves, Ann="2s 3d: high", Ben="Kh 9c: high", Cleo="4h 5s: low")
the_pig = partial(pig, Ann="As Ad: pig", Ben="Kh Qc 2d: high", Cleo="4h 3s: low")


def your_move(game: Bingo) -> Question:
    hands = {"Ann": "Ks Qh Jd Kc 4s", "Ben": "2h 5d 8c 9s 3d", "Cleo": "Th 6s 7d 8h 4c"}
    play = dealt(game, hands, "4d 8s 9h 5c 7s 3h Ac")
    return declare(
        "A real hand: seven ranks are dead, and nobody has run out. Which way do you declare?",
        play,
        best="high",
        hint="Each of your cards counts 10. Is that high or low?",
    )


LEVELS = (
    Level("Throw it away", throw_away),
    Level("A repeat", a_repeat),
    Level("Bingo!", run_out),
    BETTING,
    Level("Add up", add_up),
    Level("High and low", high_and_low),
    Level("The pig", the_pig),
    Level("Your move", your_move),
)


UNSEEN = (None,) * 5


def showdown(game: Bingo, dice: Dice, said: Sequence[str]) -> Table:
    dead = dice.mixed(range(13))[:CALLS]
    board = dice.ranked(*dead)
    table = position(game, [dice.deal(5) for _ in said], board, said, pot=dice.pick((12, 24, 36)))
    need(not game.first_out(table)[0])
    return game.after_discards(table, dead)


def totals(game: Bingo, dice: Dice) -> Question:
    half, other = dice.case(("high", "low"), ("low", "high"))
    table = showdown(game, dice, [half, other])
    cards, gone, name = table.cards(0), known(table.seats[0].discards), table.name(0)
    aces = tuple(card for card in cards if card.rank == ACE)
    need(aces and gone and len(cards) > 1)
    faces = tuple(card for card in cards if 8 < card.rank < ACE)
    total, ace = sum(values(cards, half)), values(aces, half)[0]
    mistakes = [
        (sum(values(cards, other)), f"Going {half}, an ace counts {ace}, not {12 - ace}.", aces),
        (total + sum(values(gone, half)), "That counts cards that were thrown away.", gone),
        (total + sum(card.rank - 8 for card in faces), "Every face card counts 10.", faces),
        (total + (10 - ace) * len(aces), f"An ace is not a face card: here it counts {ace}.", aces),
    ]
    sums = [(total, f"{name} has {game.half_claim(table, 0, half).words}.", cards), *mistakes]
    text = f"{name} goes {half}. What is {name}'s total?"
    hints = "Count only the cards still held.", f"An ace is 1 or 11. Which helps for {half}?"
    return adding_up(game, table, RULES.totals, text, sums, hints, aces)


def _mid_hand(game: Bingo, dice: Dice, repeat: bool, copies: int) -> Table:
    """A hand in which the last card showing has just been turned, and nobody has acted on it."""
    *dead, fresh = dice.mixed(range(13))[: dice.pick((3, 4, 5))]
    called = dice.pick(dead) if repeat else fresh
    board, held = dice.ranked(*dead, called), dice.ranked(*[called] * copies)
    hand = dice.mixed(held + dice.deal(5 - copies, lambda card: card.rank != called))
    others = dice.deal(5, lambda card: card.rank not in (*dead, called))
    table = game.after_discards(position(game, [hand, others], board), dead)
    need(len(table.cards(0)) > copies)
    unturned = (None,) * (CALLS - len(board))
    return table.with_seat(1, cards=UNSEEN)._replace(board=board + unturned)


def discards(game: Bingo, dice: Dice) -> Question:
    table = _mid_hand(game, dice, repeat=False, copies=dice.case(2, 2, 1, 0))
    called, cards, name = known(table.board)[-1], table.cards(0), table.name(0)
    dead = rank_plural(called.rank)
    same = dead_cards(cards, [called.rank])
    suit = tuple(card for card in cards if card.suit == called.suit)
    tens = tuple(card for card in cards if card.pips == called.pips)
    need(suit)

    def throw(gone: tuple[Card, ...], why: str) -> Answer:
        return Answer(
            labels(gone) or "Nothing", why, Spotlight((0,), (called, *gone)), place=not gone
        )

    holds = f"{name} holds {labels(same) or 'none'}."
    return ask(
        game, table, RULES.call, f"{called.label} turns up. What does {name} throw away?",
        right=[throw(same, f"All {dead} are dead, whatever their suit. {holds}")],
        wrong=[
            throw((), f"There is no choice: all {dead} have to go."),
            throw(same[:1], f"All the {dead} go, not just one."),
            throw(suit, "Those match the suit, but only the rank matters."),
            throw(tens, "Tens and face cards count the same, but they are different ranks."),
        ],
        hints=("Is it the rank that matters, or the suit?", f"Look for {dead}."),
        about=[0], clue=Spotlight((0,), (called,)),
    )  # fmt: skip


def repeats(game: Bingo, dice: Dice) -> Question:
    repeat = dice.case(True, True, False)
    table = _mid_hand(game, dice, repeat, copies=0)
    *before, called = known(table.board)
    rank = rank_plural(called.rank)
    light = Spotlight(cards=tuple(c for c in known(table.board) if c.rank == called.rank))
    fact = f"{rank.capitalize()} {'were already dead' if repeat else 'were still alive'}."
    again = Answer("Replace it from the deck", f"{fact} Only a repeat is replaced.", light, place=1)
    bet = Answer(
        "Discard that rank, and bet", f"{fact} Only a new rank brings a bet.", light, place=2
    )
    skip = Answer("Leave it, and turn the next", "No card is ever just skipped.", light, place=3)
    right = again._replace(why=f"{fact} Replace the card until a new rank comes.")
    if not repeat:
        right = bet._replace(why=f"{fact} Now they die: everyone discards them, and bets.")
    return ask(
        game, table, RULES.repeat, f"{called.label} turns up. What happens next?",
        right=[right], wrong=[again, bet, skip],
        hints=("Seven different ranks die in the end.", f"Were {rank} dead before this card?"),
        clue=Spotlight(cards=(called,)), notes=Notes(dead_ranks=tuple(dead_ranks(before))),
    )  # fmt: skip


def running_out(game: Bingo, dice: Dice) -> Question:
    case, dead = dice.case("first", "folded", "together"), dice.mixed(range(13))[:CALLS]
    board = dice.ranked(*dead)
    quick = dice.deal(5, lambda card: card.rank in dead[:5])
    slow = dice.deal(5, lambda card: card.rank in dead[:6])
    early, late, third = dice.mixed(range(3))
    hands = {early: quick, late: slow, third: dice.deal(5)}
    said = ["fold" if case == "folded" and seat == early else "in" for seat in range(3)]
    table = position(game, [hands[seat] for seat in range(3)], board, said)
    first, second = (max(dead.index(card.rank) for card in hand) for hand in (quick, slow))
    need(first == second if case == "together" else first < second)
    left = tuple(card for card in hands[third] if card.rank not in dead)
    need(left)

    guesses, last = [[late], [early, late]], rank_plural(dead[second])
    why = f"{table.name(late)} needs the {last} to die, and by then the hand is over."
    light = Spotlight((late,), (board[second],))
    if case == "together":
        guesses, why = [[early], [late]], f"Two players run out on the {last}, so they share."
    elif case == "folded":
        guesses, why = [[early]], f"{table.name(early)} would run out first, but has folded."
        light = Spotlight((early,), (board[first],))
    traps = [Answer(names(table, guess), why, light) for guess in guesses]
    stuck = f"{table.name(third)} never throws away {labels(left)}."
    for guess in [[third], *([third, seat] for seat in table.live if seat != third)]:
        traps.append(Answer(names(table, guess), stuck, Spotlight((third,), left)))
    text = "These are the hands as dealt, and the centre is turned in reading order. Who wins?"
    hints = (
        "Turn the centre cards one at a time, and remove the cards that match.",
        "The hand ends the moment that somebody still in has no cards left.",
    )
    return who_wins_or_pays(game, table, RULES.bingo, text, hints, traps)


DRILLS = {
    "totals": Drill("Adding up", totals),
    "discards": Drill("Dead ranks", discards),
    "running-out": Drill("Running out", running_out),
    "repeats": Drill("Turning a card", repeats),
    **declaring_drills(showdown),
    **WINNER,
}


_BINGO_CALLS = "2s 4h 6d 8c 9s Jh Qd"

EXAMPLES = (
    Script(
        "An early win",
        "Ben holds only three ranks, and they are all called early.",
        "Kc Qs 9d 5h 3c / 2c 2d 4s 6h 6c / Ah Td 8s 7c 4d", _BINGO_CALLS, "", "dead",
        nth=3, seat=1,
    ),
    Script(
        "A repeated rank",
        "The second card called is another two, so the deck replaces it.",
        "Kc Qs 9d 5h 3c / 2c Kd 4s 6h Tc / Ah Td 8s 7c 4d", "2s 2h 6d 8c 9s Jh Qd 4h",
        "high, high, low", "repeat",
    ),
    Script(
        "A pig that wins",
        "Ann's two aces are 22 for high and 2 for low.",
        "Ac Ad 2c 4c 6c / Kc Tc 8d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
        "pig, high, low", "reveal",
    ),
    Script(
        "A failed pig",
        "Ann has the best low, but a pig must win both ways.",
        "Ac Ad 2c 4c 6c / Kc Tc 3d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
        "pig, high, low", "reveal",
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Give the centre cards in the order they were turned, with any repeats. Give each hand as "
    "it was dealt, or just the cards that it had left, or “none” if it ran out.",
    {"As Kd 9c 4h 2s": "high", "Ah 3d 5c Jh 8s": "low", "Qs Qh 10d 6c 4d": "pig"},
    "4s Jc 8d 2h 7c 5d 6s",
    "30",
)

BELIEFS = (
    Belief(
        "Running out",
        "Nobody ever really gets a bingo.",
        "How often does someone run out of cards?",
        4,
        "Nobody folds. Each try deals one shuffle to a table of every size.",
        "RunningOut",
    ),
    Belief(
        "Going pig",
        "Got an ace? Go pig.",
        "When is pig worth it?",
        3,
        f"Three players reach the showdown. The others go high from a total of {PAR}, counting "
        "an ace as 6, and low below it.",
        "GoingPig",
    ),
)


def cards_left() -> Cases:
    for mine, called in deals(5, 7):
        gone = dead_cards(mine, dead_ranks(called))
        yield (mine, called), [card for card in mine if card not in gone]


def low_and_high() -> Cases:
    for (cards,) in deals(4):
        yield (cards,), (sum(values(cards, "low")), sum(values(cards, "high")))


def hit_by_the_first_call(steps: Sequence[Step]) -> list[bool]:
    first = next(step for step in steps if step.kind == StepKind.DEAD)
    *_, table = (step.table for step in steps if step.table.board == first.table.board)
    return [bool(table.seats[seat].discards) for seat in table.order]


EXERCISES = (cards_left, low_and_high)
EVENTS = (
    Event(
        "The first rank hits a hand", 1 - Fraction(comb(48, 5), comb(51, 5)), hit_by_the_first_call
    ),
)
LESSONS = Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)
