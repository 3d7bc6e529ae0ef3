"""Pick a Partner: who picks, what a team holds, and how it is paid."""

from itertools import combinations

from kit.cards import ACE, Pile, known, labels
from kit.course.drills.asking import Answer, Drill, ask, position
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import chips, holding, names, weaker
from kit.course.question import Question
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.engine.verdict import Claim, best_claim, spotlight
from kit.games.pick_a_partner.rules import RULES, PickAPartner, pick_order
from kit.games.pick_a_partner.rules import team_hand as best_team_hand
from kit.hands import Hand, best_of

TEAMS = ((0, 2), (1, 3))
HIDDEN = (None,) * 4


def picks(game: PickAPartner, dice: Dice) -> Question:
    case = dice.case("ace", "equal", "next")
    top = ACE if case == "ace" else dice.pick(range(7, ACE))
    shown = dice.ranked(top, top) if case == "equal" else dice.ranked(top)
    shown += dice.deal(6 - len(shown), lambda card: card.rank < top)
    cards = dice.mixed(shown)
    table = position(game, [(card, *HIDDEN) for card in cards], teams=[(0, 1), (2, 3), (4, 5)])
    table = table._replace(seats=tuple(seat._replace(team=None) for seat in table.seats))
    free = pick_order(table)
    text, taken = "Everyone has shown a card. Who picks a partner first?", []
    if case == "next":
        taken, free = free[:2], free[2:]
        table = table.with_seat(taken[0], team=0).with_seat(taken[1], team=0)
        text = f"{table.name(taken[0])} has picked {table.name(taken[1])}. Who picks next?"
    picker = free[0]
    need(picker != min(free))

    def answer(seat: int) -> Answer:
        name, card = table.name(seat), cards[seat]
        why = f"{name} shows {card.label}, and a higher card is waiting. Seats only settle ties."
        if seat in taken:
            why = f"{name} already has a partner."
        elif seat == picker:
            why = f"{name}'s {card.label} is the highest card without a partner."
            if cards[free[1]].rank == card.rank:
                why += f" {table.name(free[1])}'s is as high, but further from the dealer's left."
        elif card.rank == cards[picker].rank:
            why = f"{card.label} ties for highest. Suits don't settle that: seats do."
        return Answer(name, why, Spotlight((seat,), (card,)))

    hints = (
        "Look at the shown cards. Aces are high.",
        "Of equal cards, the earlier seat goes first.",
    )
    wrong = map(answer, table.live)
    return ask(game, table, RULES.pick, text, right=[answer(picker)], wrong=wrong, hints=hints)


def _pooled(game: PickAPartner, dice: Dice) -> tuple[Table, Pile, dict[Pile, Claim]]:
    """The first team's pool in the middle, its shown cards, and the hand from each three."""
    hands = [dice.deal(5) if seat in TEAMS[0] else (*dice.deal(1), *HIDDEN) for seat in range(4)]
    table = position(game, hands, teams=TEAMS)
    shown = tuple(table.cards(seat)[0] for seat in TEAMS[0])
    pool = sorted((card for seat in TEAMS[0] for card in table.cards(seat)[1:]), reverse=True)
    for seat, card in zip(TEAMS[0], shown, strict=True):
        table = table.with_seat(seat, cards=(card,))
    threes: list[Pile] = list(combinations(pool, 3))
    claims = {three: Claim.of(best_team_hand(shown, three)) for three in threes}
    return table._replace(board=tuple(pool)), shown, claims


def best_hand(game: PickAPartner, dice: Dice) -> Question:
    table, shown, claims = _pooled(game, dice)
    best = best_claim(claims.values())
    greedy = Claim.of(best_of(Hand, combinations(shown + known(table.board), 5)))
    dropped = labels(card for card in shown if card not in greedy.cards)
    traps = [(greedy, f"That leaves out {dropped}, but both shown cards have to play.")]
    text = f"{names(table, TEAMS[0])} have pooled their cards. What is their best hand?"
    hints = "Only three cards come from the pool.", f"Start with {labels(shown)}, and add three."
    return holding(
        game, table, RULES.pool, text, TEAMS[0], best,
        traps=traps + weaker(claims.values(), best), hints=hints, clue=Spotlight(TEAMS[0], shown),
    )  # fmt: skip


