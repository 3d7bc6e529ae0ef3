"""The test, in which the learner deals one real hand from memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kit.engine.choices import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.rules import EVERY_TABLE, Rule, fill
from kit.engine.table import Seat, Spotlight, Step, StepKind, Table
from kit.engine.verdict import Verdict, outcome
from kit.engine.words import capital, counted, spelled
from kit.teaching.beats import PLAIN, Beat, Wording, beats, what_happens, wording
from kit.teaching.drill_shapes import MOST_OPTIONS, as_options, names, who_takes_it
from kit.teaching.drills import MOST_PLAYED, PATIENCE, friendly, paying_rule, staked_hand
from kit.teaching.question import Dice, PickOne, Question, need, right, wrong
from kit.teaching.scene import Scene, bare_notes

TOPICS = {
    "pot": "Starting the pot",
    "dealing": "The deal",
    "turning": "Turning cards up",
    "discarding": "Throwing cards away",
    "drawing": "The draw",
    "passing": "Passing cards",
    "partners": "Making teams",
    "swapping": "Swapping",
    "choosing": "The players' choices",
    "betting": "When to bet",
    "declaring": "When to declare",
    "first": "Who goes first",
    "showdown": "When to show",
    "winner": "Who wins",
    "chips": "Settling up",
}
SETTLING = ("winner", "chips")
"""The topics of the showdown. The rest are the order of a hand."""
STARTS = {
    "bet": "Betting round {number} begins. Who goes first?",
    "declare": "Who declares first?",
    "partner": "Who picks a partner first?",
    "swap": "Who has the first chance to swap?",
}
SETTING_OUT = {"deal", "lay", "turn"}


def exam_question(
    topic: str,
    text: str,
    options: Iterable[str],
    answer: str,
    *,
    before: Step,
    after: Step,
    happens: str,
    rule: Rule,
    faults: Mapping[str, str] = {},
) -> Question:
    """Whatever is answered, the hand goes on as it really did. Both steps hide what is face down.

    `faults` says what is wrong with an option, where there is more to say than what happens.
    """
    game = before.game
    # Totals and the names of hands would give answers away, until the hand is judged.
    then = Scene.of(after, None if topic in SETTLING else bare_notes(game, after.table))
    marks = {option: wrong(faults.get(option, "")) for option in options}
    form = PickOne(tuple(marks), marks | {answer: right(happens, then)})
    scene = Scene.of(before, bare_notes(game, before.table))
    return Question(text, form=form, scene=scene, skill=topic, rule=rule)


def at_rest(step: Step) -> Step:
    """What the dealer sees, with no sign of whose turn it is."""
    step = step.seen_by(None)
    return step.but(table=step.table._replace(turn=None), spotlight=Spotlight())


def what_next(
    beats: Sequence[Beat], words: Sequence[Wording], number: int, dice: Dice, *, wait: bool
) -> Question:
    """Two beats are offered, each beside its mistake, so that no option stands out.

    With `wait`, the table stays as it is, since it would show who starts the beat.
    """
    beat, true = beats[number], words[number]
    other = dice.pick(_rivals(beats, words, number))
    pairs = dice.mixed(dice.mixed([wording.words, wording.mistake]) for wording in (true, other))
    options = tuple(dict.fromkeys(option for pair in pairs for option in pair))
    table = beat.before.table
    text = f"You deal, from {table.name(table.dealer)}'s seat. What comes first?"
    if number:
        text = f"{words[number - 1].done} What comes next?"
    before, after = at_rest(beat.before), at_rest(beat.after)
    if not beat.opening:
        after = replace(after, spotlight=beat.steps[0].seen_by(None).spotlight)
    return exam_question(
        true.topic, text, options, true.words, before=before, after=before if wait else after,
        happens=f"{true.words}." if wait else what_happens(beat), rule=_rule(beat),
    )  # fmt: skip


def _rule(beat: Beat) -> Rule:
    """A choice comes when its own rule says, unless how it is made is the point."""
    told = beat.steps[0]
    return beat.opening[0].rule if beat.opening and told.kind != StepKind.ASK else told.rule


def _rivals(beats: Sequence[Beat], words: Sequence[Wording], number: int) -> list[Wording]:
    """What might be taken to come here, but doesn't: the nearest beats, or what most games have."""
    beat, following = beats[number], [other.name for other in beats[number + 1 : number + 2]]
    as_good = {beat.name, *beat.changes}
    if beat.name in SETTING_OUT:  # no rule hangs on which cards are set out first
        as_good |= SETTING_OUT.intersection(following)
    if beat.name == "roll":
        as_good.add("showdown")  # it may turn up all that is left
    if beat.name in ("swap", "draw"):
        as_good |= {"swap", "draw"}
    if beat.name == "expose" and following in ([], ["showdown"]):
        as_good.add("showdown")
    names = [other.name for other in beats]
    later = range(number + 1, len(beats))
    # What has been done once and for all would fool nobody.
    again = [place for place in reversed(range(number)) if names.count(names[place]) > 1]
    nearest: dict[str, Wording] = {}
    for place in (*later[:1], *again, *later[1:]):
        if names[place] not in (*as_good, "extra"):
            nearest.setdefault(names[place], words[place])
    usual = "bet" if number else "ante"
    lacking = [PLAIN[usual]] if usual not in names else []
    any_other = PLAIN["choose" if beat.name == "bet" else "bet"]
    return [*list(nearest.values())[:2], *lacking] or [any_other]


