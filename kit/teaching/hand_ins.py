"""A learner's first tries as a code, and finding such codes in whatever a teacher was sent.

>>> ann = HandIn("Ann", "k3f9x2", {("Outs", "Counting"): Tally(right=2, wrong=1)})
>>> found = read_hand_ins([("mail", f"Here is mine:\\n> {ann.code[:20]}\\n> {ann.code[20:]}.")])
>>> found.hand_ins == [ann]
True
>>> read_hand_ins([("mail", ann.code[:-9])]).faults
['mail, line 1: A hand-in, perhaps from “Ann”, is damaged or cut short. Ask for it again.']
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from kit.engine.codes import deflated, inflated
from kit.engine.errors import CodeError
from kit.teaching.first_tries import LETTERS, Tally, as_label

PREFIX, VERSION = "HandIn", 1
MOST_HAND_INS = 10_000
LARGEST_TEXT = 20_000_000
LONGEST_CODE, LARGEST_CONTENTS, MOST_RESULTS = 20_000, 60_000, 1_000_000
_WORDS = Path(__file__).with_name("hand-in-1.dictionary").read_text("utf-8").encode()
"""Deflate starts out knowing the kit's skills. This is part of the format: never change it."""

# A mail may break a line anywhere, even in the prefix, and may end it with = or quote it with >.
_WRAP = r"(?:=?[ \r]{0,2}\n[ \t>]{0,20})?"
# The first letter is the one that a hasty copy loses.
_START = re.compile(_WRAP.join([*PREFIX[1:], r"([0-9]{1,3})", "x"]), re.IGNORECASE | re.ASCII)
_BREAKS = re.compile(r"=(?:20)?\r?\n|<w?br ?/?>|&gt;|[\s>\u00ad\u200b]+")
_LETTERS = re.compile(f"[A-Za-z0-9]{{0,{LONGEST_CODE}}}")
_BASE64_MAIL = re.compile(r"^content-transfer-encoding: *base64", re.IGNORECASE | re.MULTILINE)

Skill: TypeAlias = tuple[str, str]
"""A lesson's title, and one of its skills."""


class HandIn(NamedTuple):
    """What a learner gives their teacher. It has counts, and no question or card."""

    name: str
    device: str
    """Some random letters, which are the same until the device's progress is reset."""
    results: Mapping[Skill, Tally]

    def of(self, lesson: str) -> dict[Skill, Tally]:
        return {skill: tally for skill, tally in self.results.items() if skill[0] == lesson}

    @property
    def code(self) -> str:
        """Only letters and digits, which no mail or chat program rewrites."""
        skills = sorted(self.results)
        marks = (_spelled(self.results[skill]) for skill in skills)
        lessons = (
            "\t".join([lesson, *(name for _, name in own)])
            for lesson, own in groupby(skills, lambda skill: skill[0])
        )
        contents = "\n".join([self.name, self.device, " ".join(marks), *lessons]).encode()
        letters = b64encode(deflated(contents, _WORDS)).decode().rstrip("=")
        letters = letters.replace("z", "z0").replace("+", "z1").replace("/", "z2")
        if len(contents) > LARGEST_CONTENTS or len(letters) > LONGEST_CODE:
            raise CodeError("That is too much for one code. Hand in fewer lessons at a time.")
        return f"{PREFIX}{VERSION}x{letters}"


class Found(NamedTuple):
    """The hand-ins that could be read, and a sentence for each thing that couldn't."""

    hand_ins: list[HandIn]
    faults: list[str]


def read_hand_ins(sources: Iterable[tuple[str, str]]) -> Found:
    """From texts, each after its name. Too many hand-ins are refused before any is unpacked."""
    candidates: list[tuple[str, str, str]] = []
    hand_ins, faults = [], []
    for source, text in sources:
        if len(text) > LARGEST_TEXT:
            faults.append(too_large(source))
            continue
        before = len(candidates)
        candidates += islice(_candidates(source, text), MOST_HAND_INS + 1)
        check_count(len(candidates))
        if len(candidates) == before:
            faults.append(
                f"{as_place(source)} has no hand-in. One starts with {PREFIX}{VERSION}x, "
                "in plain text, a mail or a CSV file, saved as UTF-8."
            )
    results = 0
    for place, version, letters in candidates:
        try:
            hand_ins.append(_read(version, letters))
        except CodeError as error:
            faults.append(f"{place}: {error}")
        else:
            check_count(len(hand_ins), results := results + len(hand_ins[-1].results))
    return Found(hand_ins, list(dict.fromkeys(faults)))


