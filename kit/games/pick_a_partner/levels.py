"""Pick a Partner, an idea at a time. A player's first card is the one that they show."""

from kit.cards import Card, Pile, read_cards
from kit.course.decisions import dealt
from kit.course.levels.playing import BETTING, decide
from kit.course.levels.puzzle import Level, laid, tap_one
from kit.course.levels.shapes import alike, best_pick, who_is_paid
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import Scene
from kit.engine.table import Seat, Table
from kit.games.pick_a_partner.rules import PickAPartner, pick_order
from kit.games.pick_a_partner.rules import team_hand as best_team_hand
from kit.hands import Hand
from kit.words import counted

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
    players, first = (
        Scene.closeup_of(game, table, "Dev deals, so Ann comes first"),
        pick_order(table)[0],
    )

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
        "The highest card picks first, and a tie goes to whoever sits sooner after the dealer. "
        "Tap who picks first.",
        players,
        players.names,
        judge,
        hint="Two kings tie. After the dealer come Ann, then Ben, then Cleo.",
    )


def keep_three(prompt: str, shown: str, pool: str, then: str, hint: str) -> Question:
    two, eight = read_cards(shown), read_cards(pool)
    team = Scene.closeup(
        Seat(SHOWN, cards=two), board=eight, layout=PickAPartner.layout, heading=POOL
    )

    def make(three: Pile) -> Hand:
        return best_team_hand([*two, *three], [])

    best = best_team_hand(two, eight)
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
        "Your two shown cards must be in your five, like it or not. Tap the three that make the "
        "best hand with them.",
        "Qc 5d",
        "8s 8h 8d 8c Qh 2s Qs 5h",
        then="Four eights would be better, but there is room for only three.",
        hint="Only three eights would fit. Build on the cards that you showed.",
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
    play = dealt(game, hands).advance(until=lambda _, asked: asked.kind == "partner")

    def why(choice: str, players: Scene) -> tuple[str, Scene]:
        (card,) = players.held(choice.removeprefix("pick "))
        if matches := alike(players.held(), card.rank):
            words = f"{card.label} joins your three sevens, to make four alike."
            return words, players.lighting(card, *matches)
        words = f"{card.label} would have to play, and it matches nothing of yours."
        return words, players.lighting(*players.held()[1:4])

    return decide(
        "A real hand: you showed the king (K), so you pick first. Tap the partner you want.",
        play,
        why=why,
        hint="A partner's shown card goes into your hand. Which matches the cards you hid?",
    )


LEVELS = (
    Level("Show a card", show_a_card),
    Level("Who picks?", who_picks),
    Level("Keep three", the_pool),
    Level("Shown cards play", shown_cards_play),
    BETTING,
    Level("Share the pot", share_the_pot),
    Level("A partner folds", partner_folds),
    Level("Your move", your_move),
)
