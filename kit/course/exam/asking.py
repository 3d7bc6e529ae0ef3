"""One question of the test, and those about the order of a hand: what is next, and who starts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from kit.course.drills.asking import bare_notes
from kit.course.drills.dice import Dice
from kit.course.exam.beats import Beat
from kit.course.exam.wording import PLAIN, Wording, what_happens
from kit.course.question import PickOne, Question, right, wrong
from kit.course.scene import Scene
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight, Step, StepKind
from kit.words import spelled

TOPICS = {
    "pot": "Starting the pot",
    "dealing": "The deal",
    "turning": "Turning cards up",
    "discarding": "Throwing cards away",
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
    return replace(step, table=step.table._replace(turn=None), spotlight=Spotlight())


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
        if names[place] not in as_good:
            nearest.setdefault(names[place], words[place])
    usual = "bet" if number else "ante"
    lacking = [PLAIN[usual]] if usual not in names else []
    return [*list(nearest.values())[:2], *lacking] or [
        PLAIN["choose" if beat.name == "bet" else "bet"]
    ]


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
