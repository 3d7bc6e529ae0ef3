"""A recipe's levels about what wins: wild cards, making a hand, and each half of the pot."""

from collections.abc import Callable, Mapping
from math import comb
from operator import add, sub

from kit.engine.cards import ACE, RANK_NAMES, Card, Pile, known, of_rank, rank_plural
from kit.engine.hands import FiveCards, Low, ace_low
from kit.engine.recipes import Face
from kit.engine.scoring import Half, WildRule
from kit.engine.table import Seat, Table
from kit.engine.words import a, capital, counted, counted_in_words, spelled
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import prize_words
from kit.games.recipes.tables import (
    Twist,
    always_wild,
    bar_words,
    holding_for,
    main_half,
    prefer,
    prize,
    saying,
    set_out,
    sole_best,
    twists,
    upset,
    with_seats_out,
    your_cards,
)
from kit.teaching.levels import (
    any_line,
    best_five_of,
    best_player,
    say_number,
    tap_every,
    tap_one,
    who_is_paid,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import YOU, Scene, hole_tags, short_title

ANY_CARD = "A wild counts as any card you like."
SHORT_LIST = 60  # characters
FEW_CARDS = 4
"""Three hands of so many fit on a phone. Of longer ones, two do."""

# What is wild


def _tap_wilds(
    prompt: str,
    closeup: Scene,
    wild: frozenset[Card],
    *,
    why_not: Callable[[Card], str],
    then: str,
    hint: str,
) -> Question:
    wanted = [card for card in closeup.cards if card in wild]
    need(0 < len(wanted) < len(closeup.cards))
    tagged = closeup.tagging({**closeup.notes.tags, **dict.fromkeys(wanted, "wild")})
    return tap_every(
        prompt,
        closeup,
        closeup.cards,
        wanted,
        why_not=lambda card: wrong(why_not(card), closeup),
        then=right(then, tagged.lighting(*wanted)),
        hint=hint,
    )


def _made_wild(game: RecipeGame, dice: Dice, table: Table, rule: WildRule) -> frozenset[Card]:
    """The first seat's and the board's cards that one part of the wild rule accounts for."""
    in_sight = {*table.cards(0), *known(table.board)}
    wild = rule.on(table, 0) & in_sight
    prefer(dice, len(wild) == 2 and wild == game.wild_cards(table, 0) & in_sight)
    prefer(dice, _is_easy_to_see(game.claim(table, 0).hand))
    return wild


def _is_easy_to_see(hand: FiveCards | None) -> bool:
    """A wild that copies a rank is, and one that fills a straight or a flush is not."""
    if not hand or not hand.became:
        return True
    return len(hand.became) < 3 and not hand.category.endswith(("straight", "flush"))


def _with_them(game: RecipeGame, table: Table) -> str:
    return f"With them you have {holding_for(game, table, 0, main_half(game)).title}."


def fixed_wilds(game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice)
    wild = _made_wild(game, dice, table, WildRule(game.wild_rule.cards))
    return _tap_wilds(
        f"{always_wild(game)}. {ANY_CARD} Tap each one that you can see.",
        your_cards(game, table).tagging({}),
        wild,
        why_not=lambda card: f"{always_wild(game)}, and {card.label} is not one of those.",
        then=_with_them(game, table) if len(wild) > 1 else ANY_CARD,
        hint="Go through the cards one by one, and check each against the list.",
    )


def following(leader: int, again: bool, game: RecipeGame, dice: Dice) -> Question:
    """What comes after the leader is wild. `again` deals a second leader, which changes that."""
    plain = (rank for rank in range(ACE + 1) if not of_rank(rank) & game.wild_rule.cards)
    ranks = dice.mixed(rank for rank in plain if rank not in game.wild_rule.after)
    need(len(ranks) > 4)
    old, new, *others = ranks
    order = (
        [leader, old, others[0], leader, new, old]
        if again
        else [others[0], leader, new, *others[1:3]]
    )
    up, hole = dice.ranked(*order), dice.ranked(new, others[0])
    seats = [Seat("Dealt face up, from first to last", cards=up)]
    seats += [Seat(YOU, cards=hole)] if Face.DOWN in game.plan.faces() else []
    closeup, name = Scene.closeup(*seats), RANK_NAMES[leader]
    rule = WildRule(game.wild_rule.cards & of_rank(leader), (leader,))
    table = closeup.table._replace(dealt_up=up)
    follower = rule.follower(table, leader)
    assert follower

    def why_not(card: Card) -> str:
        if card.rank == leader:
            return f"{card.label} only points to the card after it."
        if again and card.rank == old:
            return f"{capital(rank_plural(old))} were wild, but only until the next {name} came."
        return f"The card after the last {name} is {follower.label}, and {card.label} differs."

    leaders, followers = rank_plural(leader), rank_plural(new)
    if again:
        prompt = (
            f"Only the last face-up {name} counts: when another comes, the old rank stops being "
            f"wild. Tap all that are wild now{f', {leaders} too' if rule.cards else ''}."
        )
        then = f"Now {followers} are wild. If no card follows the last {name}, it adds no wild."
    else:
        lead = f"{capital(leaders)} are wild, and so is" if rule.cards else "Here the wild is"
        prompt = (
            f"{lead} the rank of the next card dealt face up after {a(name)}. {ANY_CARD} Tap all "
            "that are wild now."
        )
        then = f"{follower.label} came next, so everyone's {followers} are wild, whoever folds."
    hint = f"Find the last {name} in the top row. Which rank is just after it?"
    return _tap_wilds(prompt, closeup, rule.on(table), why_not=why_not, then=then, hint=hint)


def low_hole(game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice)
    wild = _made_wild(game, dice, table, WildRule(low_hole=True))
    lowest, hole = game.wild_rule.lowest_hole_card(table, 0), known(table.hole_cards(0))
    assert lowest
    is_lower_up = min(table.cards(0)).rank < lowest.rank and not wild <= set(hole)
    prefer(dice, is_lower_up or not table.exposed)

    def why_not(card: Card) -> str:
        if card in hole:
            ace = " An ace is high." if card.rank == ACE else ""
            return f"You have a lower card face down than {card.label}.{ace}"
        return f"{card.label} is face up, and doesn't match your lowest face-down card."

    return _tap_wilds(
        f"Your lowest face-down card makes its rank wild, for you alone. {ANY_CARD} Tap all "
        "your wilds.",
        your_cards(game, table).tagging(hole_tags(table)),
        wild,
        why_not=why_not,
        then=f"{_with_them(game, table)} A lower card that comes face down later takes its place.",
        hint="Find the lowest of your face-down cards. Then look for others of that rank.",
    )


def last_shared(game: RecipeGame, dice: Dice) -> Question:
    table, place = set_out(game, dice), game.wild_rule.shared
    assert place is not None
    last = known(table.board)[place]
    which = (
        "The lit card is the last shared card to turn up"
        if table.board[1:]
        else "The lit card is shared by all"
    )
    return _tap_wilds(
        f"{which}, and it makes its whole rank wild. {ANY_CARD} Tap all the wilds.",
        your_cards(game, table).tagging({}).lighting(last),
        _made_wild(game, dice, table, WildRule(shared=place)),
        why_not=lambda card: f"{card.label} doesn't match the lit card, {last.label}.",
        then=_with_them(game, table),
        hint="Tap the lit card, and then look for its number or letter again.",
    )


# Making a hand


def _which_lines(game: RecipeGame) -> str:
    """The author's names go in as a blank, so that they stay text."""
    places = game.layout.places
    straight = {
        frozenset(at for at, spot in enumerate(places) if along(*spot) == along(*start))
        for along in (lambda row, _: row, lambda _, column: column, add, sub)
        for start in places
    }
    longest = {line for line in straight if len(line) ** 2 == len(places)}
    if set(map(frozenset, game.layout.lines.values())) == longest:
        return "A line is a row, a column or a diagonal."
    return (
        "The lines are {line_names}." if len(game.line_names) < SHORT_LIST else "Each has a colour."
    )


def a_line(game: RecipeGame, dice: Dice) -> Question:
    layout = game.layout
    size, *other_sizes = set(map(len, layout.lines.values()))
    need(not other_sizes and comb(len(layout.places), size) > len(layout.lines))
    shared = Scene.closeup_of(game, set_out(game, dice)).with_seats([]).tagging({})
    return any_line(
        f"Your hand may use only the shared cards of one line. {_which_lines(game)} Tap the "
        f"{counted_in_words(size, 'card')} of any one.",
        shared.lighting(lines=list(layout.lines)),
        why_not=lambda _: "That is not a line. Follow one colour from end to end.",
        then="That is the {line}. Everyone picks their own best line, at the very end.",
        hint="Start at one end of a coloured line, and follow that colour.",
    )


def _which_cards(game: RecipeGame, size: int) -> str:
    plan = game.plan
    where = "one line" if plan.layout.lines else "the middle"
    if plan.use:
        rest = f", and {spelled(size - plan.use)} from {where}" if size > plan.use else ""
        return f"Use exactly {spelled(plan.use)} of your own cards{rest}."
    if plan.layout.places:
        return f"Use any mix of your own cards and those in {where}."
    return f"Only five of your {spelled(plan.held)} cards count."


def best_cards(half: Half, game: RecipeGame, dice: Dice) -> Question:
    table, use = set_out(game, dice), game.plan.use
    hand = game.claim(table, 0, half.kind).hand
    assert hand
    closeup, size = your_cards(game, table), len(hand.cards)
    need(len(closeup.cards) > size and half.allows(hand))
    prefer(dice, len(hand.became) == game.has_wilds)
    if half.is_low:
        has_a_pair = len({card.rank for card in closeup.cards}) < len(closeup.cards)
        prefer(dice, hand.category == "high card" and ACE in hand.ranks and has_a_pair)
    else:
        easy = ["three of a kind"] if use else ["straight", "flush", "full house"]
        prefer(dice, size < 5 or (hand.category in easy and hand.cards[-1].rank != ACE))
        prefer(dice, len(set(hand.cards) & set(closeup.held())) >= min(2, use or 2))
    then = "Your other cards don't count at all."
    for name in ("own-cards", "one-line"):
        if (twist := twists(game).get(name)) and twist.half == half:
            tempting = twist.misread(table, 0)
            prefer(dice, tempting.strength > hand.value and tempting.title != hand.description)
            if tempting.title != hand.description:
                then = f"You can't have {tempting.title}. {twist.slip}"

    def refuse(shared: Pile) -> str:
        if use and size - len(shared) != use:
            own = counted_in_words(size - len(shared), "card")
            return f"That has {own} of your own. It must have exactly {spelled(use)}."
        is_in_line = closeup.line_of(shared) or not game.layout.lines
        return "" if is_in_line else "Those shared cards are not in one line."

    if half.is_low:
        share = "half the pot" if game.splits_pot else "the pot"
        mix = f" {_which_cards(game, size)}" if table.board or use else ""
        prompt = (
            f"The lowest hand takes {share}: an ace is 1, and pairs are bad.{mix} "
            f"Tap your lowest {spelled(size)}."
        )
        then = "In a low, compare the highest card first. Straights and flushes don't count."
        hint = "Take different ranks, from the ace upwards."
    else:
        prompt = f"{_which_cards(game, size)} Tap the {spelled(size)} that make your best hand."
        hint = f"You can make {hand.description}."
    return best_five_of(
        prompt, closeup, game, table, half.kind, refuse=refuse, then=then, hint=hint
    )


# Who wins


def _showdown(game: RecipeGame, dice: Dice) -> Table:
    return set_out(game, dice, 3 if game.hand_size <= FEW_CARDS and not game.layout.places else 2)


def who_wins(game: RecipeGame, dice: Dice) -> Question:
    """For the high hand of a recipe that has no twist to it."""
    table = _showdown(game, dice)
    claims = {seat: game.claim(table, seat) for seat in table.live}
    winner = sole_best(claims)
    kinds = {claim.hand.category for claim in claims.values() if claim.hand}
    prefer(dice, len(kinds) == len(claims) and "high card" not in kinds)
    prefer(dice, max(table.live, key=lambda seat: max(table.cards(seat))) != winner)
    return best_player(
        f"At the end, everyone still in shows their cards, and the best hand takes "
        f"{'half of ' if game.splits_pot else ''}the pot. Tap the player who has it.",
        Scene.closeup_of(game, table),
        {table.name(seat): claim for seat, claim in claims.items()},
        hint=f"Look for {claims[winner].title}.",
    )


def twisted(twist: Twist, game: RecipeGame, dice: Dice) -> Question:
    table = _showdown(game, dice)
    claims, winner, tempting, why_not = upset(game, table, twist)
    best = claims[winner].hand
    prefer(dice, _is_easy_to_see(best))
    prefer(dice, twist.name != "short" or (best and best.category == "pair"))
    if isinstance(best, Low):
        lows = [claim.hand for claim in claims.values()]
        prefer(dice, ACE in best.ranks and all(low and low.category == "high card" for low in lows))
    closeup = Scene.closeup_of(game, table)
    if twist.half.suit is not None:
        closeup = closeup.tagging(hole_tags(table))
    elif game.wild_rule.low_hole:
        closeup = closeup.marking_hole(table)
    all_named = closeup.noting({table.name(s): short_title(claim) for s, claim in claims.items()})

    def judge(name: str) -> Mark:
        seat = closeup.names.index(name)
        has = f"{name} has {claims[seat].title}"
        if seat == winner:
            words = f"{has}, and {table.name(tempting)} {claims[tempting].title}."
            return right(words, all_named.showing(claims[seat], name))
        words = why_not if seat == tempting else f"{has}, and somebody beats that."
        return wrong(words, closeup.showing(claims[seat], name))

    return tap_one(
        f"{twist.says} Tap who wins {prize(game, twist.half)}.",
        closeup,
        closeup.names,
        judge,
        hint=f"Somebody has {claims[winner].title}.",
    )


# Who is paid


def _read_out(game: RecipeGame, table: Table, about: Half | None = None) -> Scene:
    """Each hand cut down and named, so that only the rule is left to think about.

    It is cut down to its cards for the half that it declared, or else for the half in question.
    """
    halves = {half.name: half for half in game.halves}
    claims, captions = {}, {}
    for number, seat in enumerate(table.seats):
        held = {
            half: game.claim(table, number, half.kind)
            if half.suit is None
            else holding_for(game, table, number, half)
            for half in game.halves
        }
        claims[seat.name] = held[halves.get(seat.declared, about or main_half(game))]
        captions[seat.name] = " · ".join(map(short_title, held.values()))
    closeup = Scene.closeup_of(game, table).boiled_down(claims).noting(captions)
    for seat in table.seats:
        closeup = closeup.changing(seat.name, said=seat.declared or seat.said)
    return closeup


def _who_gains(
    prompt: str,
    game: RecipeGame,
    table: Table,
    winners: list[int],
    *,
    why_not: Mapping[str, str],
    then: str,
    hint: str,
    about: Half | None = None,
) -> Question:
    """It is a misdeal unless just these seats win chips."""
    verdict = game.settle(table)
    need([seat for seat, chips in enumerate(verdict.wins) if chips] == winners)
    beaten = {seat.name: f"{seat.name}'s hand is beaten." for seat in table.seats}
    closeup, reasons = _read_out(game, table, about), {**beaten, **why_not}
    return who_is_paid(prompt, closeup, verdict, why_not=reasons, then=then, hint=hint)


def no_low(half: Half, game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice)
    lows = {seat: game.claim(table, seat, Low) for seat in table.live}
    need(sole_best(lows) == 0 and not game.contenders(table, half))
    low = lows[0].hand
    assert low and half.bar
    prefer(dice, low.category == "high card" and ace_low(low.ranks[0]) == half.bar + 1)
    (other,) = set(game.halves) - {half}
    return _who_gains(
        f"{bar_words(half)} If nobody has one, {prize_words(other)} takes both halves. Tap "
        "everyone who wins chips.",
        game,
        saying(table, ["low", "high"]) if game.declarations else table,
        [1],
        why_not={"Ann": f"Ann's {low.description} is the lowest, but not low enough to count."},
        then="Nobody has a low that counts, so Ben takes the whole pot.",
        hint="Look at the first and highest card of each low.",
        about=half,
    )


def declaring(game: RecipeGame, dice: Dice) -> Question:
    table = saying(set_out(game, dice, 3), ["high", "high", "low"])
    need(sole_best({seat: game.claim(table, seat, Low) for seat in table.live}) == 0)
    return _who_gains(
        "Before the showdown, all declare: say “high” or “low”[if declare_in_turn: in turn]"
        "[unless declare_in_turn: at once]. The best high and the best low split the pot: tap "
        "those two.",
        game,
        table,
        [1, 2],
        why_not={"Ann": "Ann has the best low, but she said high, and there Ben beats her."},
        then="Ben wins high and Cleo wins low. Ann was even lower, but you can win only the "
        "half that you declare.",
        hint="Compare only the players who said the same word.",
    )


def pig(game: RecipeGame, dice: Dice) -> Question:
    table = saying(set_out(game, dice, 3), ["pig", "high", "low"])
    need(sole_best({seat: game.claim(table, seat, Low) for seat in table.live}) == 0)
    need(game.claim(table, 0).strength < game.claim(table, 1).strength)
    return _who_gains(
        "A “pig” tries for both high and low, but gets nothing if it loses[unless pig_may_tie: or "
        "ties] either. Tap everyone who wins chips.",
        game,
        table,
        [1, 2],
        why_not={"Ann": "Ann is lowest, but Ben beats her for high. So her pig gets nothing."},
        then="Ann loses high, so her pig fails. Then Ben wins high and Cleo wins low.",
        hint="Compare Ann's high hand with Ben's, and her low hand with Cleo's.",
    )


def in_or_out(game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice, 3)
    half, last = main_half(game), len(table.seats) - 1
    claims = {seat: holding_for(game, table, seat, half) for seat in table.live}
    need(sole_best(claims) == 0)
    prefer(dice, len({claim.title for claim in claims.values()}) == len(claims))
    table = saying(table, ["out", *["in"] * last])
    return _who_gains(
        "Everyone looks at their cards, and secretly chooses “in” or “out”. All show at once, and "
        "only those who are in can win: tap the winner.",
        game,
        saying(table, ["", *["high"] * last]) if game.declarations else table,
        [last],
        why_not={"Ann": "Ann has the best cards, but she chose out. That is folding."},
        then=f"{table.name(last)} has the best hand of those who are in. Ann's is better, but "
        "she is out.",
        hint="Ignore whoever said out, and compare the rest.",
    )


# A pot that the losers match


def _one_winner(game: RecipeGame, dice: Dice, out: list[int]) -> Table:
    """Ann beats everyone else who is in."""
    table = with_seats_out(game, set_out(game, dice, 3), out)
    table = table._replace(pot=2 * game.usual_pot(len(table.seats)))
    need(game.settle(table).takers == (0,))
    titles = {holding_for(game, table, seat, main_half(game)).title for seat in table.live}
    prefer(dice, len(titles) == len(table.live))
    return table


def who_pays(game: RecipeGame, dice: Dice) -> Question:
    table = _one_winner(game, dice, [2])
    verdict = game.settle(table)
    return who_is_paid(
        "The winner takes the pot. Whoever stayed in and lost must match it: pay as much as it "
        "held[if cap:, up to a cap]. Tap all who pay.",
        _read_out(game, table).but(heading=f"Pot: {counted(table.pot)}"),
        verdict,
        why_not={
            "Ann": "Ann has the best hand that is in. She takes the pot, and pays nothing.",
            "Cleo": "Cleo chose out. She can't win, and she never pays.",
        },
        then=f"Ben pays {counted(verdict.pays[1])}. Being out costs nothing more than the ante.",
        hint="Who said in, and then lost?",
        paying=True,
    )


def next_pot(game: RecipeGame, dice: Dice) -> Question:
    table = _one_winner(game, dice, [])
    verdict, antes = game.settle(table), game.usual_pot(len(table.seats))
    each, total = max(verdict.pays), sum(verdict.pays)
    heading = f"Pot: {counted(table.pot)}" + (f" · Cap: {antes:,}" if each < table.pot else "")
    closeup = _read_out(game, table).but(heading=heading)
    return say_number(
        "What the losers pay makes the next pot, with no new ante. Ann wins this one: how many "
        "chips are in the next?",
        closeup,
        total,
        traps={
            0: wrong("Ann takes this pot, but the losers fill the next.", closeup),
            each: wrong(f"Losers don't share the payment. Each one pays {each:,}.", closeup),
            total + antes: wrong("Nobody antes while there is a pot.", closeup),
        },
        then=right(
            f"Each loser pays {each:,}. So the pot grows faster when more players stay in.",
            closeup.after(verdict),
        ),
        hint="Each loser pays [if cap:the cap][unless cap:as much as the pot held]. Add that up.",
        spell=counted,
    )


def nobody_in(game: RecipeGame, dice: Dice) -> Question:
    table = set_out(game, dice, 3)
    antes = game.usual_pot(len(table.seats))
    table = saying(table, ["out"] * len(table.seats))._replace(pot=2 * antes)
    seats = (Seat(seat.name, said=seat.said) for seat in table.seats)
    closeup = Scene.closeup(*seats, heading=f"Pot: {counted(table.pot)}")
    return say_number(
        "If just one player is in, they take the pot without showing. If nobody is in, it stays. "
        "How many chips does the next hand start with?",
        closeup,
        table.pot - sum(game.settle(table).wins),
        traps={
            0: wrong("Nobody is in, so nobody can take the pot.", closeup),
            table.pot + antes: wrong("Nobody antes while there is a pot.", closeup),
        },
        then=right("The pot stays for the next hand. Players ante only when it is empty.", closeup),
        hint="Nobody wins, and nobody pays.",
        spell=counted,
    )
