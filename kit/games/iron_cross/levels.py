"""Iron Cross's levels."""

from kit.engine.cards import RANK_NAMES, RANKS, Card, Pile, known, rank_plural
from kit.engine.hands import Hand, best_hand
from kit.engine.table import Seat, Table
from kit.engine.words import counted
from kit.games.iron_cross.rules import IronCross
from kit.teaching.decisions import dealt
from kit.teaching.levels import (
    Level,
    alike,
    before_wilds,
    best_pick,
    best_player,
    claims_at,
    decide,
    laid,
    say_number,
    swapping,
    tap_every,
    who_is_paid,
    wild_or_not,
    with_its_wild,
)
from kit.teaching.question import Mark, Question, right, wrong
from kit.teaching.scene import YOU, Scene

PLAYERS = 4


def as_dealt(game: IronCross) -> Scene:
    cross = Scene.closeup_of(game, laid(game, "Ks 9h 2d Qc 6s")).tagging({})
    return cross.but(face_down=frozenset(cross.line("unknowns")))


def of_four(table: Table) -> Table:
    """The table with the folded players who make it four, since a cap goes by their number."""
    folded = (Seat("", status="folded"),) * (PLAYERS - len(table.seats))
    return table._replace(seats=table.seats + folded)


def the_row(game: IronCross) -> Question:
    cross = as_dealt(game)
    return tap_every(
        "Five shared cards lie in a cross, and you choose one part of it to use. Tap the three "
        "cards of the row, from side to side.",
        cross,
        cross.cards,
        cross.line("row"),
        why_not=lambda card: wrong(
            "That card is in the column, which runs from top to bottom.",
            cross.lighting(lines=["column"]),
        ),
        then=right(
            "That is the row. A second part is the column, from top to bottom.",
            cross.lighting(*cross.line("row"), lines=["row"]),
        ),
        hint="Start with the card on the left, and go straight across.",
    )


def the_unknowns(game: IronCross) -> Question:
    cross = as_dealt(game)
    return tap_every(
        "The other two parts are the knowns, which you can see, and the unknowns, which you "
        "can't. Tap the unknowns.",
        cross,
        cross.cards,
        cross.line("unknowns"),
        why_not=lambda card: wrong(
            f"You can see {card.label}, so it is one of the two knowns.",
            cross.lighting(*cross.line("knowns")),
        ),
        then=right(
            "They turn up only after everyone has said row, column, knowns or unknowns.",
            cross.lighting(*cross.line("unknowns")).but(face_down=frozenset()),
        ),
        hint="They are the three that lie face down.",
    )


def best_five(game: IronCross) -> Question:
    table = laid(game, "Ks Kc 2d 7h 9d", You="Kh 4s Kd 9c: column")
    cross = Scene.closeup_of(game, table).lighting(lines=["column"])

    def make(five: Pile) -> Mark | Hand:
        for card in five:
            if card not in cross.held() + cross.line("column"):
                words = f"{card.label} is not in the column, so you can't use it."
                return wrong(words, cross.lighting(*cross.line("column")))
        return best_hand(five)

    return best_pick(
        "You said “column”. Tap the best five out of your own cards and "
        "the column: cards with the same number or letter are strong.",
        cross,
        cross.cards,
        5,
        make,
        best_hand(game.claim(table, 0).cards),
        then="You may use any mix of your cards and your part.",
        hint="Gather the kings (K) and the nines, but not from the sides of the cross.",
    )


def who_wins(game: IronCross) -> Question:
    table = laid(game, "As 6h 2d Jc 9d", Ann="Ah Ad 8c 4s: row", Ben="6s 6d Qh 3c: row")
    return best_player(
        "You must use the part that you said. Three alike beat a pair: tap the winner.",
        Scene.closeup_of(game, table),
        claims_at(game, table),
        why_not="{who} said {line}, so she can't use A♠. She has only {hand}.",
        then="{who} has {hand}. The column would have won it for Ann, but she said row.",
        hint="Both said row, so cover the top card and the bottom card.",
    )


def who_pays(game: IronCross) -> Question:
    pot = 2 * game.usual_pot(PLAYERS)
    table = laid(
        game, "As 6h 2d Jc 9d",
        Ann="6s 6d Qh Kc: row", Ben="Th 8d 5c 3s: fold",
        Cleo="Ah Kd 8c 4s: column", Dev="Js Ks Qd Ac: unknowns",
    )._replace(pot=pot)  # fmt: skip
    verdict = game.settle(table)
    paid, each = sum(verdict.pays), max(verdict.pays)
    cap = ", the size of the first pot, which is the cap" if game.cap else ""
    players = Scene.closeup_of(game, table, f"Ann wins the pot: {counted(pot)}")
    return who_is_paid(
        "The winner takes the pot (the chips in the middle), and each loser pays the same amount"
        "[if cap:, up to a cap]. To fold (give up) is free: tap all who pay.",
        players.boiled_down(claims_at(game, table)),
        verdict,
        why_not={
            "Ann": "Ann has the best hand. She takes the pot, and pays nothing.",
            "Ben": "Ben folded instead of picking a part. He can't win, and he never pays.",
        },
        then=f"Each pays {each:,}{cap}. Those {counted(paid)} are the next pot.",
        hint="Who picked a part of the cross, and then lost?",
        paying=True,
    )