def check_count(hand_ins: int, results: int = 0) -> None:
    if hand_ins > MOST_HAND_INS or results > MOST_RESULTS:
        is_many = hand_ins > MOST_HAND_INS
        most = f"{MOST_HAND_INS:,} hand-ins" if is_many else f"{MOST_RESULTS:,} results"
        raise CodeError(f"That is more than {most}, so none was read. Take a class at a time.")


def too_large(source: str) -> str:
    return f"{as_place(source)} is over {LARGEST_TEXT // 10**6} MB, and was not read."


def as_place(source: str) -> str:
    """A file's name may be a student's work too."""
    return as_label(source, 300)


def _candidates(source: str, text: str) -> Iterator[tuple[str, str, str]]:
    """Each start of a code: its place, its version, and the letters that may belong to it."""
    for name, part in (source, text), *_encoded_parts(source, text):
        starts, line, at = list(islice(_START.finditer(part), MOST_HAND_INS + 1)), 1, 0
        ends = [start.start() for start in starts[1:]] + [len(part)]
        for start, end in zip(starts, ends, strict=False):
            line, at = line + part.count("\n", at, start.start()), start.start()
            rest = part[start.end() : min(end, start.end() + 2 * LONGEST_CODE)]
            letters = _LETTERS.match(_BREAKS.sub("", rest))
            assert letters
            yield f"{as_place(name)}, line {line}", start[1], letters[0]


def _encoded_parts(source: str, text: str) -> list[tuple[str, str]]:
    """The bodies and attachments that a saved mail, or a box of them, holds as base64."""
    if not _BASE64_MAIL.search(text):
        return []
    from email import message_from_string  # a browser downloads it only now

    parts = []
    for mail in re.split(r"\n(?=From \S+ )", text, maxsplit=MOST_HAND_INS):
        try:
            inside = list(message_from_string(mail).walk())
        except RecursionError:  # parts within parts, without end
            continue
        for part in inside:
            is_encoded = str(part["content-transfer-encoding"]).strip().lower() == "base64"
            if is_encoded and isinstance(content := part.get_payload(decode=True), bytes):
                name = part.get_filename() or "its body"
                parts.append((f"{source}, {name}", as_text(content)))
    return parts


def as_text(content: bytes) -> str:
    """A code is ASCII, so the words round it may be in any code page."""
    return content.decode("utf-8-sig", errors="replace")


def _read(version: str, letters: str) -> HandIn:
    if int(version) > VERSION:
        raise CodeError("A hand-in comes from a newer Kitchen Table. Upgrade to read it.")
    # Deflate marks its own end, so the words that follow a code do no harm.
    letters = letters.replace("z1", "+").replace("z2", "/").replace("z0", "z")
    raw = b64decode(letters + "A" * (-len(letters) % 4))
    contents, size = inflated(raw, _WORDS, LARGEST_CONTENTS)
    if len(contents) > LARGEST_CONTENTS:
        raise CodeError("A hand-in holds more than one can, and was not read.")
    if size and int(version) == VERSION:
        with suppress(ValueError):
            return _parsed(contents.decode())
    whose = f", perhaps from “{name}”," if (name := _name_in(raw)) else ""
    raise CodeError(f"A hand-in{whose} is damaged or cut short. Ask for it again.")


def _parsed(contents: str) -> HandIn:
    name, device, marks, *lessons = contents.split("\n")
    skills = [skill for lesson in lessons for skill in _skills_in(lesson)]
    results = dict(zip(skills, map(_tally, marks.split(" ")), strict=True))
    if not as_label(name):
        raise ValueError("It has no name.")
    return HandIn(as_label(name), as_label(device), results)


@lru_cache(maxsize=1_000)  # a class has the same lines many times
def _skills_in(line: str) -> list[Skill]:
    lesson, *names = map(as_label, line.split("\t"))
    return [(lesson, name) for name in names]


@lru_cache(maxsize=10_000)
def _spelled(tally: Tally) -> str:
    return "".join(letter * count for letter, count in zip(LETTERS, tally, strict=True))


@lru_cache(maxsize=10_000)
def _tally(marks: str) -> Tally:
    tally = Tally(*map(marks.count, LETTERS))
    if not 0 < sum(tally) == len(marks):
        raise ValueError("A skill's marks can't be read.")
    return tally


def _name_in(raw: bytes) -> str:
    """The name comes first, so it can be had from the bytes before the damage."""
    for size in *range(8, 100, 10), 400:
        name, ended, _ = inflated(raw[:size], _WORDS, 400)[0].partition(b"\n")
        if ended:
            told = name.decode(errors="replace")
            return told if told == as_label(told) and "\ufffd" not in told else ""
    return ""
