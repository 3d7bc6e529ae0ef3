"""Bingo: dead ranks, running out, and adding up what is left."""

from collections.abc import Sequence

from kit.cards import ACE, Card, known, labels, rank_plural
from kit.course.drills.asking import Answer, Drill, ask, position
from kit.course.drills.declaring import declaring_drills
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import adding_up, names, who_wins_or_pays
from kit.course.question import Question
from kit.engine.layout import Notes
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.games.bingo.rules import CALLS, RULES, Bingo, dead_cards, dead_ranks, values

UNSEEN = (None,) * 5


def showdown(game: Bingo, dice: Dice, said: Sequence[str]) -> Table:
    dead = dice.mixed(range(13))[:CALLS]
    board = dice.ranked(*dead)
    table = position(game, [dice.deal(5) for _ in said], board, said, dice.pick((12, 24, 36)))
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
        (total + (10 - ace) * len(aces), f"An ace is no face card: here it counts {ace}.", aces),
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
            throw((), f"Throwing away is no choice: all {dead} have to go."),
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
    stuck = f"{table.name(third)} never gets rid of {labels(left)}."
    for guess in [[third], *([third, seat] for seat in table.live if seat != third)]:
        traps.append(Answer(names(table, guess), stuck, Spotlight((third,), left)))
    text = "These are the hands as dealt, and the centre is turned in reading order. Who wins?"
    hints = (
        "Turn the centre cards one at a time, and cross off as you go.",
        "The hand ends the moment that somebody still in has no cards left.",
    )
    return who_wins_or_pays(game, table, RULES.bingo, text, hints=hints, traps=traps)


DRILLS = {
    "totals": Drill("Adding up", totals),
    "discards": Drill("Dead ranks", discards),
    "running-out": Drill("Running out", running_out),
    "repeats": Drill("Turning a card", repeats),
    **declaring_drills(showdown),
    **WINNER,
}