def who_starts(beats: Sequence[Beat], number: int) -> Question:
    beat = beats[number]
    table, seat, first = beat.before.table, beat.opening[0].seat, beat.steps[0]
    rounds = sum(other.name == beat.name for other in beats[: number + 1])
    name, before = table.name(seat), at_rest(beat.before)
    where = ", on the dealer's left," if seat == table.order[0] else ""
    happens = f"{name}{where} goes first."
    if first.kind in (StepKind.OPENER, StepKind.PICK):  # the cards decide it
        happens = first.seen_by(None).text
    after = replace(before, table=before.table._replace(turn=seat), spotlight=Spotlight((seat,)))
    return exam_question(
        "first", STARTS[beat.name].format(number=spelled(rounds)), map(table.name, table.live),
        name, before=before, after=after, happens=happens, rule=first.rule,
    )  # fmt: skip


def settling(verdict: Verdict, dice: Dice) -> list[Question]:
    """No chip moves on the table until the last of these is answered."""
    end = _in_sight(verdict, outcome(verdict.steps))
    lit = _in_sight(verdict, replace(end, table=verdict.table))
    if not any(verdict.pays) and sum(map(bool, verdict.wins)) < 2:
        moves = " ".join(
            step.brief for step in verdict.steps if step.kind in (StepKind.WIN, StepKind.PAY)
        )
        return [_who(verdict, lit, end, moves)]
    questions = [_who(verdict, lit, lit)]
    if any(verdict.wins) and any(verdict.pays):
        questions.append(_who_pays(verdict, lit))
    return [*questions, _how_much(verdict, lit, end, dice)]


def _in_sight(verdict: Verdict, step: Step) -> Step:
    """With the hands that are judged face up, whether or not the game said to turn them."""
    table = verdict.table
    seen = table.face_up.union(*map(table.cards, table.live))
    shown = step.table._replace(face_up=seen, turn=None).knowing(seen)
    return replace(step, table=shown, spotlight=step.spotlight.knowing(seen), facts={}, template="")


def _who(verdict: Verdict, lit: Step, after: Step, moves: str = "") -> Question:
    rule, won = paying_rule(verdict), any(verdict.wins)
    text = "Who takes the pot? If it splits, who shares it?" if won else "Who pays?"
    truth, *others = who_takes_it(verdict)
    answer, faults = truth.words, {one.words: one.why for one in as_options([truth], others)}
    return exam_question(
        "winner" if won else "chips", text, faults, answer,
        before=replace(lit, spotlight=Spotlight()), after=after, rule=rule, faults=faults,
        happens=moves or " ".join(_without_amounts(verdict)) or f"{answer}.",
    )  # fmt: skip


def _without_amounts(verdict: Verdict) -> Iterator[str]:
    for reason in verdict.reasons:
        if reason.kind == StepKind.WIN:
            yield capital(fill("{prize} goes to {who}[if hand:, with {hand}].", reason.facts))
        elif not any(verdict.wins) and not reason.chips:
            yield reason.text


def _who_pays(verdict: Verdict, lit: Step) -> Question:
    table = verdict.table
    payers = [seat for seat in table.order if verdict.pays[seat]]
    rest = [seat for seat in table.order if not verdict.wins[seat]]
    groups = [*([seat] for seat in rest), payers, rest, table.order]
    options = dict.fromkeys(names(table, group) for group in sorted(groups, key=len))
    reason = next(reason for reason in verdict.reasons if any(n < 0 for _, n in reason.chips))
    answer = names(table, payers)
    return exam_question(
        "chips", "Who has to pay, if anybody?", ("Nobody", *options), answer,
        before=lit, after=replace(lit, spotlight=Spotlight(tuple(payers))),
        happens=f"{answer} must pay, and nobody else.", rule=reason.rule,
    )  # fmt: skip


