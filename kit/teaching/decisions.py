"""Real decisions as questions: pausing a play at one, and having the coach mark the choice."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile, zip_longest
from typing import TYPE_CHECKING

from kit.bots import BOTS
from kit.coach.strategy import Turn
from kit.engine.betting import BettingGame
from kit.engine.cards import Pile, in_dealing_order, read_cards
from kit.engine.choices import Decision
from kit.engine.errors import ChoiceError, TableError
from kit.engine.game import Game
from kit.engine.hands import FiveCards, Hand, any_mix, values
from kit.engine.play import Play, View, replay
from kit.engine.scoring import ScoredGame
from kit.teaching.question import DONE, Mark, PickOne, PickSeveral, Question
from kit.teaching.review import grade_words
from kit.teaching.scene import Scene

if TYPE_CHECKING:
    from kit.coach.advice import Advice
    from kit.coach.weighing import Grade, Weighing

DEALS_TO_TRY = 20
BETS_IN_HAND = 6
MOST_CANDIDATES = 5


class CoachedChoice:
    """The choice that is due in a play. Only what the coach is sure is a mistake is wrong."""

    def __init__(self, play: Play) -> None:
        assert play.decision
        self.play, self.decision, self.view = play, play.decision, play.view(play.decision.seat)

    @cached_property
    def weighing(self) -> "Weighing":
        from kit.coach.advice import weigh  # it needs NumPy

        return weigh(self.view)

    @cached_property
    def advice(self) -> "Advice":
        """Slow the first time, so a screen asks for it while the learner reads."""
        from kit.coach.advice import advice_from

        return advice_from(self.view, self.weighing)

    def mark(self, choice: str, grade: "Grade | None" = None) -> Mark:
        """How the choice stands beside the best. `grade` overrules the coach's."""
        grade = grade or self.advice.grade(choice)
        words = grade_words(Turn.of(self.view), grade, self.advice.best, self.advice.cost(choice))
        return Mark(grade != "mistake", words)

    def ending(self, choice: str) -> View:
        """The end of the hand as the chooser sees it, with Steady making every later choice."""
        over = played_out(self.play.choose(choice), self.play.table.hand_number)
        return over.view(self.decision.seat, over.hand_around(len(self.play.steps) - 1)[-1])


def what_to_do(position: Play | CoachedChoice) -> Question:
    """The decision that is due in a play, as its seat sees it.

    >>> import kit
    >>> what_to_do(kit.IronCross().start(players=3, seed=7)).options
    ('knowns', 'unknowns', 'row', 'column', 'fold')
    """
    coach = position if isinstance(position, CoachedChoice) else CoachedChoice(position)
    play, decision = coach.play, coach.decision
    form = among_cards(decision, coach.mark) if decision.piles else None
    return Question(
        f"You are {play.table.name(decision.seat)}. {decision.question}",
        form=form or PickOne(decision.sensible, coach.mark),
        scene=Scene.of(coach.view.now, you=decision.seat),
        rule=decision.rule,
        coach=coach,
    )


def among_cards(decision: Decision, judge: Callable[[str], Mark]) -> PickSeveral:
    """A choice of several cards, made by tapping them. In a draw, tapping none keeps them all."""
    sizes = set(map(len, decision.piles))
    closer = DONE if len(sizes) > 1 else ""
    options = (*decision.offered_cards, closer) if closer else decision.offered_cards
    return PickSeveral(
        options, lambda cards: judge(decision.piles[cards]), max(sizes), closer=closer
    )


def as_a_vote(position: Play | CoachedChoice) -> Question:
    """`what_to_do` with one option to pick. A choice of cards is cut down to a few candidates."""
    question = what_to_do(position)
    coach = question.coach
    assert coach
    if not coach.decision.piles:
        return question
    options = candidates(coach.view, coach.decision)

    def judge(choice: str) -> Mark:
        """The coach's own choice may not be on the list, so the best that is counts as right."""
        mark, cost = coach.mark(choice), coach.advice.cost
        return mark._replace(right=mark.right or cost(choice) == min(map(cost, options)))

    return replace(question, form=PickOne(options, judge))


def offered(view: View, decision: Decision) -> tuple[str, ...]:
    """The options of `as_a_vote`."""
    return candidates(view, decision) if decision.piles else decision.sensible


