"""The coach's words for Pick a Partner: the card to show, the partner, the three, and the bets."""

from collections.abc import Callable
from itertools import combinations

from kit.cards import SUIT_NAMES, Card, Pile, known, labels, rank_plural
from kit.coach.reasons.betting import betting_case
from kit.coach.reasons.hands import (
    FOUR,
    HIGH_CARD,
    Made,
    Ways,
    ceiling,
    drawing,
    improving,
    made,
    outs,
    unseen,
)
from kit.coach.reasons.others import about
from kit.coach.reasons.reason import Case, Holding, Reason, lighting
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.games.pick_a_partner.rules import PickAPartner
from kit.strategy.turn import Turn
from kit.words import counted, listed, spelled

HALF_AT_MOST = Reason("sum", "Partners share, so even a sure win is half the pot.")


def make_case(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    if turn.decision.kind == "bet":
        return betting_case(turn, weighing, _holding(game, turn))
    return {"show": _show, "partner": _pick, "keep": _keep}[turn.decision.kind](
        game, turn, weighing
    )


def _show(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    own, cards = turn.view.cards, {option: card for card, option in turn.decision.cards.items()}
    card = cards[weighing.best]
    hand, ways = made([own]), _ways((card,), tuple(held for held in own if held != card))
    suited = sum(held.suit == card.suit for held in own)
    because = f"the card you show has to play, and with only {hand.words} this one does best"
    if hand.level > HIGH_CARD and card in hand.cards:
        because = f"the card you show has to play, and this one is part of your {hand.name}"
    elif suited >= 3:
        flush = f"{spelled(suited)} {SUIT_NAMES[card.suit]}"
        because = f"the card you show has to play, and your {flush} could become a flush"
    elif card.rank == max(own).rank:
        because = "it is your highest card, and the highest card picks a partner first"
    look = "The card you show has to play, and the highest picks first. Which cards go together?"
    others = (
        "Nobody has shown a card yet. Each partner will bring one to play and four to choose from."
    )
    return Case(
        [because, f"it fits your {hand.name}"],
        Reason("look", look, Spotlight(cards=own)),
        hand.reason(f"You have {hand.words}.").then(_hopes(turn, ways, hand)),
        about(turn.rivals, others),
        _sum(weighing, lambda choice: f"showing the {cards[choice].label}"),
    )


def _pick(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    table, own = turn.table, turn.view.cards
    seats = {option: seat for seat, option in turn.decision.seats.items()}
    shown = {seat: table.cards(seat)[0] for seat in seats.values()}
    seat = seats[weighing.best]
    card, ways = shown[seat], _ways((own[0], shown[seat]), own[1:])
    hand = made(ways(()))
    text = f"Your {own[0].label} and {table.name(seat)}'s {card.label} would both have to play."
    now = hand.reason(f"{text} With your other cards, that already makes {hand.words}.")
    both = Reason("cards", "", Spotlight((seat,), (own[0], card)))
    look = f"Your partner's card has to play beside your {own[0].label}. Which one fits your hand?"
    others = f"You can choose from {labels(shown.values())}."
    others += " Players like to show one of a pair, so there may be another of that rank behind it."
    return Case(
        [f"their {card.label} {_fit(own, card, hand, max(shown.values()))}"],
        Reason("look", look, Spotlight(cards=(*own, *shown.values()))),
        now.then(both, _hopes(turn, ways, hand)),
        Reason("others", others, Spotlight(tuple(shown), tuple(shown.values()))),
        _sum(weighing, lambda choice: f"with {table.name(seats[choice])}"),
    )


def _fit(own: Pile, card: Card, hand: Made, highest: Card) -> str:
    """What a partner's shown card does for the seat's own, whose first is shown."""
    if hand.level > HIGH_CARD and card in hand.cards:
        return f"already gives you {hand.words}"
    if card.suit == own[0].suit:
        return f"matches the suit of your {own[0].label}, which keeps a flush possible"
    if card.rank == highest.rank:
        return (
            f"is the highest on offer, and could add {rank_plural(card.rank)} to your {hand.name}"
        )
    return f"leaves your {hand.name} the best chance to grow"


def _keep(game: PickAPartner, turn: Turn, weighing: Weighing) -> Case:
    table, free = turn.table, tuple(turn.decision.cards)
    cards = {option: card for card, option in turn.decision.cards.items()}
    shown = tuple(table.cards(seat)[0] for seat in game.team_of(table, turn.seat))
    fixed = (*shown, *(card for card in known(table.board) if card not in free))
    card = cards[weighing.best]
    ways = _ways((*fixed, card), tuple(held for held in free if held != card))
    hand = made(ways(()))
    must = f"The {listed(held.label for held in fixed)} have to play"
    because = f"it helps to give your team {hand.words}"
    if card not in hand.cards:
        because = f"your team can make {hand.words}, with this as a spare card"
    text = f"{must}. With the {card.label}, you can make {hand.words}."
    look = f"{must}. What is the best hand that you can make of them with the pool?"
    return Case(
        [because],
        Reason("look", look, Spotlight(cards=fixed)),
        hand.reason(text).then(lighting([*fixed, card])),
        _showing(game, turn)[0],
        _sum(weighing, lambda choice: f"keeping the {cards[choice].label}"),
    )


def _holding(game: PickAPartner, turn: Turn) -> Holding:
    table = turn.table
    claim = game.claim(table, turn.seat)
    hand, (showing, theirs) = made([claim.cards]), _showing(game, turn)
    partnered = len(table.live) - len(turn.rivals) > 1
    text = f"Your team has {hand.words}, and that can't change."
    if partnered:
        text += f" {HALF_AT_MOST.text}"
    else:
        text += " Your partner is out, so you would keep all that it wins."
    deck, teams = unseen(table), _face_up(game, turn)
    sure = all(len(up) > 2 for _, up in teams) or hand.level >= FOUR  # or else, why count?
    sure = sure and all(ceiling(up, deck) < claim.strength for _, up in teams)
    weakness = ""
    if theirs.height > hand.height:
        weakness = "which the face-up cards already beat"
    elif theirs.level > HIGH_CARD:
        weakness = f"against {theirs.words.partition(',')[0]} showing"
    look = "Compare your team's hand with what the other teams' cards could be hiding."
    return Holding(
        f"your team's {hand.name}",
        Reason("look", look, Spotlight(cards=claim.cards + showing.light.cards)),
        hand.reason(text),
        showing,
        weakness=weakness,
        splits=partnered,
        sure=sure / (1 + partnered),
    )


def _face_up(game: PickAPartner, turn: Turn) -> list[tuple[tuple[int, ...], Pile]]:
    """Each rival team, and the cards that it shows."""
    table = turn.table
    teams = dict.fromkeys(game.team_of(table, seat) for seat in turn.rivals)
    return [(team, table.showing(c for seat in team for c in table.cards(seat))) for team in teams]


def _showing(game: PickAPartner, turn: Turn) -> tuple[Reason, Made]:
    """The rival team that shows the most, and what that is."""
    teams = _face_up(game, turn)
    team, up = max(
        teams, key=lambda shown: (made([shown[1]]).level, _suited(shown[1]), max(shown[1]))
    )
    hand = made([up])
    what = ", which could be a flush" if _suited(up) else ""
    if hand.level:
        what = f", which is already {hand.words}"
    text = f"{turn.table.names(team)} show {labels(up)}{what}."
    text += f" They still hide {counted(5 - len(up), 'card')}, and had eight to choose from."
    facts = {"team": team, "shows": hand.words, "hidden": 5 - len(up)}
    return Reason("others", text, Spotlight(team, up), facts), hand


def _suited(cards: Pile) -> bool:
    return len({card.suit for card in cards}) == 1


def _ways(fixed: Pile, free: Pile) -> Ways:
    return lambda more: [fixed + rest for rest in combinations(free + more, 5 - len(fixed))]


def _hopes(turn: Turn, ways: Ways, hand: Made) -> Reason | None:
    deck = unseen(turn.table)
    if cards := list(outs(ways, (), deck, hand.level)):
        said = improving(cards, deck, "{} from your partner would improve it")
        return said.then(drawing(ways, (), cards))
    return None


def _sum(weighing: Weighing, doing: Callable[[str], str]) -> Reason:
    sums = Sums(weighing, splits=True)
    return sums.compared(doing, "it should do worse in the betting").then(HALF_AT_MOST)
