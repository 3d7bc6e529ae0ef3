"""Criss Cross, an idea at a time. Each hand lists five cards, of which the first two matter."""

from kit.cards import Card, Pile, known
from kit.course.decisions import dealt, last_bet
from kit.course.levels.playing import BETTING, facing_a_bet
from kit.course.levels.puzzle import Level, laid, tap_every, tap_one
from kit.course.levels.shapes import alike, any_line, best_pick, best_player, claims_at
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import Scene
from kit.engine.table import Table
from kit.games.criss_cross.rules import ARMS, CENTRE, TURNS, CrissCross
from kit.hands import FiveCards, Hand, Low, best_of


def cut(game: CrissCross, **hands: str) -> dict[str, str]:
    """As many of each player's cards as this table deals."""
    return {name: " ".join(cards.split()[: game.hole]) for name, cards in hands.items()}


def five_with_an_arm(
    game: CrissCross, table: Table, prompt: str, kind: type[FiveCards], then: str, hint: str
) -> Question:
    cross, wild = Scene.closeup_of(game, table), game.wild_on(table)

    def make(five: Pile) -> FiveCards | Mark:
        if not cross.line_of(card for card in five if card in cross.table.board):
            words = "That takes cards from both the row and the column. Keep to one arm."
            return wrong(words, cross.lighting(lines=list(ARMS)))
        return best_of(kind, [five], wild)

    best = best_of(kind, [game.claim(table, 0, kind).cards], wild)
    return best_pick(prompt, cross, cross.cards, 5, make, best, then=then, hint=hint)


def two_arms(game: CrissCross) -> Question:
    return any_line(
        "Five shared cards lie in a cross with two arms: the row across, and the column down. "
        "Tap the three cards of either arm.",
        Scene.closeup_of(game, laid(game, "Ks 9h 2d Qc 6s")).tagging({}),
        why_not=lambda three: "Those turn a corner. An arm goes straight through the centre.",
        then="That is the {line}. Each player uses one arm, and needn't say which.",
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
            words = "The centre is in both arms, so it is saved for last."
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
        "Tap your best five, out of your own cards and one arm. The more that match in number or "
        "letter, the better.",
        Hand,
        then="Any mix of your own cards and one arm will do.",
        hint="Gather the jacks (J), and add the centre card.",
    )


def never_both(game: CrissCross) -> Question:
    hands = cut(game, Ann="9h 9d 2c Jd 6s", Ben="Kh Kd 3s 8d Tc")
    table = laid(game, "9s 9c 4d Qh Ks", **hands)
    return best_player(
        "Nobody may mix the two arms. The most cards alike win, and then the higher ones: tap "
        "the stronger hand.",
        Scene.closeup_of(game, table),
        claims_at(game, table),
        why_not="The cross's two nines are in different arms, so {who} has only {hand}.",
        then="{who} has {hand}. Ann can reach only one of the nines in the cross.",
        hint="Can Ann reach both of the nines in the cross with one arm?",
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
    return facing_a_bet(
        "A real hand, and Ann has made the last bet. Will you call (match it), fold (give up) or "
        "raise (bet more)?",
        last_bet(play),
        hint="Try your pair of queens (Q) with each arm.",
    )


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
