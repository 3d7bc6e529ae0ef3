"""A recipe's levels about its steps: dealing, turning, opening, choosing cards, and a real move."""

from collections import Counter
from itertools import chain, combinations, groupby

from kit.engine.cards import RANK_NAMES, Card, Pile, known, labels
from kit.engine.choices import Decision
from kit.engine.hands import ace_low
from kit.engine.play import Play
from kit.engine.recipes import Face, Recipe, Verb
from kit.engine.scoring import Half
from kit.engine.table import DEFAULT_NAMES, Seat, Table
from kit.engine.verdict import Claim
from kit.engine.words import a, counted, counted_in_words, listed, spelled
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import only_low_wins, places_in_words, prize_words
from kit.games.recipes.tables import (
    as_first_sees,
    deals_up,
    holding_for,
    main_half,
    prefer,
    set_out,
    sole_best,
    stages,
    turns_up,
    you_last,
    your_cards,
)
from kit.teaching.decisions import dealt, raised
from kit.teaching.levels import best_player, decide, tap_every, tap_one, tap_some
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import YOU, Scene

SETTING_OUT = (Verb.DEAL, Verb.LAY, Verb.TURN, Verb.BET)
HIGHEST_GOOD_LOW = 8

# Dealing


def before_choosing(plan: Recipe) -> int:
    """How many steps come before the first in which cards are chosen or words are declared."""
    return next(iter(stages(plan, lambda step: step.verb not in SETTING_OUT)), len(plan.steps))


def _rounds(plan: Recipe) -> str:
    if bets := len(plan.having(Verb.BET)):
        return f"A hand has {counted_in_words(bets, 'round')} of betting."
    return "Everyone has paid an ante to start the pot, and there is no betting."


def first_card(game: RecipeGame, dice: Dice) -> Question:
    plan, names = game.plan, DEFAULT_NAMES[: game.size_near(3)]
    first, *later = plan.having(Verb.DEAL)
    seated = (*names[1:], names[0])  # so that the answer is not the first in sight
    seats = (Seat(name, said="deals" if name == names[-1] else "") for name in seated)
    closeup = Scene.closeup(*seats, heading="Turns go from left to right")

    def judge(name: str) -> Mark:
        if name == names[0]:
            cards = [seat._replace(cards=(None,) * first.count) for seat in closeup.table.seats]
            opens = {step.way for step in plan.having(Verb.BET)} == {"left"} and not plan.has_blinds
            words = f"{name} is next after the dealer{', and so bets first too' if opens else ''}."
            return right(f"{words} {_rounds(plan)}", closeup.with_seats(cards))
        why = "The dealer comes last." if name == names[-1] else f"{name} is before the dealer."
        return wrong(why, closeup.lighting(names[-1]))

    cards = f"{counted_in_words(first.count, 'card')} face {'up' if first.up else 'down'}"
    return tap_one(
        f"Everyone gets {cards}{', and more later' if later else ''}. Cards go out one at a time, "
        "starting after the dealer: tap who gets the first.",
        closeup,
        closeup.names,
        judge,
        hint=f"{names[-1]} deals. Who comes next?",
    )


def up_and_down(game: RecipeGame, dice: Dice) -> Question:
    stage = before_choosing(game.plan)
    table, faces = set_out(game, dice, stage=stage), game.plan.faces(stage=stage)
    closeup = you_last(Scene.closeup_of(game, as_first_sees(table)).with_board(()).tagging({}))
    runs = [f"{spelled(len(list(run)))} face {face}" for face, run in groupby(faces)]
    hole = known(table.hole_cards(0))
    return tap_every(
        f"Your cards come in this order: {listed(runs, 'and then')}. Tap those that only you "
        "can see.",
        closeup,
        closeup.held(),
        hole,
        why_not=lambda card: wrong(
            f"{card.label} came face up, so Ben sees it, just as you see his.",
            closeup.lighting(*closeup.held("Ben")),
        ),
        then=right(
            f"Everyone sees the rest. {_rounds(game.plan)}",
            closeup.tagging(dict.fromkeys(hole, "down")).lighting(*hole),
        ),
        hint="Your cards lie in the order that they came, from the left. Ben's do too.",
    )


