"""A class's hand-ins as students against skills, with the weakest of each first.

>>> def hand_in(name, device, right):
...     return HandIn(name, device, {("Outs", "Counting"): Tally(right, wrong=3 - right)})
>>> marks = Marks([hand_in("Ann", "a", 3), hand_in("Ben", "b", 1), hand_in("ann", "a", 3)])
>>> [(student.name, student.needs_help) for student in marks.students]
[('Ben', True), ('ann', False)]
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from kit.data import Rows
from kit.engine.errors import CodeError
from kit.engine.reading import as_seen
from kit.engine.words import counted, listed
from kit.teaching.first_tries import Tally
from kit.teaching.hand_ins import MOST_RESULTS, HandIn, Skill

NO_PROOF = "These results are self-reported, and are no proof for a grade."
HELP_RULE = "under half right at the first try, with no hint"
MOST_NAMED = 3
FEW = 1 / 4
"""A skill that less of the class has tried comes after the others."""


class Student(NamedTuple):
    """One row of the marks."""

    name: str
    results: Mapping[Skill, Tally]
    total: Tally
    notes: Sequence[str]
    """How the row was made, where a teacher should know."""

    @property
    def needs_help(self) -> bool:
        return self.total.is_weak

    @property
    def weakest(self) -> str:
        """A sentence that names a few of the skills in which they missed something."""
        missed = {
            skill: tally for skill, tally in self.results.items() if tally.right < tally.asked
        }
        worst = sorted(missed, key=lambda skill: (missed[skill].weakness, skill))[:MOST_NAMED]
        lessons = groupby(worst, lambda skill: skill[0])
        named = (f"{' · '.join(name for _, name in own)} ({lesson})" for lesson, own in lessons)
        return f"Weakest: {' · '.join(named)}"


class Marks:
    """A student is a name on a device. `join_names` takes one name for one student on any."""

    def __init__(self, hand_ins: Iterable[HandIn], join_names: bool = False) -> None:
        students = _students(hand_ins, join_names)
        self.students = sorted(students, key=lambda one: (one.total.weakness, as_seen(one.name)))
        by_skill = defaultdict(list)
        for student in self.students:
            for skill, tally in student.results.items():
                by_skill[skill].append(tally)
        if len(by_skill) * len(students) > MOST_RESULTS:
            raise CodeError(
                f"{len(students):,} students against {len(by_skill):,} skills is too large a "
                "table, so none was read. Take a class at a time."
            )
        totals = {skill: Tally.sum(tallies) for skill, tallies in by_skill.items()}
        self.tried_by = {skill: len(tallies) for skill, tallies in by_skill.items()}

        def place(skill: Skill) -> tuple[object, ...]:
            # One student's slip in an extra lesson is not the class's weakness.
            return self.tried_by[skill] < FEW * len(students), totals[skill].weakness, skill

        self.skills = {skill: totals[skill] for skill in sorted(totals, key=place)}
        """The whole class's tally in each."""

    def about(self, skill: Skill) -> str:
        return f"{self.skills[skill].words}, from {counted(self.tried_by[skill], 'student')}"

    @property
    def in_need(self) -> list[Student]:
        return [student for student in self.students if student.needs_help]

    @property
    def summary(self) -> str:
        count = len(self.in_need)
        verb = "need" if count > 1 else "needs"
        return f"{counted(len(self.students), 'student')}. {count or 'Nobody'} {verb} help."

    @property
    def notes(self) -> list[str]:
        return [f"{one.name}: {' '.join(one.notes)}" for one in self.students if one.notes]

    def rows(self) -> Rows:
        """For a spreadsheet, which would take a cell such as 2/3 for a date."""
        columns = {
            skill: (f"{skill_words(skill)} (right)", f"{skill_words(skill)} (asked)")
            for skill in self.skills
        }
        blank = {column: "" for pair in columns.values() for column in pair}
        rows = Rows()
        for name, results, total, notes in self.students:
            row = {
                "name": name,
                "needs help": "yes" if total.is_weak else "no" if total.asked else "",
                "right at first try (self-reported)": total.right,
                "asked": total.asked,
                "took a hint": total.hinted,
                "done, first try unknown": total.unknown,
                "notes": " ".join(notes),
                **blank,
            }
            for skill, tally in results.items():
                right, asked = columns[skill]
                row[right], row[asked] = tally.right, tally.asked
            rows.append(row)
        return rows


def skill_words(skill: Skill) -> str:
    return ": ".join(skill)


def _students(hand_ins: Iterable[HandIn], join_names: bool) -> list[Student]:
    by_name: dict[str, dict[str, list[HandIn]]] = defaultdict(dict)
    by_device: dict[str, dict[str, str]] = defaultdict(dict)
    for hand_in in hand_ins:
        person = as_seen(hand_in.name)
        by_name[person].setdefault(hand_in.device, []).append(hand_in)
        by_device[hand_in.device][person] = hand_in.name
    students = []
    for person, devices in by_name.items():
        groups = [list(devices)] if join_names else [[device] for device in devices]
        for number, group in enumerate(groups, 1):
            own, notes = [devices[device] for device in group], []
            name = own[-1][-1].name
            if groups[1:]:
                name += f" ({number})"
                notes.append("The same name came from another device, or after a reset.")
            if group[1:]:
                notes.append(f"Work from {len(group)} devices is added up.")
            if any(again.results != same[0].results for same in own for again in same):
                notes.append("Handed in more than once. Each skill has its fullest count.")
            if others := _other_names(person, [by_device[device] for device in group]):
                notes.append(f"This device’s work was also handed in as {listed(others)}.")
            results = _added([_fullest(same) for same in own])
            students.append(Student(name, results, Tally.sum(results.values()), notes))
    return students


def _other_names(person: str, devices: Iterable[Mapping[str, str]]) -> list[str]:
    others = (f"“{name}”" for names in devices for other, name in names.items() if other != person)
    return list(islice(others, MOST_NAMED))


def _fullest(hand_ins: Sequence[HandIn]) -> Mapping[Skill, Tally]:
    """A device only adds to its first tries, so the longest count is the latest, in any order."""
    results = dict(hand_ins[0].results)
    for again in hand_ins[1:]:
        for skill, tally in again.results.items():
            results[skill] = max(results.get(skill, tally), tally, key=lambda t: (sum(t), -t.right))
    return results


def _added(devices: Sequence[Mapping[Skill, Tally]]) -> Mapping[Skill, Tally]:
    results = dict(devices[0])
    for device in devices[1:]:
        for skill, tally in device.items():
            results[skill] = Tally.sum([results.get(skill, Tally()), tally])
    return results
