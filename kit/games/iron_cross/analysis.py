"""Iron Cross with NumPy: its fast scorer, and the coach's forecast and words."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, perm
from typing import NamedTuple

import numpy as np

from kit.coach.hand_reasons import (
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
from kit.coach.reasons import (
    Case,
    Reason,
    Sums,
    about,
    clearest_habit,
    have,
    nearest,
    one_in,
    split_off_reckless,
    suggests,
)
from kit.coach.strategy import Turn
from kit.coach.weighing import (
    Assumption,
    Forecast,
    Outcome,
    Tendency,
    Weighing,
    chance_of_yes,
    fixed_uniforms,
    flatten_weights,
    hand_scores,
    read_of,
    record_before_hand,
    sample_deals,
    sample_rows,
    with_alternatives,
)
from kit.engine.cards import Pile, Slot, known, labels
from kit.engine.hands import CATEGORIES
from kit.engine.table import Spotlight, Table
from kit.engine.words import counted, counted_in_words, listed, to_whole
from kit.games.iron_cross.bot import stay_bar
from kit.games.iron_cross.rules import LAYOUT, LEFT, TOP, IronCross
from kit.odds import batch
from kit.odds.batch import RANK_KEYS, RANK_OF, SUIT_OF, Array, every_deal, rank
from kit.odds.scorer import Deals, Declared, FastScorer, best, padded, shared

# Iron Cross against the pot, exactly: billions of boards, counted by kind instead of one by one.
# Flushes aside, a board's value depends only on its ranks. So count the boards that the player
# beats as if there were no flushes, and then, suit by suit, take back those that a flush saves.
# Nine cards hold at most one flush, so none is taken back twice.
# In each pass, some cards are of a kind if they have the same ranks in that suit, and out of it.


PASSES = (None, 0, 1, 2, 3)  # no suit, then each
_CHOOSE = np.array([[comb(cards, some) for some in range(5)] for cards in range(5)], np.int16)


class Crosses(NamedTuple):
    """Every way to turn up the cross, as a column each.

    All that matters about a board is its grade: how many of the player's values it matches.
    """

    turned: Array
    mine: Array
    """A row for each declaration: the highest grade that the player beats."""
    grade: Array
    """By value."""


@lru_cache(1)
def every_cross(hand: tuple[int, ...], cross: tuple[Slot, ...], deck: tuple[int, ...]) -> Crosses:
    hidden = [place for place, card in enumerate(cross) if card is None]
    turned = np.hstack(list(every_deal(deck, [1] * len(hidden))))
    cards = np.array([[card or 0] for card in (*cross, *hand)]).repeat(turned.shape[1], axis=1)
    cards[hidden] = turned
    mine = np.array([rank(cards[[*line, 5, 6, 7, 8]]) for line in LAYOUT.lines.values()])
    grade = (np.bincount(mine.ravel(), minlength=2**13) > 0).cumsum(dtype=np.int16)
    return Crosses(turned, grade[mine] - 1, grade)


@lru_cache(4 * len(PASSES))  # whoever asks about one declaration asks about the others next
def beat_the_board(
    hand: tuple[int, ...], board: tuple[Slot, ...], deck: tuple[int, ...], suit: int | None
) -> dict[str, float]:
    """One pass's part of each declaration's chance. The parts of all the passes add up to it."""
    turned, mine, grade = every_cross(hand, board[:5], deck)
    counting, wins = Pass(board, deck, suit, grade), np.zeros(len(mine))
    is_suited = suit == SUIT_OF
    bits = (is_suited << RANK_OF).take(turned).sum(0)
    order = bits.astype(np.int16).argsort(kind="stable")  # a radix sort, for so small a type
    bits, mine = bits.take(order), mine.take(order, axis=1)
    others = (~is_suited * RANK_KEYS[RANK_OF]).take(turned).sum(0).take(order)
    for suited, keys, boards in counting.tallies():
        alike = slice(*bits.searchsorted([suited, suited + 1]))
        rows = keys.searchsorted(others[alike]) * counting.grades
        wins += boards.cumsum(1, out=boards).take(rows + mine[:, alike]).sum(1)
    deals = perm(len(deck), counting.hidden + counting.missing) / factorial(counting.missing)
    return dict(zip(LAYOUT.lines, wins / deals, strict=True))


class Pass:
    """One pass of the count: with no flushes if `suit` is None, or else for that suit's."""

    def __init__(
        self, board: tuple[Slot, ...], deck: tuple[int, ...], suit: int | None, grade: Array
    ) -> None:
        self.suit, self.grades = suit, int(grade[-1]) + 1
        self.hidden, self.missing = board[:5].count(None), board[5:].count(None)
        self.plain, self.flush = grade[batch.by_ranks(False, False)], grade[batch.by_suit()]
        shown, stock = np.array(known(board), int), np.array(deck, int)
        self.shown_key = RANK_KEYS[RANK_OF[shown]].sum()
        self.shown_bits = int((1 << RANK_OF[shown[SUIT_OF[shown] == suit]]).sum())
        self.suited = RANK_OF[stock[SUIT_OF[stock] == suit]].tolist()
        self.others = np.bincount(RANK_OF[stock[SUIT_OF[stock] != suit]], minlength=13)

    def tallies(self) -> Iterator[tuple[int, Array, Array]]:
        """For each set of suited ranks in the cross: its bits, and the keys of the other ranks.

        With them comes a row for each key, of how many boards this pass adds to each grade.
        """
        fewest = 0 if self.suit is None else 5 - self.shown_bits.bit_count()
        for in_cross in range(self.hidden + 1):
            most = min(in_cross + self.missing, len(self.suited))
            blocks = [
                self.block(in_cross, in_all) for in_all in range(max(fewest, in_cross), most + 1)
            ]
            if not blocks:
                continue
            keys, _ = _sets_of_ranks(self.hidden - in_cross)
            weights = np.concatenate([ways for _, _, ways in blocks], dtype=float)
            for ranks in combinations(self.suited, in_cross):
                own = sum(1 << number for number in ranks)
                parts = [
                    block.compress(bits & own == own, axis=0).ravel() for bits, block, _ in blocks
                ]
                cells = np.concatenate(parts, dtype=np.intp)
                boards = np.bincount(cells, weights, len(keys) * self.grades)
                yield own, keys, boards.reshape(len(keys), self.grades)

    def block(self, in_cross: int, in_all: int) -> tuple[Array, Array, Array]:
        """The boards that have so many more cards of the suit, in the cross and in all.

        Gives the bits of each such set of cards; for each, the cells of a tally that its boards
        fall in; and the weights of the cells of all the sets that hold any one cross's.
        """
        sets = np.array(list(combinations(self.suited, in_all)), int)
        bits = (1 << sets).sum(1)
        cross_keys, in_a_cross = _sets_of_ranks(self.hidden - in_cross)
        corner_keys, in_corners = _sets_of_ranks(self.missing - (in_all - in_cross))
        ways = np.ones((len(cross_keys), len(corner_keys)), np.int16)
        for left, wanted in zip((self.others - in_a_cross).clip(0).T, in_corners.T, strict=True):
            ways *= _CHOOSE.take(wanted, axis=1).take(left, axis=0)

        keys = (RANK_KEYS[sets].sum(1) + self.shown_key)[:, None, None] + cross_keys[:, None]
        # A fifth ace has no place, but no weight either.
        grades = self.plain.take(batch.place(keys + corner_keys), mode="clip")
        if self.suit is not None:  # each board leaves its grade for that of a better flush
            flush = np.broadcast_to(self.flush[bits | self.shown_bits][:, None, None], keys.shape)
            grades = np.dstack([np.minimum(grades, flush), flush])
            ways = np.column_stack([-ways, ways.sum(1, dtype=np.int32)])
        cells = grades + self.grades * np.arange(len(cross_keys), dtype=np.int32)[:, None]
        holders = comb(len(self.suited) - in_cross, in_all - in_cross)
        return bits, cells, np.tile(ways.ravel(), holders)