def keep(game: PickAPartner, dice: Dice) -> Question:
    table, shown, claims = _pooled(game, dice)
    ranked = sorted(claims, key=lambda three: -claims[three].strength)
    best, highest = claims[ranked[0]], known(table.board)[:3]
    need(claims[highest].title != best.title)
    offered = {best.title: ranked[0], claims[highest].title: highest}
    for three in ranked:
        offered.setdefault(claims[three].title, three)
    right: list[Answer] = []
    wrong: list[Answer] = []
    for three in list(offered.values())[:4]:
        claim, good = claims[three], claims[three].strength == best.strength
        why = f"With {labels(shown)}, those make {'' if good else 'only '}{claim.title}."
        (right if good else wrong).append(Answer(labels(three), why, spotlight(TEAMS[0], [claim])))
    return ask(
        game, table, RULES.pool, f"Which three should {names(table, TEAMS[0])} keep?",
        right=right, wrong=wrong,
        hints=("The biggest cards aren't always best.", f"See what goes with {labels(shown)}."),
        about=TEAMS[0], clue=Spotlight(TEAMS[0], shown),
    )  # fmt: skip


def _paid(game: PickAPartner, dice: Dice, case: str) -> Question:
    seat, pot = dice.pick(range(4)), dice.pick((12, 24, 36))
    partner, rivals = (seat + 2) % 4, ((seat + 1) % 4, (seat + 3) % 4)
    ours = dice.deal(5)
    theirs = dice.ranked(*(card.rank for card in ours)) if case == "tie" else dice.deal(5)
    said = ["fold" if s == partner and case != "both" else "in" for s in range(4)]
    table = position(game, [(None,) * 5] * 4, (), said, pot, teams=TEAMS)
    for (picker, picked), cards in (((seat, partner), ours), (rivals, theirs)):
        table = table.with_seat(picker, cards=cards[:4]).with_seat(picked, cards=cards[4:])
    table = table._replace(face_up=frozenset(ours + theirs))
    verdict = game.settle(table)
    need(verdict.wins[seat] and bool(verdict.wins[rivals[0]]) == (case == "tie"))

    name, other = table.name(seat), table.name(partner)
    seat, name = (partner, other) if case == "folder" else (seat, name)
    fact = {
        "both": "Both partners are still in with the best hand, so they share the pot evenly.",
        "alone": f"{other} folded, so {name} plays the whole team hand and keeps all that it wins.",
        "folder": f"The team's hand wins, but {name} folded, and so has no share in it.",
        "tie": f"Tied teams take half each first. {other} folded, so {name} keeps that half.",
    }[case]
    traps = [
        (amount, fact) for amount in (pot // 2, pot // 3 if case == "tie" else 0, pot, pot // 4)
    ]
    text = f"The pot holds {pot}. How many chips does {name} take?"
    hints = "Compare the two team hands in the middle.", "Then see who in the team is still in."
    rule = RULES.ties if case == "tie" else RULES.share
    return chips(verdict, table, rule, text, seat, traps=traps, hints=hints)


def sharing(game: PickAPartner, dice: Dice) -> Question:
    return _paid(game, dice, dice.case("alone", "alone", "folder", "both"))


def ties(game: PickAPartner, dice: Dice) -> Question:
    return _paid(game, dice, "tie")


DRILLS = {
    "picks": Drill("Who picks", picks),
    "team-hand": Drill("The team's hand", best_hand),
    "sharing": Drill("Sharing the pot", sharing),
    "keep": Drill("Keeping three", keep),
    "ties": Drill("Close finishes", ties),
    **WINNER,
}