def extra_card(game: RecipeGame, dice: Dice) -> Question:
    plan, rank = game.plan, game.plan.extra
    assert rank is not None
    stage = stages(plan, deals_up)[0] + 1
    faces = plan.faces(stage=stage)
    planted = {(1, len(faces) - 1): rank}
    planted |= {(0, faces.index(Face.DOWN)): rank} if Face.DOWN in faces else {}
    table = set_out(game, dice, 3, stage, planted)
    closeup = you_last(Scene.closeup_of(game, as_first_sees(table)).with_board(()))
    closeup, card = closeup.marking_hole(as_first_sees(table)), a(RANK_NAMES[rank])

    def judge(name: str) -> Mark:
        seat = 0 if name == YOU else DEFAULT_NAMES.index(name)
        alike = [held for held in table.cards(seat) if held.rank == rank]
        if table.showing(alike):
            more = closeup.changing(name, cards=(*as_first_sees(table).seats[seat].cards, None))
            return right(f"{name} has one more card to choose from.", more.lighting(*alike))
        if name == YOU and alike:
            words = f"Your {alike[0].label} came face down, so it brings nothing."
            return wrong(words, closeup.lighting(*alike))
        return wrong(f"No {RANK_NAMES[rank]} is face up there.", closeup)

    return tap_one(
        f"Whoever is dealt {card} face up gets another card, face down. Tap who gets one now.",
        closeup,
        closeup.names,
        judge,
        hint=f"Look for {card} that everyone can see.",
    )


def shared_cards(game: RecipeGame, dice: Dice) -> Question:
    """For a middle that turns up all at once."""
    table = set_out(game, dice)
    closeup = your_cards(game, table).tagging({})
    return tap_every(
        f"You hold {counted_in_words(game.hand_size, 'card')} of your own, and what lies in the "
        "middle is shared by everyone. Tap all that the others may use too.",
        closeup,
        closeup.cards,
        known(table.board),
        why_not=lambda card: wrong(f"{card.label} is yours alone.", closeup),
        then=right(
            "Nobody picks a shared card up, so it can be in every hand at once.",
            closeup.lighting(*known(table.board)),
        ),
        hint="Don't tap your own cards.",
    )


def the_middle(game: RecipeGame, dice: Dice) -> Question:
    plan, table = game.plan, set_out(game, dice)
    turns, board = stages(plan, turns_up), known(table.board)
    groups = [plan.steps[stage].places for stage in turns]
    number = max(range(len(groups)), key=lambda at: (len(groups[at]), at == 1))
    up, due = (
        {board[place] for place in chain(*some)} for some in (groups[:number], [groups[number]])
    )
    closeup = your_cards(game, table).tagging({}).but(face_down=frozenset(board) - up)
    which = "next" if number else "first"
    if [*chain(*groups)] == sorted(range(len(board)), key=plan.layout.places.__getitem__):
        sizes = [spelled(len(group)) for group in groups]
        pace = f"{sizes[0]} at a time" if len(set(sizes)) == 1 else ", then ".join(sizes)
        order = f"They turn up from the left: {pace}. Tap what comes {which}."
    else:
        places = places_in_words(plan, turns[number])
        order = f"They turn up a few at a time. Tap {places}, which come {which}."
    bets = (
        "Each time, the next step is a round of betting. "
        if all([step.verb for step in plan.steps[stage + 1 :][:1]] == [Verb.BET] for stage in turns)
        else ""
    )
    return tap_every(
        f"Everyone shares the {spelled(len(board))} cards in the middle. {order}",
        closeup,
        board,
        due,
        why_not=lambda card: wrong(
            "That one is face up already." if card in up else "That one turns up later.", closeup
        ),
        then=right(
            f"{bets}A shared card can be in every player's hand at once.",
            closeup.but(face_down=closeup.face_down - due).lighting(*sorted(due)),
        ),
        hint=f"It is {counted_in_words(len(due), 'card')}. Read the middle like a page.",
    )


# Who opens


def showing_table(game: RecipeGame, dice: Dice, stage: int) -> tuple[Table, dict[int, Claim]]:
    """Before a round in which the best hand showing is not on the dealer's left."""
    table = set_out(game, dice, 3, stage)
    table = table.knowing(table.face_up)
    claims = {seat: claim for seat in table.live if (claim := game.showing(table, seat))}
    need(len(claims) == len(table.live) and sole_best(claims) != table.order[0])
    prefer(dice, len({claim.title for claim in claims.values()}) == len(claims))
    return table, claims


