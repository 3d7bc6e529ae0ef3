"""What teaches Criss Cross: levels, drills, prepared hands, beliefs and exercises."""

from kit.engine.cards import Card, Cards, Pile, known, labels
from kit.engine.hands import FiveCards, Hand, Low, best_of
from kit.engine.rules import Rule
from kit.engine.table import Spotlight, Table
from kit.engine.verdict import Claim
from kit.engine.words import listed
from kit.games.criss_cross.rules import ARMS, CENTRE, RULES, TURNS, CrissCross
from kit.parts import Lessons
from kit.teaching.decisions import dealt, last_bet
from kit.teaching.drill_shapes import (
    Answer,
    Drill,
    Trap,
    about_lines,
    ask,
    best_line,
    hand_on_a_line,
    misread,
    position,
    taking,
    without_wilds,
)
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Sample, Script, a_pair_among, deals
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    BETTING,
    Level,
    alike,
    any_line,
    best_five_of,
    best_player,
    claims_at,
    facing_a_bet,
    laid,
    tap_every,
    tap_one,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import Scene


def cut(game: CrissCross, **hands: str) -> dict[str, str]:
    """As many of each player's cards as this table deals."""
    return {name: " ".join(cards.split()[: game.hole]) for name, cards in hands.items()}


def five_with_an_arm(
    game: CrissCross, table: Table, prompt: str, kind: type[FiveCards], then: str, hint: str
) -> Question:
    cross = Scene.closeup_of(game, table)

    def refuse(shared: Pile) -> str:
        both = "That takes cards from both the row and the column. Use only one arm."
        return "" if cross.line_of(shared) else both

    return best_five_of(prompt, cross, game, table, kind, refuse=refuse, then=then, hint=hint)


def two_arms(game: CrissCross) -> Question:
    return any_line(
        "Five shared cards lie in a cross with two arms: the row across, and the column down. "
        "Tap the three cards of either arm.",
        Scene.closeup_of(game, laid(game, "Ks 9h 2d Qc 6s")).tagging({}),
        why_not=lambda three: "Those turn a corner. An arm goes straight through the centre.",
        then="That is the {line}. Each player uses one arm, and doesn't have to say which.",
        hint="Start at one end, and go straight through the centre.",
    )


def centre_last(game: CrissCross) -> Question:
    cross = Scene.closeup_of(game, laid(game, "Ks 9h 2d Qc 6s")).tagging({})
    order = known(cross.table.board[place] for place in TURNS.values())
    up, (following, *later) = order[:2], order[2:]
    cross = cross.but(face_down=frozenset(order[2:]))

    def judge(card: Card) -> Mark:
        if card == following:
            shown = cross.lighting(card).but(face_down=frozenset(later))
            return right("There is a round of betting first, and another after each card.", shown)
        words = "Going clockwise from the top, another card comes before the left one."
        if card == order[-1]:
            words = "The centre is in both arms, so it turns up last."
        return wrong(words, cross.lighting(*up))

    return tap_one(
        "The cross turns up one card at a time: clockwise from the top, with the centre last. "
        "Tap the card that turns up next.",
        cross,
        order[2:],
        judge,
        hint="The top and the right are up. Keep going round, like the hands of a clock.",
    )


def wild_centre(game: CrissCross) -> Question:
    table = laid(game, "Ks 6h 6d Qc 9s", **cut(game, You="Jh 6c 9d 3s Ah"))
    tagged = Scene.closeup_of(game, table)
    cross, centre = tagged.tagging({}), known(table.board)[CENTRE]
    return tap_every(
        "The centre card is wild, and so is every card of the same number: each counts as any "
        "card you like. Tap all the wilds.",
        cross,
        cross.cards,
        list(tagged.notes.tags),
        why_not=lambda card: wrong(
            f"{card.label} doesn't match the centre, {centre.label}.", cross.lighting(centre)
        ),
        then=right(
            "The centre is in both arms, so everyone has at least one wild.",
            tagged.lighting(*alike(cross.cards, centre.rank)),
        ),
        hint="Tap the centre, then look for its number in the cross and in your own cards.",
    )


