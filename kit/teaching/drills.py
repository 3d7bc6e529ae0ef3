"""Endless drills, each dealt so that a common mistake goes wrong, and the score that picks them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kit.bots import BOTS
from kit.engine.betting import BETTING, BettingGame, pots
from kit.engine.cards import ACE, DECK, KING, RANK_NAMES, RANKS, Pile, rank_plural
from kit.engine.errors import ChoiceError, RuleError, quoted
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.hands import CATEGORIES, Hand, best_hand, best_low
from kit.engine.play import Play, View
from kit.engine.reading import match_one, whole_number
from kit.engine.rules import MOST_CHIPS, POKER_HANDS, Rule, house_rule
from kit.engine.table import Spotlight, Step, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict, outcome, spotlight
from kit.engine.words import counted, listed
from kit.parts import for_game, parts_of
from kit.teaching.decisions import played_out
from kit.teaching.drill_shapes import (
    MOST_OPTIONS,
    Answer,
    Drill,
    Hints,
    ask,
    chips,
    distinct,
    holding,
    names,
    position,
    who_takes_it,
    who_wins_or_pays,
)
from kit.teaching.examples import one_hand
from kit.teaching.first_tries import HINTED, RIGHT, WRONG
from kit.teaching.question import Dice, Hint, Misdeal, PickOne, Question, need
from kit.teaching.scene import Scene

WEIGHTS = {"shaky": 8, "new": 4, "getting there": 2, "solid": 1}
MOST_MARKS, MOST_KINDS, LONGEST_KIND = 50, 40, 40


class Score(NamedTuple):
    """A learner's latest marks on each kind of question.

    >>> Score().after("kickers", right=False).standing("kickers")
    'shaky'
    """

    marks: tuple[tuple[str, str], ...] = ()
    """Each kind that has been asked, with a letter for each of its latest answers."""

    @classmethod
    def read(cls, marks: object) -> "Score":
        """Whatever is sound in marks that were kept where anybody could change them."""
        pairs = marks.items() if isinstance(marks, dict) else ()
        sound = [
            (kind, letters[-MOST_MARKS:])
            for kind, letters in pairs
            if isinstance(kind, str) and len(kind) <= LONGEST_KIND
            if isinstance(letters, str) and letters and set(letters) <= {RIGHT, HINTED, WRONG}
        ]
        return cls(tuple(sound[-MOST_KINDS:]))

    def updated(self, other: "Score") -> "Score":
        """With another's marks for each kind, unless these carry on from them."""
        news = {
            kind: letters for kind, letters in other.marks if not self.of(kind).startswith(letters)
        }
        return Score.read(dict(self.marks) | news)

    def of(self, kind: str) -> str:
        return dict(self.marks).get(kind, "")

    def after(self, kind: str, right: bool, hinted: bool = False) -> "Score":
        mark = WRONG if not right else HINTED if hinted else RIGHT
        return Score.read(dict(self.marks) | {kind: self.of(kind) + mark})

    def before_last(self, kind: str) -> "Score":
        return Score.read(dict(self.marks) | {kind: self.of(kind)[:-1]})

    def tally(self, kind: str | None = None) -> tuple[int, int]:
        """How many were right, out of how many: for one kind, or for all."""
        marks = self.of(kind) if kind else "".join(marks for _, marks in self.marks)
        return len(marks) - marks.count(WRONG), len(marks)

    def standing(self, kind: str) -> str:
        """A kind is shaky until its miss is put right, and solid after two right with no hint."""
        latest = self.of(kind)[-2:]
        if latest.endswith(WRONG):
            return "shaky"
        return "solid" if latest == RIGHT * 2 else "getting there" if latest else "new"

    def missed(self, kinds: Iterable[str]) -> list[str]:
        return [kind for kind in kinds if self.standing(kind) == "shaky"]

    def next_kind(self, kinds: Iterable[str], seed: int, last: str = "") -> str:
        """Shaky kinds come up most, but none comes twice running."""
        fresh = [kind for kind in kinds if kind != last] or [last]
        hat = [kind for kind in fresh for _ in range(WEIGHTS[self.standing(kind)])]
        return Dice(seed).pick(hat)


SHORTEST, LONGEST = 5, 10
PREDICTION = "winner"
"""The kind that asks who takes a real hand."""


