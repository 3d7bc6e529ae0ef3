"""A recipe's drills: one for each of its rules, dealt so that the usual mistake goes wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from kit.engine.cards import ACE, RANK_NAMES, Card, known, rank_plural
from kit.engine.hands import Hand, best_of, values
from kit.engine.recipes import Face, RecipeStep, Verb
from kit.engine.table import Notes, Spotlight, Table
from kit.engine.verdict import Claim, spotlight
from kit.engine.words import a, capital, counted, counted_in_words
from kit.games.recipes import RECIPES
from kit.games.recipes.rules import MatchingRecipe, RecipeGame
from kit.games.recipes.sheet import only_low_wins, step_words
from kit.games.recipes.step_levels import showing_table
from kit.games.recipes.tables import (
    FUSSY,
    Twist,
    as_first_sees,
    bar_words,
    deals_up,
    main_half,
    plain_twists,
    prize,
    saying,
    set_out,
    sole_best,
    stages,
    twists,
    upset,
    with_seats_out,
)
from kit.teaching.blinds import BLINDS_DRILL
from kit.teaching.declaring import declaring_drills
from kit.teaching.drill_shapes import (
    MOST_OPTIONS,
    Answer,
    Drill,
    Hints,
    Trap,
    ask,
    best_line,
    chips,
    distinct,
    holding,
    weaker,
)
from kit.teaching.drills import WINNER
from kit.teaching.question import Dice, Misdeal, Question, need
from kit.teaching.scene import hole_tags

# What wins


def twisted(twist: Twist, game: RecipeGame, dice: Dice) -> Question:
    asks_for_a_hand = twist.slip and dice.pick((True, True, False))
    return (_what_hand if asks_for_a_hand else _who_wins)(twist, game, dice)


def _who_wins(twist: Twist, game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice, 3)
    claims, winner, tempting, why_not = upset(game, table, twist)
    answers = {}
    for seat, claim in claims.items():
        name = table.name(seat)
        ending = "which wins" if seat == winner else "and somebody beats that"
        why = why_not if seat == tempting else f"{name} has {claim.placed}, {ending}."
        answers[seat] = Answer(name, why, spotlight([seat], [claim]))
    lead = f"Suppose that all go {twist.half.name}. Who wins?"
    text = lead if game.declarations else f"Who wins {prize(game, twist.half)}?"
    hints = twist.says, f"Somebody has {claims[winner].title}."
    right, wrong = [answers[winner]], answers.values()
    return ask(game, table, twist.rule, text, right=right, wrong=wrong, hints=hints)


def _what_hand(twist: Twist, game: RecipeGame, dice: Dice) -> Question:
    table, half = as_first_sees(set_out(game, dice)), twist.half
    claim = game.claim(table, 0, half.kind)
    others = [other for other in twists(game).values() if other.slip and other is not twist]
    traps = [(each.misread(table, 0), each.slip) for each in (twist, *others)]
    need(traps[0][0].title != claim.title)
    traps += [*_wasting_wilds(claim), *weaker(_next_best(game, table, twist), claim)]
    which = "low" if half.is_low else "high hand" if game.splits_pot else "hand"
    text = f"What is {table.name(0)}'s best {which}?"
    hints, clue = (twist.says, "The lit cards make the hand."), Spotlight((0,), claim.cards)
    return holding(game, table, twist.rule, text, (0,), claim, traps=traps, hints=hints, clue=clue)


def _next_best(game: RecipeGame, table: Table, twist: Twist) -> Iterator[Claim]:
    kind, wild = twist.half.kind, game.wild_cards(table, 0)
    fives = [five for some in game.choices(table, 0).values() for five in some]
    by_worth = dict(zip(values(kind, fives, wild), fives, strict=True))
    for worth in sorted(by_worth, reverse=True)[: 3 * MOST_OPTIONS]:
        yield Claim.of(best_of(kind, [by_worth[worth]], wild))


def _wasting_wilds(claim: Claim) -> Iterator[Trap]:
    """The hands in which every wild only copies one of the other cards."""
    hand = claim.hand
    if not (isinstance(hand, Hand) and hand.became):
        return
    naturals = [card for card in hand.cards if card not in hand.became]
    for copied in naturals:
        became = dict.fromkeys(hand.became, copied)
        ranks = {card: became.get(card, card).rank for card in hand.cards}
        alike = Counter(ranks.values())
        cards = sorted(ranks, key=lambda card: (-alike[ranks[card]], -ranks[card]))
        worse = Hand(Hand.worth(tuple(ranks.values()), False), tuple(cards), became)
        yield Claim.of(worse), f"A wild could be {a(RANK_NAMES[copied.rank])}, but can do better."


def which_line(game: RecipeGame, dice: Dice) -> Question:
    table, half = as_first_sees(set_out(game, dice)), main_half(game)
    text = f"Which line gives {table.name(0)} the best {'low' if half.is_low else 'hand'}?"
    hints = "Try each line in turn.", "Which choice goes best with the lit cards?"
    claims = game.claims(table, 0, half.kind)
    return best_line(game, table, game.sheet.hands, text, claims, hints=hints)


def low_bar(game: RecipeGame, dice: Dice) -> Question:
    (half,) = (half for half in game.halves if half.bar)
    (other,) = set(game.halves) - {half}
    table, counts = set_out(game, dice), dice.pick((True, False))
    table = saying(table, ["low", "high"]) if game.declarations else table
    lows = {seat: game.claim(table, seat, half.kind) for seat in table.live}
    need(sole_best(lows) == 0 and sole_best(game.contenders(table, other) or lows) == 1)
    need(bool(game.contenders(table, half)) == counts)
    fact = f"Ann's {lows[0].title} {'counts' if counts else 'is not low enough to count'}."
    traps = [(table.pot, fact), (table.pot // 2, fact), (0, "Ben wins at least one half.")]
    text = f"The pot holds {counted(table.pot)}. How many does Ben take?"
    hints = bar_words(half), f"The lowest hand is {lows[0].title}."
    return chips(game.settle(table), table, game.sheet.hi_lo, text, 1, traps=traps, hints=hints)


# What is wild


def _which_rank(
    game: RecipeGame,
    table: Table,
    text: str,
    cards: Sequence[tuple[Card | None, str]],
    hints: Hints,
) -> Question:
    """The card that decides comes first, and then the tempting ones, each with its reason."""
    answers = (
        Answer(capital(rank_plural(card.rank)), why, Spotlight(cards=(card,)), place=card.rank + 1)
        if card
        else Answer("No rank", why, place=ACE + 2)
        for card, why in cards
    )
    right, *wrong = list(distinct(answers))[:MOST_OPTIONS]
    need(wrong[1:])
    notes = Notes(hole_tags(table) if game.wild_rule.low_hole else {})
    return ask(
        game, table, game.sheet.wild, text, right=[right], wrong=wrong, hints=hints, notes=notes
    )


def what_follows(game: RecipeGame, dice: Dice) -> Question:
    plan, leader = game.plan, dice.pick(game.wild_rule.after)
    stage, name = dice.pick(stages(plan, deals_up)[-2:]) + 1, RANK_NAMES[leader]
    places = [at for at, face in enumerate(plan.faces(stage=stage)) if face == Face.UP]
    need(len(places) == sum(step.count for step in plan.steps[:stage] if deals_up(step)))
    spots = dice.mixed((seat, place) for seat in range(game.size_near(3)) for place in places)
    table = set_out(game, dice, 3, stage, dict.fromkeys(spots[: dice.pick((1, 2, 2))], leader))
    table, up = table.knowing(table.face_up), table.dealt_up
    *earlier, last = (at for at, card in enumerate(up) if card.rank == leader)
    follower, players = game.wild_rule.follower(table, leader), len(table.seats)
    fact = f"{follower.label} came straight after" if follower else "No card has come after"
    fact += f" the last {name}, {up[last].label}."
    cards: list[tuple[Card | None, str]] = [(follower, fact)]
    cards += [(up[at + 1], f"That followed an earlier {name}. {fact}") for at in earlier]
    same_player = f"That is the same player's next card. {fact}"
    cards += [(card, same_player) for card in up[last + players :][:1]]
    cards += [(card, f"That came before the {name}. {fact}") for card in up[:last][-1:]]
    cards += [(None, fact), *((card, fact) for card in up)]
    cards = [cards[0], *((card, why) for card, why in cards if not card or card.rank != leader)]
    order = ", then ".join(map(table.name, table.order))
    text = f"Each round of cards goes to {order}. Which rank does the last {name} make wild?"
    hints = "Read the face-up cards in the order of the deal.", f"Start from {up[last].label}."
    return _which_rank(game, table, text, cards, hints)


def own_wild(game: RecipeGame, dice: Dice) -> Question:
    table = as_first_sees(set_out(game, dice))
    hole, lowest = known(table.hole_cards(0)), min(table.cards(0))
    wild = min(hole)
    need(lowest.rank < wild.rank or max(hole).rank == ACE or not table.exposed)
    fact = f"Ann's lowest face-down card is {wild.label}."
    cards = [(wild, fact), (lowest, f"{lowest.label} is face up. {fact}")]
    cards += [(card, f"An ace is high. {fact}") for card in hole if card.rank == ACE]
    cards += [(card, fact) for card in (*hole, *table.cards(0), *known(table.board))]
    hints = "Only face-down cards decide it, and an ace is high.", "Find the lowest of those."
    return _which_rank(game, table, "Which rank does Ann's low card make wild?", cards, hints)


def shared_wild(game: RecipeGame, dice: Dice) -> Question:
    table, place = as_first_sees(set_out(game, dice)), game.wild_rule.shared
    assert place is not None
    board = known(table.board)
    fact = f"{board[place].label} is the last shared card to turn up, so its rank is wild."
    cards = [(card, fact) for card in (board[place], board[0], min(board), *board, *table.cards(0))]
    hints = "A shared card decides it.", "Which of them turns up last?"
    return _which_rank(game, table, "Which rank does the middle make wild?", cards, hints)


# The steps


def _mid_hand(game: RecipeGame, dice: Dice, stage: int, players: int = 3) -> Table:
    return as_first_sees(set_out(game, dice, players, stage))


def what_next(game: RecipeGame, dice: Dice) -> Question:
    """The cards on the table and the steps just taken say how far the hand has got."""
    plan = game.plan
    stage = dice.pick(range(1, len(plan.steps) + 1))

    def words(at: int) -> str:
        return step_words(plan, at) if at < len(plan.steps) else "The showdown."

    def just_done(at: int) -> list[str]:
        return [
            words(before) for before in range(at)[-2 if words(at - 1).startswith("Bet") else -1 :]
        ]

    def sight(at: int) -> object:
        return just_done(at), plan.faces(stage=at), sum(len(s.places) for s in plan.steps[:at])

    alike = [at for at in range(1, len(plan.steps) + 1) if sight(at) == sight(stage)]
    need({words(at) for at in alike} == {words(stage)} and plan.faces(stage=stage))
    wrong = []
    for slip in _slips(plan.steps[stage]) if stage < len(plan.steps) else ():
        steps = (*plan.steps[:stage], slip, *plan.steps[stage + 1 :])
        wrong.append(
            Answer(step_words(replace(plan, steps=steps), stage), "Nearly, but not quite.")
        )
    for at in sorted(range(len(plan.steps) + 1), key=lambda at: abs(at - stage - 0.75)):
        wrong.append(Answer(words(at), f"That comes {'later' if at > stage else 'earlier'}."))
    right, *wrong = list(distinct([Answer(words(stage), words(stage)), *wrong]))[:MOST_OPTIONS]
    wrong = [answer._replace(why=f"{answer.why} Next: {words(stage)}") for answer in wrong]
    rule = game.step_rules[stage] if stage < len(plan.steps) else game.sheet.hands
    text = f"Just done: “{' '.join(just_done(stage))}” What comes next?"
    hints = "Count the cards that have been dealt.", "Go through a hand from its start, up to here."
    table = _mid_hand(game, dice, stage)
    return ask(game, table, rule, text, right=[right], wrong=wrong, hints=hints)


def _slips(step: RecipeStep) -> Iterator[RecipeStep]:
    """The same step with one detail wrong."""
    if step.verb in (Verb.DEAL, Verb.LAY):
        yield replace(step, up=not step.up)
    elif step.verb == Verb.PASS:
        yield replace(step, way="left" if step.way == "right" else "right")
    elif step.verb == Verb.BET:
        yield replace(step, way="left" if step.way == "showing" else "showing")
    elif step.verb in (Verb.DRAW, Verb.DISCARD, Verb.ROLL):
        yield replace(step, count=step.count + 1)


def who_opens(game: RecipeGame, dice: Dice) -> Question:
    stage = dice.pick(stages(game.plan, lambda step: step.way == "showing"))
    table, claims = showing_table(game, dice, stage)
    opener, best = game.best_showing(table), "lowest" if only_low_wins(game.plan) else "best"
    answers = {}
    for seat, claim in claims.items():
        name = table.name(seat)
        standing = f"the {best} hand" if seat == opener else "which is beaten"
        why = f"{name} shows {claim.title}, {standing}."
        why += " Sitting on the dealer's left doesn't decide it." if seat == table.order[0] else ""
        answers[seat] = Answer(name, why, spotlight([seat], [claim]))
    hints = "The face-up cards decide it.", f"The {best} hand showing starts."
    return ask(
        game, table, game.step_rules[stage], "A round of betting begins. Who goes first?",
        right=[answers[opener]], wrong=answers.values(), hints=hints,
    )  # fmt: skip


def how_many(verb: Verb, game: RecipeGame, dice: Dice) -> Question:
    """What a draw, a discard or a roll does to a hand."""
    stage = dice.pick(stages(game.plan, lambda step: step.verb == verb))
    count, table = game.plan.steps[stage].count, _mid_hand(game, dice, stage)
    before, after = (game.plan.faces(stage=at) for at in (stage, stage + 1))
    fact = step_words(game.plan, stage)
    if verb == Verb.DRAW:
        wish = dice.pick(range(1, len(before) + 1))
        text = f"Ann would like to change {counted_in_words(wish, 'card')}. How many may she?"
        numbers = [min(wish, count), wish, count, 0, len(before)]
    elif verb == Verb.DISCARD:
        text = "Now the players throw cards away. How many will Ann hold after that?"
        numbers = [len(after), len(before), count, len(after) - 1]
    else:
        text = "Now the players turn cards up. How many will Ann have face down after that?"
        down = after.count(Face.DOWN)
        numbers = [down, before.count(Face.DOWN), count, max(down - 1, 0)]
    right, *wrong = (
        Answer(capital(counted_in_words(number, "card")), fact, Spotlight((0,)), place=number + 1)
        for number in list(dict.fromkeys(numbers))[:MOST_OPTIONS]
    )
    hints = "How many cards does this step allow?", fact
    rule = game.step_rules[stage]
    return ask(game, table, rule, text, right=[right], wrong=wrong, hints=hints, about=[0])


def who_gets_them(game: RecipeGame, dice: Dice) -> Question:
    stage = dice.pick(stages(game.plan, lambda step: step.verb == Verb.PASS))
    step, table = game.plan.steps[stage], _mid_hand(game, dice, stage, 4)
    giver, way = dice.pick(table.live), 1 if step.way == "left" else -1
    may_fold = any(s.verb == Verb.BET or s.way == "in-out" for s in game.plan.steps[:stage])
    neighbour = (giver + way) % len(table.seats)
    if may_fold and len(table.live) > 2 and dice.pick((True, False)):
        table = table.with_seat(neighbour, status="folded", said="fold")
    live, name = table.live, table.name(giver)
    taker = live[(live.index(giver) + way) % len(live)]
    fact = f"Cards go to the next player on the {step.way} who is still in: {table.name(taker)}."
    answers = {
        seat: Answer(table.name(seat), fact, Spotlight((giver, seat)))
        for seat in table.order
        if seat != giver
    }
    clockwise = "the same way as the deal" if way == 1 else "the other way from the deal"
    order = ", then ".join(map(table.name, table.order))
    text = f"The deal goes to {order}. Now everyone still in passes. Who gets {name}'s cards?"
    hints = "Which way do cards pass, and who is still in?", f"They pass {clockwise}."
    return ask(
        game, table, game.step_rules[stage], text,
        right=[answers[taker]], wrong=answers.values(), hints=hints, about=[giver],
    )  # fmt: skip


def extra_card(game: RecipeGame, dice: Dice) -> Question:
    plan, rank = game.plan, game.plan.extra
    assert rank is not None
    stage = dice.pick(stages(plan, lambda step: step.verb == Verb.DEAL)) + 1
    is_up, place = plan.steps[stage - 1].up, len(plan.faces(stage=stage)) - 1
    table = as_first_sees(set_out(game, dice, 3, stage, {(0, place): rank}))
    card, name = table.cards(0)[place], RANK_NAMES[rank]
    fact = f"{capital(a(name))} that is dealt face up brings one more card, face down."
    options = "One more card, face down", "One more card, face up", "Nothing more"
    answers = [Answer(words, fact, Spotlight((0,), (card,))) for words in options]
    text = f"Ann is dealt {card.label} face {'up' if is_up else 'down'}. What does it bring her?"
    hints = "Can everybody see it?", f"Only a face-up {name} brings a card."
    right = [answers[0 if is_up else -1]]
    return ask(game, table, game.sheet.extra, text, right=right, wrong=answers, hints=hints)


def is_out(game: RecipeGame, dice: Dice) -> Question:
    table = with_seats_out(game, set_out(game, dice, 3), [])
    need(len(best := game.settle(table).takers) == 1)
    table = with_seats_out(game, table, best)
    verdict = game.settle(table)
    need(len(verdict.takers) == 1)
    answers = {}
    for seat in table.order:
        name = table.name(seat)
        why = f"{name} is in, and {'wins' if seat in verdict.takers else 'is beaten'}."
        why = f"{name} has the best cards, but choosing out is folding." if seat in best else why
        answers[seat] = Answer(name, why, Spotlight((seat,), table.cards(seat)))
    text = f"{table.name(best[0])} chose out, and shows the cards anyway. Who takes the pot?"
    hints = "Who is still playing for it?", "Whoever is out has folded."
    rule = game.step_rules[stages(game.plan, lambda step: step.way == "in-out")[0]]
    right = [answers[verdict.takers[0]]]
    return ask(game, table, rule, text, right=right, wrong=answers.values(), hints=hints)


def owing(game: MatchingRecipe, dice: Dice) -> Question:
    table = set_out(game, dice, 4)
    seat, first = dice.pick(table.order), game.usual_pot(len(table.seats))
    table = with_seats_out(game, table, dice.mixed(table.order)[:1] if table.seats[2:] else [])
    table = table._replace(pot=first * dice.pick((2, 3, 4)))
    verdict, name, owed = game.settle(table), table.name(seat), game.payment(table)
    usual = "the cap" if game.cap else "as much as the pot held"
    traps = [
        (table.pot, "That would match the pot, but this table has a cap."),
        (owed // 2, f"Losers don't share the payment. Each one pays {usual}."),
        (0, f"{name} stayed in and won nothing. Only being out is free."),
        (game.ante, f"There is no new ante. A loser pays {usual}."),
    ]
    if not verdict.pays[seat]:
        excuse = "wins" if seat in table.live else "is out"
        why = f"Only losers who stayed in pay, and {name} {excuse}."
        traps = [(owed, why), (owed // 2, why), (game.ante, f"There is no new ante. {why}")]
    cap = f", and payments are capped at {first:,}" if game.cap else ""
    text = f"The pot holds {counted(table.pot)}{cap}. How many does {name} pay?"
    hints = f"Did {name} stay in and lose?", f"Each loser pays {usual}."
    return chips(
        verdict, table, game.sheet.match, text, seat, paying=True, traps=traps, hints=hints
    )


# Which of them a recipe has

TRIAL_DEALS, ENOUGH_FINDS = FUSSY + 100, 3


def _declared(game: RecipeGame, dice: Dice, words: Sequence[str]) -> Table:
    return saying(set_out(game, dice, len(words)), words)


def _candidates(game: RecipeGame) -> Iterator[tuple[str, Drill]]:
    plan, wild = game.plan, game.wild_rule
    ways = {step.way for step in plan.steps}
    if wild.after:
        yield "what-follows", Drill("What is wild now", what_follows)
    if wild.low_hole:
        yield "own-wild", Drill("Finding your wild", own_wild)
    if wild.shared is not None:
        yield "shared-wild", Drill("Finding the wild rank", shared_wild)
    for name, twist in twists(game).items():
        yield name, Drill(twist.title, partial(twisted, twist))
    for twist in plain_twists(game):
        yield twist.name, Drill(twist.title, partial(twisted, twist))
    if plan.layout.lines and main_half(game).suit is None:
        yield "lines", Drill("Finding the best line", which_line)
    if game.splits_pot and any(half.bar for half in game.halves):
        yield "low-bar", Drill("When a low counts", low_bar)
    elif game.declarations:
        yield from declaring_drills(_declared, "hand").items()
    if plan.having(Verb.PASS):
        yield "pass", Drill("Passing cards", who_gets_them)
    topics = {Verb.DRAW: "The draw", Verb.DISCARD: "Discarding", Verb.ROLL: "Turning cards up"}
    for verb, topic in topics.items():
        if plan.having(verb):
            yield verb.value, Drill(topic, partial(how_many, verb))
    if plan.extra is not None:
        yield "extra", Drill("Extra cards", extra_card)
    if plan.losers_match:
        yield "owes", Drill("What losing costs", owing)
    if "in-out" in ways:
        yield "in-out", Drill("In or out", is_out)
    if "showing" in ways:
        yield "opener", Drill("Who bets first", who_opens)
    if plan.has_blinds:
        yield "blinds", BLINDS_DRILL
    yield "next-step", Drill("The order of a hand", what_next)


@lru_cache(maxsize=32)
def drills(game: RecipeGame) -> dict[str, Drill]:
    is_ours = game.slug in RECIPES
    own = {name: drill for name, drill in _candidates(game) if is_ours or _comes_up(game, drill)}
    return own | WINNER


def _comes_up(game: RecipeGame, drill: Drill) -> bool:
    """Whether its point is made often enough that a search will never run out of deals."""
    dice, finds = Dice(drill.topic), 0
    while drill.applies(game) and finds < ENOUGH_FINDS and dice.shuffles < TRIAL_DEALS:
        with suppress(Misdeal):
            finds += bool(drill.deal(game, dice))
        dice.shuffle()
    return finds == ENOUGH_FINDS