def playing_alone(game: IronCross) -> Question:
    table = laid(game, "5s Ks 5d 9h 2d Qc 8c 3h 5h", You="Kh Jd 7s 4c: column")
    cross, verdict = Scene.closeup_of(game, table), game.settle(of_four(table))
    board, mine = best_hand(table.board), game.claim(table, 0)
    cross = cross.noting({YOU: mine.title})
    beaters = alike(known(table.board), board.ranks[0])
    return tap_every(
        "If everyone else folds, the corners are filled, and you play against all nine cards. "
        "Tap the three that beat your pair.",
        cross,
        known(table.board),
        beaters,
        why_not=lambda card: wrong(
            f"No other card among the nine matches {card.label}.", cross.lighting(*beaters[:1])
        ),
        then=right(
            f"The nine hold {board.description}, so you lose, and add "
            f"{counted(verdict.pays[0])} to the pot. You can never use the corners.",
            cross.lighting(*beaters).paid(verdict.steps[-1].table),
        ),
        hint="Look in the corners for one number three times.",
    )


def final_hand(game: IronCross) -> Question:
    first = game.usual_pot(PLAYERS)
    table = laid(game, "As 6h 2d Jc 9d", Ann="6s 6d Qh Kc: row", You="Ah Kd 8c Ts: row")
    table = table._replace(pot=3 * first)
    usual = game.settle(of_four(table)).pays[1]
    verdict = game.settle(of_four(table)._replace(final=True))
    heading = f"Pot: {counted(table.pot)}" + (f" · Cap: {first:,}" if game.cap else "")
    players = Scene.closeup_of(game, table, heading).boiled_down(claims_at(game, table))

    def paying(chips: int, words: str) -> Mark:
        return wrong(words, players.noting({YOU: f"pay {chips:,}?"}))

    half = game.half(table.pot)
    return say_number(
        "In the last hand of the evening, a loser pays half the usual amount, straight to the "
        "winner. Ann has beaten you: what do you pay?",
        players,
        verdict.pays[1],
        traps={
            0: paying(0, "Only folding is free, and you stayed in."),
            half: paying(half, "That is half of the pot, but the usual amount here is the cap."),
            usual: paying(usual, "That is the usual amount. In the last hand, it is halved."),
        },
        then=right(
            f"Half of {usual:,}. Ann takes that as well as the pot, so no chips are left over.",
            players.paid(verdict.steps[-1].table),
        ),
        hint="The usual amount is [if cap:the cap][unless cap:the whole pot]. Halve it.",
        spell=counted,
    )


def wild_cards(game: IronCross) -> Question:
    cross, hand = (with_its_wild(game, cards) for cards in ("Ks 2h 6d Qc 9s", "Jh 6c 2d 9d"))
    table = laid(game, cross, You=f"{hand}: row")
    wild = [f"all {game.wild_ranks}"] if game.wild_ranks else []
    wild += ["the centre and cards that match it"] if game.has_wild_centre else []
    then = f"With the row, you have {game.claim(table, 0).title}."
    if game.has_wild_centre:
        then += " But the centre is face down when you choose your part."
    return wild_or_not(
        f"A wild card counts as any card you like. Tap every wild: {', and '.join(wild)}.",
        Scene.closeup_of(game, table),
        why_not="{card} is not wild, so it counts only as itself.",
        then=then,
        hint="Look in your own cards as well as in the cross.",
    )


def your_move(game: IronCross) -> Question:
    def tame(cards: str) -> str:
        """With no wild among those that the learner sees."""
        wild = "" if game.wild_rank is None else RANKS[game.wild_rank]
        return swapping(cards, wild, "7") if wild in tuple("8K3Q") else cards

    hands = {"Ann": "8h Ks 8d 3c", "Ben": "Qs Jh 9c 4d", "Cleo": "Ac Th 6d 2s"}
    hands = {name: tame(cards) for name, cards in hands.items()}
    play = dealt(game, hands, tame("8s Qd 5c Kh 2d 4h 7c Js 9d"))
    top: Card = play.view(0).board[0]
    matches = alike([*play.view(0).cards, top], top.rank)
    third, three = f"third {RANK_NAMES[top.rank]}", f"three {rank_plural(top.rank)}"
    meanings = {
        "column": f"It gives you a {third}, and two more cards that may help.",
        "knowns": f"That gets the {third}, but another part gets it with two unseen cards too.",
        "row": f"The row misses {top.label}, which would give you {three}.",
        "unknowns": f"The unknowns miss {top.label}, which would give you {three}.",
        "fold": f"With {top.label} you would have {three}. That is far too good to give up.",
    }

    def why(choice: str, cross: Scene) -> tuple[str, Scene]:
        return meanings[choice], cross.lighting(*matches, lines=[choice])

    return decide(
        f"A real hand: everyone has paid {counted(game.ante)} into the pot, and you choose first. "
        "Which part of the cross will you use?",
        play,
        why=why,
        hint="Which face-up card matches your pair, and which parts hold it?",
    )


LEVELS = (
    Level("The row", the_row),
    Level("The unknowns", the_unknowns),
    Level("Your best five", before_wilds(best_five)),
    Level("Who wins?", who_wins, lambda game: not game.has_wilds),
    Level("Who pays?", before_wilds(who_pays)),
    Level("Alone", before_wilds(playing_alone)),
    Level("The last hand", before_wilds(final_hand)),
    Level("Wild cards", wild_cards, lambda game: game.has_wilds),
    Level("Your move", your_move),
)