class DrillRound(NamedTuple):
    """The answers so far in one round of drills."""

    answers: tuple[tuple[str, bool], ...] = ()
    """Each question's kind, and whether it was got right."""

    @property
    def marks(self) -> list[bool]:
        return [right for _, right in self.answers]

    def after(self, kind: str, right: bool) -> "DrillRound":
        return DrillRound((*self.answers, (kind, right)))

    def length(self, missed: Sequence[str]) -> int:
        """How many questions it will have had, if no more are missed."""
        last = self.answers[-1][0] if self.answers else ""
        wait = list(missed) == [last]  # another kind comes in between
        return min(max(SHORTEST, len(self.answers) + len(missed) + wait), LONGEST)

    def next_kind(self, score: Score, kinds: Sequence[str], seed: int, last: str) -> str:
        """The missed kind that has waited longest; else a prediction, if due; else a fresh kind."""
        asked = {kind: place for place, (kind, _) in enumerate(self.answers)}
        if missed := [kind for kind in score.missed(kinds) if kind != last]:
            return min(missed, key=lambda kind: asked.get(kind, -1))
        fresh = [kind for kind in kinds if kind not in asked and kind != last]
        if PREDICTION in fresh and len(self.answers) >= 2:
            return PREDICTION
        return score.next_kind(fresh or kinds, seed, last)


SHAPES = {"pair": "aabcd", "two pair": "aabbc", "three of a kind": "aaabc", "full house": "aaabb"}
SHAPES |= {"high card": "abcde", "four of a kind": "aaaab"}
WHEEL = (ACE, 0, 1, 2, 3)


class Basics(Game):
    """Not a game to play: just hands to compare."""

    rules = POKER_HANDS
    hand_size = 5
    table_sizes = (1, 2)

    wild: str | None = house_rule(None, "Wild rank", [None, *RANKS])
    low: bool = house_rule(False, "The lowest hand wins")

    def claim(self, table: Table, seat: int) -> Claim:
        return Claim.of((best_low if self.low else best_hand)(table.cards(seat), self.wild))

    def settle(self, table: Table) -> Verdict:
        ledger, rule = Ledger(self, table), POKER_HANDS.low if self.low else POKER_HANDS.order
        claims = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(rule, claims)
        ledger.contest(rule, claims, table.pot)
        *reasons, last = ledger.reasons  # no chips are in sight, so leave them unsaid
        sentence = "{who} tie, and share it." if last.chips[1:] else "{who} wins."
        return replace(ledger.verdict(), reasons=(*reasons, replace(last, template=sentence)))


def hands_only(game: Basics, question: Question) -> Question:
    """The question with its hands drawn large, since there is no table to fit round them."""

    def named(scene: Scene) -> Scene:
        table, light = scene.table, scene.spotlight
        closeup = Scene.closeup_of(game, table)
        for seat in table.live:
            claim, name = game.claim(table, seat), table.name(seat)
            # A wrong answer may spend a wild differently, and then the hand has another name.
            if spotlight([seat], [claim]).became == light.became:
                closeup = closeup.changing(name, cards=claim.cards).noting({name: claim.title})
        return closeup.under(light._replace(cards=sum(map(table.cards, light.seats), ())))

    assert isinstance(question.scene, Scene)
    plain = ((option, question.mark(option)) for option in question.options)
    marks = {option: m._replace(scene=m.scene and named(m.scene)) for option, m in plain}
    return replace(
        question,
        form=PickOne(question.options, marks),
        scene=Scene.closeup_of(game, question.scene.table),
        hints=tuple(Hint(hint.words) for hint in question.hints),
    )


def made(dice: Dice, category: str) -> Pile:
    """Five cards of a category."""
    ranks = dice.mixed(range(13))
    if category == "flush":
        cards = dice.deal(5, lambda card: card.suit == ranks[0] % 4)
    elif category == "straight":
        cards = dice.ranked(*range(ranks[0] % 9, ranks[0] % 9 + 5))
    else:
        cards = dice.ranked(*(ranks["abcde".index(letter)] for letter in SHAPES[category]))
    need(best_hand(cards).category == category)
    return cards


