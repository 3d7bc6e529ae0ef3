"""Where the coach and a strategy card part ways, the learner is told the rule and the cause."""

import re

import pytest

import kit
from kit.bots import strategy_card
from kit.bots.card import beside_the_card
from widgets.screens.advice import advice_box


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_the_cards_rule_is_quoted_just_where_the_coach_differs(kind):
    card, told = strategy_card(kind), []
    for seed in range(150):
        turns = kind().start(4, seed, deals=1).turns(lambda play, d: card(play.view(d.seat)))
        views = [play.view(play.decision.seat) for play in turns if play.decision]
        view = views[seed % len(views)]
        advice, (choice, rule) = kit.advise(view), card.follow(view)
        words, page = beside_the_card(advice), advice_box(advice, view.game, "why")
        assert bool(words) == ("The strategy card differs" in page) == (choice != advice.best)
        if words:
            told.append(words)
            assert rule in words and re.search(
                r"(about as good here|exception, since [^.]+)\.$", words
            )
        if told[1:]:
            break
    assert told


def test_a_game_with_no_card_says_nothing_of_one():
    assert beside_the_card(kit.advise(kit.recipe("two-card-guts").start(seed=1).view(0))) == ""