def candidates(view: View, decision: Decision) -> tuple[str, ...]:
    """A few ways to choose cards. They go by the cards alone, so a saved vote keeps its options."""
    rankings = zip_longest(*_rankings(view, decision))
    best_first = dict.fromkeys(pile for tier in rankings for pile in tier if pile is not None)
    kept = list(best_first)[:MOST_CANDIDATES]
    return tuple(option for pile, option in decision.piles.items() if pile in kept)


def _rankings(view: View, decision: Decision) -> Iterator[list[Pile]]:
    """The piles in order of what they leave: for each number of cards, and for each aim."""
    game, kinds, wild = view.game, list[type[FiveCards]]([Hand]), None
    if isinstance(game, ScoredGame):
        kinds = [half.kind for half in game.halves]
        wild = game.wild_cards(view.table, view.seat)

    def left(pile: Pile) -> Pile:
        return tuple(card for card in view.cards if card not in pile)

    def worth(kind: type[FiveCards], pile: Pile) -> float:
        return max(values(kind, any_mix(left(pile)), wild)) if left(pile) else 0

    def suited(pile: Pile) -> tuple[int, int, int]:
        return -len({card.suit for card in left(pile)}), -len(pile), sum(left(pile))

    for kind in kinds:
        for size in sorted(set(map(len, decision.piles)))[:MOST_CANDIDATES]:
            piles = (pile for pile in decision.piles if len(pile) == size)
            yield sorted(piles, key=partial(worth, kind), reverse=True)
    if Hand in kinds:
        yield sorted(decision.piles, key=suited, reverse=True)[:1]


# Bringing a play to the decision that is wanted


def dealt(game: Game, hands: Mapping[str, str], then: str = "") -> Play:
    """A play in which these hands go out, with `then` under them, and nobody is short of chips."""
    deck = [*in_dealing_order(map(read_cards, hands.values())), *read_cards(then)]
    setup = game.setup(list(hands), 0, deck, None, None)
    if isinstance(game, BettingGame):
        enough = getattr(game, "ante", 0) + BETS_IN_HAND * getattr(game, "bet", 0)
        setup = setup._replace(stacks=(max(game.stack, enough),) * len(hands))
    return replay(setup)


def raised(play: Play) -> Play:
    """The play after the smallest bet or raise, if there can be one."""
    bets = play.decision.bets if play.decision else {}
    return play.choose(next(iter(bets))) if bets else play


def bet_and_raise(game: Game) -> Play | None:
    """A play in which one player has bet, the next has raised, and a third must answer."""
    names = game.start(game.size_near(3), 0).setup.names
    play = dealt(game, dict.fromkeys(names, "")).advance(
        until=lambda play, asked: asked.sizes and not any(seat.bet for seat in play.table.seats)
    )
    play = raised(raised(play))
    stakes = {seat.bet for seat in play.table.seats}
    return play if play.decision and len(stakes) == 3 else None


def last_bet(play: Play) -> Play:
    """The play once the whole board is face up and the first player has bet."""
    size = len(play.game.layout.places)
    if not play.table.pot:  # with no ante, there would be nothing to play for
        play = raised(play)
    play = play.advance(until=lambda now, _: len(now.table.showing(now.table.board)) == size)
    return raised(play)


def steady(play: Play, decision: Decision) -> str:
    return BOTS["steady"](play.view(decision.seat))


def played_out(play: Play, hand: int | None = None) -> Play:
    """The play once Steady has made every choice that is left in a hand: by default, this one."""
    hand = hand or play.table.hand_number
    return play.advance(steady, until=lambda now, _: now.table.hand_number != hand)


def typical_decision(game: Game, seed: int, players: int = 4) -> Play:
    """A play paused on the kind of choice that sets the game apart, or else on its last bet."""
    for attempt in range(DEALS_TO_TRY):
        start = game.start(game.size_near(players), seed + attempt * 1_000)
        plays = takewhile(lambda play: play.table.hand_number == 1, start.turns(steady))
        pauses = [(play, play.decision) for play in plays if play.decision]
        special = [pause for pause, decision in pauses if decision.kind != "bet"]
        facing_a_bet = [pause for pause, decision in pauses if decision.to_call]
        if special or (facing_a_bet and not game.declarations):
            return special[0] if special else facing_a_bet[-1]
    if pauses:
        return pauses[-1][0]
    raise TableError(f"Nobody makes a choice in {game.title}, so watch it instead.")


def at_a_choice(play: Play) -> Play:
    """The play as it stands, or if it is over, before its first choice."""
    if not (paused := play if play.decision else play.rewind(0)).decision:
        raise ChoiceError("Nobody makes a choice in that hand, so watch it instead.")
    return paused
