"""One file holds all that was acknowledged, a write holds what changed, and damage is refused."""

import random
import shutil
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.classes import unpacked
from widgets.hosts.network import CannotStart
from widgets.hosts.room.record import Record


@pytest.fixture
def record(tmp_path):
    with closing(Record("class", "ROOM", tmp_path)) as record:
        yield record


def recalled(record):
    """What it holds, or None if it is refused."""
    with closing(record):
        try:
            return record.recall()
        except CannotStart:
            return None


def flipped(data, bit):
    spoiled = bytearray(data)
    spoiled[bit // 8] ^= 1 << bit % 8
    return spoiled


def rounds(count):
    return {"secret": "s", "night": {"history": [[n, "k1" + "x" * 300] for n in range(count)]}}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_owner_can_read_the_file_and_each_write_waits_for_the_disk(record, tmp_path):
    record.keep({"secret": 1})
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
    assert record._database.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_a_copy_of_the_file_alone_holds_the_last_write_whatever_changed(record, tmp_path):
    dice = random.Random(1)

    def anything(depth):
        kind, size = dice.randrange(3 if depth else 1), dice.randrange(4)
        if kind == 1:
            return [anything(depth - 1) for _ in range(size)]
        if kind == 2:
            return {key: anything(depth - 1) for key in dice.sample("abc0", size)}
        return dice.choice([None, 7, 2.5, "", "é"])

    (stick := tmp_path / "stick").mkdir()
    saved = {}
    for turn in range(80):
        saved = saved | {dice.choice("xy"): anything(4)}
        record.keep(saved)
        shutil.copy(record.path, stick)
        assert recalled(Record("class", "ROOM", stick)) == saved
        if turn % 10 == 0:
            record.close()
            assert record.recall() == saved


def test_a_flipped_bit_or_a_short_copy_is_refused_or_does_no_harm(record):
    for count in range(1, 30):
        record.keep(rounds(count))
    record.close()
    dice, whole, outcomes = random.Random(2), record.path.read_bytes(), []
    bits = [*range(0, 100 * 8, 3), *dice.sample(range(len(whole) * 8), 300)]
    cuts = [whole[:size] for size in range(0, len(whole), 2_048)]
    for spoiled in [*(flipped(whole, bit) for bit in bits), *cuts]:
        record.path.write_bytes(spoiled)
        outcomes.append(recalled(record))
    assert all(outcome in (None, rounds(29)) for outcome in outcomes)
    assert outcomes.count(None) > 100


def test_a_copy_that_has_only_part_of_a_write_is_refused(record):
    record.keep(rounds(40))
    old = record.path.read_bytes()
    record.keep(rounds(41) | {"secret": "t"})
    record.close()
    new = record.path.read_bytes()
    pages = [
        at for at in range(4_096, len(old), 4_096) if old[at : at + 4_096] != new[at : at + 4_096]
    ]
    assert len(pages) > 2
    for at in pages:
        record.path.write_bytes(new[:at] + old[at : at + 4_096] + new[at + 4_096 :])
        assert recalled(record) is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts the bytes written")
def test_a_move_writes_no_more_late_in_a_night(record):
    def written(saved):
        before = psutil.Process().io_counters().write_chars
        record.keep(saved)
        return psutil.Process().io_counters().write_chars - before

    assert written(rounds(2_990)) > 900_000
    assert written(rounds(2_990) | {"secret": "t"}) < 40_000
    assert written(rounds(2_991)) < 80_000


@pytest.mark.parametrize("mishap", ["deleted", "replaced by an older copy"])
def test_a_file_that_goes_in_mid_class_is_made_again(record, tmp_path, mishap):
    record.keep({"room": "ROOM", "votes": 1})
    older = Path(shutil.copy(record.path, tmp_path / "older"))
    record.path.unlink() if mishap == "deleted" else older.replace(record.path)
    record.keep({"room": "ROOM", "votes": 2})
    record.close()
    assert record.recall() == {"room": "ROOM", "votes": 2}


def test_damage_to_a_log_of_version_1_is_refused_and_left_as_it_is(tmp_path):
    sample, dice, refused = Path(__file__).with_name("killed-class-1.zip"), random.Random(3), 0
    record = Record("class", unpacked(sample, tmp_path)["room"], tmp_path)
    log = Path(f"{record.path}-wal")
    whole, saved = log.read_bytes(), recalled(record)
    assert len(saved["screen"]["polls"][0]["votes"]) == 12
    for bit in [*range(0, 32 * 8, 8), len(whole) * 8 - 1, *dice.sample(range(len(whole) * 8), 40)]:
        unpacked(sample, tmp_path)
        log.write_bytes(spoiled := flipped(whole, bit))
        if (found := recalled(record)) is None:
            refused += 1
            assert log.read_bytes() == spoiled
        assert found in (None, saved)
    assert refused > 40


def test_a_log_of_version_1_that_ends_in_half_a_write_costs_only_that_write(tmp_path):
    shown = unpacked(Path(__file__).with_name("killed-class-1.zip"), tmp_path)
    record = Record("class", shown["room"], tmp_path)
    log = Path(f"{record.path}-wal")
    log.write_bytes(log.read_bytes()[:-1_000])
    assert len(recalled(record)["screen"]["polls"][0]["votes"]) == 11
