"""What a device keeps of training, and the file that carries it to another."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import kit
from kit.teaching.positions import name_of
from kit.teaching.training import Answer, Miss, Record, Training

DAY, NEXT_DAY = "2027-02-28", "2027-03-01"
RELEASED = (Path(__file__).parents[2] / "released" / "training-1.json").read_text("utf-8")


def answered(count, first=0, right=True, day=DAY):
    answers = (Answer(day, f"{number:08x}", 1_000, right) for number in range(first, first + count))
    return Record(answers=tuple(answers))


def test_a_rating_follows_elo():
    assert answered(1).rating == 800 + round(40 * (1 - 1 / (1 + 10**0.5)))
    assert answered(1, right=False).rating == 800 - round(40 / (1 + 10**0.5))


def test_a_miss_comes_back_on_later_days_until_it_is_right():
    play = kit.Bingo().start(seed=1)
    name, record = name_of(play), Record().after_miss(play, DAY)
    assert not record.due(DAY) and record.after_retry(name, True, DAY) == record
    record = record.after_retry(name, False, NEXT_DAY)
    assert not record.due(NEXT_DAY) and record.due("2027-04-01")
    record = record.after_retry(name, True, "2027-04-01")
    assert not record.misses and not record.after_miss(play, "2027-04-01").misses


@pytest.mark.parametrize("length", [50, 230, 2_000])
def test_a_record_fits_its_key_however_long_it_is_used(length):
    misses = tuple(Miss(DAY, f"{number:08x}", "k" * length) for number in range(500))
    names = tuple(miss.name for miss in misses)
    record = replace(answered(900), misses=misses, learnt=names, recent=("x" * 100,) * 3)
    assert len(json.dumps(record.stored)) < 20_000
    kept = Record.read(record.stored)
    assert kept.rating == record.rating and kept.misses[-1] == misses[-1]


def test_loading_a_file_loses_nothing_and_twice_is_once():
    first, second, third = (kit.Bingo().start(seed=seed) for seed in (1, 2, 3))
    here = answered(40).after_miss(first, DAY).after_miss(third, DAY)
    here = here.after_retry(name_of(third), True, NEXT_DAY)
    there = answered(1, 100, day=NEXT_DAY).after_miss(second, DAY).after_miss(third, DAY)
    mine = Training().with_record("bingo", here).with_days({DAY: False})
    theirs = Training().with_record("bingo", there).with_record("razz", answered(2))
    file = theirs.with_days({DAY: True, NEXT_DAY: True}).file

    both = mine.with_file(file)
    record = both.record("bingo")
    assert len(record.answers) == 41 and record.rating > here.rating
    assert {miss.code for miss in record.misses} == {first.code, second.code}
    assert both.days == {DAY: False, NEXT_DAY: True} and both.record("razz") == answered(2)
    assert both.with_file(file) == both == both.with_file(mine.file)


def test_the_first_version_of_the_file_and_of_the_devices_record_is_read():
    games = json.loads(RELEASED)["games"]
    device = Training.on_device({f"trainer/{slug}": record for slug, record in games.items()})
    loaded = Training().with_file(RELEASED)
    assert loaded.days == {"2027-01-01": True, "2027-01-02": False}
    for slug, stored in games.items():
        record = loaded.record(slug)
        assert record.rating == device.record(slug).rating == stored["rating"]
        assert [name_of(kit.load(miss.code)) for miss in record.misses] == [
            miss.split()[1] for miss in stored["misses"]
        ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a training file"),
        ("[1]", "not a training file"),
        ("[" * 100_000, "not a training file"),
        (" " * 2_000_001, "over 2 MB"),
        (RELEASED[:-40], "damaged"),
        (RELEASED.replace('"version": 1', '"version": 2', 1), "newer"),
        (RELEASED.replace("2027-01-02", "2027-13-45"), "damaged"),
        (RELEASED.replace('"start": 800', '"start": 1e999'), "damaged"),
        (RELEASED.replace('"iron-cross"', '"../rules"'), "damaged"),
        (RELEASED.replace('"misses": [', '"misses": [null,'), "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(kit.KitError, match=cause):
        Training().with_file(text)


def test_damage_on_the_device_is_passed_over_and_a_newer_record_is_left_alone():
    newer = {"version": 2, "rating": 1_200}
    kept = {"trainer/bingo": newer, "trainer/razz": {"version": 1, "start": []}, "daily": 7}
    training = Training.on_device({**kept, "today": "tomorrow"})
    assert training.record("razz") == Record() and not training.days
    assert training.today == Training().today
    assert training.with_record("bingo", answered(1)).kept["trainer/bingo"] == newer
