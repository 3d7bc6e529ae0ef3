"""One suite for every game and recipe, at every table size and under every house rule."""

from random import Random

import pytest

import kit
from kit.engine.cards import DECK
from tests.proof import invariants, secrecy
from tests.proof.random_play import pauses, played_out, random_rules, random_start
from tests.proof.random_recipes import random_recipe


def sized(kind, players, name):
    """Mixed house rules at any table, and the usual ones too at the smallest."""
    games = [random_rules(kind, Random(name))]
    games += [kind()] if players == kind.table_sizes[0] else []
    return pytest.param(games, players, id=name)


def tables():
    for slug, kind in kit.GAMES.items():
        for players in kind.table_sizes:
            yield sized(kind, players, f"{slug}, {players} players")
        for keyword, rule in kind.rules_of_play().items():
            others = [value for value in rule.offered if value != rule.default]
            games = [kind(**{keyword: value}) for value in dict.fromkeys([others[0], others[-1]])]
            yield pytest.param(games, None, id=f"{slug}, {keyword}")
    for name in kit.RECIPES:
        kind = type(kit.recipe(name))
        for players in kind.table_sizes[0], kind.table_sizes[-1]:
            yield sized(kind, players, f"{name}, {players} players")
    for batch in range(10):
        rng = Random(batch)
        games = [random_rules(type(kit.recipe(random_recipe(rng))), rng) for _ in range(10)]
        yield pytest.param(games, None, id=f"odd recipes {batch}")


every_table = pytest.mark.parametrize(("games", "players"), list(tables()))


@pytest.fixture
def rng(request):
    return Random(request.node.name)


@every_table
def test_an_evening_ends_and_keeps_every_promise(games, players, rng):
    for game in games:
        play = played_out(random_start(game, rng, players, deals=rng.choice([1, 2])), rng)
        assert play.decision is None and play.verdicts
        invariants.chips_are_conserved(play)
        invariants.no_card_is_made_or_lost(play)
        invariants.its_code_replays(play)
        invariants.every_step_names_a_rule(play)
        invariants.every_step_is_one_true_sentence(play)
        can_be_judged = "allow" not in play.choices and not game.title.startswith("Game ")
        assert invariants.the_showdown_agrees_with_judge(play) or not can_be_judged
        secrecy.a_seat_gets_what_it_has_seen(play, rng.randrange(len(play.chips)))


@every_table
def test_redealing_what_a_seat_has_not_seen_changes_nothing_it_is_sent(games, players, rng):
    changed = 0
    for game in games:
        deck = rng.sample(DECK, len(DECK))
        start = random_start(game, rng, players, deck=deck, deals=1)
        if not start.decision:  # short stacks are all in at once, and hide nothing
            start = game.start(len(start.chips), 0, deck=deck, deals=1)
        moments = [play for play in pauses(start, rng) if play.table.hand_number == 1]
        # Shuffled discards come out in another order once they are other cards.
        moments = [p for p in moments if all("discards are" not in s.template for s in p.steps)]
        if not moments:
            continue
        for play in moments[0], rng.choice(moments), moments[-1]:
            to_act = play.decision and rng.random() < 0.5
            seat = play.decision.seat if to_act else rng.randrange(len(play.chips))
            changed += secrecy.a_redeal_changes_nothing(play, deck, seat, rng)
            assert secrecy.cards_within(play.view(seat).decision) <= set(
                play.view(seat).table.slots
            )
    assert changed


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
class TestEachGame:
    def test_nothing_unseen_can_be_reached_from_a_view(self, kind, rng):
        for play in pauses(kind().start(4, seed=1, deals=1), rng):
            if play.table.hand_number == 1 and play.decision:
                *_, seen = secrecy.should_have_seen(play, play.decision.seat)
                assert secrecy.cards_within(play.view(play.decision.seat)) == seen

    def test_the_walk_would_find_a_leak(self, kind):
        play = kind().start(4, seed=1)
        assert secrecy.cards_within(play.view(None)) == set(play.table.slots)

    def test_every_option_is_legal_and_goes_to_one_seat_only(self, kind, rng):
        moments = list(pauses(kind().start(4, seed=2, deals=1), rng))[:-1]
        for play in rng.sample(moments, 3):
            decision = play.decision
            assert len({play.choose(option) for option in decision.options}) == len(
                decision.options
            )
            assert [s for s in range(4) if play.view(s).decision] == [decision.seat]
            assert play.table.turn == decision.seat

    def test_cards_go_out_one_at_a_time_from_the_dealers_left_with_none_burnt(self, kind):
        table = kind().start(4, deck=DECK).table
        assert (table.dealer, table.order) == (3, [0, 1, 2, 3])
        assert [seat.cards[0] for seat in table.seats] == list(DECK[:4])
        assert sorted(table.slots) == list(DECK[: len(table.slots)])

    def test_other_table_sizes_are_refused(self, kind):
        for players in set(range(15)).difference(kind.table_sizes):
            with pytest.raises(kit.TableError, match=f"{kind.title} is for .*, not {players}."):
                kind().start(players)
