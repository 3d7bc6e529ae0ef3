"""What teaches Pick a Partner: levels, drills, prepared hands, beliefs and exercises."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from kit.engine.cards import (
    ACE,
    RANK_NAMES,
    RANKS,
    Card,
    Pile,
    known,
    labels,
    rank_label,
    rank_plural,
    read_cards,
)
from kit.engine.hands import Hand, best_of
from kit.engine.table import Seat, Spotlight, Table
from kit.engine.verdict import Claim, best_claim, spotlight
from kit.engine.words import counted
from kit.games.pick_a_partner.rules import RULES, PickAPartner, pick_order
from kit.games.pick_a_partner.rules import team_hand as best_team_hand
from kit.parts import Lessons
from kit.teaching.decisions import dealt
from kit.teaching.drill_shapes import Answer, Drill, ask, chips, holding, names, position, weaker
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Event, Sample, Script, deals, first_shown
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    BETTING,
    Level,
    alike,
    before_wilds,
    best_pick,
    decide,
    laid,
    swapping,
    tap_one,
    who_is_paid,
    with_its_wild,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import Scene

SHOWN, POOL = "Your two shown cards", "Your pool"


def show_a_card(game: PickAPartner) -> Question:
    hand = Scene.closeup_of(game, laid(game, You="9d Kc 4s Ah Qd"))

    def judge(card: Card) -> Mark:
        shown = hand.tagging({card: "show"})
        if card == max(hand.held()):
            return right("Aces are highest. Everyone shows their card at the same moment.", shown)
        return wrong(f"Anyone with a card above {card.label} would pick before you.", shown)

    return tap_one(
        "Everyone shows one of their five cards, and the highest picks a partner first. Above 10 "
        "come J, Q, K and A: tap your best card for picking first.",
        hand,
        hand.held(),
        judge,
        hint="The ace (A) is the top card.",
    )


def who_picks(game: PickAPartner) -> Question:
    table = laid(game, Ann="Jd", Ben="Kc", Cleo="Ks", Dev="8h")
    players = Scene.closeup_of(game, table, "Dev deals, so Ann comes first")
    first = pick_order(table)[0]

    def judge(name: str) -> Mark:
        seat = players.names.index(name)
        (card,), (top,) = table.cards(seat), table.cards(first)
        if seat == first:
            words = f"{name} may pick anyone. Then the highest card left picks, and so on."
            return right(words, players.lighting(top).noting({name: "picks"}))
        words = f"{name} shows {card.label}, and a king (K) is higher."
        if card.rank == top.rank:
            words = f"{name} has a king too, but play starts from Ann, so her turn comes later."
        return wrong(words, players.lighting(*alike(players.cards, top.rank)))

    return tap_one(
        "The highest card picks first, and in a tie, the first after the dealer does. "
        "Tap who picks first.",
        players,
        players.names,
        judge,
        hint="Two kings tie. After the dealer come Ann, then Ben, then Cleo.",
    )


def keep_three(
    prompt: str, shown: str, pool: str, then: str, hint: str, wild: int | None = None
) -> Question:
    two, eight = read_cards(shown), read_cards(pool)
    team = Scene.closeup(
        Seat(SHOWN, cards=two), board=eight, layout=PickAPartner.layout, heading=POOL
    ).tagging({card: "wild" for card in two + eight if card.rank == wild})

    def make(three: Pile) -> Hand:
        return best_team_hand([*two, *three], [], wild)

    best = best_team_hand(two, eight, wild)
    return best_pick(prompt, team, eight, 3, make, best, then=then, hint=hint, whose=SHOWN)


def the_pool(_: PickAPartner) -> Question:
    return keep_three(
        "Partners pool their eight hidden cards, and keep three to go with the two they showed. "
        "Cards that match are strong: tap the best three.",
        "Kc 9d",
        "Ah Kd 4s 9s 2c Kh 7d Jc",
        then="The other five are put away.",
        hint="Look for more kings (K) and nines.",
    )


def shown_cards_play(_: PickAPartner) -> Question:
    return keep_three(
        "Your two shown cards must be in your five, even if they don't help. Tap the three that "
        "make the best hand with them.",
        "Qc 5d",
        "8s 8h 8d 8c Qh 2s Qs 5h",
        then="Four eights would be better, but there is room for only three.",
        hint="Only three eights would fit. Look for cards that match the ones you showed.",
    )


def wild_cards(game: PickAPartner) -> Question:
    return keep_three(
        "All {wild_ranks} are wild: each counts as any card you like. Tap the three that make the "
        "best hand with your two shown cards.",
        with_its_wild(game, "Kc 9d"),
        with_its_wild(game, "Ah Kd 4s 2s Jc Kh 7d 5c"),
        then="A wild card is always worth keeping.",
        hint="Gather the cards that match a shown one, and add the wild card.",
        wild=game.wild_rank,
    )


def two_teams(game: PickAPartner, cleo: str = "") -> tuple[Table, Scene]:
    """Ann and Cleo beat Ben and Dev. Whoever picked holds the team's three cards."""
    table = laid(game, Ann="Kc Kd Kh 4s", Ben="Qs Qd 7h 2c", Cleo=f"9d{cleo}", Dev="Jh")
    for seat in range(4):
        table = table.with_seat(seat, team=seat % 2)
    players = Scene.closeup_of(game, table, f"Pot: {counted(table.pot)}")
    partners = {"Ann": "with Cleo", "Cleo": "with Ann", "Ben": "with Dev", "Dev": "with Ben"}
    return table, players.noting(partners)


