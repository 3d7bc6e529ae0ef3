"""Screw Your Neighbor: follow the cards. Each mistake is the game with one rule got wrong."""

from collections.abc import Sequence
from dataclasses import replace

from kit.cards import ACE, DECK, KING, Pile, shuffled
from kit.course.drills.asking import Answer, Drill, Hints, position, summed_up
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import MOST_PLAYED, paying_rule, played_hand
from kit.course.drills.shapes import names, takers, who_wins_or_pays
from kit.course.question import Question
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.verdict import Verdict
from kit.games.screw_your_neighbor.rules import RULES, ScrewYourNeighbor


class AcesBlock(ScrewYourNeighbor):
    def may_block(self, table: Table, holder: int | None) -> bool:
        ace = holder is not None and table.cards(holder)[0].rank == ACE
        return ace or super().may_block(table, holder)


class NothingBlocks(ScrewYourNeighbor):
    def may_block(self, table: Table, holder: int | None) -> bool:
        return False


def play_it_out(table: Table) -> str:
    return f"Play out the deal: from {table.name(0)} on, each keeps or swaps as marked. Who pays?"


def _table(game: ScrewYourNeighbor, cards: Pile, said: Sequence[str]) -> Table:
    """The last of the cards is the top of the deck, seen only if the dealer wants it."""
    top = cards[-1:] if said[-1] == "swap" else ()
    return position(game, [[card] for card in cards[:-1]], top, said, pot=0)


def _ordinary(dice: Dice, count: int) -> Pile:
    return dice.ranked(*dice.mixed(range(KING))[:count])


def _who_pays(
    game: ScrewYourNeighbor, table: Table, rule: Rule, misread: Verdict, why: str, hints: Hints
) -> Question:
    need(0 < len(takers(misread)) <= 2)
    trap = summed_up(misread, names(table, takers(misread)))
    rules = [f"{r.label}." for name, r in game.house_rules().items() if getattr(game, name) is True]
    text = " ".join([*rules, play_it_out(table)])
    traps = [Answer(trap.words, why, trap.light, trap.table)]
    return who_wins_or_pays(game, table, rule, text, hints=hints, traps=traps)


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
    hints = "Each player swaps whatever they hold by then.", "Follow the lowest card along."
    return _who_pays(game, table, RULES.swap, misread, why, hints)


def deck(game: ScrewYourNeighbor, dice: Dice) -> Question:
    cards = _ordinary(dice, 3) + dice.ranked(KING)
    table = _table(
        game, cards, [dice.pick(game.declarations), dice.pick(game.declarations), "swap"]
    )
    misread = replace(game, deck_king_blocks=not game.deck_king_blocks).settle(table)
    why = "That lets the deck's king block, but a king drawn from the deck is yours to keep."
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
    why = "Everyone who ties for lowest pays. Neither a suit nor a seat gets you off."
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
    question = who_wins_or_pays(game, table, paying_rule(verdict), play_it_out(table), hints=hints)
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
