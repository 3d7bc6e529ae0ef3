"""The shapes that most questions take: who wins, how many chips, what hand, which line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, islice

from kit.cards import Pile
from kit.course.drills.asking import Answer, Hints, ask, summed_up
from kit.course.drills.dice import need
from kit.course.question import Question
from kit.engine.game import Game
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight, StepKind
from kit.engine.table import Table
from kit.engine.verdict import Claim, Verdict, spotlight, strongest
from kit.words import capital, counted, listed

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
