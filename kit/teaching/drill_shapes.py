"""What a drill is made from, and the shapes that most take: who wins, how many, what hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from kit.engine.cards import Cards, Pile
from kit.engine.declaring import DECLARING, HALVES, DeclaringGame
from kit.engine.game import Game, read_position
from kit.engine.rules import Rule
from kit.engine.table import Notes, Spotlight, Step, StepKind, Table
from kit.engine.verdict import Claim, Verdict, outcome, spotlight, strongest
from kit.engine.words import capital, counted, listed
from kit.teaching.question import Dice, Hint, Mark, Misdeal, PickOne, Question, need
from kit.teaching.scene import Scene

LONG_WINDED = 220  # characters

Hints = tuple[str, str]
"""What to think about, and then where to look."""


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


def position(
    game: Game,
    hands: Sequence[Cards],
    board: Cards = (),
    declarations: Sequence[str] | None = None,
    pot: int = 12,
    final: bool = False,
    teams: Sequence[Sequence[int]] | None = None,
) -> Table:
    return read_position(game, hands, board, declarations, pot, final, teams)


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
    """A drill from its answers. Of those in the same words the first counts.

    So a mistake that happens to land on the right answer is right.
    """

    rule, answers = game.worded(rule), (*right, *wrong)
    notes = notes or bare_notes(game, table)

    def step(light: Spotlight, shown: Table | None = None) -> Step:
        return Step(game, rule, "", {}, shown or table, light)

    good = {answer.words for answer in right}
    need(0 < len(good) < len({answer.words for answer in answers}))
    marks: dict[str, Mark] = {}
    notes_on = cache(game.notes)  # most answers share a table
    for words, why, light, after, _ in answers:
        if words not in marks:
            scene = Scene.of(step(light, after), notes_on(after or table))
            marks[words] = Mark(words in good, why, scene)
    places = {answer.words: answer.place for answer in answers if answer.place}
    options = tuple(sorted(marks, key=lambda words: (places.get(words, 0), words)))
    light = Spotlight(tuple(about))
    return Question(
        text,
        form=PickOne(options, marks),
        scene=Scene.of(step(light), notes),
        hints=(Hint(hints[0]), Hint(hints[1], Scene.of(step(clue or light), notes))),
        rule=rule,
    )


def bare_notes(game: Game, table: Table) -> Notes:
    """The game's labels, such as 'wild', with no card's value and nothing about anybody's hand."""
    return replace(game.notes(table.all_folded()), captions={}, spans=None, values={})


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


def takers(verdict: Verdict) -> Seats:
    """The seats that win chips; in a game where nobody does, those that pay."""
    chips = verdict.wins if any(verdict.wins) or len(verdict.table.live) == 1 else verdict.pays
    return tuple(seat for seat, amount in enumerate(chips) if amount)


def who_wins_or_pays(
    game: Game,
    table: Table,
    rule: Rule,
    text: str,
    *,
    hints: Hints,
    verdict: Verdict | None = None,
    traps: Sequence[Answer] = (),
    any_split: bool = False,
) -> Question:
    """Who wins, or who pays. Every trap must lead away from the right answer.

    A split that the usual options lack is a misdeal, unless `any_split` will do.
    """
    verdict = verdict or game.settle(table)
    groups = _groups(table)
    if any_split and (real := takers(verdict)) not in groups.values():
        alike = islice(combinations(sorted(table.live), len(real)), MOST_OPTIONS)
        groups |= {names(table, seats) or "Nobody": seats for seats in (real, *alike)}
    right = next((words for words, seats in groups.items() if seats == takers(verdict)), "")
    need(right and all(trap.words != right for trap in traps))
    # Single players come first, then splits, then all or nobody.
    places = {words: (len(seats) - 1) % len(table.seats) for words, seats in groups.items()}
    others = [_not_them(verdict, w, seats)._replace(place=places[w]) for w, seats in groups.items()]
    answers, wrong = [summed_up(verdict, right)], [*traps, *others]
    return ask(game, table, rule, text, right=answers, wrong=wrong, hints=hints)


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
    table, real = verdict.table, takers(verdict)
    paying = bool(real) and not any(verdict.wins)
    extra = [seat for seat in picked if seat not in real]
    seat = (extra or [seat for seat in real if seat not in picked] or table.live)[0]
    name = table.name(seat)
    if paying:
        held = listed(card.label for card in table.cards(seat))
        why = f"{name} ends up with {held}, and {'pays nothing' if extra else 'pays too'}."
        return Answer(words, why, Spotlight((seat,), table.cards(seat)), table)
    about = [
        r
        for r in verdict.steps
        if seat in r.spotlight.seats and r.kind not in (StepKind.WIN, StepKind.PAY)
    ]
    about = [r for r in about if r.spotlight.cards][:1] or about[:1]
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
    wrong: dict[int, Answer] = {}
    for guess, why in traps:
        if guess != amount and len(wrong) < MOST_OPTIONS - 1:
            marked = table.with_seat(seat, said=f"{guess:,}?")
            wrong.setdefault(guess, Answer(counted(guess), why, Spotlight((seat,)), marked, guess))
    right = [summed_up(verdict, counted(amount), amount)]
    return ask(
        verdict.game, table, rule, text,
        right=right, wrong=wrong.values(), hints=hints, about=[seat],
    )  # fmt: skip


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
    traps: Sequence[tuple[Claim, str]],
    hints: Hints,
    clue: Spotlight | None = None,
) -> Question:
    """What hand somebody has. A trap is a misreading and its fault, and the first must mislead."""

    def answer(claim: Claim, why: str) -> Answer:
        return Answer(capital(claim.title), why, spotlight(seats, [claim]))

    wrong: dict[str, Answer] = {}
    for misread, why in traps:
        if misread.title != claim.title and len(wrong) < MOST_OPTIONS - 1:
            wrong.setdefault(misread.title, answer(misread, why))
    need(traps[0][0].title in wrong and len(wrong) > 1)
    verb = "have" if seats[1:] else "has"
    right = [answer(claim, f"{names(table, seats)} {verb} {claim.words}.")]
    return ask(
        game, table, rule, text,
        right=right, wrong=wrong.values(), hints=hints, about=seats, clue=clue,
    )  # fmt: skip


