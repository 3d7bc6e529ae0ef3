"""Writing a recipe as the TOML that `read_recipe` reads."""

import json
from collections.abc import Iterable, Iterator, Sequence

from kit.engine.cards import rank_label, ranks_and_cards
from kit.engine.recipes import KEYS, VERSION, Recipe, RecipeStep, Verb
from kit.engine.scoring import Half, WildRule

STEPS_TO_A_LINE = 3


def write_recipe(recipe: Recipe) -> str:
    """A recipe's text, with a round to a line, and no key that has its default.

    >>> cut = kit.recipe('version=1\\nname="Cut"\\nwild=2\\nsteps=[{deal=1}]')
    >>> print(write_recipe(cut.plan), end="")
    version = 1
    name = "Cut"
    wild = ["2"]
    steps = [
      { deal = 1 },
    ]
    """
    layout = recipe.layout
    is_one_row = layout.grid.split() == [*map(str, range(len(layout.places)))]
    keys = {
        "version": VERSION,
        "name": recipe.name,
        "tagline": recipe.tagline,
        "also_called": recipe.also_called,
        "note": recipe.note,
        "start": "blinds" if recipe.has_blinds else None,
        "layout": None if is_one_row else layout.grid,
        "use": recipe.use,
        "wild": [*_wilds(recipe.wild)],
        "extra": None if recipe.extra is None else rank_label(recipe.extra),
        "pot": None if recipe.halves == (Half(),) else [*map(half_text, recipe.halves)],
        "losers": "match" if recipe.losers_match else None,
    }
    rows = [f"{key} = {_toml(value)}" for key, value in keys.items() if value]
    rows += ["steps = [", *(f"  {', '.join(map(_step, row))}," for row in _rows(recipe.steps)), "]"]
    rows += ["", "[lines]"] if layout.lines else []
    for name, places in layout.lines.items():
        spaced = f"{name} " if name in KEYS else name  # or it would be taken for a misplaced key
        rows.append(f"{_toml(spaced)} = {_toml(places)}")
    return "\n".join(rows) + "\n"


def half_text(half: Half) -> str:
    """As `pot` has it: 'low 8'."""
    return f"{half.name} {rank_label(half.bar - 2)}" if half.bar else half.name


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def _wilds(wild: WildRule) -> Iterator[str]:
    ranks, singles = ranks_and_cards(wild.cards)
    yield from map(rank_label, ranks)
    yield from (card.label for card in singles)
    yield from (f"after {rank_label(rank)}" for rank in wild.after)
    if wild.low_hole:
        yield "low hole"
    if wild.shared is not None:
        yield "last shared"


def _rows(steps: Iterable[RecipeStep]) -> Iterator[Sequence[RecipeStep]]:
    row: list[RecipeStep] = []
    for step in steps:
        if len(row) >= STEPS_TO_A_LINE and step.verb != Verb.BET:
            yield row
            row = []
        row.append(step)
        if step.verb == Verb.BET:
            yield row
            row = []
    if row:
        yield row


def _step(step: RecipeStep) -> str:
    match step.verb:
        case Verb.TURN:
            detail = _toml(step.places)
        case Verb.BET | Verb.DECLARE:
            detail = _toml(step.way)
        case Verb.PASS:
            detail = f"{step.count}, to = {_toml(step.way)}"
        case _:
            detail = f"{step.count}, up = true" if step.up else str(step.count)
    return f"{{ {step.verb} = {detail} }}"
