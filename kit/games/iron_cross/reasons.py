"""The coach's words for Iron Cross: what each line gives, and the sum for matching the pot."""

from kit.cards import Pile, labels
from kit.coach.reasons.chances import nearest, one_in
from kit.coach.reasons.hands import (
    FLUSH,
    NO_OUTS,
    STRAIGHT,
    Made,
    adding_to,
    any_five,
    drawing,
    improving,
    made,
    outs,
    own_outs,
    unseen,
)
from kit.coach.reasons.others import about, clearest_habit, have, split_off_reckless, suggests
from kit.coach.reasons.reason import Case, Reason
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.games.iron_cross.rules import LAYOUT, IronCross
from kit.strategy.turn import Turn
from kit.words import counted, counted_in_words, listed, to_whole

LONG_SHOT = 0.4


def make_case(game: IronCross, turn: Turn, weighing: Weighing) -> Case:
    best, own = weighing.best, turn.view.cards
    line = max(game.declarations, key=weighing.value) if best == "fold" else best
    up = _face_up(turn, line)
    hand, hidden = made(any_five(own + up)), len(LAYOUT.lines[line]) - len(up)
    stakes = _Stakes(game, turn, weighing, line)
    if best == "fold":
        because = stakes.too_dear(f"your {hand.name}")
    else:
        because = stakes.worth_it(f"your {hand.name}", _gives(turn, hand, up, hidden))
    look = "Do the face-up cards help your hand? "
    look += "Then weigh the pot against what a loser pays." if "fold" in weighing.options else ""
    return Case(
        because,
        Reason("look", look.strip(), Spotlight(cards=own + turn.view.board)),
        _cards(turn, line, hand, hidden),
        _others(game, turn, weighing),
        stakes.sum(),
    )


def _face_up(turn: Turn, line: str) -> Pile:
    return turn.table.showing(turn.table.board[place] for place in LAYOUT.lines[line])


def _gives(turn: Turn, hand: Made, up: Pile, hidden: int) -> str:
    """Why this line, in terms of the cards."""
    own = turn.view.cards
    more = counted_in_words(hidden, "more card")
    if hand.level > made([own]).level:
        helping = [card.label for card in up if card in hand.cards]
        gives = f"the {listed(helping)} {'gives' if len(helping) == 1 else 'give'} you {hand.words}"
        return f"{gives}, with {more} to come" if hidden else gives
    if not up and made(any_five(own + turn.view.board)).words == hand.words:
        return f"the face-up cards don't improve your {hand.name}, so try {more}"
    if not up:
        return f"{more} should do more for your {hand.name} than the face-up ones"
    draws = set(outs(adding_to(own), up, unseen(turn.table), hand.level).values())
    for level, draw in ((FLUSH, "flush"), (STRAIGHT, "straight")):
        if hidden and level in draws:
            return f"with the {labels(up)} you have four cards to a {draw}, and {more} to come"
    with_more = f" and {more}" if hidden else ""
    return f"your {hand.name} has its best chance with the {labels(up)}{with_more}"


def _cards(turn: Turn, line: str, hand: Made, hidden: int) -> Reason:
    own, up, deck = turn.view.cards, _face_up(turn, line), unseen(turn.table)
    text = f"Your best line is the {line}"
    if not hidden:
        return hand.reason(
            f"{text}, where nothing is left to turn up. You have {hand.words}.", line
        )
    text += f", with {counted_in_words(hidden, 'card')} to turn up."
    now = hand.reason(f"{text} So far you have {hand.words}.", line)
    ways = adding_to(own)
    if cards := own_outs(outs(ways, up, deck, hand.level), own + up):
        return now.then(improving(cards, deck), drawing(ways, up, cards))
    return now.then(NO_OUTS)


def _others(game: IronCross, turn: Turn, weighing: Weighing) -> Reason:
    table = turn.table
    if not turn.rivals:
        text = "Everyone else has folded, so you play the board, which takes its best five of nine."
        return Reason("others", text, Spotlight(cards=turn.view.board))
    staying = [seat for seat in turn.rivals if table.seats[seat].declared]
    waiting = [seat for seat in turn.rivals if seat not in staying]
    always = clearest_habit(turn, turn.rivals, game.declarations, ["fold"])
    said = Reason("others", "")
    for line in game.declarations:
        taking = (seat for seat in staying if table.seats[seat].declared == line)
        for seats in split_off_reckless(turn, taking):
            up = _face_up(turn, line)
            so = f", which suggests a fit with the {listed(card.label for card in up)}"
            if not up:
                so = suggests(seats, weighing.forecast.reads, "a pair in the hand")
            if always and always.seat in seats:
                so = ""
            light = Spotlight(tuple(seats), up, (line,))
            text = f"{have(turn, seats)} taken the {line}{so}."
            said = said.then(Reason("others", text, light, {line: tuple(seats)}))
    if waiting:
        text = f"{have(turn, waiting)} yet to speak."
        if not staying and len(waiting) <= 3:
            text += " If nobody else stays in, you must beat the board's best five of nine."
        said = said.then(about(waiting, text, waiting=tuple(waiting)))
    if always:
        so = (
            "that says little about their cards"
            if always.seat in staying
            else "expect them to stay"
        )
        text = f"has stayed in {always.times} hands out of {always.out_of}, so {so}"
        return said.then(always.reason(f"{table.name(always.seat)} {text}"))
    if folding := clearest_habit(turn, turn.rivals, ["fold"], game.declarations):
        so = (
            "this is likely to be a real hand" if folding.seat in staying else "expect another fold"
        )
        did = f"has folded {folding.times} hands out of {folding.out_of}"
        text = f"{table.name(folding.seat)} {did}, so {so}"
        return said.then(folding.reason(text))
    return said


