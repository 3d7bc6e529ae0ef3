"""Changing a recipe one thing at a time, so that it can always be played.

A change brings along any other that it needs, and says so. One that can't be made raises a
`RuleError` in a host's words.

>>> draft, said = Draft.of(kit.RECIPES["five-card-draw"]).with_new_step(4, "high-low")
>>> said[0]
'Players declare for a half, so the pot is now split between high and low.'
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count as counting
from typing import Any, NamedTuple, Self

from kit.engine.cards import DECK
from kit.engine.errors import RuleError
from kit.engine.hands import MOST_CARDS
from kit.engine.recipes import MOST_STEPS, Face, Recipe, RecipeStep, Verb, read_recipe, write_recipe
from kit.engine.scoring import Half, WildRule
from kit.engine.table import Layout
from kit.engine.words import counted_in_words, spelled
from kit.games.recipes import RECIPES

ONE_ROW, OWN_SHAPE = "One row", "Its own shape"
_ROWS = {"top row": (0, 1, 2), "middle row": (3, 4, 5), "bottom row": (6, 7, 8)}
_COLUMNS = {"left column": (0, 3, 6), "middle column": (1, 4, 7), "right column": (2, 5, 8)}
_DIAGONALS = {"down diagonal": (0, 4, 8), "up diagonal": (6, 4, 2)}
SHAPES = {
    ONE_ROW: Layout(),
    "A cross": Layout(". 0 . / 3 4 1 / . 2 .", {"row": (3, 4, 1), "column": (0, 4, 2)}),
    "Two rows of three": Layout("0 2 4 / 1 3 5", {"top row": (0, 2, 4), "bottom row": (1, 3, 5)}),
    "Two rows of five": Layout(
        "0 2 4 6 8 / 1 3 5 7 9", {"top row": (0, 2, 4, 6, 8), "bottom row": (1, 3, 5, 7, 9)}
    ),
    "A square": Layout("0 1 2 / 3 4 5 / 6 7 8", _ROWS | _COLUMNS | _DIAGONALS),
}
NEW_STEPS = {
    "deal": RecipeStep(Verb.DEAL, 1),
    "bet": RecipeStep(Verb.BET, way="left"),
    "lay": RecipeStep(Verb.LAY, 1, up=True),
    "turn": RecipeStep(Verb.TURN, 1),
    "draw": RecipeStep(Verb.DRAW, 1),
    "discard": RecipeStep(Verb.DISCARD, 1),
    "pass": RecipeStep(Verb.PASS, 1, way="left"),
    "roll": RecipeStep(Verb.ROLL, 1),
    "high-low": RecipeStep(Verb.DECLARE, way="high-low"),
    "in-out": RecipeStep(Verb.DECLARE, way="in-out"),
}
NOTHING_TO_TURN = "A shared card must be laid face down before it can be turned up."


class Changed(NamedTuple):
    draft: "Draft"
    said: tuple[str, ...] = ()
    """What else had to change."""


@dataclass(frozen=True)
class Draft:
    """A recipe that is being changed. Each `with_` method returns a `Changed`."""

    text: str
    own_shape: Layout
    """The layout that it began with, which is kept whole however many cards are laid."""
    shape: str

    @classmethod
    def of(cls, text: str) -> Self:
        layout = read_recipe(text).layout
        if layout == _fitted(Layout(), len(layout.places)):
            return cls(text, Layout(), ONE_ROW)
        named = (name for name, shape in SHAPES.items() if shape == layout)
        return cls(text, layout, next(named, OWN_SHAPE))

    @cached_property
    def plan(self) -> Recipe:
        return read_recipe(self.text)

    @property
    def shapes(self) -> dict[str, Layout]:
        return SHAPES if self.own_shape in SHAPES.values() else {OWN_SHAPE: self.own_shape} | SHAPES

    # Steps. A stage is a step's place, from 0.

    def with_new_step(self, stage: int, kind: str) -> Changed:
        plan, step = self.plan, NEW_STEPS[kind]
        if step.verb == Verb.BET and _cards_show(plan.steps[:stage]):
            step = replace(step, way="showing")
        if step.verb == Verb.TURN:
            if not (places := face_down(plan.steps[:stage])):
                raise RuleError(NOTHING_TO_TURN)
            never_turned = [place for place in places if place in face_down(plan.steps)]
            step = replace(step, places=((never_turned or places)[0],))
        steps = *plan.steps[:stage], step, *plan.steps[stage:]
        if step.declares_halves and any(other.declares_halves for other in plan.steps):
            raise RuleError("The players declare high or low already. Move that step instead.")
        if step.declares_halves and not _is_high_low(plan.halves):
            said = "Players declare for a half, so the pot is now split between high and low."
            return self._with(said, steps=steps, halves=(Half(), Half(is_low=True)))
        return self._with(steps=steps)

    def with_step(self, stage: int, **fields: Any) -> Changed:
        steps = list(self.plan.steps)
        steps[stage] = replace(steps[stage], **fields)
        return self._with(steps=tuple(steps))

    def with_place_turned(self, stage: int, place: int, is_turned: bool) -> Changed:
        others = tuple(other for other in self.plan.steps[stage].places if other != place)
        if not (places := (*others, place) if is_turned else others):
            raise RuleError("This step must turn up a card. Choose another first, or remove it.")
        return self.with_step(stage, places=places)

    def with_step_removed(self, stage: int) -> Changed:
        return self._with(steps=self.plan.steps[:stage] + self.plan.steps[stage + 1 :])

    def with_step_moved(self, stage: int, to: int) -> Changed:
        steps = list(self.plan.steps)
        steps.insert(to, steps.pop(stage))
        if _turnable(steps) != tuple(steps):
            raise RuleError(NOTHING_TO_TURN)
        return self._with(steps=tuple(steps))

    # The cards

    def with_shape(self, name: str) -> Changed:
        """The last shared cards are added or taken away, to fill it."""
        steps, size = list(self.plan.steps), len(self.shapes[name].places)
        more = size - len(self.plan.layout.places) if size else 0
        said = f"That shape has {counted_in_words(size, 'card')}, so the steps now lay that many."
        if more and not self.plan.layout.places:
            steps.insert(_after_first_deal(steps), RecipeStep(Verb.LAY, up=True))
        left = more
        for stage, step in reversed([*enumerate(steps)]):
            if step.verb == Verb.LAY:
                steps[stage] = replace(step, count=max(step.count + left, 0))
                left -= steps[stage].count - step.count
        kept = tuple(step for step in steps if step.verb != Verb.LAY or step.count)
        return replace(self, shape=name)._with(*[said] if more else [], steps=kept)

    def with_use(self, use: int | None) -> Changed:
        return self._with(use=use)

    def with_wild(self, wild: WildRule) -> Changed:
        return self._with(wild=wild)

    def with_extra(self, rank: int | None) -> Changed:
        return self._with(extra=rank)

    # The pot

    def with_blinds(self, has_blinds: bool) -> Changed:
        if not has_blinds or self.plan.having(Verb.BET):
            return self._with(has_blinds=has_blinds)
        steps = list(self.plan.steps)
        steps.insert(_after_first_deal(steps), NEW_STEPS["bet"])
        said = "Blinds need a round of betting, so there is one after the deal."
        return self._with(said, has_blinds=True, steps=tuple(steps))

    def with_halves(self, halves: tuple[Half, ...]) -> Changed:
        if len({half.name for half in halves}) < len(halves):
            raise RuleError("The two halves of the pot must go to different kinds of hand.")
        steps = tuple(step for step in self.plan.steps if not step.declares_halves)
        if _is_high_low(halves) or steps == self.plan.steps:
            return self._with(halves=halves)
        said = "Declaring needs a high half and a low half, so nobody declares now."
        return self._with(said, halves=halves, steps=steps)

    def with_matching(self, losers_match: bool) -> Changed:
        if not losers_match:
            return self._with(losers_match=False)
        steps, said = tuple(step for step in self.plan.steps if step.verb != Verb.BET), []
        if steps != self.plan.steps:
            said.append("Nobody bets when the losers match the pot, so the betting has gone.")
        if NEW_STEPS["in-out"] not in steps:
            steps += (NEW_STEPS["in-out"],)
            said.append("The players now say in or out at the end.")
        return self._with(*said, losers_match=True, steps=steps)

    def _with(self, *said: str, **fields: Any) -> Changed:
        before, wanted = self.plan, replace(self.plan, **fields)
        if len(wanted.steps) > MOST_STEPS:
            raise RuleError(f"A game has at most {MOST_STEPS} steps. Remove one first.")
        plan, mends = _mended(wanted)
        shape = self.shapes[self.shape]
        laid = sum(step.count for step in plan.having(Verb.LAY))
        plan = replace(plan, layout=_fitted(shape, laid))
        # A mend may follow from a change of steps, but must not take back what was asked for.
        if mends and (wanted.steps == before.steps or write_recipe(plan) == write_recipe(before)):
            raise RuleError(f"{mends[0].need}. {mends[0].advice}.")
        if (plan := playable(plan)) == before:
            return Changed(self)
        said += tuple(f"{mend.need}, so {mend.result}." for mend in mends)
        if shape.places and laid and laid != len(before.layout.places):
            said += _misfit(shape, laid)
        if (slug := RECIPES.key_for(before.name)) and RECIPES[slug] == self.text:
            # The kit's own words may no longer be true of it.
            plan = replace(plan, name=f"Our {plan.name}", tagline="", also_called="", note="")
        return Changed(replace(self, text=write_recipe(plan)), said)


# What can't be played

_REFUSALS = {
    "must deal the players": "The players need some cards, so one deal must stay.",
    "nobody has a card": "Nobody would have a card yet. A deal must come first.",
    r"can't (\w+) (\d+ cards?): a player has (\d+(?: face down)?)": (
        r"A player can't \1 \2 if they have only \3. Deal more before that step, or \1 fewer."
    ),
    "leaves no hand": "The players would throw away all their cards. They must keep one.",
    "gives? a player": (
        f"A player would have more than {MOST_CARDS} cards to choose from. "
        "Deal fewer, or lay fewer shared cards."
    ),
    f"a deck has|lay must be .* {len(DECK)}": "One deck would not be enough, even for two players.",
    "layout has at most": "There is no room on the table for more shared cards.",
    r"name is too long: (\d+)": r"A name has at most \1 letters.",
    "recipe is too long": "The game would be too long to send. Make its note shorter.",
}
CANNOT_BE_PLAYED = "The game could not be played that way, so nothing has changed."


def playable(plan: Recipe) -> Recipe:
    """The recipe as the reader takes it. Its refusals name keys, which a host never sees."""
    try:
        return read_recipe(write_recipe(plan))
    except RuleError as error:
        for pattern, words in _REFUSALS.items():
            if found := re.search(pattern, str(error)):
                raise RuleError(found.expand(words)) from None
        raise RuleError(CANNOT_BE_PLAYED) from error


# Changes that follow from others


class Mend(NamedTuple):
    """A rule that has lost what it needs."""

    need: str
    result: str
    """What mending it does."""
    advice: str
    """What to do instead, if the rule has only just been asked for."""
    fields: dict[str, Any]


def _mended(plan: Recipe) -> tuple[Recipe, list[Mend]]:
    plan, mends = replace(plan, steps=_renumbered(plan.steps)), []
    while mend := next(_mends(plan), None):
        plan = replace(plan, **mend.fields)
        mends.append(mend)
    return plan, mends


def _mends(plan: Recipe) -> Iterator[Mend]:
    steps, wild = plan.steps, plan.wild
    deal_up, deal_down = "Deal a card face up first", "Deal one first"
    if (turnable := _turnable(steps)) != steps:
        need = "Only a face-down shared card can be turned up"
        result = "fewer are turned now" if len(turnable) == len(steps) else "some turning has gone"
        yield Mend(need, result, "Lay one first", {"steps": turnable})
    for stage, step in enumerate(steps):
        if step.way == "showing" and not _cards_show(steps[:stage]):
            left = *steps[:stage], NEW_STEPS["bet"], *steps[stage + 1 :]
            need = f"No player has a card showing at step {stage + 1}"
            yield Mend(need, "that bet starts on the dealer's left", deal_up, {"steps": left})
    bets = plan.having(Verb.BET)
    if plan.has_blinds and not bets:
        need = "Blinds need a round of betting"
        yield Mend(need, "everyone antes instead", "Add one first", {"has_blinds": False})
    if plan.losers_match and (bets or NEW_STEPS["in-out"] not in steps):
        need = "Matching the pot needs “in or out” and no betting"
        yield Mend(need, "the losers no longer match", "Change the steps", {"losers_match": False})
    if plan.use and plan.use > plan.held > 0:
        need = f"A player holds only {counted_in_words(plan.held, 'card')}"
        yield Mend(need, f"a hand uses {spelled(plan.held)}", "Deal more first", {"use": plan.held})
    if wild.shared is not None and not plan.having(Verb.LAY):
        need, fields = "There is no shared card", {"wild": wild._replace(shared=None)}
        yield Mend(need, "none is wild", "Add a step that lays one first", fields)
    if not any(step.up for step in plan.having(Verb.DEAL)):
        need = "No card is dealt face up to a player"
        if plan.extra is not None:
            yield Mend(need, "none brings an extra card", deal_up, {"extra": None})
        if wild.after:
            fields = {"wild": wild._replace(after=())}
            yield Mend(need, "none makes the next one wild", deal_up, fields)
    if not _keeps_a_hole_card(plan):
        need = "No card stays face down"
        if wild.low_hole:
            fields = {"wild": wild._replace(low_hole=False)}
            yield Mend(need, "the lowest one is no longer wild", deal_down, fields)
        if (halves := tuple(half for half in plan.halves if half.suit is None)) != plan.halves:
            yield Mend(need, "a suit no longer wins", deal_down, {"halves": halves or (Half(),)})


def _keeps_a_hole_card(plan: Recipe) -> bool:
    with suppress(ValueError):  # it parts with cards that it hasn't got, which will be refused
        return Face.DOWN in plan.faces()
    return True


def _cards_show(steps: Iterable[RecipeStep]) -> bool:
    return any(step.verb == Verb.ROLL or (step.verb == Verb.DEAL and step.up) for step in steps)


def _is_high_low(halves: Iterable[Half]) -> bool:
    return {half.name for half in halves} == {"high", "low"}


def _after_first_deal(steps: Sequence[RecipeStep]) -> int:
    stage = next(at for at, step in enumerate(steps) if step.verb == Verb.DEAL)
    while stage < len(steps) and steps[stage].verb == Verb.DEAL:
        stage += 1
    return stage


# Shared cards

GONE = -1
"""The place of a card that is no longer laid."""


def face_down(steps: Sequence[RecipeStep]) -> list[int]:
    """The places whose cards are face down after these steps."""
    turned = {at for step in steps if step.up or step.verb == Verb.TURN for at in step.places}
    laid = (at for step in steps if step.verb == Verb.LAY for at in step.places)
    return [place for place in laid if place not in turned]


def _renumbered(steps: Sequence[RecipeStep]) -> tuple[RecipeStep, ...]:
    """Places go by the order of laying. A turn follows its cards to their new numbers."""
    numbers, moved, laid = counting(), dict[int, int](), []
    for step in steps:
        places = tuple(next(numbers) for _ in range(step.count if step.verb == Verb.LAY else 0))
        moved.update(zip(step.places, places, strict=False))
        laid.append(places)
    return tuple(
        replace(step, places=places or tuple(moved.get(place, GONE) for place in step.places))
        for step, places in zip(steps, laid, strict=True)
    )


def _turnable(steps: Iterable[RecipeStep]) -> tuple[RecipeStep, ...]:
    """Each turn with only those of its cards that are face down by then, if it has any."""
    kept: list[RecipeStep] = []
    for step in steps:
        if step.verb != Verb.TURN:
            kept.append(step)
        elif places := tuple(place for place in step.places if place in face_down(kept)):
            kept.append(replace(step, places=places))
    return tuple(kept)


def _fitted(shape: Layout, laid: int) -> Layout:
    """Spare places are left empty. Spare cards go in a row underneath, and count in every line."""
    if laid == len(shape.places):
        return shape
    spare = tuple(range(len(shape.places), laid))
    rows = [
        [mark if mark != "." and int(mark) < laid else "." for mark in row.split()]
        for row in shape.grid.split("/")
    ]
    rows = [row for row in (*rows, [*map(str, spare)]) if set(row) - {"."}]
    lines = {
        name: (*(at for at in line if at < laid), *spare) for name, line in shape.lines.items()
    }
    grid = " / ".join(map(" ".join, rows))
    return Layout(grid, {name: places for name, places in lines.items() if places})


def _misfit(shape: Layout, laid: int) -> tuple[str, ...]:
    room = f"The shape has room for {counted_in_words(len(shape.places), 'card')}"
    if laid < len(shape.places):
        return (f"{room}, so it is not full.",)
    in_lines = ", and count in every line" if shape.lines else ""
    return (f"{room}. Any more go underneath{in_lines}.",) if laid > len(shape.places) else ()