def who_opens(game: RecipeGame, dice: Dice) -> Question:
    table, claims = showing_table(
        game, dice, stages(game.plan, lambda s: s.way == "showing")[:2][-1]
    )
    best = "lowest" if only_low_wins(game.plan) else "best"
    return best_player(
        f"The player with the {best} hand showing starts the betting. Only face-up cards count: "
        "tap who starts.",
        Scene.closeup_of(game, table).with_board(()),
        {table.name(seat): claim for seat, claim in claims.items()},
        why_not="{who} shows {hand}, and somebody beats that. It doesn't matter who deals.",
        then="{who} shows {hand}. It can be somebody else in the next round.",
        hint="An ace is 1. Compare each player's highest card first."
        if only_low_wins(game.plan)
        else "Look for a pair. If there is none, look for the highest card.",
    )


# Choosing cards


def _spare_cards(half: Half, cards: Pile, wild: frozenset[Card]) -> set[Card]:
    """Those that anybody can see are of no use."""
    if half.suit is not None:
        return {card for card in cards if card.suit != half.suit}
    alike = Counter(card.rank for card in cards)
    if half.is_low:
        return {card for card in cards if ace_low(card.rank) > HIGHEST_GOOD_LOW} - wild
    return {card for card in cards if alike[card.rank] == 1} - wild


def giving_up(stage: int, game: RecipeGame, dice: Dice) -> Question:
    """A draw, a discard, a pass or a roll. Any cards will do that leave the best hand behind."""
    step, half = game.plan.steps[stage], main_half(game)
    table = set_out(game, dice, stage=stage)._replace(board=())
    hole, wild = known(table.hole_cards(0)), game.wild_cards(table, 0)
    pool = hole if step.verb == Verb.ROLL else table.cards(0)
    offered = hole if game.plan.goes_by_faces else pool
    count = step.count
    if step.verb == Verb.DRAW:
        count = min(count, max(len(offered) - (3 if half.is_low else 2), 1))
    need(count < len(offered))
    spare = _spare_cards(half, pool, wild)
    prefer(dice, len(spare) == count and not wild.intersection(pool))

    def left_by(pile: Pile) -> Claim:
        rest = table.with_seat(0, cards=tuple(card for card in pool if card not in pile))
        return (
            game.claim(rest, 0, half.kind)
            if half.suit is None
            else holding_for(game, rest, 0, half)
        )

    claims = {pile: left_by(pile) for pile in combinations(offered, count)}
    best = max(claims.values(), key=lambda claim: claim.strength)
    good = [set(pile) for pile, claim in claims.items() if claim.strength == best.strength]
    need(len(good) < len(claims))
    prefer(dice, good == [spare])
    closeup, fresh = your_cards(game, table).marking_hole(table), dice.deal(count)

    def judge(pile: Pile) -> Mark:
        claim, kept = claims[pile], tuple(card for card in closeup.held() if card not in pile)
        if claim.strength < best.strength:
            better = (
                "Spare cards break ties." if claim.title == best.title else "You can do better."
            )
            left = "hides" if step.verb == Verb.ROLL else "leaves you"
            return wrong(f"That {left} {claim.title}. {better}", closeup.lighting(*claim.cards))
        words = AFTERWARDS[step.verb].format(hand=claim.title, new=labels(fresh))
        if step.verb != Verb.PASS and (rounds := len(game.plan.having(step.verb))) > 1:
            words += f" A hand has {spelled(rounds)} such rounds."
        if step.verb in (Verb.DRAW, Verb.PASS):
            return right(words, closeup.changing(YOU, cards=kept + fresh).lighting(*fresh))
        if step.verb == Verb.DISCARD:
            return right(words, closeup.but(struck=frozenset(pile)))
        hidden = (card for card in hole if card not in pile)
        return right(words, closeup.tagging(dict.fromkeys(hidden, "down")).lighting(*pile))

    aim = "your lowest cards (an ace is 1)" if half.is_low else "your best cards"
    if half.suit is not None:
        aim = prize_words(half)
    elif good == [spare] and not half.is_low:
        aim = "the cards that match"
    prompt = CHOOSING[step.verb].format(
        cards=counted_in_words(step.count, "card"), side=step.way, aim=aim, count=spelled(count)
    )
    return tap_some(prompt, closeup, offered, count, judge, hint=f"You can keep {best.title}.")