def losers(game: PickAPartner, table: Table) -> dict[str, str]:
    theirs, best = game.claim(table, 1).title, game.claim(table, 0).title
    return dict.fromkeys(["Ben", "Dev"], f"Ben and Dev have {theirs}, and {best} beat that.")


def share_the_pot(game: PickAPartner) -> Question:
    table, players = two_teams(game)
    return who_is_paid(
        "After each of three rounds of betting, every team turns up one kept card. The team with "
        "the best five shares the pot: tap all who win.",
        players,
        game.settle(table),
        why_not=losers(game, table),
        then=f"Their team has {game.claim(table, 0).title}, so each partner takes half.",
        hint="Three alike beat a pair, and partners win together.",
    )


def partner_folds(game: PickAPartner) -> Question:
    table, players = two_teams(game, cleo=": fold")
    folded = "Cleo's card still plays for the team, but she gave up her share when she folded."
    return who_is_paid(
        "Partners bet their own chips, so one can fold (give up) while the other plays on. This "
        "time Cleo has folded: tap all who win.",
        players,
        game.settle(table),
        why_not={**losers(game, table), "Cleo": folded},
        then="Ann still plays all five of the team's cards, and keeps the whole pot.",
        hint="The same team has the best hand. Who is left in it?",
    )


def your_move(game: PickAPartner) -> Question:
    hands = {
        "Dev": "Ks 7h 7d 7c 2s",
        "Ann": "Qd Qh 9c 4s 3d",
        "Ben": "7s Jc 5h 9d 2d",
        "Cleo": "Th Ts 6c 8d 3h",
    }
    if game.wild_rank is not None and (wild := RANKS[game.wild_rank]) in "K72QT":
        spare = "A" if wild == "K" else "6"  # so that the learner sees no wild, and still picks
        hands = {name: swapping(cards, wild, spare) for name, cards in hands.items()}
    top = read_cards(hands["Dev"])[0].rank
    play = dealt(game, hands).advance(until=lambda _, asked: asked.kind == "partner")

    def why(choice: str, players: Scene) -> tuple[str, Scene]:
        (card,) = players.held(choice.removeprefix("pick "))
        if matches := alike(players.held(), card.rank):
            words = f"{card.label} joins your three {rank_plural(card.rank)}, to make four alike."
            return words, players.lighting(card, *matches)
        words = f"{card.label} would have to play, and it matches nothing of yours."
        return words, players.lighting(*players.held()[1:4])

    return decide(
        f"A real hand: you showed the {RANK_NAMES[top]} ({rank_label(top)}), so you pick first. "
        "Tap the partner you want.",
        play,
        why=why,
        hint="A partner's shown card goes into your hand. Which matches the cards you hid?",
    )


