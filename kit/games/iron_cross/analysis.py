"""Iron Cross with NumPy: the coach's forecast and words, and the lab's experiments."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from kit.coach.hand_reasons import FLUSH, NO_OUTS, STRAIGHT, Made, adding_to, draw_to, made, outs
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
from kit.data import Axes, number_words, percent
from kit.engine.cards import Pile, labels
from kit.engine.hands import any_mix
from kit.engine.table import Spotlight, StepKind
from kit.engine.verdict import Verdict
from kit.engine.words import counted, counted_in_words, listed, rounded, to_whole
from kit.games.iron_cross.bot import stay_bar
from kit.games.iron_cross.rules import CENTRE, LAYOUT, LEFT, TOP, IronCross
from kit.games.iron_cross.scorer import (
    IronCrossScorer,
    line_values,
    pairs_the_knowns,
    payout,
    wilds,
)
from kit.odds.batch import Array, rank
from kit.odds.scorer import best, padded, shared
from kit.parts import Analysis
from kit.teaching import labs
from kit.teaching.experiment import Experiment, by_case, cards_of, deal, next_seed
from kit.teaching.labs import Results, Trial, leaders

DEALS = 8192
ASSUMES = (
    "The coach assumes that most players take the line that fits their cards and fold without "
    "a good pair, allows for the habits that it has seen this evening, and gives "
    "everyone the same chance at the next pot."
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
    wild = wilds(game, deals.board)
    values = {seat: line_values(deals.hands[seat], deals.board, wild) for seat in table.live}
    likings = {seat: _liking(game, deals.hands[seat], deals.board) for seat in turn.rivals}
    board = rank(deals.board, wild)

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
                must_stay = staying + to_speak == 0
                stays = [dice[1] < np.choose(kind, chance) for chance in keen] | must_stay
                fits = dice[2] < TAKES_THE_FITTING_LINE.take(kind)
                taken = np.where(fits, line, sample_rows(liked, dice[3]))
                hands[:, seat] = np.choose(taken, values[seat]) * stays
            characters[seat] = kinds
    return RivalHands(flatten_weights(weights), hands[0], hands[1], characters)


def _liking(game: IronCross, hand: Array, cross: Array) -> tuple[Array, Array]:
    """The line that a hand suggests, and the level that the player sees in it: as Steady does."""
    row, column, knowns = (
        hand_scores(rank(np.vstack([hand, cross[up]]), game.wild_rank))
        for up in ([LEFT], [TOP], [TOP, LEFT])
    )
    arm = np.maximum(row, column)
    paired = np.any(pairs_the_knowns(hand, cross, game.wild_rank), axis=0)
    is_made = (knowns >= 4) | (np.floor(knowns) > arm)
    likes = [is_made & (not game.has_wild_centre), paired | (arm >= 4)]
    arms = np.where(row > column, LINES.index("row"), LINES.index("column"))
    line = np.select(likes, [LINES.index("knowns"), arms], LINES.index("unknowns"))
    everybodys = np.where(cross[TOP] // 4 == cross[LEFT] // 4, 0.7, 0.4)
    return line, np.select(likes, [knowns - everybodys, arm], np.minimum(row, column) + 0.3)


LONG_SHOT = 0.4


def make_case(game: IronCross, turn: Turn, weighing: Weighing) -> Case:
    best, own = weighing.best, turn.view.cards
    line = max(game.declarations, key=weighing.value) if best == "fold" else best
    up = _face_up(turn, line)
    hand, hidden = made(any_mix(own + up), game.wild_rank), len(LAYOUT.lines[line]) - len(up)
    stakes = _Stakes(game, turn, weighing, line)
    if best == "fold":
        because = stakes.too_dear(f"your {hand.name}")
    else:
        because = stakes.worth_it(f"your {hand.name}", _gives(game, turn, hand, up, hidden))
    look = "Do the face-up cards help your hand? "
    look += "Then compare the pot with what a loser pays." if "fold" in weighing.options else ""
    return Case(
        because,
        Reason("look", look.strip(), Spotlight(cards=own + turn.view.board)),
        _cards(game, turn, line, hand, hidden),
        _others(game, turn, weighing),
        stakes.sum(),
    )


def _face_up(turn: Turn, line: str) -> Pile:
    return turn.table.showing(turn.table.board[place] for place in LAYOUT.lines[line])


def _gives(game: IronCross, turn: Turn, hand: Made, up: Pile, hidden: int) -> str:
    """Why this line, in terms of the cards."""
    own, wild = turn.view.cards, game.wild_rank
    more = counted_in_words(hidden, "more card")
    if hidden and game.has_wild_centre:
        more = f"the wild centre and {counted_in_words(hidden - 1, 'more card')}"
    if hand.level > made([own], wild).level:
        helping = [card.label for card in up if card in hand.cards]
        gives = f"the {listed(helping)} {'gives' if len(helping) == 1 else 'give'} you {hand.words}"
        return f"{gives}, with {more} to come" if hidden else gives
    if not up and made(any_mix(own + turn.view.board), wild).words == hand.words:
        return f"the face-up cards don't improve your {hand.name}, so try {more}"
    if not up:
        return f"{more} should do more for your {hand.name} than the face-up ones"
    draws = set(outs(adding_to(own), up, turn.table.unseen, hand.level, wild).values())
    for level, draw in ((FLUSH, "flush"), (STRAIGHT, "straight")):
        if hidden and level in draws:
            return f"with the {labels(up)} you have four cards to a {draw}, and {more} to come"
    with_more = f"{',' if game.has_wild_centre else ' and'} {more}" if hidden else ""
    return f"your {hand.name} has its best chance with the {labels(up)}{with_more}"


def _cards(game: IronCross, turn: Turn, line: str, hand: Made, hidden: int) -> Reason:
    own, up = turn.view.cards, _face_up(turn, line)
    text = f"Your best line is the {line}"
    if not hidden:
        text += f", where nothing is left to turn up. You have {hand.words}."
        return hand.reason(text, line).then(_wilds(game, own + up, line))
    text += f", with {counted_in_words(hidden, 'card')} to turn up."
    now = hand.reason(f"{text} So far you have {hand.words}.", line)
    now = now.then(_wilds(game, own + up, line))
    if game.has_wild_centre:  # outs would be counted for a hand that is sure to change
        return now
    return now.then(draw_to(own, up, turn.table, hand.level, own + up, game.wild_rank) or NO_OUTS)


def _wilds(game: IronCross, cards: Pile, line: str) -> Reason | None:
    held = [card.label for card in cards if card.rank == game.wild_rank]
    said = [f"The {listed(held)} {'are' if held[1:] else 'is'} wild."] if held else []
    if game.has_wild_centre and CENTRE in LAYOUT.lines[line]:
        said.append("The centre will be a wild card, and so will any of yours that match it.")
    elif game.has_wild_centre:
        said.append("Any of those cards that match the centre will also be wild.")
    return Reason("cards", " ".join(said)) if said else None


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
            so = f", which suggests cards that go with the {listed(card.label for card in up)}"
            if not up:
                so = suggests(seats, weighing.forecast.reads, "a pair in the hand")
            if always and always.seat in seats:
                so = ""
            light = Spotlight(tuple(seats), up, (line,))
            text = f"{have(turn, seats)} taken the {line}{so}."
            said = said.then(Reason("others", text, light, {line: tuple(seats)}))
    if waiting:
        text = f"{have(turn, waiting)} not chosen yet."
        if not staying and len(waiting) <= 3:
            text += " If nobody else stays in, you must beat the board's best five of nine."
        said = said.then(about(waiting, text, waiting=tuple(waiting)))
    if always:
        is_in = always.seat in staying
        so = "that tells you little about their cards" if is_in else "expect them to stay"
        text = f"has stayed in {always.times} hands out of {always.out_of}, so {so}"
        return said.then(always.reason(f"{table.name(always.seat)} {text}"))
    if folding := clearest_habit(turn, turn.rivals, ["fold"], game.declarations):
        is_in = folding.seat in staying
        so = "this is likely to be a good hand" if is_in else "expect another fold"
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
        return [f"{gives}; {cheap}", f"{name} is unlikely to win, but {cheap}", gives]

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
        text = f"{self._terms()} So you need {one_in(self.plain, 'chance', exact=not self.halves)}."
        if (needs := self.needs) != self.plain:
            text += f" {self._next_pot()}"
        text += f" {sums.set_against(needs, line)}"
        if tipped := (self.chance >= needs) != self.stays:
            cause = "the exact figures differ" if self.halves else "ties cost nothing"
            text += f" But {cause}, and that changes the answer."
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
        is_slight = nearest(self.needs) == nearest(self.plain)
        way = "less" if self.needs < self.plain else "more"
        change = f"a little {way}" if is_slight else f"{way}: {one_in(self.needs)}"
        if self.needs < self.plain:
            return (
                f"The losers fill the next pot, and you may win it. With that, you need {change}."
            )
        return f"But if you fold, you may win a bigger pot next time. With that, you need {change}."


# The lab

PAIRINGS = {  # which of the two knowns pair a hand, with the line that most people then take
    "neither": "unknowns",
    "the top": "column",
    "the left": "row",
    "both": "knowns",
}


def pairing(hand: Array, board: Array) -> Array:
    """Each try's place in PAIRINGS."""
    top, left = pairs_the_knowns(hand, board)
    return np.asarray(top + 2 * left)


