import contextlib
import re
from pathlib import Path

import pytest

from tests.servers import ROOT
from widgets.hosts.room import lobby as limits
from widgets.hosts.room.lobby import DEVICE_RATE, JOIN_RATE, MOST_DEVICES, Refused, Room

SCHOOL = "one address"


@pytest.fixture
def room():
    room = Room(clock=lambda: room.now)
    room.now = 0
    return room


def test_a_full_room_joins_at_once_from_one_address_with_a_typo_each(room):
    for _ in range(MOST_DEVICES):
        with pytest.raises(Refused, match="'OOPS' is not this room's code"):
            room.join("OOPS", "", SCHOOL)
        device = room.join(room.code, "", SCHOOL)
    assert len(room.devices) == MOST_DEVICES
    room.now = 1
    with pytest.raises(Refused, match="full: it holds 500 devices"):
        room.join(room.code, "", SCHOOL)
    assert room.join(room.code, device, SCHOOL) == device


def test_a_code_is_read_in_any_case_and_spacing(room):
    assert room.join(f" {room.code[:3].lower()}\xa0{room.code[3:]}\n", "", SCHOOL) in room.devices
    assert room.join(f"“{room.code}.”\u200b", "", SCHOOL) in room.devices


def test_a_device_cannot_choose_its_own_name(room):
    with pytest.raises(Refused, match="not in the room"):
        room.admit(room.code, "mine", SCHOOL)
    assert room.join(room.code, "mine", SCHOOL) != "mine"


def test_a_device_that_floods_is_slowed_and_its_neighbours_are_not(room):
    loud, quiet = (room.join(room.code, "", SCHOOL) for _ in range(2))
    for allowed in (DEVICE_RATE.at_once, DEVICE_RATE.a_second):
        for _ in range(allowed):
            room.admit(room.code, loud, SCHOOL)
        with pytest.raises(Refused, match="30 at once, then 10 a second"):
            room.admit(room.code, loud, SCHOOL)
        room.admit(room.code, quiet, SCHOOL)
        room.now += 1


def test_guessing_is_slowed_and_locks_out_nobody_who_is_in(room):
    device = room.join(room.code, "", SCHOOL)
    for _ in range(JOIN_RATE.at_once - 1):
        with pytest.raises(Refused, match="not this room's code"):
            room.join("GUESS", "", SCHOOL)
    with pytest.raises(Refused, match="Too many tries"):
        room.join(room.code, "", SCHOOL)
    room.admit(room.code, device, SCHOOL)
    room.join(room.code, "", "another address")


def test_a_closed_room_keeps_those_who_are_in_and_takes_nobody_new(room):
    device, room.is_closed = room.join(room.code, "", SCHOOL), True
    assert room.join(room.code, device, SCHOOL) == device
    with pytest.raises(Refused, match="This room is closed"):
        room.join(room.code, "", SCHOOL)


def test_a_school_gets_back_in_at_once_when_its_full_room_is_cleared(room):
    for _ in range(JOIN_RATE.at_once):
        with contextlib.suppress(Refused):
            intruder = room.join(room.code, "", SCHOOL)
    room.clear()
    with pytest.raises(Refused, match="not in the room"):
        room.admit(room.code, intruder, SCHOOL)
    assert len({room.join(room.code, "", SCHOOL) for _ in range(30)}) == len(room.devices) == 30


def test_the_manual_states_the_real_limits():
    manual = re.sub(r"\s+", " ", Path(ROOT, "docs/teaching.md").read_text("utf-8"))
    for words in (
        f"{MOST_DEVICES} devices",
        f"{limits.LARGEST_REQUEST:,} bytes",
        *(
            f"{rate.at_once:,} at once, then {rate.a_second} a second"
            for rate in (DEVICE_RATE, JOIN_RATE)
        ),
    ):
        assert words in manual