def best_five(game: CrissCross) -> Question:
    return five_with_an_arm(
        game,
        laid(game, "Js 8c Ad 4h Jc", **cut(game, You="Jh Jd 8s 3h 6d")),
        "Tap your best five, out of your own cards and one arm. Cards with the same number or "
        "letter are strong.",
        Hand,
        then="You may use any mix of your own cards and one arm.",
        hint="Gather the jacks (J), and add the centre card.",
    )


def never_both(game: CrissCross) -> Question:
    hands = cut(game, Ann="9h 9d 2c Jd 6s", Ben="Kh Kd 3s 8d Tc")
    table = laid(game, "9s 9c 4d Qh Ks", **hands)
    return best_player(
        "Nobody may mix the two arms. More cards of one rank win, and then higher ones: tap "
        "the stronger hand.",
        Scene.closeup_of(game, table),
        claims_at(game, table),
        why_not="The cross's two nines are in different arms, so {who} has only {hand}.",
        then="{who} has {hand}. Ann can use only one of the nines in the cross.",
        hint="Can Ann use both of the nines in the cross with one arm?",
    )


def low_half(game: CrissCross) -> Question:
    return five_with_an_arm(
        game,
        laid(game, "Ks 3c 4d 6h Qc", **cut(game, You="Ah 2s Kd 9c Jh")),
        "Half the pot goes to the lowest five different cards, where an ace (A) counts 1. Tap "
        "your lowest five, using one arm.",
        Low,
        then="Your high hand may use the other arm, and you can win both halves.",
        hint="The row is low. Add your ace and your two.",
    )


def your_move(game: CrissCross) -> Question:
    play = dealt(game, cut(game, Ann="Kh Kd 9s 4c 7h", Ben="Qh Qd As 3c 4d"), "Ks Qs 5d Qc 2h")
    return facing_a_bet(last_bet(play), hint="Try your pair of queens (Q) with each arm.")


LEVELS = (
    Level("Two arms", two_arms),
    Level("The centre last", centre_last),
    Level("Wild cards", wild_centre, lambda game: game.centre_wild),
    Level("Your best five", best_five),
    Level("Never both", never_both),
    BETTING,
    Level("The low half", low_half, lambda game: game.hi_lo),
    Level("Your move", your_move),
)


def _table(game: CrissCross, own: Pile, cross: Cards) -> Table:
    return position(game, [own, (None,) * game.hole], cross)


def _dealt(game: CrissCross, dice: Dice) -> Table:
    return _table(game, dice.deal(game.hole), dice.deal(5))


def _both_arms(game: CrissCross, table: Table, kind: type[FiveCards]) -> Trap:
    cross = known(table.board)
    greedy = Claim.of(best_of(kind, game.fives(table.cards(0), cross), game.wild_on(table)))
    used = labels(card for card in greedy.cards if card in cross and card != cross[CENTRE])
    return greedy, f"That needs {used}, from both the row and the column. It is one or the other."


def _what_hand(
    game: CrissCross, table: Table, rule: Rule, trap: Trap, kind: type[FiveCards] = Hand
) -> Question:
    method = "Pick the best five with the row, and then with the column."
    return hand_on_a_line(game, table, rule, trap, [_both_arms(game, table, kind)], method, kind)