def usual_line(hand: Array, board: Array) -> Array:
    return np.array([LINES.index(line) for line in PAIRINGS.values()])[pairing(hand, board)]


def usual_value(game: IronCross, hand: Array, board: Array) -> Array:
    return np.asarray(usual_line(hand, board).choose(line_values(hand, board, wilds(game, board))))


def judged(
    game: IronCross, hands: Array, board: Array, said: list[str], pot: int | None = None
) -> Verdict:
    dealt = cards_of(board)[: 9 if len(said) - said.count("fold") == 1 else 5]
    return game.judge([cards_of(hand) for hand in hands], LAYOUT.in_reading_order(dealt), said, pot)


class BeatTheBoard(Experiment[IronCross]):
    axes = Axes("Chance of beating the board", "Your declaration", (*LINES, "hindsight"))

    def observe(self, seed: int, trials: int) -> Array:
        hands, board = deal(seed, trials, self.players, 4, 9)
        wild = wilds(self.game, board)
        wins = line_values(hands[0], board, wild) > rank(board, wild)
        return np.vstack([wins, wins.any(0)])

    def once(self, seed: int) -> Trial:
        hands, board = deal(seed, 1, self.players, 4, 9)
        verdicts = {line: judged(self.game, hands, board, [line, "fold"]) for line in LINES}
        winning = [f"the {line}" for line in LINES if verdicts[line].wins[0]]
        verdict = verdicts[LINES[line_values(hands[0], board, wilds(self.game, board)).argmax()]]
        yours, boards = [step for step in verdict.steps if step.kind == StepKind.CLAIM]
        mine = self.game.claim(verdict.table, 0)
        result = f"You beat it with {listed(winning, 'or')}." if winning else "No line beats it."
        text = f"Your best is {mine.title}, using the {mine.line}. {boards.text}"
        return Trial(yours if winning else boards, f"{text} {result}")

    def finding(self, truth: Results) -> str:
        wins = truth.of()
        hindsight = wins.pop("hindsight").mean
        lines = leaders(wins)
        chance = wins[lines[0]].mean
        verdict = "Nearly true" if chance < 1 / 10 else "Too gloomy"
        return (
            f"{verdict}: always take the {listed(sorted(lines, key=LINES.index), 'or')}, and you "
            f"win {percent(chance)} of hands, {labs.one_in(chance)}. If you could choose after "
            f"seeing the cross, you would win {percent(hindsight)}."
        )