LEVELS = (
    Level("Show a card", show_a_card, lambda game: not game.has_wilds),
    Level("Who picks?", before_wilds(who_picks)),
    Level("Keep three", before_wilds(the_pool)),
    Level("Shown cards play", before_wilds(shown_cards_play)),
    BETTING,
    Level("Share the pot", before_wilds(share_the_pot)),
    Level("A partner folds", before_wilds(partner_folds)),
    Level("Wild cards", wild_cards, lambda game: game.has_wilds),
    Level("Your move", your_move),
)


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
        why = (
            f"{name} shows {card.label}, and a higher card is waiting. Seats matter only in a tie."
        )
        if seat in taken:
            why = f"{name} already has a partner."
        elif seat == picker:
            why = f"{name}'s {card.label} is the highest card without a partner."
            if cards[free[1]].rank == card.rank:
                why += f" {table.name(free[1])}'s is as high, but further from the dealer's left."
        elif card.rank == cards[picker].rank:
            why = f"{card.label} ties for highest. Then the seats decide, and not the suits."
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
    claims = {three: Claim.of(best_team_hand(shown, three, game.wild_rank)) for three in threes}
    return table._replace(board=tuple(pool)), shown, claims


def best_hand(game: PickAPartner, dice: Dice) -> Question:
    table, shown, claims = _pooled(game, dice)
    best = best_claim(claims.values())
    greedy = Claim.of(best_of(Hand, combinations(shown + known(table.board), 5), game.wild_rank))
    dropped = labels(card for card in shown if card not in greedy.cards)
    traps = [(greedy, f"That leaves out {dropped}, but both shown cards have to play.")]
    text = f"{names(table, TEAMS[0])} have pooled their cards. What is their best hand?"
    hints = "Only three cards come from the pool.", f"Start with {labels(shown)}, and add three."
    return holding(
        game, table, RULES.pool, text, TEAMS[0], best,
        traps=traps + weaker(claims.values(), best), hints=hints, clue=Spotlight(TEAMS[0], shown),
    )  # fmt: skip


