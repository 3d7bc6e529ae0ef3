"""Hand-ins as they reach a teacher, and the marks that are made of them."""

import csv
import io
import quopri
import textwrap
from base64 import b64encode
from email.message import EmailMessage
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest

from kit import CodeError
from kit.engine.codes import deflated
from kit.teaching import hand_ins
from kit.teaching.first_tries import Tally
from kit.teaching.hand_ins import HandIn, read_hand_ins
from kit.teaching.marks import Marks

OUTS, ROW, PIG = ("Our quiz", "Outs"), ("Iron Cross", "The row"), ("Bingo", "The pig")
ANN = HandIn("Zoë 李", "0a1b2c3d", {OUTS: Tally(2, 1, 1), ROW: Tally(1), PIG: Tally(unknown=1)})
LINK = f"https://example.org/poker/17-marks.html#marks={ANN.code}"


def read(text):
    return read_hand_ins([("mail", text)])


def student(name, device="a", **tallies):
    return HandIn(name, device, {("Quiz", skill): Tally(*t) for skill, t in tallies.items()})


def forged(contents):
    letters = b64encode(deflated(contents, b"")).decode().rstrip("=")
    return "HandIn1x" + letters.replace("z", "z0").replace("+", "z1").replace("/", "z2")


def mail(body, encoding, attached=None):
    message = EmailMessage()
    message["Subject"] = "Homework"
    message.set_content(body, cte=encoding)
    if attached:
        message.add_attachment(attached.encode(), "text", "plain", filename="hand-in.txt")
    return message.as_string()


def test_a_hand_in_of_version_1_is_read_for_ever():
    saved = Path(__file__).parents[2] / "released/handed-in-1.txt"
    found = read(saved.read_text("utf-8"))
    assert found == ([ANN], [])


def test_any_hand_in_reads_back_and_is_letters_and_digits():
    dice = Random(1)
    for number in range(200):
        skills = {f"é{dice.random()}": (dice.randrange(1, 50), 0, 3) for _ in range(number % 9 + 1)}
        one = student(f"N{dice.random()}", **skills)
        assert one.code.isalnum() and one.code.isascii() and read(one.code) == ([one], [])


@pytest.mark.parametrize(
    "text",
    [
        f"Hi,\nhere is mine: {ANN.code} thanks a lot\nZoë",
        f"{ANN.code}\nSent from my phone",
        f"(see <{LINK}>).",
        ANN.code[1:],
        f"https://safe.example/?url={quote(LINK, safe='')}&data=05%7C01",
        f"https://defence.example/v3/__{LINK.replace('#', '*')}__;Iw!!x$",
        f'When,Code\r\n"1 May, 9:00","{ANN.code[:30]}\n{ANN.code[30:]}"\r\n',
        f"<p>{ANN.code[:30]}<wbr>{ANN.code[30:50]}<br>\n&gt; {ANN.code[50:]}</p>",
        f"{ANN.code[:30]}\u200b{ANN.code[30:]}",
        mail(f"Voilà: {LINK}.", "quoted-printable"),
        mail(f"Voilà: {LINK}.", "base64"),
        mail("It is attached.", "7bit", ANN.code),
        f"From a@b Mon\n{mail('Hello', '7bit')}\nFrom c@d Tue\n{mail(LINK, 'base64')}",
    ],
    ids=lambda text: text[:12].encode("ascii", "ignore").decode(),
)
def test_it_is_found_as_it_arrives(text):
    assert read(text) == ([ANN], [])


def test_a_line_may_be_broken_anywhere():
    for width in range(8, 80):
        quoted = "\r\n".join(f"> > {line}" for line in textwrap.wrap(f"Mine: {LINK}.", width))
        printable = quopri.encodestring(f"{'é' * (width // 3)}{'-' * (width % 6)}{LINK}".encode())
        assert read(quoted) == read(printable.decode()) == ([ANN], [])


def test_a_damaged_one_is_named_and_the_rest_are_read():
    ben, newer = student("Ben", outs=(1,)), ANN.code.replace("1x", "2x", 1)
    found = read_hand_ins(
        [("a.csv", f"{ben.code}\n\n{ANN.code[:-12]}\n{newer}\n{ANN.code}"), ("b\x1b.txt", "Oops")]
    )
    assert found.hand_ins == [ben, ANN]
    nothing, damaged, later = found.faults
    assert nothing.startswith("b .txt has no hand-in")
    assert damaged.startswith("a.csv, line 3: A hand-in, perhaps from “Zoë 李”, is damaged")
    assert later.startswith("a.csv, line 4:") and "newer Kitchen Table" in later


