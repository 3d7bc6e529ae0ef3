"""The coach's words for Screw Your Neighbor."""

from kit.cards import RANK_NAMES, Card
from kit.coach.reasons.chances import nearest, one_in
from kit.coach.reasons.hands import unseen
from kit.coach.reasons.others import about, clearest_habit, have, who
from kit.coach.reasons.reason import Case, Reason
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Estimate, Weighing
from kit.engine.steps import Spotlight
from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.strategy.turn import Turn
from kit.words import a, capital

PROBABLY = 0.6


def make_case(game: ScrewYourNeighbor, turn: Turn, weighing: Weighing) -> Case:
    standing = _Standing(game, turn)
    look = "Only the lowest card pays. How many cards are lower than yours, and have you seen one?"
    if turn.decision.kind == "block":
        look = "Only the lowest card pays. What kind of card would a player want to be rid of?"
    seen = (standing.card, *standing.known.values())
    return Case(
        standing.because(weighing.options[weighing.best]),
        Reason("look", look, Spotlight(cards=seen)),
        standing.cards(),
        _others(turn, standing.known),
        standing.sum(weighing),
    )


class _Standing:
    """The seat's card, beside those that it has seen and those that it hasn't."""

    def __init__(self, game: ScrewYourNeighbor, turn: Turn) -> None:
        self.turn, table, (self.card,) = turn, turn.table, turn.view.cards
        self.name, mine = RANK_NAMES[self.card.rank], game.height(self.card)
        counted_out = ScrewYourNeighborScorer.seen(game, turn.view)
        self.used = len(counted_out.spent)
        deck = [game.height(card) for card in unseen(counted_out)]
        self.unseen = len(deck)
        self.lower, self.higher = (
            sum(height < mine for height in deck),
            sum(height > mine for height in deck),
        )

        # A card that the seat knows lies with a player who has had their turn, so it stays there.
        self.known = {seat: card for seat in turn.rivals for card in table.cards(seat)}
        takers = (
            arrow.seat for arrow in table.arrows if arrow.to == turn.seat and arrow.kind == "swap"
        )
        self.gave = next((self.known[seat] for seat in takers if seat in self.known), None)
        self.ties_are_free = game.dealer_wins_ties and turn.seat == table.dealer
        beaten = [
            card for card in self.known.values() if game.height(card) < mine + self.ties_are_free
        ]
        self.shield = min(beaten, key=game.height, default=None)
        unknown = len(turn.rivals) - len(self.known)
        self.safe = self.shield is not None or self.unseen - self.lower < unknown
        last_chips = all(table.seats[seat].chips == 1 for seat in table.order)
        self.doomed = not (self.safe or self.lower or self.ties_are_free or last_chips)

    def because(self, estimate: Estimate) -> list[str]:
        best, name, unseen = estimate.choice, self.name, f"of the {self.unseen} unseen cards"
        if best == "block":
            return ["your king is a high card, and whoever wants it probably has a low one"]
        if best == "allow":
            return ["with the cards that are left, you should do no worse than with your king"]
        if best == "keep" and self.shield:
            seen = "just handed over" if self.shield == self.gave else "seen"
            tie = " and a tie costs you nothing" if self.shield.rank == self.card.rank else ""
            return [f"you have {seen} {_a(self.shield)}{tie}, so your {name} is safe"]
        if best == "keep" and self.safe:
            return [f"somebody must have a lower card than your {name}, so it is safe"]
        if best == "keep":
            so = "a swap would be no better"
            if estimate.chance > PROBABLY:
                so = "somebody probably has a lower one"
            if self.lower > self.higher:
                return [f"your {name} beats {self.lower} {unseen}, so {so}"]
            return [f"your {name} isn't a high card, but {so}"]
        if not self.lower:
            return [f"no unseen card is lower than your {name}, so you have nothing to lose"]
        if self.gave and self.gave.rank == self.card.rank:
            return [f"your {name} only ties the one you handed over, so you could both pay"]
        if self.higher > self.lower:
            return [f"your {name} could well be the lowest, and {self.higher} {unseen} are higher"]
        return [f"your {name} is too likely to be the lowest of the cards in play"]

    def cards(self) -> Reason:
        text = f"You hold the {self.card.label}."
        if self.gave:
            text = f"You handed over the {self.gave.label} and got the {self.card.label}."
        text += f" Of the {self.unseen} cards you haven't seen,"
        text += f" {_are(self.lower)} lower and {_are(self.higher)} higher."
        if self.used:
            text += f" The {self.used} that you saw in earlier hands are out of the deck."
        facts = {"lower": self.lower, "higher": self.higher, "unseen": self.unseen}
        lit = (self.card, self.gave) if self.gave else (self.card,)
        return Reason("cards", text, Spotlight(cards=lit), {**facts, "used": self.used})

    def sum(self, weighing: Weighing) -> Reason:
        sums, best = Sums(weighing), weighing.best
        (other,) = set(weighing.options) - {best}
        first, second = (one_in(sums.chance(choice)) for choice in (best, other))
        if nearest(sums.chance(best)) == nearest(sums.chance(other)):
            second = "about the same" if other in weighing.too_close else "a little less"
        fates = {best: f"your chance of not paying is {first}", other: f"it is {second}"}
        if "keep" in fates and (self.safe or self.doomed):
            fates["keep"] = "you are sure not to pay" if self.safe else "you are sure to pay"
            fates["swap"] = f"your chance of not paying is {one_in(sums.chance('swap'))}"
        text = " ".join(f"{capital(choice)}, and {fate}." for choice, fate in fates.items())
        sure = {"sure": float(self.safe)} if "you are sure" in text else {}
        return sums.reason(text, best, other, **sure)


def _others(turn: Turn, known: dict[int, Card]) -> Reason:
    table = turn.table
    place = table.order.index(turn.seat)
    earlier, later = table.order[:place], table.order[place + 1 :]
    said = Reason("others", "")
    for seat, card in known.items():
        text = f"{table.name(seat)} holds the {card.label}."
        said = said.then(Reason("others", text, Spotlight((seat,), (card,))))
    stuck = [arrow.seat for arrow in table.arrows if arrow.kind != "swap"]
    if turn.decision.kind == "block":
        stuck.append(earlier[-1])
    unknown = [seat for seat in earlier if seat not in known]
    kept = [seat for seat in unknown if table.seats[seat].declared == "keep"]
    stuck = [seat for seat in unknown if seat in stuck]
    swapped = [seat for seat in unknown if seat not in kept + stuck]
    always = clearest_habit(turn, stuck + swapped, ["swap"], ["keep"])
    for fact, seats, did, so in (
        ("kept", kept, "chose to keep", "they feel safe"),
        ("swapped", swapped, "swapped", "they had a low card to pass on"),
        ("stuck", stuck, "asked to swap", "they are holding a low card"),
    ):
        if seats:
            so = "" if always and always.seat in seats else f", which suggests that {so}"
            said = said.then(about(seats, f"{who(turn, seats)} {did}{so}.", **{fact: tuple(seats)}))
    if later:
        text = f"{have(turn, later)} yet to play."
        said = said.then(about(later, text, waiting=tuple(later)))
    elif turn.decision.kind == "swap":
        said = said.then(Reason("others", "You play last, so a swap is with the deck."))
    if always:
        text = f"has swapped {always.times} times out of {always.out_of}, so that says little"
        said = said.then(always.reason(f"{table.name(always.seat)} {text}"))
    return said


def _a(card: Card) -> str:
    return a(RANK_NAMES[card.rank])


def _are(count: int) -> str:
    return f"{count or 'none'} {'is' if count <= 1 else 'are'}"
