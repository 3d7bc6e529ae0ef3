"""What a drill is made from, and the shapes that most take: who wins, how many, what hand."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, combinations, islice
from typing import Any, NamedTuple

from kit.engine.cards import Pile, known, rank_plural
from kit.engine.game import Game, read_position
from kit.engine.hands import FiveCards, Hand, Low, best_of
from kit.engine.rules import Rule, fill
from kit.engine.scoring import LineGame
from kit.engine.table import Notes, Spotlight, Step, StepKind, Table
from kit.engine.verdict import Claim, Verdict, best_claim, outcome, spotlight, strongest
from kit.engine.words import capital, counted, listed
from kit.teaching.question import Dice, Hint, Mark, PickOne, Question, need
from kit.teaching.scene import Scene, bare_notes

LONG_WINDED = 220  # characters

Hints = tuple[str, str]
"""What to think about, and then where to look."""


Trap = tuple[Claim, str]
"""A hand that somebody might misread the cards as, and what is wrong with that."""


class Drill(NamedTuple):
    """One sort of question. `deal` raises `Misdeal` until it finds a table that makes the point."""

    topic: str
    deal: Callable[[Any, Dice], Question]
    applies: Callable[[Any], object] = bool
    patience: int = 2_000
    """The most deals to try."""
    by_name_only: bool = False
    """Keeps it out of the order in which seeds go through the kinds, which worksheets rely on."""


class Answer(NamedTuple):
    """An option of a drill, why it is right or wrong, and what to light on the table."""

    words: str
    why: str
    light: Spotlight = Spotlight()
    table: Table | None = None
    """The table that this answer leads to, if it is not the question's own."""
    place: int = 0
    """Options go by this, and then by their words, which says nothing of which is right."""


position = partial(read_position, pot=12)
"""A table to ask about, with a pot that splits evenly."""