class BestDeclaration(Experiment[IronCross]):
    axes = Axes("Your share of the pot", "Knowns that pair your hand", (*PAIRINGS,), LINES, "grid")

    def observe(self, seed: int, trials: int) -> Array:
        (mine, *others), board = deal(seed, trials, self.players, 4, 5)
        rivals = [usual_value(self.game, hand, board) for hand in others]
        values = line_values(mine, board, wilds(self.game, board))
        shares = [shared(best(np.array([value, *rivals])))[0] for value in values]
        return by_case(np.array(shares), pairing(mine, board), len(PAIRINGS))

    def once(self, seed: int) -> Trial:
        hands, board = deal(seed, 1, self.players, 4, 5)
        usual, *others = (LINES[usual_line(hand, board)[0]] for hand in hands)
        verdicts = {line: judged(self.game, hands, board, [line, *others]) for line in LINES}
        winning = [line for line in LINES if verdicts[line].shares[0]]
        result = f"You win with the {listed(winning, 'or')}." if winning else "No line wins."
        verdict = verdicts[usual if usual in winning or not winning else winning[0]]
        step = next(step for step in verdict.steps if step.kind == StepKind.WIN)
        return Trial(step, f"{_pairs(list(PAIRINGS)[pairing(hands[0], board)[0]])}. {result}")

    def finding(self, truth: Results) -> str:
        tops = {case: leaders(truth.at(case)) for case in PAIRINGS}
        always = all("unknowns" in lines for lines in tops.values())
        advice = (f"{case}, take the {listed(lines, 'or')}" for case, lines in tops.items())
        verdict = "True, whichever" if always else "False: look at which"
        return f"{verdict} knowns pair you. If {'; if '.join(advice)}."


