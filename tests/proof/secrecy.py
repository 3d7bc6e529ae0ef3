"""A seat is sent the cards that it has seen, and no others.

The account of what a seat has seen is kept here, from where the cards lie and from what is said
aloud. It never reads the engine's own record (`Step.seen` and `Table.face_up`).
"""

import gc
import re
from dataclasses import replace
from types import FunctionType, GeneratorType, ModuleType

import kit
from kit.engine.cards import DECK, KING, known, read_cards
from kit.engine.play import Setup
from tests.proof.random_play import hands_of

PRINTED_CARD = re.compile(r"(?<! as )(?<!1)(?:10|[2-9JQKA])[♠♥♦♣]|\b[2-9TJQKA][shdc]\b")


def _held(table, seats):
    return [card for seat in seats for card in table.seats[seat].cards]


def _iron_cross(step, seat, so_far):
    table = step.table
    everyone_spoke = all(s.declared or s.status == "folded" for s in table.seats)
    if everyone_spoke and step.actor is None:
        return [*table.board, *_held(table, [seat, *table.live])]
    return [*table.board[:2], *_held(table, [seat])]


def _stakes_game(step, seat):
    return _held(step.table, [seat, *(step.table.live if "Showdown" in step.text else ())])


def _slot_machine(step, seat, so_far):
    columns = sum("column turns up" in earlier.text for earlier in so_far)
    square = [card for place, card in enumerate(step.table.board) if place % 3 < columns]
    return _stakes_game(step, seat) + square


def _criss_cross(step, seat, so_far):
    places = ["top", "left", "centre", "right", "bottom"]
    turned = [earlier.text.split()[1] for earlier in so_far if "card turns up" in earlier.text]
    return _stakes_game(step, seat) + [step.table.board[places.index(name)] for name in turned]


def _bingo(step, seat, so_far):
    called = read_cards(step.text.split()[0]) if " turns up" in step.text else ()
    thrown = [card for player in step.table.seats for card in player.discards]
    return [*_stakes_game(step, seat), *called, *thrown]


def _red_and_black(step, seat, so_far):
    up = [card for player in step.table.seats for card in player.cards[1:]]
    return [*_stakes_game(step, seat), *up, *step.table.board]


def _pick_a_partner(step, seat, so_far):
    table, cards = step.table, _held(step.table, [seat])
    if "shows their card" in step.text:
        cards += [table.seats[other].cards[0] for other in table.order]
    if "pool their" in step.text and table.name(seat) in step.text:
        cards += table.board
    if "turns up its" in step.text:
        rolled = sum("turns up its" in earlier.text for earlier in so_far)
        teams = {table.seats[other].team for other in table.live}
        cards += [c for s in table.seats if s.team in teams for c in s.cards[rolled:][:1]]
    return cards


def _screw_your_neighbor(step, seat, so_far):
    table = step.table
    if "Everyone shows" in step.text:
        return _held(table, table.order)
    second_of_two = table.order[1:] == [seat] and not step.game.heads_up_peek
    blind = second_of_two and not any(earlier.text.startswith("Now") for earlier in so_far)
    kings = [table.seats[a.to].cards[0] if a.to is not None else table.board[0]
             for a in table.arrows[-1:]
             if a.kind == "blocked" and "blocks" in step.text]  # fmt: skip
    return kings + ([] if blind else _held(table, [seat]))


IN_SIGHT = {
    "iron-cross": _iron_cross,
    "slot-machine": _slot_machine,
    "bingo": _bingo,
    "pick-a-partner": _pick_a_partner,
    "red-and-black": _red_and_black,
    "screw-your-neighbor": _screw_your_neighbor,
    "criss-cross": _criss_cross,
}


def _in_a_recipe(steps, seat):
    """Unlike the seven games, a recipe can hide a card again: by passing it on, or by shuffling."""
    public, passed, before = set(), set(), None
    for step in steps:
        table, words = step.table, step.text.split()
        if "face up" in step.text and words[0] == "Everyone" and "gets" in words:
            public |= set(_held(table, table.live)) - set(before.slots if before else ())
        elif re.match("The dealer (lays .* up|turns up)|All turn up", step.text):
            public |= {read_cards(card)[0] for card in PRINTED_CARD.findall(step.text)}
        elif "Showdown" in step.text:
            public |= set(_held(table, table.live))
        for other, (old, new) in enumerate(zip(before.seats if before else (), table.seats)):  # noqa: B905
            if set(old.cards) - set(new.cards) and other != seat:
                passed -= set(old.cards)
        if "passes" in words:
            passed |= set(before.seats[seat].cards) - set(table.seats[seat].cards)
        public &= set(table.slots)
        own = table.seats[seat]
        yield public | passed | {*own.cards, *own.discards}
        before = table


