"""The coach's words for Screw Your Neighbor."""

from kit.cards import RANK_NAMES, Card
from kit.coach.reasons.chances import a, nearest, one_in
from kit.coach.reasons.hands import unseen
from kit.coach.reasons.others import about, habit, have, who
from kit.coach.reasons.reason import Case, Reason
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.strategy.turn import Turn
from kit.words import capital


def make_case(game: ScrewYourNeighbor, turn: Turn, weighing: Weighing) -> Case:
    standing = _Standing(game, turn)
    look = "Only the lowest card pays. How many cards are lower than yours, and have you seen one?"
    if turn.decision.kind == "block":
        look = "Only the lowest card pays. What kind of card would a player want to be rid of?"
    seen = (standing.card, *standing.known.values())
    return Case(
        standing.because(weighing.best),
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
        self.lower, self.higher = sum(it < mine for it in deck), sum(it > mine for it in deck)

        # A card that the seat knows lies with a player who has had their turn, so it stays there.
        self.known = {seat: card for seat in turn.rivals for card in table.cards(seat)}
        takers = (it.seat for it in table.arrows if it.to == turn.seat and it.kind == "swap")
        self.gave = next((self.known[seat] for seat in takers if seat in self.known), None)
        self.ties_are_free = game.dealer_wins_ties and turn.seat == table.dealer
        beaten = [it for it in self.known.values() if game.height(it) < mine + self.ties_are_free]
        self.shield = min(beaten, key=game.height, default=None)
        unknown = len(turn.rivals) - len(self.known)
        self.safe = self.shield is not None or self.unseen - self.lower < unknown
        last_chips = all(table.seats[seat].chips == 1 for seat in table.order)
        self.doomed = not (self.safe or self.lower or self.ties_are_free or last_chips)

    def because(self, best: str) -> list[str]:
        name, count = self.name, f"{self.lower} of the {self.unseen} unseen cards"
        lower = f"{count} {'is' if self.lower == 1 else 'are'} lower"
        if best == "block":
            return ["your king is a high card, and whoever wants it probably has a low one"]
        if best == "allow":
            return ["with the cards that are left, you should do no worse than with your king"]
        if best == "keep" and self.shield:
            seen = "just handed over" if self.shield == self.gave else "seen"
            tie = " and a tie costs you nothing" * (self.shield.rank == self.card.rank)
            return [f"you have {seen} {_a(self.shield)}{tie}, so your {name} is safe"]
        if best == "keep" and self.safe:
            return [f"somebody must have a lower card than your {name}, so it is safe"]
        if best == "keep" and self.lower * 2 > self.unseen:
            return [f"your {name} is high enough, as {lower}"]
        if best == "keep":
            return [f"your {name} isn't high, but a swap is more likely to hurt than to help"]
        if not self.lower:
            return [f"no unseen card is lower than your {name}, so you have nothing to lose"]
        if self.gave and self.gave.rank == self.card.rank:
            return [f"your {name} only ties the one you handed over, so you could both pay"]
        return [f"your {name} could well be the lowest, as only {lower}"]

    def cards(self) -> Reason:
        text = f"You hold the {self.card.label}."
        if self.gave:
            text = f"You handed over the {self.gave.label} and got the {self.card.label}."
        text += f" Of the {self.unseen} cards you haven't seen,"
        text += f" {_are(self.lower)} lower and {_are(self.higher)} higher."
        if self.used:
            text += f" That leaves out {self.used} from earlier hands, which aren't shuffled back."
        facts = {"lower": self.lower, "higher": self.higher, "unseen": self.unseen}
        lit = (self.card, self.gave) if self.gave else (self.card,)
        return Reason("cards", text, Spotlight(cards=lit), {**facts, "used": self.used})

    def sum(self, weighing: Weighing) -> Reason:
        sums, best = Sums(weighing), weighing.best
        (other,) = set(weighing.options) - {best}
        chances = {choice: one_in(sums.chance(choice), "time") for choice in (best, other)}
        fates = {choice: f"you escape paying {often}" for choice, often in chances.items()}
        if self.safe and "keep" in fates:
            fates["keep"] = "you are sure not to pay"
        elif self.doomed and "keep" in fates:
            fates["keep"] = "you are sure to pay"
        elif nearest(sums.chance(best)) == nearest(sums.chance(other)):
            same = other in weighing.too_close
            fates[other] = f"you escape {'about as' if same else 'a little less'} often"
        text = " ".join(f"{capital(choice)}, and {fate}." for choice, fate in fates.items())
        sure = {"sure": float(self.safe)} if "you are sure" in text else {}
        return sums.reason(text, best, other, **sure)


def _others(turn: Turn, known: dict[int, Card]) -> Reason:
    table = turn.table
    place = table.order.index(turn.seat)
    earlier, later = table.order[:place], table.order[place + 1 :]
    always = habit(turn, earlier, ["swap"], ["keep"])
    said = Reason("others", "")
    for seat, card in known.items():
        text = f"{table.name(seat)} holds the {card.label}."
        said = said.then(Reason("others", text, Spotlight((seat,), (card,))))
    kept = [s for s in earlier if table.seats[s].declared == "keep" and s not in known]
    if kept:
        text = f"{who(turn, kept)} chose to keep, which suggests that they feel safe."
        said = said.then(about(kept, text, kept=tuple(kept)))
    if swapped := [seat for seat in earlier if table.seats[seat].declared == "swap"]:
        so = ", which suggests that they had a low card" * (always is None)
        text = f"{who(turn, swapped)} chose to swap{so}."
        said = said.then(about(swapped, text, swapped=tuple(swapped)))
    if later:
        text = f"{have(turn, later)} yet to play, and may swap a low card away."
        said = said.then(about(later, text, waiting=tuple(later)))
    elif turn.decision.kind == "swap":
        said = said.then(Reason("others", "You play last, so a swap is with the deck."))
    if always and always.seat in swapped:
        text = f"has swapped {always.times} times out of {always.out_of}, so that says little."
        said = said.then(always.reason(f"{table.name(always.seat)} {text}"))
    return said


def _a(card: Card) -> str:
    return a(RANK_NAMES[card.rank])


def _are(count: int) -> str:
    return f"{count or 'none'} {'is' if count <= 1 else 'are'}"