def arms(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    return _what_hand(game, table, RULES.hands, _both_arms(game, table, Hand))


def mix(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    strict = misread(table, ARMS, taking(2), game.wild_on(table))
    why = "That is the best with a whole arm and two private cards. Here any mix is allowed."
    return _what_hand(game, table, RULES.hands, (strict, why))


def wilds(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    need(any(card.rank == game.wild_on(table) for card in table.cards(0)))
    return _what_hand(game, table, RULES.wild, without_wilds(game, table))


def low(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    return _what_hand(game, table, RULES.hi_lo, _both_arms(game, table, Low), Low)


def lines(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    text = about_lines(game, table, "Which arm gives {who} the better {hand}?")
    hints = "Both arms have the centre, so look at their ends.", "The lit cards are in the hand."
    return best_line(game, table, RULES.hands, text, game.claims(table, 0), hints=hints)


def turning(game: CrissCross, dice: Dice) -> Question:
    order, turned = list(TURNS), dice.case(1, 2, 3)
    own, cross = dice.deal(game.hole), dice.deal(5)

    def showing(*names: str) -> Table:
        up = [TURNS[name] for name in (*order[:turned], *names)]
        return _table(game, own, [card if at in up else None for at, card in enumerate(cross)])

    def answer(name: str) -> Answer:
        first = listed(f"the {other}" for other in order[turned : order.index(name)])
        why = f"The {name} waits for {first}." if first else f"The {name} is next."
        why += " The ends turn clockwise from the top, and the centre is last."
        light = Spotlight(cards=(cross[TURNS[name]],))
        return Answer(f"The {name}", why, light, showing(name), TURNS[name] + 1)

    right, *wrong = map(answer, order[turned:])
    hints = "The card that is in both arms turns up last.", "Go clockwise from the top."
    text = "A round of betting has just ended. Which card turns up next?"
    return ask(game, showing(), RULES.turn, text, right=[right], wrong=wrong, hints=hints)


DRILLS = {
    "arms": Drill("One arm only", arms),
    "mix": Drill("Any mix of cards", mix, lambda game: game.hole > 2),
    "lines": Drill("Row or column", lines),
    "turning": Drill("The order of turning", turning),
    "wilds": Drill("A wild centre", wilds, lambda game: game.centre_wild),
    "low": Drill("The low half", low, lambda game: game.hi_lo),
    **WINNER,
}


EXAMPLES = (
    Script(
        "One arm only",
        "Ann has three hearts and the cross has two more. But they lie in different arms.",
        "Ah Jh 6h 2c / 9c 9d 4s Ks", "Kh 3h 8s Qd 5c", "", "showdown",
    ),
    Script(
        "Any mix",
        "Ann plays all four of her cards, and needs just one from the cross.",
        "9c 8d 7s 6h / Kc Kd 3s 2h", "Ks 5d Qh 2c Jd", "", "showdown",
    ),
    Script(
        "The centre decides",
        "Ben's aces lead until the last card, which is in both arms.",
        "8c 8d 4s Jh / Ac Ad 6s 3h", "Kh 2d 8s 9c Qd", "", "turn", nth=5,
    ),
    Script(
        "A wild centre",
        "With this house rule, nobody knows what is wild until the centre turns up.",
        "4c 8d 9s Jh / Ac Ad Ks Qh", "9h 2d 4s 7c 6d", "", "turn", nth=5,
        rules={"centre_wild": True},
    ),
    Script(
        "Hi-lo, an arm each",
        "With this house rule the pot splits. Ann goes high with the column and low with the row.",
        "Kc Kd Ah 2s / Qc Qd 9s 9h", "Ks 3d 6c 4h Td", "", "showdown",
        rules={"hi_lo": True},
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Read the cross like a page: the top, then the left, the centre and the right, then the "
    "bottom.",
    {"Ah Jh 6h 2c": "in", "9c 9d 4s Ks": "in", "Qc 10s 7d 7c": "in"},
    "Kh / 3h 8s Qd / 5c",
    "24",
)

BELIEFS = (
    Belief(
        "Two arms",
        "Two arms give you twice the chances.",
        "How much does the choice of two arms add to having only one?",
        2,
        "You never fold, and you play your best high hand.",
        "TwoArms",
    ),
    Belief(
        "Starting hands",
        "Any pair is worth playing.",
        "What share of the pot does each starting hand win, at a table of five?",
        5,
        "Five players, nobody folds, and only the high hand counts.",
        "StartingHands",
    ),
    Belief(
        "The deciding card",
        "One card of the cross matters as much as another.",
        "Swap one card of the cross for the next in the deck. How often does the winner change?",
        4,
        "Four players, nobody folds, and only the high hand counts.",
        "DecidingCard",
    ),
)


def best_with_cross() -> Cases:
    game = CrissCross()
    for mine, other, cross in deals(4, 4, 5):
        yield (mine, cross), game.claim(game.judge([mine, other], cross).table, 0).hand


def ways_to_play() -> Cases:
    for hole in (4, 2, 3, 5):
        game = CrissCross(hole=hole)
        mine, cross = next(deals(hole, 5))
        arms = [tuple(cross[place] for place in arm) for arm in game.layout.lines.values()]
        fives = {frozenset(five) for arm in arms for five in game.fives(tuple(mine), arm)}
        yield (hole,), len(fives)


EXERCISES = (best_with_cross, ways_to_play)
EVENTS = a_pair_among(2, "the first two turned"), a_pair_among(5, "the whole cross")
LESSONS = Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)