CHOOSING = {
    Verb.DRAW: "In the draw, you may throw away up to {cards} and get as many new ones. "
    "Keep {aim}: tap {count} to change.",
    Verb.DISCARD: "Everyone must throw away {cards}, and gets nothing back. Keep {aim}: tap "
    "{count} to throw away.",
    Verb.PASS: "Everyone passes {cards} to the player on their {side}, all at once. Keep {aim}: "
    "tap {count} to pass.",
    Verb.ROLL: "Everyone chooses {cards} to turn face up, and all turn at once. Hide {aim}: tap "
    "{count} to show.",
}
AFTERWARDS = {
    Verb.DRAW: "You keep {hand}, and get {new}. You may also change fewer, or none.",
    Verb.DISCARD: "You keep {hand}. Nobody sees what you threw away.",
    Verb.PASS: "You keep {hand}. Only now do you see what was passed to you: {new}.",
    Verb.ROLL: "You hide {hand}. A card that you show still counts.",
}


def which_way(game: RecipeGame, dice: Dice) -> Question:
    passes, table = game.plan.having(Verb.PASS), set_out(game, dice, 4)
    step, others = passes[0], DEFAULT_NAMES[: len(table.seats) - 1]
    need(others[1:])
    sides = {"left": others[0], "right": others[-1]}
    (other_way,) = set(sides) - {step.way}
    places = {name: f"your {side}" for side, name in sides.items()}
    seats = [Seat(name, said=places.get(name, "")) for name in others]
    closeup = Scene.closeup(*seats, Seat(YOU, cards=table.cards(0)))
    later = [f"{spelled(other.count)} to the {other.way}" for other in passes[1:3]]
    then = f" Later, everyone passes {listed(later, 'and then')}." if later else ""

    def judge(name: str) -> Mark:
        if name == sides[other_way]:
            return right(f"You sit on {name}'s {step.way}.{then}", closeup.lighting(name, YOU))
        if name == sides[step.way]:
            return wrong(f"{name} gets your cards. Yours come from the other side.", closeup)
        return wrong(f"Cards go only to a neighbour, and {name} is not next to you.", closeup)

    return tap_one(
        f"Every player passes to their own {step.way}, so the cards go round the table. Tap the "
        "player whose cards come to you.",
        closeup,
        others,
        judge,
        hint=f"You pass to your {step.way}, so they come from your {other_way}.",
    )


# A real decision


def your_move(game: RecipeGame, dice: Dice) -> Question:
    """The first choice that is not a bet, or else an answer to the hand's last bet."""
    players = game.size_near(
        3 if game.cards_dealt < 5 or not game.plan.faces().count(Face.UP) else 2
    )
    deck = " ".join(map(repr, dice.deal(52)))
    start = dealt(game, dict.fromkeys(DEFAULT_NAMES[:players], ""), deck)
    pauses = [(play, play.decision) for play in start.turns() if play.decision]
    need(pauses)
    special = [play for play, decision in pauses if decision.kind != "bet"]
    # The last seat to speak is in the last round, and the one before it can still bet.
    play = special[0] if special else raised(pauses[max(len(pauses) - players, 0)][0])
    asked = play.decision
    need(asked)
    assert asked
    prefer(dice, _is_promising(game, play, asked))
    prompt = f"A real hand, and it is your turn. {asked.question}"
    if asked.kind == "bet":
        prompt = (
            f"A real hand, and the last round of betting. It costs {counted(asked.to_call)} to "
            "stay in: will you call (match it), fold (give up) or raise (bet more)?"
        )
    elif asked.kind == "draw":
        prompt += " Tap them, and then the button."
    have = game.caption(play.view(asked.seat).table, asked.seat)
    hint = f"So far you have {have}." if have else "Think about what could still win."
    return decide(prompt, play, hint=hint)


def _is_promising(game: RecipeGame, play: Play, asked: Decision) -> bool:
    """Whether the chooser has the best cards so far, so that there is something to play for."""
    table, half = play.table, main_half(game)
    claims = {seat: holding_for(game, table, seat, half) for seat in table.live}
    return max(claims, key=lambda seat: claims[seat].strength) == asked.seat