def should_have_seen(play, seat):
    """For each step, the cards that the seat has seen so far in that hand.

    A game with no account above is taken at the engine's word.
    """
    in_sight = IN_SIGHT.get(play.game.slug, lambda step, seat, _: step.seen_by(seat).table.slots)
    for steps in hands_of(play):
        if hasattr(play.game, "recipe"):
            yield from _in_a_recipe(steps, seat)
            continue
        seen = set()
        for number, step in enumerate(steps, 1):
            seen = seen | set(known(in_sight(step, seat, steps[:number])))
            yield seen


def cards_within(*roots):
    """Every card that can be reached from these objects, or is spelled out in their text."""
    cards, visited, waiting = set(), set(), list(roots)
    while waiting:
        item = waiting.pop()
        if id(item) in visited or isinstance(item, type | ModuleType | FunctionType | kit.Rule):
            continue
        visited.add(id(item))
        assert not isinstance(item, kit.Play | kit.Dealer | Setup | GeneratorType | kit.Verdict)
        if isinstance(item, kit.Card):
            cards.add(item)
        elif isinstance(item, str):
            cards.update(card for text in PRINTED_CARD.findall(item) for card in read_cards(text))
        elif hasattr(item, "became"):  # what a wild stands for is no card of the deck
            waiting += [item.cards, item.lines, [wild for wild, _ in item.became]]
        else:
            waiting += gc.get_referents(item)
    return cards


def a_seat_gets_what_it_has_seen(play, seat):
    view = play.view(seat)
    for step, seen in zip(view.steps, should_have_seen(play, seat), strict=True):
        assert set(known(step.table.slots)) == seen, step
        seen = seen | set(step.table.dealt_up)  # all saw those, wherever they have gone since
        assert cards_within(step, step.text) <= seen, step
    notes = replace(play.game.notes(view.table), wild="")  # a rule may name a card
    assert cards_within(view.table, view.decision, notes) <= seen


def everything_sent(view):
    last = view.steps[-1]
    words = [step.text for step in view.steps], repr(view), last._repr_html_()
    return view, words, view.game.notes(view.table)


def _tells_on_itself(play, card):
    """Cards that would have changed what was done in public may only trade with their like."""
    if play.game.slug == "bingo":
        return card.rank in play.game.notes(play.table).dead_ranks and card.rank + 1
    return getattr(play.game, "deck_king_blocks", False) and card.rank == KING


def redealt(play, deck, seat, rng):
    """The same choices, on a deck where the cards that a seat hasn't seen have changed places."""
    seen = set().union(*should_have_seen(play, seat))
    alike, swap = {}, {card: card for card in DECK}
    for card in set(DECK) - seen:
        alike.setdefault(_tells_on_itself(play, card), []).append(card)
    for cards in alike.values():
        swap.update(zip(cards, rng.sample(cards, len(cards)), strict=True))

    game, names, seed, _, deals, stacks = play.setup
    stacks = stacks if game.starting_chips else None
    other = game.start(names, seed + 1, deck=map(swap.get, deck), deals=deals, stacks=stacks)
    for move in play.moves:
        if move.choice != "allow" or move.seat == seat:
            other = _kings_allow(other, seat) if move.choice != "block" else other
            trade = PRINTED_CARD.sub(lambda card: repr(swap[read_cards(card[0])[0]]), move.choice)
            other = other.choose(trade)
    return _kings_allow(other, seat)


def _kings_allow(play, seat):
    asked = play.decision and play.decision.kind == "block" and play.decision.seat != seat
    return play.choose("allow") if asked else play


def a_redeal_changes_nothing(play, deck, seat, rng):
    """`play` must be in its first hand, dealt from the stacked `deck`."""
    other = redealt(play, deck, seat, rng)
    waiting_on_a_king = play.decision and play.decision.kind == "block"
    step = len(play.steps) - 1 if waiting_on_a_king else None
    assert everything_sent(other.view(seat, step)) == everything_sent(play.view(seat))
    return other.table != play.table