@cache
def _sets_of_ranks(size: int) -> tuple[Array, Array]:
    """In order, the key of any so many ranks, and a row of how many it has of each."""
    sets = np.array(list(combinations_with_replacement(range(13), size)), int)
    keys, counts = RANK_KEYS[sets].sum(1), (sets[:, :, None] == np.arange(13)).sum(1)
    return np.sort(keys), counts[keys.argsort()]


_SAVED_BY_KINDS = 2_000  # about how many deals are counted by kind in the time of one in turn


def line_value(hand: Array, board: Array, line: str) -> Array:
    return rank(np.vstack([hand, board[list(LAYOUT.lines[line])]]))


def line_values(hand: Array, board: Array) -> Array:
    return np.array([line_value(hand, board, line) for line in LAYOUT.lines])


def pairs_the_knowns(hand: Array, board: Array) -> list[Array]:
    """Whether the top card pairs the hand, and whether the left one does."""
    return [(hand // 4 == board[arm] // 4).any(0) for arm in (TOP, LEFT)]


def winners(values: Array, board: Array | int) -> Array:
    """Who takes the pot, a row a seat. Alone, a player has the board's value to beat."""
    opposed = (values > 0).sum(0, dtype=np.uint8) > 1
    return np.asarray(best(values) & (opposed | (values > board)))


def payout(
    game: IronCross, values: Array, board: Array, pot: Array | int, final: bool = False
) -> tuple[Array, Array, Array]:
    """By seat the share and the chips won or lost, and then the next pot."""
    pot, wins = np.asarray(pot, float), winners(values, board)  # an uncapped pot outgrows integers
    losers, taken = (values > 0) & ~wins, wins.any(0)
    payment = np.minimum(pot, game.usual_pot(len(values))) if game.cap else pot
    paid = losers * np.where(final & taken, np.ceil(payment / 2), payment)
    prize, shares = taken * (pot + final * paid.sum(0)), shared(wins)
    return shares, shares * prize - paid, pot + paid.sum(0) - prize


class IronCrossScorer(FastScorer[IronCross]):
    @property
    def assumes(self) -> str:
        if self.game.alone(self.table):
            return "The odds of beating the best five of the board's nine cards"
        if all(self.declared.values()):
            return "Each player's share of the pot"
        return (
            "Each player's share of the pot if those yet to speak stay in and take the line that "
            "their cards suggest"
        )

    @classmethod
    def dealt_out(cls, game: IronCross, table: Table) -> Table:
        table = super().dealt_out(game, table)
        return table._replace(board=padded(table.board, 9)) if game.alone(table) else table

    def role(self, seat: int | None, place: int) -> Hashable:
        return "corner" if seat is None and place >= 5 else super().role(seat, place)

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        @cache
        def value(seat: int, line: str) -> Array:
            hand = deals.hands[seat]
            if line:
                return line_value(hand, deals.board, line)
            # The rule of thumb: the knowns with a straight or better, else an arm that pairs.
            made = value(seat, "knowns") > CATEGORIES["three of a kind"]
            *liked, last = (value(seat, line) for line in ("knowns", "column", "row", "unknowns"))
            return np.select([made, *pairs_the_knowns(hand, deals.board)], liked, last)

        alone = self.game.alone(self.table)
        board = rank(deals.board) if alone else 0
        for declared in cases:
            wins = winners(np.array([value(seat, line) for seat, line in declared.items()]), board)
            yield wins if alone else shared(wins)

    # Against the pot, the corners are counted by kind

    @property
    def effort(self) -> int:
        return self.size // _SAVED_BY_KINDS if self._by_kind() else self.size

    def count(self) -> Iterator[tuple[int, Array]]:
        if not self._by_kind():
            yield from super().count()
            return
        ((seat, line),) = self.declared.items()
        total = 0.0
        for done, suit in enumerate(PASSES, 1):
            chances = beat_the_board(self.table.cards(seat), self.table.board, (*self.deck,), suit)
            total += chances[line]
            yield self.size * done // len(PASSES), np.array([total])

    def _by_kind(self) -> bool:
        (seat, *rivals), cross = self.table.live, self.table.board[:5]
        hand_known = None not in self.table.seats[seat].cards
        return not rivals and hand_known and cross.count(None) <= 3


DEALS = 8192
ASSUMES = (
    "The coach assumes that most players take the line that fits their cards and fold without a "
    "decent pair, allows for the habits that it has seen this evening, and takes the next pot to "
    "be as much yours as anyone's."
)
LINES = tuple(LAYOUT.lines)
TAKES_THE_FITTING_LINE = np.array([[0.98], [0.7], [0.0]])
"""By character. Otherwise they take a line as often as they have before."""
LEVELS_TO_LOG_ODDS = 3


class RivalHands(NamedTuple):
    """What the others play in each sampled deal, and how well it fits what they have said."""

    weights: Array
    if_staying: Array
    """By seat, the value of the hand that is played if this seat stays in. A folded one is 0."""
    if_folding: Array
    characters: dict[int, Array]


def forecast(scorer: IronCrossScorer, turn: Turn) -> Forecast:
    game, table = scorer.game, turn.table
    deals = sample_deals(IronCrossScorer(game, table._replace(board=padded(table.board, 9))), DEALS)
    values = {seat: line_values(deals.hands[seat], deals.board) for seat in table.live}
    likings = {seat: _liking(deals.hands[seat], deals.board) for seat in turn.rivals}
    board = rank(deals.board)

    def forecast_under(guess: Assumption) -> Forecast:
        rivals = _rivals(game, turn, values, likings, guess)

        @cache
        def settle(choice: str) -> tuple[Array, Array, Array]:
            """The seat's share, its chips, and the next pot."""
            stays = choice != "fold"
            hands = (rivals.if_staying if stays else rivals.if_folding).copy()
            hands[turn.seat] = values[turn.seat][LINES.index(choice)] if stays else 0
            shares, chips, next_pot = payout(game, hands, board, table.pot, table.final)
            return shares[turn.seat], chips[turn.seat], next_pot

        def outcome(choice: str) -> Outcome:
            share, chips, next_pot = settle(choice)
            return Outcome(share, chips, next_pot=(next_pot - settle("fold")[2]) / len(table.order))

        reads = {
            seat: read_of(chances, likings[seat][1], rivals.weights)
            for seat, chances in rivals.characters.items()
        }
        return Forecast(outcome, rivals.weights, ASSUMES, reads)

    return with_alternatives(forecast_under)


def _rivals(
    game: IronCross,
    turn: Turn,
    values: Mapping[int, Array],
    likings: Mapping[int, tuple[Array, Array]],
    guess: Assumption,
) -> RivalHands:
    table, weights, characters = turn.table, np.ones(DEALS), {}
    hands = np.zeros((2, len(table.seats), DEALS), np.int16)
    staying_in = Tendency(LINES, ("fold",), usual=1 / len(table.order) ** 0.41)
    for place, seat in enumerate(table.order):
        to_speak, said = len(table.order) - place - 1, table.seats[seat].declared
        if seat == turn.seat:
            hands[0, seat] = 1
        elif seat in table.live:
            (line, made), record = likings[seat], record_before_hand(turn.view, seat)
            kinds = guess.characters(record, [staying_in])
            leaning = guess.leaning(record, staying_in)
            liked = np.array([[record[name] + 0.25] for name in LINES])
            bars = np.array([stay_bar(game, table, n, to_speak) for n in range(place + 1)])
            staying = (hands > 0).sum(1)
            keen = [
                chance_of_yes(LEVELS_TO_LOG_ODDS * (made - bar), leaning) for bar in bars[staying]
            ]
            if said:
                anyway = (1 - TAKES_THE_FITTING_LINE) * liked[LINES.index(said)] / liked.sum()
                fits = TAKES_THE_FITTING_LINE * (line == LINES.index(said)) + anyway
                kinds = kinds * keen[0] * fits
                weights *= kinds.sum(0)
                hands[:, seat] = values[seat][LINES.index(said)]
            else:
                dice = fixed_uniforms(len(table.seats), 4, DEALS)[seat]
                kind = sample_rows(kinds, dice[0])
                stays = [dice[1] < np.choose(kind, chance) for chance in keen] | (
                    staying + to_speak == 0
                )
                fits = dice[2] < TAKES_THE_FITTING_LINE.take(kind)
                taken = np.where(fits, line, sample_rows(liked, dice[3]))
                hands[:, seat] = np.choose(taken, values[seat]) * stays
            characters[seat] = kinds
    return RivalHands(flatten_weights(weights), hands[0], hands[1], characters)


def _liking(hand: Array, cross: Array) -> tuple[Array, Array]:
    """The line that a hand suggests, and the level that the player sees in it: as Steady does."""
    row, column, knowns = (
        hand_scores(rank(np.vstack([hand, cross[up]]))) for up in ([LEFT], [TOP], [TOP, LEFT])
    )
    arm = np.maximum(row, column)
    paired = np.any(pairs_the_knowns(hand, cross), axis=0)
    likes = [(knowns >= 4) | (np.floor(knowns) > arm), paired | (arm >= 4)]
    arms = np.where(row > column, LINES.index("row"), LINES.index("column"))
    line = np.select(likes, [LINES.index("knowns"), arms], LINES.index("unknowns"))
    everybodys = np.where(cross[TOP] // 4 == cross[LEFT] // 4, 0.7, 0.4)
    return line, np.select(likes, [knowns - everybodys, arm], np.minimum(row, column) + 0.3)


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