def test_no_slip_of_one_letter_changes_what_is_read():
    for at in range(len(ANN.code)):
        for slip in "", "Q", "z", "77":
            found = read(ANN.code[:at] + slip + ANN.code[at + 1 :])
            assert found.hand_ins == [ANN] or (found.faults and not found.hand_ins)


@pytest.mark.parametrize(
    "contents",
    [b"", b"\n\nr\nQ\ts", b"Al\nd\nr r\nQ\ts", b"Al\nd\nx\nQ\ts", b"\xff\nd\nr\nQ\ts", b"Al\nd\n"],
)
def test_a_sound_checksum_does_not_pass_nonsense(contents):
    assert read(forged(b"Al\nd\nr\nQ\ts")).hand_ins
    assert "damaged" in read(forged(contents)).faults[0]


def test_a_bomb_a_huge_file_and_too_many_are_refused(monkeypatch):
    found = read(f"{forged(b'r' * 10**7)} {ANN.code}")
    assert found.hand_ins == [ANN] and "holds more than one can" in found.faults[0]
    assert "over 20 MB" in read(" " * 20_000_001).faults[0]
    assert len(read(f"{ANN.code}\n" * 10_000).hand_ins) == 10_000
    monkeypatch.delattr(hand_ins, "inflated")  # so none may be unpacked
    with pytest.raises(CodeError, match="more than 10,000 hand-ins"):
        read_hand_ins([("a", f"{ANN.code}\n" * 10_000), ("b", ANN.code)])


def test_the_weakest_come_first_and_one_students_extra_lesson_last():
    others = [student(name, name, outs=(1, 0, 1), row=(2,)) for name in "BCDE"]
    marks = Marks([*others, student("Al", outs=(0, 1, 1), row=(1, 0, 1), extra=(0, 0, 1))])
    assert [skill for _, skill in marks.skills] == ["outs", "row", "extra"]
    assert [one.name for one in marks.students] == ["Al", *"BCDE"]
    assert marks.summary == "5 students. 1 needs help."
    assert marks.in_need[0].weakest == "Weakest: outs · extra · row (Quiz)"


def test_work_whose_first_tries_are_unknown_is_neither_weak_nor_strong():
    marks = Marks([student("Old", outs=(0, 0, 0, 3)), student("New", "b", outs=(1,))])
    assert [(row["name"], row["needs help"]) for row in marks.rows()] == [
        ("New", "no"),
        ("Old", ""),
    ]


def test_a_student_who_hands_in_twice_counts_once_in_either_order():
    early, late = student("Al", outs=(1,), row=(0, 0, 1)), student(" al", outs=(1, 0, 1), pig=(1,))
    for order in (early, late, early), (late, early):
        (only,) = Marks(order).students
        assert only.total == Tally(2, 0, 2) and "more than once" in only.notes[0]
    assert Marks([early, early]).notes == []


def test_two_students_with_one_name_stay_two_and_one_device_with_two_names_is_noted():
    twins = student("Al", "a", outs=(1,)), student("Al", "b", outs=(0, 0, 1))
    assert [one.name for one in Marks(twins).students] == ["Al (2)", "Al (1)"]
    (joined,) = Marks(twins, join_names=True).students
    assert joined.total == Tally(1, 0, 1) and "2 devices" in joined.notes[0]
    assert "as “Bo”" in Marks([twins[0], student("Bo", "a", outs=(1,))]).notes[0]


def test_a_spreadsheet_gets_names_and_skills_as_text():
    names = "=1+1", "＠x", "a;=1", 'b,"c"'
    hostile = [HandIn(name, name, {("=Quiz", "outs"): Tally(1, 0, 2)}) for name in names]
    head, *rows = csv.reader(io.StringIO(Marks(hostile).rows().to_csv()))
    assert {row[0] for row in rows} == {"'=1+1", "'＠x", "a;'=1", 'b,"c"'}
    assert head[-2:] == ["'=Quiz: outs (right)", "'=Quiz: outs (asked)"]
    assert rows[0][-2:] == ["1", "3"]
