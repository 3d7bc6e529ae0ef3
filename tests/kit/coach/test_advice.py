"""What holds for all advice, in every game."""

import random
import re

import pytest

import kit
from kit.engine.cards import DECK, KING, known, read_cards
from tests.kit.bots.tables import TABLES, advised_turns


@pytest.mark.parametrize(("game", "players"), TABLES, ids=repr)
def test_every_decision_gets_sound_advice(game, players):
    for play, view, advice in advised_turns(game, players):
        assert tuple(option.choice for option in advice.options) == play.decision.options
        best = advice[advice.best]
        for option in advice.options:
            assert 0 <= option.chance <= 1 and option.value <= best.value and option.error >= 0
            free = option.choice in (advice.best, *advice.too_close)
            assert advice.cost(option.choice) == (0 if free else best.value - option.value)
        assert best.error == 0 and advice.best not in advice.too_close
        close = set(advice.too_close) & set(play.decision.sensible)
        assert ("about as good" in advice.why) == bool(close)
        assert re.fullmatch(r"[A-Z][^.]+\.", advice.why) and "coach" in advice.assumes
        seen = {card for step in view.steps for card in known(step.table.slots)}
        assert seen.issuperset(read_cards(set(re.findall(r"\w+[♠♥♦♣]", advice._repr_html_()))))


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_the_coach_never_peeks(game):
    rng = random.Random(0)
    deck = rng.sample(DECK, 52)
    play, changed = game().start(4, 0, deck=deck, deals=1), 0
    while play.decision:
        view = play.view(play.decision.seat)
        seen = {card for step in view.steps for card in known(step.table.slots)}
        # A king that moved would block differently, and a dead rank would be thrown away.
        fixed = {KING, *(card.rank for card in view.board)}
        unseen = [card for card in DECK if card not in seen and card.rank not in fixed]
        moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        other = game().start(4, 0, deck=[moved.get(card, card) for card in deck], deals=1)
        for choice in play.choices:
            verb, _, rest = choice.partition(" ")
            if verb in ("show", "keep") and rest:
                (card,) = read_cards(rest)
                choice = moved.get(card, card)
            other = other.choose(choice)
        changed += other.table.slots != play.table.slots
        if view.decision.kind != "bet" or len(play.choices) % 3 == 0:  # a bet in every round
            advice = kit.advise(view)
            assert kit.advise(other.view(view.seat)) == advice
            assert play.choices or kit.BOTS["coached"](view) == advice.best
        play = play.choose(view.decision.options[0])
    assert changed == len(play.choices) > 0


def test_any_legal_bet_has_a_cost_and_anything_else_is_refused():
    play = kit.SlotMachine(limit="none").start(4, 2)
    advice = kit.advise(play.view(play.decision.seat))
    assert "raise 77" not in play.decision.options
    assert advice["Raise to 77"].choice == "raise 77"
    assert advice.cost("raise 77") == pytest.approx(
        advice[advice.best].value - advice["raise 77"].value
    )
    with pytest.raises(kit.ChoiceError, match="any size from 4 to 100"):
        advice.cost("raise 101")
