"""The test, in which the learner deals one real hand from memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from kit.engine.cards import Card, known
from kit.engine.choices import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.rules import EVERY_TABLE, Rule, fill
from kit.engine.table import Seat, Spotlight, Step, StepKind, Table
from kit.engine.verdict import Verdict, outcome
from kit.engine.words import capital, counted, spelled
from kit.teaching.drill_shapes import MOST_OPTIONS, as_options, bare_notes, names, who_takes_it
from kit.teaching.drills import MOST_PLAYED, PATIENCE, friendly, paying_rule, staked_hand
from kit.teaching.question import Dice, PickOne, Question, need, right, wrong
from kit.teaching.scene import Scene

Asked = Mapping[int, Sequence[Decision]]
"""By the number of a step, the decisions that led straight to it."""

BEAT_OF_CHOICE = {"bet": "bet", "declare": "declare", "show": "show", "partner": "partner"}
BEAT_OF_CHOICE |= {"swap": "swap", "block": "swap"}
BEAT_OF_STEP: dict[str, str] = {
    StepKind.BLIND: "ante",
    StepKind.POOL: "pool",
    StepKind.SHOWDOWN: "showdown",
}
ANNOUNCEMENTS = (StepKind.ASK, StepKind.OPENER)
"""Steps that announce what is coming, and so belong with it."""


@dataclass(frozen=True)
class Beat:
    """Steps in a row that a dealer thinks of as one thing."""

    name: str
    before: Step
    steps: tuple[Step, ...]
    opening: tuple[Decision, ...]
    """The decisions that it begins with: more than one if they are sealed."""

    @property
    def after(self) -> Step:
        return self.steps[-1]

    @cached_property
    def changes(self) -> dict[str, tuple[Card, ...]]:
        return changes(self.before.table, self.after.table)


def changes(before: Table, after: Table) -> dict[str, tuple[Card, ...]]:
    """What has been done with cards between two tables, and with which."""
    old, turned = set(before.slots), after.face_up - before.face_up
    held = known([card for seat in after.seats for card in seat.cards])
    laid = tuple(card for card in known(after.board) if card not in old)
    gone = known(card for seat in after.seats for card in seat.discards)
    found = {
        "deal": tuple(card for card in held if card not in old),
        "lay" if len(after.board) > len(before.board) else "replace": laid,
        "turn": tuple(card for card in known(before.board) if card in turned),
        "discard": tuple(c for c in gone if not any(c in seat.discards for seat in before.seats)),
        "expose": tuple(card for card in held if card in old and card in turned),
    }
    return {name: cards for name, cards in found.items() if cards}


def beats(empty: Step, steps: Sequence[Step], asked: Asked) -> list[Beat]:
    """Group a hand's steps, going by their kinds, their decisions and what moves on the table."""
    found: list[Beat] = []
    announced: tuple[Step, ...] = ()
    for step, decisions in _one_thing_each(empty, steps, asked):
        last = found[-1] if found else Beat("", empty, (empty,), ())
        if step.kind in ANNOUNCEMENTS and not decisions:
            announced += (step,)
            continue
        name = _name(last, step, decisions)
        if name not in ("", last.name):
            found.append(Beat(name, last.after, (*announced, step), decisions))
        elif found:
            found[-1] = replace(last, steps=(*last.steps, *announced, step))
        announced = ()
    return found


def _one_thing_each(
    empty: Step, steps: Sequence[Step], asked: Asked
) -> Iterator[tuple[Step, tuple[Decision, ...]]]:
    """A step that deals the hands and lays the middle too is taken as two."""
    for number, (before, step) in enumerate(zip([empty, *steps], steps, strict=False)):
        is_laid = number not in asked and step.table.board != before.table.board
        if is_laid and {"deal", "lay"} <= {*changes(before.table, step.table)}:
            yield replace(step, table=step.table._replace(board=before.table.board)), ()
        yield step, tuple(asked.get(number, ()))


def _name(last: Beat, step: Step, decisions: Sequence[Decision]) -> str:
    """What a step is part of, or '' if it only adds to what went before."""
    before, after = last.after.table, step.table
    if decisions:
        first = decisions[0]
        if first.kind == "swap" and first.seat == after.dealer and step.game.layout.pile:
            return "draw"
        return BEAT_OF_CHOICE.get(first.kind, "pool" if last.name == "pool" else "choose")
    if step.kind in BEAT_OF_STEP:
        return BEAT_OF_STEP[step.kind]
    if all(after.seats[seat].chips < before.seats[seat].chips for seat in after.live):
        return "ante"
    return next(iter(changes(before, after)), "")


class Wording(NamedTuple):
    """A beat as an option of the test, with a mistake that sounds like it."""

    topic: str
    words: str
    mistake: str
    done: str
    """Says that it is over, with no hint of what follows."""


ANTES, BLINDS = "Everyone antes", "Two players post blinds"
ALOUD, SEALED = "Players declare aloud, in turn", "Players declare in secret"
PLAIN = {
    "ante": Wording("pot", ANTES, BLINDS, "The antes are in."),
    "bet": Wording("betting", "A round of betting", "The dealer burns a card", "The betting ends."),
    "declare": Wording("declaring", ALOUD, SEALED, "Everyone has declared."),
    "show": Wording(
        "partners", "Everyone shows a card they choose", "Everyone shows their highest card",
        "Everyone has shown a card.",
    ),
    "partner": Wording(
        "partners", "Players pick their partners", "Players opposite become partners",
        "The teams are made.",
    ),
    "pool": Wording(
        "partners", "Partners pool their hidden cards", "Partners trade one hidden card",
        "Each team has chosen its cards.",
    ),
    "swap": Wording(
        "swapping", "Players may swap with the neighbor on their left",
        "Players may swap with the neighbor on their right", "The turn comes round to the dealer.",
    ),
    "draw": Wording(
        "swapping", "The dealer may swap with the deck", "The dealer may swap with the lead",
        "The dealer has chosen.",
    ),
    "choose": Wording(
        "choosing", "The players make their choices", "The dealer shuffles the deck again",
        "The choices are made.",
    ),
    "replace": Wording(
        "turning", "Replace that card from the deck", "Remove that card, and leave a gap",
        "A fresh card takes its place.",
    ),
    "discard": Wording(
        "discarding", "Players throw cards away", "Players pass cards to the left",
        "The cards are thrown away.",
    ),
    "showdown": Wording(
        "showdown", "Players turn up their hands", "Players may draw fresh cards",
        "The hands are face up.",
    ),
}  # fmt: skip


