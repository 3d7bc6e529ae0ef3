"""What must hold of any finished play of any game. Each check raises AssertionError."""

import re
from dataclasses import replace
from itertools import zip_longest
from operator import itemgetter

import kit
from kit.engine.cards import DECK
from tests.proof.random_play import hands_of

ONE_SENTENCE = re.compile(r"[A-Z0-9][^.!?{}\[\]]*[.!]")
SLIPS = re.compile(r"None|  | [,.]|(?<!and )\b1 chips|\b(?!1 )\d+ chip\b|\ba [aeiou]|(?<!\w)-\d")


def chips_are_conserved(play):
    total, on_a_tab = sum(play.setup.stacks), not play.game.starting_chips
    for step in play.steps:
        chips = [seat.chips for seat in step.table.seats]
        assert sum(chips) + step.table.pot == total, step
        assert step.table.pot >= 0 and (on_a_tab or min(chips) >= 0), step
    assert all(type(chips) is int for chips in (*play.chips, play.pot))
    assert play.pot == 0 or not hasattr(play.game, "limit"), "a pot was left unsettled"


def no_card_is_made_or_lost(play):
    for steps in hands_of(play):
        before, last = set(), None
        for step in steps:
            slots = step.table.slots
            now = set(slots)
            if "discards are shuffled" in step.text:
                before -= {card for seat in last.seats for card in seat.discards}
            assert len(now) == len(slots) and now >= before, step
            last = step.table
            before = now
        assert before <= set(DECK)


def its_code_replays(play):
    again = kit.load(play.code)
    assert (again, again.steps, again.decision) == (play, play.steps, play.decision)
    assert re.fullmatch(r"[\w-]+", play.code, re.ASCII)


def every_step_names_a_rule(play):
    rules = {rule for sheet in (play.game.rules, *play.game.shared_rules) for rule in sheet}
    assert {step.rule for step in play.steps} <= rules
    assert all(verdict.game == play.game for verdict in play.verdicts)


def every_step_is_one_true_sentence(play):
    """Besides its form, a sentence must name whoever's chips moved, and how many."""
    before = play.setup.stacks
    for step in play.steps:
        for text in {step.text, step.seen_by(None).text}:
            assert ONE_SENTENCE.fullmatch(text) and not SLIPS.search(text), text
        text = step.text
        numbers = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text)}
        moved = [(s, s.chips - old) for s, old in zip(step.table.seats, before, strict=True)]
        moved = [(seat, abs(change)) for seat, change in moved if change]
        for seat, change in moved:
            assert seat.name in text or text.startswith("Everyone") or "everyone else" in text, text
            assert (seat.bet if "raises to" in text else change) in numbers, text
        if re.search(r" (calls|bets|raises|antes \d+ chips?|posts|takes back) ", text):
            assert moved, text
            assert ("all-in" in text) == (hasattr(play.game, "limit") and not moved[0][0].chips)
        before = [seat.chips for seat in step.table.seats]


def the_showdown_agrees_with_judge(play):
    """Hand `judge` the cards as they were dealt, once for each pot. Returns how many it judged."""
    hands, judged = hands_of(play), 0
    for verdict in play.verdicts:
        table = verdict.table
        steps = hands[table.hand_number - 1]
        end, order = steps[-1].table, table.order
        seats = [table.seats[seat] for seat in order]
        position = {
            "hands": [seat.cards + seat.discards for seat in seats],
            "board": [card for _, card in sorted(zip(play.game.layout.places, table.board))],  # noqa: B905
            "declarations": [s.declared or "in" if s.status == "in" else "fold" for s in seats],
            "pot": table.pot,
            "final": table.final,
        }
        for place, cards in enumerate(position["hands"]):  # a hand may end before all are dealt
            position["hands"][place] = cards + (None,) * (play.game.hand_size - len(cards))
        usual = _recipe if hasattr(play.game, "recipe") else _as_it_lies
        game = AS_DEALT.get(play.game.slug, usual)(play.game, position, steps, order, end)
        if game:
            ruling = game.judge(**position)
            assert ruling.wins == tuple(verdict.wins[seat] for seat in order), ruling
            assert ruling.pays == tuple(verdict.pays[seat] for seat in order), ruling
            judged += 1
    return judged


def _as_it_lies(game, position, steps, order, end):
    return game


def _recipe(game, position, steps, order, end):
    """Where players chose which cards lie face up, `judge` wants those in the usual places."""
    position["board"] = [
        card for _, card in sorted(zip_longest(game.layout.places, end.board), key=itemgetter(0))
    ]
    position["hands"] = hands = [end.cards(seat) for seat in order]
    plan = game.plan
    if not plan.goes_by_faces or not plan.having("draw", "discard", "pass", "roll"):
        return game
    if plan.extra is not None or len(end.live) < len(order):
        return None
    for place, cards in enumerate(hands):
        piles = {"up": [c for c in end.dealt_up if c in cards], "down": [], "rolled": []}
        for card in set(cards).difference(piles["up"]):
            piles["rolled" if card in end.exposed else "down"].append(card)
        hands[place] = [piles[face].pop(0) for face in plan.faces()]
    return game


def _first_dealt(steps, order):
    table = next(step.table for step in steps if step.table.slots)
    return [table.seats[seat].cards for seat in order]


def _bingo(game, position, steps, order, end):
    turned = (card for step in steps for card in step.table.showing(step.table.board))
    position.update(hands=_first_dealt(steps, order), board=list(dict.fromkeys(turned)))
    return game


def _pick_a_partner(game, position, steps, order, end):
    shown = next(step.table for step in steps if step.table.face_up)
    teams = [[s for s in order if end.seats[s].team == team] for team in range(len(order) // 2)]
    position["hands"] = [shown.cards(seat) for seat in order]
    position["teams"] = [[order.index(seat) for seat in team] for team in teams]
    return game


def _screw_your_neighbor(game, position, steps, order, end):
    """`judge` takes it that kings block, and that it is a first hand."""
    if len(order) == 1:
        return None
    dealt = _first_dealt(steps, order)
    kings = {seat for seat, (card,) in zip(order, dealt, strict=True) if card.name[:4] == "king"}
    blind = len(order) == 2 and not game.heads_up_peek
    if not blind and any(arrow.to in kings and arrow.kind != "blocked" for arrow in end.arrows):
        return None
    top = [card for card in end.slots if (card,) not in dealt]
    position.update(hands=dealt, board=top)
    return replace(game, lives=max(steps[0].table.seats[seat].chips for seat in order))


AS_DEALT = {
    "bingo": _bingo,
    "pick-a-partner": _pick_a_partner,
    "screw-your-neighbor": _screw_your_neighbor,
}