def _how_much(verdict: Verdict, lit: Step, end: Step, dice: Dice) -> Question:
    table, pot, paying = verdict.table, verdict.table.pot, any(verdict.pays)
    amounts, sign = (verdict.pays, -1) if paying else (verdict.wins, 1)
    seat = dice.pick([seat for seat in table.order if amounts[seat]])
    amount = amounts[seat]
    likely = [pot, pot // 2, pot // 3, pot - amount, 1, amount * 2, amount + 1, amount + 2]
    wrong = [guess for guess in dict.fromkeys(likely) if guess > 0 and guess != amount]
    options = sorted([amount, *dice.mixed(wrong[:MOST_OPTIONS])[: MOST_OPTIONS - 1]])
    reasons = [r for r in verdict.reasons if any(s == seat and n * sign > 0 for s, n in r.chips)]
    text = f"How much does {table.name(seat)} {'pay' if paying else 'take'}?"
    text = f"The pot holds {counted(pot)}. {text}" if pot else text
    happens = " ".join(
        replace(reason, facts={**reason.facts, "hand": ""}).text for reason in reasons
    )
    return exam_question(
        "chips", text, map(counted, options), counted(amount),
        before=lit, after=end, happens=happens, rule=reasons[0].rule,
    )  # fmt: skip


MOST_ASKED, MOST_ALIKE = 10, 2


def exam(game: Game, seed: int = 0, hand: int = 0) -> tuple[Question, ...]:
    """The same questions for the same arguments, in the order in which the hand raises them.

    >>> import kit
    >>> exam(kit.IronCross())[0].right
    ('Everyone antes',)
    """
    dice = Dice(seed, hand, "exam")
    return dice.search(lambda: _about_a_hand(game, dice), MOST_PLAYED, game.title)


def _about_a_hand(game: Game, dice: Dice) -> tuple[Question, ...]:
    play, found = _played(game, dice)
    ending = settling(play.verdicts[0], dice)
    words = [wording(beat, found[:at], found[at + 1 :], dice) for at, beat in enumerate(found)]
    wanted = list(_worth_asking(found, words, dice))[: MOST_ASKED - len(ending)]
    questions, told = [], -1
    for number, who in sorted(wanted):
        if who:
            question = who_starts(found, number)
        else:
            question = what_next(found, words, number, dice, wait=(number, True) in wanted)
        if number > told + 2:
            # A pass or a draw leaves the table looking the same, so say how far the hand has got.
            is_unseen = found[number - 2].name in ("pass", "change")
            question = _later(question, words[number - 2].done if is_unseen else "")
        questions.append(question)
        told = number
    first, *rest = ending
    return (*questions, _later(first) if len(found) > told + 2 else first, *rest)


def _later(question: Question, done: str = "") -> Question:
    return replace(
        question, text=" ".join(filter(None, ["The hand continues.", done, question.text]))
    )


def _worth_asking(
    found: Sequence[Beat], words: Sequence[Wording], dice: Dice
) -> Iterator[tuple[int, bool]]:
    """The best first: a beat's number, and whether to ask who starts it rather than what it is."""
    firsts: dict[str, int] = {}
    others: dict[tuple[str, str], int] = {}
    for number, beat in enumerate(found):
        # With nothing to throw away, saying that it comes next would be right too.
        if beat.before.kind != StepKind.DEAD or beat.name == "discard":
            firsts.setdefault(beat.name, number)
            others.setdefault((found[number - 1].name, words[number].words), number)
    sure = [number for number in firsts.values() if not _is_minor(found[number])]
    yield from ((number, False) for number in sure)
    for name in dice.mixed(STARTS):
        turns = [n for n, beat in enumerate(found) if beat.name == name and len(beat.opening) == 1]
        surprises = [n for n in turns if found[n].opening[0].seat != found[n].after.table.order[0]]
        yield from ((number, True) for number in (surprises or turns)[:1])
    alike = Counter(found[number].name for number in sure)
    for number in dice.mixed(number for number in others.values() if number not in sure):
        alike[found[number].name] += 1
        if alike[found[number].name] <= MOST_ALIKE:
            yield number, False


def _is_minor(beat: Beat) -> bool:
    """It is asked about only if there is room: it is rare, obvious, or one step with the deal."""
    with_the_deal = beat.name == "lay" and beat.after.template == beat.before.template
    return with_the_deal or beat.name in ("showdown", "replace")


def _played(game: Game, dice: Dice) -> tuple[Play, list[Beat]]:
    """A hand in which no step of the game is cut short: by folds, an all-in or an early win."""
    asked: dict[int, list[Decision]] = defaultdict(list)

    def choose(play: Play, decision: Decision) -> str:
        asked[len(play.steps)].append(decision)
        return friendly(play.view(decision.seat), dice)

    play = staked_hand(game, dice).advance(choose, until=lambda play, _: play.verdicts)
    need(play.verdicts)
    verdict = play.verdicts[0]
    if dice.shuffles <= PATIENCE:
        need(len(verdict.table.live) > 1 and not play.verdicts[1:])
        need(all(seat.cards for seat in verdict.table.seats))
    end = next(number for number, step in enumerate(play.steps) if step.is_verdict)
    seats = tuple(map(Seat, play.setup.names, play.setup.stacks))
    table = Table(seats, verdict.table.dealer, hand_number=1)
    empty = replace(play.steps[0], rule=EVERY_TABLE.deck, template="", facts={}, table=table)
    return play, beats(empty, play.steps[:end], asked)