def _pairs(case: str) -> str:
    who = {"neither": "Neither known pairs", "both": "Both knowns pair"}
    return who.get(case, f"Only {case} card pairs") + " your hand"


class GrowingPot(Experiment[IronCross]):
    at_once = 2_500
    long_run = 100_000
    axes = Axes(
        "Average pot, in chips",
        "Hand of the evening",
        tuple(map(str, range(1, 11))),
        ("no cap", "with the cap"),
        "lines",
        "chips",
        log=True,
    )

    def evening(self, seed: int, trials: int) -> Iterator[tuple[Array, Array, Array]]:
        """For each hand in turn: the hands, the board, and who stays in."""
        for number in range(len(self.axes.labels)):
            hands, board = deal(next_seed(seed, number), trials, self.players, 4, 9)
            paired = (np.diff(np.sort(hands // 4, axis=1), axis=1) == 0).any(1)
            stays = paired | (np.array([pairing(hand, board) for hand in hands]) > 0)
            stays[-1] |= ~stays.any(0)
            yield hands, board, stays

    def observe(self, seed: int, trials: int) -> Array:
        first = self.game.usual_pot(self.players)
        pots = np.full((2, len(self.axes.labels) + 1, trials), first, float)
        for number, (hands, board, stays) in enumerate(self.evening(seed, trials)):
            values = stays * np.array([usual_value(self.game, hand, board) for hand in hands])
            antes = first - self.game.ante * (stays.sum(0) == 1)  # beat the board, and skip yours
            to_beat = rank(board, wilds(self.game, board))
            for cap, pot in zip((False, True), pots, strict=True):
                *_, left = payout(replace(self.game, cap=cap), values, to_beat, pot[number])
                pot[number + 1] = np.where(left, left, antes)
        return pots[:, :-1]

    def once(self, seed: int) -> Trial:
        free, capped = self.observe(seed, 1)[:, :, 0].astype(np.int64).tolist()
        biggest = free.index(max(free))
        hands, board, stays = list(self.evening(seed, 1))[biggest]
        said = [
            LINES[usual_line(hand, board)[0]] if stay else "fold"
            for hand, stay in zip(hands, stays[:, 0], strict=True)
        ]
        verdict = judged(replace(self.game, cap=False), hands, board, said, max(free))
        return Trial(
            verdict.steps[-1],
            f"With no cap, the pots held {listed(f'{pot:,}' for pot in free)} chips. Here is hand "
            f"{biggest + 1}. With the cap, the same cards never make it more than "
            f"{counted(max(capped))}.",
        )

    def finding(self, truth: Results) -> str:
        first, *_, last = hands = truth.axes.labels
        free, capped = truth.of("no cap"), truth.of("with the cap")
        growth = (free[last].mean / free[first].mean) ** (1 / (len(hands) - 1))
        verdict = "True" if free[last].mean > 3 * capped[last].mean else "Overblown"
        return (
            f"{verdict}: with no cap the average pot is multiplied by about "
            f"{rounded(growth, '.1f')} each hand, from {number_words(free[first].mean)} chips to "
            f"{number_words(free[last].mean)} in hand {last}. "
            f"With the cap it is {number_words(capped[last].mean)} by then."
        )


ANALYSIS = Analysis(
    IronCrossScorer, forecast, make_case, [BeatTheBoard, BestDeclaration, GrowingPot]
)
