"""Iron Cross: beating the board, choosing a line, and the growth of the pot."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kit.data import Axes, number_words, percent
from kit.engine.table import StepKind
from kit.engine.verdict import Verdict
from kit.engine.words import counted, listed, rounded
from kit.games.iron_cross.analysis import line_values, pairs_the_knowns, payout
from kit.games.iron_cross.rules import LAYOUT, IronCross
from kit.odds.batch import Array, rank
from kit.odds.scorer import best, shared
from kit.teaching.experiment import Experiment, by_case, cards_of, deal, next_seed
from kit.teaching.labs import Results, Trial, leaders, one_in

LINES = tuple(LAYOUT.lines)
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


def usual_value(hand: Array, board: Array) -> Array:
    return np.asarray(usual_line(hand, board).choose(line_values(hand, board)))


def judged(
    game: IronCross, hands: Array, board: Array, said: list[str], pot: int | None = None
) -> Verdict:
    dealt = cards_of(board)[: 9 if len(said) - said.count("fold") == 1 else 5]
    in_reading_order = [card for _, card in sorted(zip(LAYOUT.places, dealt, strict=False))]
    return game.judge([cards_of(hand) for hand in hands], in_reading_order, said, pot)


class BeatTheBoard(Experiment[IronCross]):
    axes = Axes("Chance of beating the board", "Your declaration", (*LINES, "hindsight"))

    def observe(self, seed: int, trials: int) -> Array:
        hands, board = deal(seed, trials, self.players, 4, 9)
        wins = line_values(hands[0], board) > rank(board)
        return np.vstack([wins, wins.any(0)])

    def once(self, seed: int) -> Trial:
        hands, board = deal(seed, 1, self.players, 4, 9)
        verdicts = {line: judged(self.game, hands, board, [line, "fold"]) for line in LINES}
        winning = [f"the {line}" for line in LINES if verdicts[line].wins[0]]
        verdict = verdicts[LINES[line_values(hands[0], board).argmax()]]
        mine = self.game.claim(verdict.table, 0)
        result = f"You beat it with {listed(winning, 'or')}." if winning else "No line beats it."
        text = f"Your best is {mine.title}, using the {mine.line}. {verdict.steps[1].text}"
        return Trial(verdict.steps[0 if winning else 1], f"{text} {result}")

    def finding(self, truth: Results) -> str:
        wins = truth.of()
        hindsight = wins.pop("hindsight").mean
        lines = leaders(wins)
        chance = wins[lines[0]].mean
        verdict = "Nearly true" if chance < 1 / 10 else "Too gloomy"
        return (
            f"{verdict}: stick to the {listed(sorted(lines, key=LINES.index), 'or')}, and you win "
            f"{percent(chance)} of hands, {one_in(chance)}. With hindsight you would win "
            f"{percent(hindsight)}."
        )


class BestDeclaration(Experiment[IronCross]):
    axes = Axes("Your share of the pot", "Knowns that pair your hand", (*PAIRINGS,), LINES, "grid")

    def observe(self, seed: int, trials: int) -> Array:
        (mine, *others), board = deal(seed, trials, self.players, 4, 5)
        rivals = [usual_value(hand, board) for hand in others]
        shares = [shared(best(np.array([v, *rivals])))[0] for v in line_values(mine, board)]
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
            values = stays * np.array([usual_value(hand, board) for hand in hands])
            antes = first - self.game.ante * (stays.sum(0) == 1)  # beat the board, and skip yours
            for cap, pot in zip((False, True), pots, strict=True):
                *_, left = payout(replace(self.game, cap=cap), values, rank(board), pot[number])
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