def duel(
    game: Basics, dice: Dice, rule: Rule, tempting: Pile, other: Pile, why: str, hints: Hints
) -> Question:
    """Two hands, in either order, of which the tempting one doesn't win alone."""
    seat = dice.pick((0, 1))
    hands = [dice.mixed(hand) for hand in ([other, tempting] if seat else [tempting, other])]
    table = position(game, hands)
    trap = Answer(names(table, [seat]), why, spotlight([seat], [game.claim(table, seat)]))
    text = "The lowest hand wins. Who takes it?" if game.low else "Who wins, or do they share it?"
    return hands_only(game, who_wins_or_pays(game, table, rule, text, hints, [trap]))


def order(game: Basics, dice: Dice) -> Question:
    ladder = list(CATEGORIES)
    rung = dice.case(1, 2, 2, 3, 4, 4, 5, 6)
    worse, better = made(dice, ladder[rung]), made(dice, ladder[rung + 1])
    need(best_hand(worse).ranks[0] > best_hand(better).ranks[0])
    why = f"Bigger cards don't help here: any {ladder[rung + 1]} beats any {ladder[rung]}."
    hints = (
        "Name each hand before you look at how big its cards are.",
        f"From the bottom: {', '.join(ladder[1:8])}.",
    )
    return duel(game, dice, POKER_HANDS.order, worse, better, why, hints)


def kickers(game: Basics, dice: Dice) -> Question:
    pair, second, *rest = dice.mixed(range(13))
    high, next_best, third, *lower = sorted(rest[:6], reverse=True)
    if dice.case(True, False):
        better = dice.ranked(pair, pair, high, lower[1], lower[2])
        worse = dice.ranked(pair, pair, next_best, third, lower[0])
    else:
        better, worse = (dice.ranked(pair, pair, second, second, k) for k in (high, third))
    why = "The pairs tie, so the highest card left over decides. That card is called the kicker."
    hints = "All five cards count.", "Ignore the pairs, and compare the highest card left."
    return duel(game, dice, POKER_HANDS.order, worse, better, why, hints)


def suits(game: Basics, dice: Dice) -> Question:
    one = made(dice, dice.case("high card", "pair", "two pair", "straight"))
    twin = dice.ranked(*(card.rank for card in one))
    why = "Both hands have the same ranks, and no suit beats another."
    hints = "Compare them card by card.", "Look for a rank that one hand has and the other lacks."
    need(best_hand(one) == best_hand(twin))
    return duel(game, dice, POKER_HANDS.order, one, twin, why, hints)


def wheel(game: Basics, dice: Dice) -> Question:
    low = dice.ranked(*WHEEL)
    need(best_hand(low).category == "straight")
    hints = "An ace can be high or low.", "Try putting an ace before the two."
    if dice.case(True, False):
        why = "In A-2-3-4-5 the ace is low. That makes it five high: the lowest straight."
        return duel(game, dice, POKER_HANDS.order, low, made(dice, "straight"), why, hints)
    other = made(dice, dice.pick(["two pair", "three of a kind"]))
    why = "A-2-3-4-5 is a straight, called the wheel, and a straight beats this hand."
    return duel(game, dice, POKER_HANDS.order, other, low, why, hints)


def wrapping(game: Basics, dice: Dice) -> Question:
    start = dice.pick(range(KING - 2, ACE))
    wrapped = dice.ranked(*(rank % 13 for rank in range(start, start + 5)))
    why = "A straight can't go from king to ace to two. This is only ace high."
    hints = "Check that every straight is real.", "An ace can end a straight or begin one."
    return duel(game, dice, POKER_HANDS.order, wrapped, made(dice, "pair"), why, hints)


def wilds(game: Basics, dice: Dice) -> Question:
    base = dice.mixed(made(dice, dice.case("straight", "flush", "full house", "four of a kind")))
    wild = RANKS.index(dice.pick("27"))
    need(all(card.rank != wild for card in base))
    cards = dice.mixed([*base[:4], *dice.ranked(wild)])
    game = Basics(wild=RANKS[wild])
    table = position(game, [cards])
    best, plain = game.claim(table, 0), Claim.of(best_hand(cards))
    traps = [(plain, f"That treats the {RANK_NAMES[wild]} as itself, but it can be any card.")]
    (joker,) = (card for card in cards if card.rank == wild)
    for card in sorted(set(DECK).difference(cards), reverse=True):
        if card.rank in [held.rank for held in base]:
            hand = best_hand([*base[:4], card])
            why = f"{joker.label} could be {card.label}, but it can do better than that."
            five = tuple(joker if held == card else held for held in hand.cards)
            traps.append((Claim.of(Hand(hand.value, five, {joker: card})), why))
    text = f"{rank_plural(wild).capitalize()} are wild. What is {table.name(0)}'s hand?"
    hints = (
        "A wild becomes whichever card helps most.",
        "Cover the wild. Which card would help the other four most?",
    )
    question = holding(game, table, POKER_HANDS.wild, text, (0,), best, traps=traps, hints=hints)
    return hands_only(game, question)