def wilds(game: PickAPartner, dice: Dice) -> Question:
    table, shown, claims = _pooled(game, dice)
    best, plain = best_claim(claims.values()), Claim.of(best_team_hand(shown, known(table.board)))
    traps = [(plain, "That is the best hand with no wilds, but a wild can be any card.")]
    text = f"All {game.wild_ranks} are wild. What is the best hand for {names(table, TEAMS[0])}?"
    hints = "A wild card counts as whichever card helps most.", f"Start with {labels(shown)}."
    return holding(
        game, table, RULES.wild, text, TEAMS[0], best,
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


def paid(cases: Sequence[str], game: PickAPartner, dice: Dice) -> Question:
    case, seat, pot = dice.case(*cases), dice.pick(range(4)), dice.pick((12, 24, 36))
    partner, rivals = (seat + 2) % 4, ((seat + 1) % 4, (seat + 3) % 4)
    ours = dice.deal(5)
    theirs = dice.ranked(*(card.rank for card in ours)) if case == "tie" else dice.deal(5)
    said = ["fold" if s == partner and case != "both" else "in" for s in range(4)]
    table = position(game, [(None,) * 5] * 4, (), said, pot=pot, teams=TEAMS)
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


DRILLS = {
    "picks": Drill("Who picks", picks),
    "team-hand": Drill("The team's hand", best_hand),
    "sharing": Drill("Sharing the pot", partial(paid, ["alone", "alone", "folder", "both"])),
    "keep": Drill("Keeping three", keep),
    "ties": Drill("Close finishes", partial(paid, ["tie"])),
    "wilds": Drill("Wild cards", wilds, lambda game: game.has_wilds),
    **WINNER,
}


_PARTNERS = "As Ah 9c 4d 2s / Kd Kc 8h 5s 3c / Jh Ad 9s 6c 2d / Qs Qh Ks 7d 4c"
_PICKS = (
    "show As, show Kd, show {shows}, show Qs, pick Cleo, "
    "keep Ah, keep Ad, keep {keeps}, keep Kc, keep Ks, keep Qh"
)
_FULL_HOUSES = _PICKS.format(shows="9s", keeps="9c")

EXAMPLES = (
    Script(
        "Pooling the cards",
        "Ann shows an ace, so she picks first. Then each team keeps three of its eight.",
        _PARTNERS, "", _FULL_HOUSES, "pick",
    ),
    Script(
        "A folded partner",
        "Cleo folds. Her cards still play, and Ann keeps all that they win.",
        _PARTNERS, "", _FULL_HOUSES + ", bet 2, call, fold", "fold",
        seat=2,
    ),
    Script(
        "Shown cards must play",
        "The same deal, but Cleo shows her jack. It has to play, and it spoils the full house.",
        _PARTNERS, "", _PICKS.format(shows="Jh", keeps="9s"), "pick", seat=2,
    ),
)  # fmt: skip


def prepared_hands(game: PickAPartner) -> tuple[Script, ...]:
    """With one more if this table has a wild rank."""
    if game.wild_rank is None:
        return EXAMPLES
    hands = "Ks Kh 2c 4d 6s / 9d 9c 8h 5s 3c / Jh Kd Ts 6c 4h / 7s 7h 9s Td 4c"
    choices = "show Ks, show 9d, show Jh, show 7s, pick Cleo, "
    choices += "keep Kh, keep Kd, keep 2c, keep 9c, keep 9s, keep 7h"
    if game.wild == "K":  # Ann must still show the highest card
        hands, choices = swapping(hands, "K", "Q"), swapping(choices, "K", "Q")
    hands, choices = with_its_wild(game, hands), with_its_wild(game, choices)
    wild_card = Script(
        "A wild card",
        f"All {game.wild_ranks} are wild. Ann keeps one, and it turns three alike into four.",
        hands, "", choices, "pick", rules={"wild": game.wild},
    )  # fmt: skip
    return (*EXAMPLES, wild_card)


SAMPLE = Sample(
    "Give each player's five cards as dealt, the shown one first. Each team keeps its best "
    "three of the rest. Or give just the five that each team showed, under either partner.",
    {
        "Ks Kd 9c 4h 2s": "in",
        "Qh Kc Qd 7s 3c": "fold",
        "Ah 10h 6h 5c 2d": "in",
        "9h Jh 8c 4s 3d": "in",
    },
    "",
    "20",
)

BELIEFS = (
    Belief(
        "Which card to show",
        "Show your highest card, so that you get to pick.",
        "Which card should you show?",
        4,
        "Four players, you sit first, and nobody folds. The others show one of a pair, or "
        "else their highest. Pickers choose a shown card that matches their hand, or else the "
        "highest, and keep the best three.",
        "WhichCard",
    ),
)


def first_to_pick() -> Cases:
    for seed in range(60):
        play = PickAPartner().start(6, seed).advance(until=lambda _, asked: asked.kind != "show")
        yield ([play.table.cards(seat)[0] for seat in range(6)],), play.table.turn


def team_hand() -> Cases:
    game = PickAPartner()
    for hands in deals(5, 5, 5, 5):
        table = game.judge(hands, teams=[(0, 1), (2, 3)]).table
        yield ([hands[0][0], hands[1][0]], hands[0][1:] + hands[1][1:]), game.claim(table, 0).hand


EXERCISES = (first_to_pick, team_hand)
EVENTS = (Event("A shown card is red", Fraction(26, 52), first_shown(lambda card: card.is_red)),)
LESSONS = Lessons(LEVELS, DRILLS, prepared_hands, SAMPLE, BELIEFS, EXERCISES, EVENTS)