def wording(beat: Beat, later: Sequence[Beat], dice: Dice) -> Wording:
    if beat.name in ("deal", "lay"):
        return _dealing(beat, dice)
    if beat.name in ("turn", "expose"):
        return _turning(beat, later, dice)
    plain = PLAIN[beat.name]
    if beat.steps[0].kind == StepKind.BLIND:
        return Wording(plain.topic, BLINDS, ANTES, "The blinds are in.")
    if beat.name == "declare" and beat.opening[1:]:
        return plain._replace(words=SEALED, mistake=ALOUD)
    if beat.name == "discard" and beat.before.kind == StepKind.DEAD:
        words, mistake = (f"Players throw away that {what}" for what in ("rank", "suit"))
        return plain._replace(words=words, mistake=mistake)
    if beat.name == "swap" and not beat.after.game.layout.pile:
        return plain._replace(done="The swapping is over.")
    return plain


def what_happens(beat: Beat) -> str:
    """The beat in a sentence or two, as anybody watching would tell it."""
    table = beat.after.table
    if beat.name == "bet":
        if table.pot == beat.before.table.pot:
            return "A round of betting, in which everyone checks."
        return f"A round of betting takes the pot to {counted(table.pot)}."
    if beat.name == "deal":  # the game's own sentence may go on to say what is next
        count, up = _dealt(beat)
        return f"Everyone gets {_cards(count)}, {_facing(count, up)}."
    if beat.name == "pool":
        return "Each team pools its hidden cards, and chooses which to keep."
    steps = [step for step in beat.steps if step.kind != StepKind.ASK]
    return " ".join(step.seen_by(None).text for step in steps)


def _dealt(beat: Beat) -> tuple[int, int]:
    """How many cards go to one player or to the middle, and how many of them face up."""
    table = beat.after.table
    cards = _to_one_player(beat) if beat.name == "deal" else beat.changes["lay"]
    return len(cards), len(table.showing(cards))


def _to_one_player(beat: Beat) -> list[Card]:
    table, cards = beat.after.table, beat.changes[beat.name]
    return max(([card for card in seat.cards if card in cards] for seat in table.seats), key=len)


def _dealing(beat: Beat, dice: Dice) -> Wording:
    def words(count: int, up: int) -> str:
        if beat.name == "deal":
            return f"Deal {_cards(count)} each, {_facing(count, up)}"
        return f"Lay {spelled(count)} in the middle, {_facing(count, up)}"

    count, up = _dealt(beat)
    counts = [(other, other if up == count else up) for other in (count - 1, count + 1) if other]
    facings = [(count, other) for other in sorted({0, min(up + 1, count), count} - {up})[:2]]
    # The middle's empty places can be counted on the table.
    mistake = dice.pick(dice.pick([counts, facings]) if beat.name == "deal" else facings)
    done = "The cards are dealt." if beat.name == "deal" else "The middle is laid."
    return Wording("dealing", words(count, up), words(*mistake), done)


def _turning(beat: Beat, later: Sequence[Beat], dice: Dice) -> Wording:
    whose = "team" if beat.after.table.teams else "player"

    def words(count: int) -> str:
        if beat.name == "expose":
            return f"Each {whose} turns up {_cards(count)}"
        return f"Turn up {_cards(count)} in the middle"

    count = len(_to_one_player(beat) if beat.name == "expose" else beat.changes["turn"])
    done = "The cards are turned up." if count > 1 else "A card is turned up."
    others = [place for place in map(_place, later) if place not in ("", _place(beat))]
    if _place(beat) and others:
        return Wording("turning", _place(beat), dice.pick(others), done)
    return Wording("turning", words(count), words(1 if count > 1 else dice.pick((2, 3))), done)


def _place(beat: Beat) -> str:
    """The words for a turn whose step names the place, such as 'top' or 'left column'."""
    step = beat.steps[0]
    if beat.name != "turn" or step.kind != StepKind.TURN or "name" not in step.facts:
        return ""
    words = f"Turn up the {step.facts['name']}"
    return f"{words} card" if len(beat.changes["turn"]) == 1 else words


def _cards(count: int) -> str:
    return "one card" if count == 1 else f"{spelled(count)} cards"


def _facing(count: int, up: int) -> str:
    return "face down" if not up else "face up" if up == count else f"{spelled(up)} of them up"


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
    words = [wording(beat, found[number + 1 :], dice) for number, beat in enumerate(found)]
    wanted = list(_worth_asking(found, words, dice))[: MOST_ASKED - len(ending)]
    questions, told = [], -1
    for number, who in sorted(wanted):
        if who:
            question = who_starts(found, number)
        else:
            question = what_next(found, words, number, dice, wait=(number, True) in wanted)
        questions.append(_later(question) if number > told + 2 else question)
        told = number
    first, *rest = ending
    return (*questions, _later(first) if len(found) > told + 2 else first, *rest)


def _later(question: Question) -> Question:
    return replace(question, text=f"Play moves on. {question.text}")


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