def distinct(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Of answers in the same words, the first. So a slip that lands on the right one is right."""
    said = set()
    for answer in answers:
        if answer.words not in said:
            said.add(answer.words)
            yield answer


def as_options(right: Sequence[Answer], wrong: Iterable[Answer]) -> list[Answer]:
    """The answers in the order in which they are offered. Some must be right, and some wrong."""
    answers = (*right, *wrong)
    places = {answer.words: answer.place for answer in answers if answer.place}
    options = sorted(distinct(answers), key=lambda one: (places.get(one.words, 0), one.words))
    need(0 < len({answer.words for answer in right}) < len(options))
    return options


def ask(
    game: Game,
    table: Table,
    rule: Rule,
    text: str,
    *,
    right: Sequence[Answer],
    wrong: Iterable[Answer],
    hints: Hints,
    about: Iterable[int] = (),
    clue: Spotlight | None = None,
    notes: Notes | None = None,
) -> Question:
    """A drill from its answers."""
    rule, answers, good = game.worded(rule), as_options(right, wrong), {a.words for a in right}
    notes = notes or bare_notes(game, table)

    def step(light: Spotlight, shown: Table | None = None) -> Step:
        return Step(game, rule, "", {}, shown or table, light)

    marks = {
        words: Mark(words in good, why, Scene.of(step(light, after)))
        for words, why, light, after, _ in answers
    }
    light = Spotlight(tuple(about))
    return Question(
        text,
        form=PickOne(tuple(marks), marks),
        scene=Scene.of(step(light), notes),
        hints=(Hint(hints[0]), Hint(hints[1], Scene.of(step(clue or light), notes))),
        rule=rule,
    )


def summed_up(verdict: Verdict, words: str, place: int = 0) -> Answer:
    """A whole verdict as one answer: its sentences in brief, and the winners lit."""
    steps, end = verdict.steps, outcome(verdict.steps)
    if len(" ".join(step.brief for step in steps)) > LONG_WINDED:  # the table shows who holds what
        steps = tuple(step for step in steps if step.kind not in (StepKind.CLAIM, StepKind.LOW))
    why = " ".join(step.brief for step in steps)
    return Answer(words, why, end.spotlight, end.table.all_face_up(), place)


Seats = tuple[int, ...]
MOST_OPTIONS = 4


def names(table: Table, seats: Iterable[int]) -> str:
    return table.names(sorted(seats))


def who_wins_or_pays(
    game: Game, table: Table, rule: Rule, text: str, hints: Hints, traps: Sequence[Answer] = ()
) -> Question:
    right, *wrong = who_takes_it(game.settle(table), traps)
    return ask(game, table, rule, text, right=[right], wrong=wrong, hints=hints)


def who_takes_it(
    verdict: Verdict, traps: Sequence[Answer] = (), any_split: bool = False
) -> list[Answer]:
    """Who wins or pays, and then the wrong answers. Every trap must lead away from the right one.

    A split that the usual options lack is a misdeal, unless `any_split` will do.
    """
    table, real, groups = verdict.table, verdict.takers, _groups(verdict.table)
    if any_split and real not in groups.values():
        alike = islice(combinations(sorted(table.live), len(real)), MOST_OPTIONS)
        groups |= {names(table, seats) or "Nobody": seats for seats in (real, *alike)}
    right = next((words for words, seats in groups.items() if seats == real), "")
    need(right and all(trap.words != right for trap in traps))
    # Single players come first, then splits, then all or nobody.
    places = {words: (len(seats) - 1) % len(table.seats) for words, seats in groups.items()}
    others = [_not_them(verdict, w, seats)._replace(place=places[w]) for w, seats in groups.items()]
    return [summed_up(verdict, right), *traps, *others]


def _groups(table: Table) -> dict[str, Seats]:
    """Everyone who might take the pot, alone or in a split, by the words for them."""
    live = sorted(table.live)
    sides = [tuple(s for s in live if s in team) for team in table.teams] or [(s,) for s in live]
    sides = [side for side in sides if side]
    groups = {names(table, side): side for side in sides}
    if len(sides) == 1:
        return groups | {"Nobody: the pot stays": ()}
    if len(sides) == 2 and table.teams:
        return groups | {"Both teams": tuple(live)}
    pairs = [tuple(sorted(a + b)) for a, b in combinations(sides, 2)] if len(sides) <= 3 else []
    return groups | {names(table, pair): pair for pair in pairs}


def _not_them(verdict: Verdict, words: str, picked: Seats) -> Answer:
    table, real = verdict.table, verdict.takers
    paying = bool(real) and not any(verdict.wins)
    extra = [seat for seat in picked if seat not in real]
    seat = (extra or [seat for seat in real if seat not in picked] or table.live)[0]
    name = table.name(seat)
    if paying:
        held = listed(card.label for card in table.cards(seat))
        why = f"{name} ends up with {held}, and {'pays nothing' if extra else 'pays too'}."
        return Answer(words, why, Spotlight((seat,), table.cards(seat)), table)
    told = (step for step in verdict.steps if step.kind not in (StepKind.WIN, StepKind.PAY))
    about = [step for step in told if seat in step.spotlight.seats]
    about = [step for step in about if step.spotlight.cards][:1] or about[:1]
    why = f"That wins {name} nothing." if about else f"{name} wins nothing."
    if not extra:
        why = f"That leaves out {name}, who wins{' too' if picked else ''}."
    why = " ".join([*(step.brief for step in about if extra), why])
    light = Spotlight.joining([Spotlight((seat,)), *(step.spotlight for step in about)])
    return Answer(words, why, light, table)


def chips(
    verdict: Verdict,
    table: Table,
    rule: Rule,
    text: str,
    seat: int,
    *,
    paying: bool = False,
    traps: Iterable[tuple[int, str]],
    hints: Hints,
) -> Question:
    """How many chips a seat takes, or pays. A trap is an amount and what is wrong with it."""
    amount = (verdict.pays if paying else verdict.wins)[seat]
    guesses = (
        Answer(counted(guess), why, Spotlight((seat,)), marked, guess)
        for guess, why in traps
        for marked in [table.with_seat(seat, said=f"{guess:,}?")]
    )
    answers = distinct(chain([summed_up(verdict, counted(amount), amount)], guesses))
    right, *wrong = islice(answers, MOST_OPTIONS)
    game = verdict.game
    return ask(game, table, rule, text, right=[right], wrong=wrong, hints=hints, about=[seat])


def adding_up(
    game: Game,
    table: Table,
    rule: Rule,
    text: str,
    sums: Sequence[tuple[int, str, Pile]],
    hints: Hints,
    clue: Pile,
    spell: Callable[[int], str] = str,
) -> Question:
    """The first seat's total. The right sum comes first, each with its reason and its cards."""
    right, *wrong = (Answer(spell(n), why, Spotlight((0,), lit), place=n) for n, why, lit in sums)
    light = Spotlight((0,), clue)
    return ask(
        game, table, rule, text, right=[right], wrong=wrong, hints=hints, about=[0], clue=light
    )


def holding(
    game: Game,
    table: Table,
    rule: Rule,
    text: str,
    seats: Seats,
    claim: Claim,
    *,
    traps: Sequence[Trap],
    hints: Hints,
    clue: Spotlight | None = None,
) -> Question:
    """What hand somebody has. A trap is a misreading and its fault, and the first must mislead."""
    truth = claim, f"{names(table, seats)} {'have' if seats[1:] else 'has'} {claim.words}."
    answers = (Answer(capital(c.title), why, spotlight(seats, [c])) for c, why in (truth, *traps))
    right, *wrong = islice(distinct(answers), MOST_OPTIONS)
    need(traps[0][0].title != claim.title and len(wrong) > 1)
    return ask(
        game, table, rule, text, right=[right], wrong=wrong, hints=hints, about=seats, clue=clue
    )


def weaker(claims: Iterable[Claim], best: Claim) -> list[Trap]:
    """The next best of the hands that are allowed, as traps."""
    worse = sorted((c for c in claims if c.title != best.title), key=lambda c: -c.strength)
    return [(c, f"That is allowed ({c.detail}), but there is better.") for c in worse]


def best_line(
    game: Game, table: Table, rule: Rule, text: str, claims: Mapping[str, Claim], *, hints: Hints
) -> Question:
    """Which line suits the first seat best. Lines whose hands sound the same are all equal."""
    lines = list(claims)
    top = [lines[place] for place in strongest(dict(enumerate(claims.values())))]
    best = claims[top[0]]
    need(
        len(top) <= 2 and all(claims[line].title != best.title for line in lines if line not in top)
    )
    right: list[Answer] = []
    wrong: list[Answer] = []
    for line, claim in claims.items():
        made = f"{claim.title} ({claim.detail})" if line in top else f"only {claim.title}"
        why = f"With the {line}, that is {made}."
        if line in top and top[1:]:
            why += f" The {listed(top, 'and the')} are equally good."
        after = table.with_seat(0, declared=line) if line in game.declarations else table
        (right if line in top else wrong).append(Answer(line, why, spotlight([0], [claim]), after))
    own = tuple(card for card in best.cards if card in table.cards(0))
    return ask(
        game, table, rule, text,
        right=right, wrong=wrong, hints=hints, about=[0], clue=Spotlight((0,), own),
    )  # fmt: skip


# For a `LineGame`

Fives = Callable[[Pile, Pile], Iterable[Pile]]


def taking(count: int) -> Fives:
    """The sets of five that have so many of a player's own cards, and the rest from a line."""
    return lambda own, line: (
        mine + more for mine in combinations(own, count) for more in combinations(line, 5 - count)
    )


def misread(
    table: Table,
    lines: Mapping[str, Sequence[int]],
    fives: Fives,
    wild: int | None,
    kind: type[FiveCards] = Hand,
) -> Claim:
    """The first seat's best hand, under some mistaken idea of the lines, the fives or the wilds."""
    own = table.cards(0)
    shared = {name: known(table.board[place] for place in lines[name]) for name in lines}
    return best_claim(Claim.of(best_of(kind, fives(own, shared[n]), wild), n) for n in shared)


def without_wilds(game: LineGame, table: Table) -> Trap:
    why = "That is the best hand with no wilds, but a wild can be any card."
    return misread(table, game.layout.lines, game.fives, None), why


def about_lines(game: LineGame, table: Table, text: str, kind: type[FiveCards] = Hand) -> str:
    """A question on the first seat's {hand}, with its name for {who}, after what is wild."""
    which = "low" if kind is Low else "high hand" if game.hi_lo else "hand"
    wild, text = game.wild_on(table), fill(text, {"who": table.name(0), "hand": which})
    return text if wild is None else f"{capital(rank_plural(wild))} are wild. {text}"


def hand_on_a_line(
    game: LineGame,
    table: Table,
    rule: Rule,
    trap: Trap,
    greedy: Iterable[Trap],
    method: str,
    kind: type[FiveCards],
) -> Question:
    """What the first seat has. A `greedy` trap is offered if it would be the better hand."""
    claim = game.claim(table, 0, kind)
    need(claim.line)
    traps = [trap, *(other for other in greedy if other[0].strength > claim.strength)]
    traps += weaker(game.claims(table, 0, kind).values(), claim)
    text = about_lines(game, table, "What is {who}'s best {hand}?", kind)
    hints, clue = (method, f"Try the {claim.line}."), Spotlight((0,), lines=(claim.line,))
    return holding(game, table, rule, text, (0,), claim, traps=traps, hints=hints, clue=clue)