def lows(game: Basics, dice: Dice) -> Question:
    case = dice.case("top", "ace", "straight", "pair")
    small = [ACE, *range(7)]
    better, worse = (dice.ranked(*dice.mixed(small)[:5]) for _ in range(2))
    if case == "top":
        need(sum(card.pips for card in worse) < sum(card.pips for card in better))
        why = "Lows aren't added up. Compare the highest cards first, and the lower one wins."
    elif case == "ace":
        need(ACE in best_low(better).ranks and ACE not in best_low(worse).ranks)
        why = "In a low hand an ace is 1, the best card of all."
    elif case == "straight":
        need(best_hand(better).category == "straight")
        why = "A straight doesn't make a low worse, so the other hand is simply lower."
    else:
        four = dice.mixed(small[:5])[:4]
        better, worse = made(dice, "high card"), dice.ranked(four[0], *four)
        why = "These cards are small, but they hold a pair, and any hand without a pair is lower."
    need(best_low(better) > best_low(worse))
    hints = (
        "Aces are 1, pairs are bad, and straights don't count.",
        "Look for a pair. Then read each hand from its highest card down.",
    )
    return duel(Basics(low=True), dice, POKER_HANDS.low, worse, better, why, hints)


HAND_DRILLS = {
    "order": Drill("The order of hands", order),
    "kickers": Drill("Kickers", kickers),
    "wheel": Drill("Aces in straights", wheel),
    "wrapping": Drill("Where straights end", wrapping),
    "suits": Drill("Close finishes", suits),
    "wilds": Drill("Wild cards", wilds),
    "lows": Drill("Low hands", lows),
}


MOST_PLAYED = 200
PATIENCE = 50
"""If the steady bots reach no showdown in this many hands, the players stop folding."""


def played_hand(game: Game, dice: Dice) -> Play:
    play = one_hand(game, game.size_near(3), dice.pick(range(10**9))).finish(partial(_steady, dice))
    need(play.verdicts)
    return play


def _face_up(verdict: Verdict) -> Table:
    table = verdict.table.all_face_up()
    need(len(verdict.reasons) > 1 or (len(table.live) > 1 and not table.teams))
    need(not any(seat.status == "done" for seat in table.seats))
    return table


def _steady(dice: Dice, view: View) -> str:
    if dice.shuffles <= PATIENCE or not view.decision:
        return BOTS["steady"](view)
    return min(view.decision.options, key=lambda option: option == "fold")


def staked_hand(game: Game, dice: Dice, short: int = 0) -> Play:
    """The start of a hand with chips to spare, but for one player who has only `short`."""
    players, seed = game.size_near(3), dice.pick(range(10**9))
    if not isinstance(game, BettingGame):
        return one_hand(game, players, seed)
    stacks = [min(max(game.stack, 4 * opening_price(game), 3 * short), MOST_CHIPS)] * players
    stacks[0] = min(short or stacks[0], stacks[0])
    return game.start(players, seed, deals=1, stacks=dice.mixed(stacks))


def opening_price(game: BettingGame) -> int:
    """The ante and the smallest bet, in a game that has them."""
    return int(getattr(game, "ante", 0) + getattr(game, "bet", 1))


def friendly(view: View, dice: Dice) -> str:
    """Never folds to a bet or raises one, and bets only with plenty left. Otherwise steady."""
    decision = view.decision
    assert decision
    if decision.kind != "bet":
        return _steady(dice, view)
    seats = view.table.seats
    if decision.bets and not any(seat.bet for seat in seats):
        bet, size = next(iter(decision.bets.items()))
        if 2 * size <= seats[decision.seat].chips - seats[decision.seat].staked:
            return dice.pick((bet, decision.options[0]))
    return decision.options[0]


def paying_rule(verdict: Verdict) -> Rule:
    return next((reason for reason in verdict.reasons if reason.chips), verdict.reasons[-1]).rule


