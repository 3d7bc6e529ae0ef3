"""Seeded tables, house rules and players that reach the corners of the engine."""

from itertools import combinations, groupby

from kit.engine.hands import Hand, best_of


def random_rules(kind, rng):
    """A game in which each house rule is at its default or, half the time, at any offered value."""
    rules = kind.rules_of_play().items()
    return kind(**{name: rng.choice(rule.offered) for name, rule in rules if rng.random() < 0.5})


def random_stacks(game, players, rng):
    """Even stacks a third of the time, and otherwise a mix with very short ones."""
    if not game.starting_chips or rng.random() < 1 / 3:
        return None
    deepest = rng.choice([3, 12, 40, 150]) if hasattr(game, "limit") else 4
    return [rng.randint(1, deepest) for _ in range(players)]


def random_choice(play, rng, boldness):
    """Any legal choice. A table with little boldness mostly checks and calls to a showdown."""
    decision = play.decision
    if decision.kind == "keep":
        return best_keep(play.table, decision, play.game.wild_rank)
    if decision.kind != "bet":
        timid = "fold" in decision.options and rng.random() < boldness
        return "fold" if timid else rng.choice(decision.options)
    if rng.random() > boldness:
        return decision.options[0]
    if decision.sizes and rng.random() < 0.3:
        return f"raise {rng.choice(decision.sizes[:25])}"
    return rng.choice(decision.options)


def best_keep(table, decision, wild=None):
    """One of the three cards that `judge` takes a team to have kept."""
    team = next(team for team in table.teams if decision.seat in team)
    fixed = [table.cards(seat)[0] for seat in team]
    fixed += [card for card in table.board if card not in decision.cards]
    fives = [(*fixed, *rest) for rest in combinations(decision.cards, 5 - len(fixed))]
    return decision.cards[next(c for c in best_of(Hand, fives, wild).cards if c in decision.cards)]


def pauses(play, rng):
    """The play at every decision, and at its end."""
    boldness = rng.choice([0.05, 0.2, 0.5, 0.9])
    yield play
    while play.decision:
        play = play.choose(random_choice(play, rng, boldness))
        yield play


def played_out(play, rng):
    *_, finished = pauses(play, rng)
    return finished


def random_start(game, rng, players=None, **options):
    players = players or rng.choice(game.table_sizes)
    options.setdefault("deals", rng.choice([None, 1, 2, 4, 8]))
    stacks = random_stacks(game, players, rng)
    return game.start(players, rng.randrange(10**9), stacks=stacks, **options)


def hands_of(play):
    """The play's steps, hand by hand."""
    return [list(steps) for _, steps in groupby(play.steps, lambda step: step.table.hand_number)]