class _Stakes:
    """What staying in on a line wins and risks, and the chance at which it breaks even."""

    def __init__(self, game: IronCross, turn: Turn, weighing: Weighing, line: str) -> None:
        self.game, self.turn, self.line, self.sums = game, turn, line, Sums(weighing)
        table, detail = turn.table, weighing.detail(line)
        self.win, self.lose = table.pot, game.payment(table)
        self.halves = table.final and bool(turn.rivals)
        self.opposed = sum(bool(table.seats[seat].declared) for seat in turn.rivals)
        if self.halves:  # how many will pay, and whether the board will play, is yet to be seen
            half = game.half(self.lose)
            self.win = max(to_whole(detail.gain), self.win + half * self.opposed)
            self.lose = half if self.opposed else min(max(to_whole(detail.loss), half), self.lose)
        self.plain = self.lose / (self.win + self.lose)
        self.stake = 0.0
        if "fold" in weighing.options:
            self.stake = detail.next_pot - weighing.detail("fold").next_pot
        self.needs = min(max(self.plain - self.stake / (self.win + self.lose), 0), 1)
        self.chance, self.stays = self.sums.chance(line), weighing.best != "fold"
        tips = (self.chance >= self.plain) != (self.chance >= self.needs)
        if not tips and nearest(self.needs) == nearest(self.plain):
            self.needs = self.plain  # the next pot isn't worth a mention

    def too_dear(self, name: str) -> list[str]:
        risking = f"risking {counted(self.lose)} to win {self._winnings}"
        wins, last = f"{name} wins {one_in(self.chance, 'time')}", f"{name} isn't worth the risk"
        if nearest(self.chance) < nearest(self.plain):
            needs = one_in(self.plain, exact=not self.halves)
            return [f"{wins}, and {risking} needs {needs}", f"{name} isn't worth {risking}", last]
        if self.chance >= self.plain and self.needs > self.plain:
            return [f"{wins}, but you do better to wait for a bigger pot", last]
        return [f"{name} isn't quite worth {risking}", last]

    def worth_it(self, name: str, gives: str) -> list[str]:
        """What the line `gives`, and the price if that is what makes a long shot worth playing."""
        if not self.turn.rivals or self.chance >= LONG_SHOT or self.lose >= self.win:
            return [gives, f"{name} has its best chance there"]
        cheap = f"you risk only {self.lose:,} to win {self._winnings}"
        return [f"{gives}; {cheap}", f"{name} is a long shot, but {cheap}", gives]

    @property
    def _winnings(self) -> str:
        return f"about {self.win:,}" if self.halves else f"{self.win:,}"

    def sum(self) -> Reason:
        sums, line = self.sums, self.line
        facts = {"win": self.win, "lose": self.lose}
        if not self.turn.rivals:
            text = f"You can't fold. You win {self.win:,} or pay {self.lose:,}."
            lines = sums.compared("with the {}".format, "it should cost you more")
            return Reason("sum", text, facts=facts).then(lines)
        text = f"{self._terms()} That needs {one_in(self.plain, 'chance', exact=not self.halves)}."
        if (needs := self.needs) != self.plain:
            text += f" {self._next_pot()}"
        text += f" {sums.set_against(needs, line)}"
        if tipped := (self.chance >= needs) != self.stays:
            cause = (
                "the exact figures tip it" if self.halves else "ties cost nothing, which tips it"
            )
            text += f" But {cause} the other way."
        more = {"break_even": self.plain, "needs": needs, "next_pot": self.stake, "tipped": tipped}
        return sums.reason(text, line, **facts, **more)

    def _terms(self) -> str:
        if not self.halves:
            cap = ", which is the cap" if self.lose < self.win else " to match it"
            return (
                f"Win, and you take the pot of {self.win:,}. Lose, and you pay {self.lose:,}{cap}."
            )
        lose = f"half the usual, {self.lose:,}"
        if not self.opposed:
            lose = f"about {self.lose:,}: half the usual, or in full if the board beats you"
        return (
            f"In the final hand you win the pot and the losers' payments, about {self.win:,} in "
            f"all. Lose, and you pay {lose}."
        )

    def _next_pot(self) -> str:
        lower, needs = self.needs < self.plain, one_in(self.needs)
        change = (
            f"that {'a little' if nearest(self.needs) == nearest(self.plain) else f'to {needs}'}"
        )
        if lower:
            return f"Your stake in the next pot, which the losers fill, lowers {change}."
        return f"But if you fold, a loser may swell the next pot, which raises {change}."