def weaker(claims: Iterable[Claim], best: Claim) -> list[tuple[Claim, str]]:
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
        after = table.with_seat(0, declared=line) if game.declarations else table
        (right if line in top else wrong).append(Answer(line, why, spotlight([0], [claim]), after))
    own = tuple(card for card in best.cards if card in table.cards(0))
    return ask(
        game, table, rule, text,
        right=right, wrong=wrong, hints=hints, about=[0], clue=Spotlight((0,), own),
    )  # fmt: skip


Deal = Callable[[Any, Dice, Sequence[str]], Table]
"""A game's way to deal a showdown in which the players have declared these."""


def best_for_half(
    game: DeclaringGame, table: Table, half: str, rule: Rule, tempting: int, why: str, hints: Hints
) -> Question:
    """Who takes one half, when the tempting seat doesn't."""
    claims = {seat: game.half_claim(table, seat, half) for seat in table.live}
    running = {seat: c for seat, c in claims.items() if table.seats[seat].declared == half}
    winner, *tied = strongest(running)
    need(not tied and winner != tempting)
    answers = {}
    for seat, claim in claims.items():
        name, declared = table.name(seat), table.seats[seat].declared
        if seat == winner:
            words = f"{name} has {claim.words}, the {half}est of those who went {half}."
        elif seat in running:
            words = f"{name} has {claim.title}, and somebody who went {half} is {half}er."
        else:
            words = f"{name} went {declared}, and can't win the {half} half."
        words = f"{name} has {claim.title}. {why}" if seat == tempting else words
        answers[seat] = Answer(name, words, spotlight([seat], [claim]))
    text = f"Who wins the {half} half?"
    return ask(
        game, table, rule, text, right=[answers[winner]], wrong=answers.values(), hints=hints
    )


def declaring_drills(deal: Deal) -> dict[str, Drill]:
    def halves(game: DeclaringGame, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, dice.mixed([half, half, other]))
        best, *tied = strongest({seat: game.half_claim(table, seat, half) for seat in table.live})
        need(not tied and table.seats[best].declared == other)
        why = f"That is the {half}est, but you can win only the half that you declare."
        hints = "Look at what each player declared.", f"Only two players went {half}. Compare them."
        return best_for_half(game, table, half, DECLARING.halves, best, why, hints)

    def one_way(game: DeclaringGame, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, [half] * 3)
        verdict, pot = game.settle(table), table.pot
        need(pot in verdict.wins)
        seat = verdict.wins.index(pot)
        traps = [
            (pot // 2, f"Nobody went {other}, so that half goes along with the {half} one."),
            (pot // 3, "Going the same way doesn't make them share. The best hand wins."),
            (0, f"{table.name(seat)} has the {half}est total, and so wins."),
        ]
        text = f"Everyone went {half}. How many of the {pot} chips does {table.name(seat)} take?"
        hints = f"Who is {half}est?", f"Somebody has to get the {other} half."
        return chips(verdict, table, DECLARING.failed_pig, text, seat, traps=traps, hints=hints)

    def pig(game: DeclaringGame, dice: Dice) -> Question:
        case, dealt = dice.case("ties", "ties", "loses", "wins"), deal(game, dice, ["in"] * 3)
        leads = {"ties": [0, 1], "loses": [-1, 1], "wins": [1, 1]}[case]
        # A tie is rare, so try each way of handing out the three declarations.
        for seat, *rivals in dice.mixed(permutations(dealt.live)):
            if (
                sorted(_lead(game, dealt, seat, *pair) for pair in zip(rivals, HALVES, strict=True))
                == leads
            ):
                break
        else:
            raise Misdeal
        table = dealt.with_seat(seat, declared="pig")
        for rival, half in zip(rivals, HALVES, strict=True):
            table = table.with_seat(rival, declared=half)
        name, pot = table.name(seat), table.pot
        fact = {
            "wins": f"{name} beats both rivals outright, so the pig takes everything.",
            "loses": f"{name} wins one way but loses the other, and a pig needs both.",
            "ties": f"{name} wins one way and ties the other. "
            + ("Here a pig shares a half it ties." if game.pig_may_tie else "A tie sinks a pig."),
        }[case]
        traps = [(amount, fact) for amount in (pot, pot // 2, pot * 3 // 4, 0)]
        text = f"{name} went pig. How many of the {pot} chips does {name} take?"
        text = f"At this table a pig may tie. {text}" if game.pig_may_tie else text
        high, low = (game.half_claim(table, seat, half).title for half in HALVES)
        hints = "A pig has to win both ways.", f"{name} has {high} for high, and {low} for low."
        return chips(game.settle(table), table, DECLARING.pig, text, seat, traps=traps, hints=hints)

    return {
        "pig": Drill("Going pig", pig, lambda game: "pig" in game.declarations),
        "halves": Drill("Declaring", halves),
        "one-way": Drill("When all go one way", one_way),
    }


def _lead(game: DeclaringGame, table: Table, seat: int, rival: int, half: str) -> int:
    """1 if the seat beats its rival for a half, 0 if they tie, and -1 if it loses."""
    mine, theirs = (game.half_claim(table, s, half).strength for s in (seat, rival))
    return (mine > theirs) - (mine < theirs)