def winner(game: Game, dice: Dice) -> Question:
    return who_takes(played_hand(game, dice).verdicts[0])


def who_takes(verdict: Verdict, any_split: bool = False) -> Question:
    game, table = verdict.game, _face_up(verdict)
    text = "Who takes the pot? If it splits, who shares it?"
    hints = "Work out one hand at a time, and then compare them.", verdict.steps[0].text
    if len(table.live) == 1:
        text = f"Only {table.name(table.live[0])} stayed in. Who takes the pot?"
    elif verdict.takers and not any(verdict.wins):
        text = "Who pays?"
    if len(verdict.reasons) == 1:
        hints = hints[0], verdict.steps[0].rule.text
    right, *wrong = who_takes_it(verdict, any_split=any_split)
    question = ask(game, table, paying_rule(verdict), text, right=[right], wrong=wrong, hints=hints)
    return replace(question, skill=PREDICTION, verdict=verdict)


def payout(game: Game, dice: Dice) -> Question:
    verdict = played_hand(game, dice).verdicts[0]
    live = _face_up(verdict).live
    return how_many(verdict, dice.pick([*verdict.takers, *live]))


def how_many(verdict: Verdict, seat: int) -> Question:
    table, pot = _face_up(verdict), verdict.table.pot
    paying = bool(verdict.takers) and not any(verdict.wins)
    name, verb = table.name(seat), "pay" if paying else "take"
    amount = (verdict.pays if paying else verdict.wins)[seat]
    instead = f"{name} {verb}s {counted(amount) if amount else 'nothing'}."
    traps = [(0, f"{name} wins or loses some chips. {instead}")]
    if paying:
        traps += [(most, f"That is too {'many' if most > amount else 'few'}.") for most in (1, 2)]
    traps += [(pot, f"That is the whole pot. {instead}")]
    traps += [(pot // ways, f"That is the pot split {ways} ways. {instead}") for ways in (2, 3)]
    rule = paying_rule(verdict)
    text = f"The pot holds {counted(pot)}. How many does {name} {verb}?"
    hints = "First find who wins, and then count the chips.", rule.text
    return chips(verdict, table, rule, text, seat, paying=paying, traps=traps, hints=hints)


def questions_about(play: Play) -> list[Question]:
    """Who takes each pot of a teacher's own hand, and how much. Steady makes any choices left."""
    play = played_out(play)
    questions = []
    for verdict in play.verdicts:
        with suppress(Misdeal):
            questions.append(who_takes(verdict, any_split=True))
            questions += [how_many(verdict, seat) for seat in verdict.table.live]
    if not questions:
        raise ChoiceError(
            "That hand has no showdown to ask about. Make the players' choices yourself, with "
            "play.choose(), so that they stay in."
        )
    return questions


WINNER = {PREDICTION: Drill("A whole showdown", winner, patience=MOST_PLAYED)}
PAYOUT = {"payout": Drill("Counting the chips", payout, patience=MOST_PLAYED)}


HINTS = (
    "An all-in player can win from each of the others only as much as they put in themselves.",
    "Take the all-in's amount from everyone. That is the main pot, and the rest is the side pot.",
)


def side_pot(game: BettingGame, dice: Dice) -> Question:
    case = dice.case("most", "who", "short takes", "short takes", "other takes")
    table, told = _all_in(game, dice)
    main, side = pots(table)
    (short,) = set(main.contenders).difference(side.contenders)
    stake, full = (table.seats[seat].staked for seat in (short, side.contenders[0]))
    name = table.name(short)
    story = f"{name} is all-in for {stake:,}, and the others put in {full:,} each."
    sums = (
        f"The main pot is {stake:,} from each of {len(table.live)} players: {main.chips:,}. "
        f"The other {side.chips:,} are a side pot, which {name} can't win."
    )
    asking = partial(ask, game, table, BETTING.all_in, hints=HINTS)
    if case == "who":
        why = f"{name} has no chips in the side pot, so can't win it, even with the best hand."
        groups = side.contenders, [short], table.live, [short, *side.contenders[1:]]
        right, *wrong = (
            Answer(names(table, seats), why, Spotlight(tuple(seats)), place=len(seats))
            for seats in groups
        )
        text = f"{story} Who can win the side pot?"
        return asking(text, right=[right._replace(why=sums)], wrong=wrong)

    traps = [
        (table.pot, "That is everything, but there are two pots here."),
        (main.chips, "That is the whole main pot."),
        (side.chips, "That is the whole side pot."),
        (main.chips - stake, f"That is the main pot without {name}'s own chips."),
        (stake, f"That is only what {name} put in."),
        (table.pot // 2, "That is half of everything, but each pot is settled by itself."),
    ]
    if case == "most":
        seat, text = short, f"{story} How big is the main pot?"
        right = Answer(counted(main.chips), sums, Spotlight((short,)), place=main.chips)
    else:
        end = outcome(told)
        won = [seat.won or 0 for seat in end.table.seats]
        seat = short if case == "short takes" else max(side.contenders, key=won.__getitem__)
        need(won[short])
        wins = (step for step in told if step.kind == StepKind.WIN)
        why = " ".join(step.brief for step in wins if seat in step.spotlight.seats)
        right = Answer(counted(won[seat]), why, end.spotlight, end.table, won[seat])
        text = f"{story} How many chips does {table.name(seat)} take?"
    guesses = (Answer(counted(guess), why, Spotlight((seat,)), place=guess) for guess, why in traps)
    _, first, *rest = distinct([right, *guesses])
    wrong = [first, *dice.mixed(rest)][: MOST_OPTIONS - 1]
    return asking(text, right=[right], wrong=wrong, about=[seat])


def _all_in(game: BettingGame, dice: Dice) -> tuple[Table, Sequence[Step]]:
    """The table before a main pot and one side pot are settled, and the steps that settle them."""
    play = staked_hand(game, dice, short=dice.pick(range(2, 2 * opening_price(game) + 2)))
    play = play.finish(lambda view: friendly(view, dice))
    start = next((number for number, step in enumerate(play.steps) if step.kind == StepKind.POT), 0)
    told = play.steps[start:]
    need(start and len(play.verdicts) == 2)
    need(all(step.is_verdict or step.kind == StepKind.POT for step in told))
    table = play.steps[start - 1].table
    need(len(table.live) == len(table.seats))
    need(len(pots(table)[-1].contenders) == len(table.live) - 1)
    need(sum(seat.staked for seat in table.seats) == table.pot)
    return table._replace(turn=None), told


def _has_side_pots(game: object) -> bool:
    return isinstance(game, BettingGame) and game.size_near(3) > 2


SIDE_POTS = {
    "side-pots": Drill("Side pots", side_pot, _has_side_pots, MOST_PLAYED, by_name_only=True)
}


def kinds(game: Game | None) -> dict[str, str]:
    """The kinds that are true under a game's house rules, each with its topic. None: the basics."""
    return {name: kind.topic for name, kind in _kinds(game).items()}


def question(game: Game | None, seed: int = 0, kind: str | None = None) -> Question:
    """The same question for the same arguments. Seeds in a row go through the kinds in turn.

    >>> drill = question(None, seed=1, kind="kickers")
    >>> drill
    Who wins, or do they share it? (Ann / Ben / Ann and Ben)
    >>> drill.mark("Ann and Ben").right
    False
    """
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    offered = _kinds(game)
    in_turn = [name for name, drill in offered.items() if not drill.by_name_only]
    name = in_turn[seed % len(in_turn)] if kind is None else match_one(kind, offered, RuleError)
    if name is None:
        allowed = listed(offered, "or")
        raise RuleError(f"There is no drill called {quoted(kind)} here. Choose {allowed}.")
    game, drill, dice = game or Basics(), offered[name], Dice(seed, name)
    found = dice.search(lambda: drill.deal(game, dice), drill.patience, game.title)
    return replace(found, skill=name)


def topics(game: Game | None) -> dict[str, str]:
    """As `kinds`, with those that need other house rules too."""
    return {name: kind.topic for name, kind in _every_kind(game).items()}


def _kinds(game: Game | None) -> dict[str, Drill]:
    every = _every_kind(game)
    return {name: kind for name, kind in every.items() if game is None or kind.applies(game)}


def _every_kind(game: Game | None) -> dict[str, Drill]:
    if game is None:
        return HAND_DRILLS
    parts = parts_of(read_game(game, "A drill"))
    return {**for_game(parts.lessons.drills, parts.game), **SIDE_POTS}
