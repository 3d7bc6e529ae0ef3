from random import Random

import pytest

import kit
from kit.engine import codes
from tests.proof import fuzz, spellings

PLAY = kit.IronCross().start(3, seed=7).choose("row")
CODE, OTHER = PLAY.code, PLAY.choose("fold").code
LINK = f"http://localhost:8866/voila/render/01-iron-cross.ipynb#watch={CODE}.3.1"


@pytest.mark.parametrize(
    "paste",
    [
        *(f"{CODE}.", f"({CODE})", f"[{CODE}]", f"Code: {CODE}", f"{CODE}.3.1", f"{CODE}.0.all"),
        *(LINK, f"See <{LINK}>, it's a good one.", LINK.replace("#", "%23").replace("=", "%3D")),
        f"> Try {CODE[:11]}\n> {CODE[11:]} and tell me",
        f"Link: {LINK}\nCode: {CODE}",
        f"[{CODE[:20]}…]({LINK})",
        f"Room k1, hand {CODE}",
    ],
    ids=range(13),
)
def test_a_code_among_other_things(paste):
    assert kit.load(paste) == PLAY


@pytest.mark.parametrize(
    ("paste", "cause"),
    [
        (f"{CODE} {OTHER}", "more than one play code"),
        (f"{LINK}\n{OTHER}", "more than one play code"),
        (f"{CODE}, or {OTHER[:-2]}", "more than one play code"),
        ("k1 " * 16_000, "more than one play code"),
        (f"Code: {CODE[:-2]}.", "damaged or cut short"),
        (f"Code: k2{CODE[2:]}", "newer Kitchen Table"),
        (LINK.partition("#")[0], "link holds no play code"),
        (" " * 50_000 + CODE, "too long"),
    ],
    ids=range(8),
)
def test_a_paste_without_one_whole_code_is_refused_by_cause(paste, cause):
    with pytest.raises(kit.CodeError, match=cause):
        kit.load(paste)


def test_random_codes_in_every_wrapping_come_back_the_same():
    rng = Random(1)
    for _ in range(30):
        text = fuzz.some_play(rng).code
        for _ in range(60):
            step, seat = rng.randrange(300), rng.choice([None, 0, 3, 11])
            ending = rng.choice(["", f".{step}.{'all' if seat is None else seat}"])
            paste = spellings.paste(text + ending, rng)
            assert codes.find(paste) == (text, {(step, seat)} if ending else set()), paste
