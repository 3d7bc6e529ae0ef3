"""Seeded recipes that mix the steps and keys in ways that no table would."""

import json

from kit import RuleError
from kit.engine.recipes import read_recipe

WILDS = ["2", "threes", "9", "Q", "Kd", "Jh", "after Q", "after 7", "low hole", "last shared"]
POTS = [
    *(["high"], ["high"], ["high"], ["low"], ["high", "low"], ["high", "low"], ["low", "high"]),
    *(["high", "low 8"], ["low 9"], ["high", "high spade"], ["low heart", "low"]),
    *(["low club"], ["high spade", "low 7"]),
]


def random_recipe(rng):
    """The text of a recipe that can be played."""
    while True:
        text = any_recipe(rng)
        try:
            read_recipe(text)
        except RuleError:
            continue
        return text


def any_recipe(rng):
    """The text of a recipe, which may not be playable."""
    matched, pot = rng.random() < 0.15, rng.choice(POTS)
    steps, shared, face_down = [{"deal": rng.choice([1, 2, 2, 3, 4, 5, 7])}], 0, []
    for _ in range(rng.randint(0, 8)):
        step = _any_step(rng, face_down, may_bet=not matched)
        face_down += [] if step.get("up") else range(shared, shared + step.get("lay", 0))
        shared += step.get("lay", 0)
        steps.append(step)
    if matched:
        steps.insert(rng.randint(1, len(steps)), {"declare": "in-out"})
    if {half.removesuffix(" 8") for half in pot} == {"high", "low"} and rng.random() < 0.5:
        declare = {"declare": rng.choice(["high-low", "high-low-pig"])}
        steps.insert(rng.randint(1, len(steps)), declare)

    keys = {"version": 1, "name": f"Game {rng.randrange(100)}", "pot": pot, "steps": steps}
    optional = {
        "wild": (0.5, rng.sample(WILDS, rng.choice([1, 1, 2, 3]))),
        "use": (0.25 if shared else 0.05, rng.randint(1, 4)),
        "extra": (0.2, rng.choice("47Q")),
        "start": (0 if matched else 0.3, "blinds"),
        "losers": (matched, "match"),
        "lines": (0.4 if shared > 1 else 0, _lines(rng, shared)),
        "layout": (0.4 if shared > 1 else 0, _layout(rng, shared)),
    }
    keys |= {key: value for key, (chance, value) in optional.items() if rng.random() < chance}
    return "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def _any_step(rng, face_down, may_bet):
    verbs = ["deal", "deal", "lay", "lay", "draw", "discard", "pass", "roll", "declare"]
    verb = rng.choice(verbs + ["bet"] * 4 * may_bet + ["turn"] * 3 * bool(face_down))
    if verb == "turn":
        rng.shuffle(face_down)
        return {verb: [face_down.pop() for _ in range(rng.randint(1, len(face_down)))]}
    if verb in ("bet", "declare"):
        return {verb: rng.choice(["left", "left", "showing"]) if verb == "bet" else "in-out"}
    step = {verb: rng.choice([1, 1, 2, 3])}
    if verb == "pass":
        return step | {"to": rng.choice(["left", "right"])}
    return step | {"up": True} if verb in ("deal", "lay") and rng.random() < 0.6 else step


def _lines(rng, shared):
    names = ["north road", "south road", "short cut"][: rng.randint(1, 3)] if shared else []
    return {name: rng.sample(range(shared), rng.randint(1, min(shared, 4))) for name in names}


def _layout(rng, shared):
    marks = [*map(str, rng.sample(range(shared), shared)), "."]
    return " / ".join(" ".join(marks[start : start + 3]) for start in range(0, len(marks), 3))


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {toml(item)}' for key, item in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)
