"""Setting out a table of any recipe, and dealing again until it makes a point."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

from kit.engine.cards import Card, known
from kit.engine.recipes import Face, Recipe, RecipeStep, Verb
from kit.engine.table import DEFAULT_NAMES, Seat, Table
from kit.games.recipes.rules import RecipeGame
from kit.teaching.levels import POT
from kit.teaching.question import Dice, Question, need
from kit.teaching.scene import YOU, Scene

Asker: TypeAlias = Callable[[Any, Dice], Question]
"""Makes a question from one deal, or raises `Misdeal`."""
FUSSY = 200


def prefer(dice: Dice, condition: object) -> None:
    """Like `need`, for what only makes a deal clearer. Some recipes never allow it."""
    need(condition or dice.shuffles > FUSSY)


def set_out(
    game: RecipeGame,
    dice: Dice,
    players: int = 2,
    stage: int | None = None,
    planted: Mapping[tuple[int, int], int] = {},
) -> Table:
    """The table after so many steps, or else at the showdown, with the last player dealing.

    `planted` gives the rank of some cards, by seat and place. No other card brings an extra one.
    """
    plan, faces = game.plan, game.plan.faces(stage=stage)
    chosen = dict(zip(planted, dice.ranked(*planted.values()), strict=True))

    def card(seat: int, place: int) -> Card:
        barred = plan.extra if faces[place] == Face.UP else None
        return chosen.get((seat, place)) or dice.deal(1, lambda card: card.rank != barred)[0]

    seats = tuple(
        Seat(name, game.starting_chips, tuple(card(seat, place) for place in range(len(faces))))
        for seat, name in enumerate(DEFAULT_NAMES[: game.size_near(players)])
    )
    done = plan.steps[:stage]
    board = dice.deal(sum(step.count for step in done if step.verb == Verb.LAY))
    up, rolled = (
        known(seat.cards[at] for at, face in enumerate(faces) if face == way for seat in seats)
        for way in (Face.UP, Face.ROLLED)
    )
    turned = (board[place] for step in done if turns_up(step) for place in step.places)
    table = Table(
        seats, len(seats) - 1, board, POT, frozenset(chain(up, rolled, turned)),
        exposed=up + rolled, dealt_up=up, stage=len(done),
    )  # fmt: skip
    return table.all_face_up() if stage is None else table


def turns_up(step: RecipeStep) -> bool:
    """Whether some shared cards come into sight."""
    return step.verb == Verb.TURN or (step.verb == Verb.LAY and step.up)


def deals_up(step: RecipeStep) -> bool:
    return step.verb == Verb.DEAL and step.up


def stages(plan: Recipe, fits: Callable[[RecipeStep], object]) -> list[int]:
    """The places of some steps, from 0."""
    return [stage for stage, step in enumerate(plan.steps) if fits(step)]


def saying(table: Table, words: Sequence[str]) -> Table:
    """The table once each player has said high, low, pig, in or out."""
    need(len(words) == len(table.seats))
    for seat, word in enumerate(words):
        if word in ("in", "out"):
            table = table.with_seat(seat, said=word, status="in" if word == "in" else "folded")
        else:
            table = table.with_seat(seat, declared=word)
    return table


def as_first_sees(table: Table) -> Table:
    """With the others' face-down cards unknown."""
    seen = frozenset({*table.cards(0), *table.exposed, *table.showing(table.board)})
    return table.knowing(seen)._replace(face_up=table.face_up & seen)


def your_cards(game: RecipeGame, table: Table) -> Scene:
    """The first seat's cards as the learner's, beside the board."""
    closeup = Scene.closeup_of(game, table)
    return closeup.with_seats([Seat(YOU, cards=table.seats[0].cards)])


def you_last(closeup: Scene) -> Scene:
    """With the first seat as the learner, who is drawn nearest."""
    first, *others = closeup.table.seats
    return closeup.with_seats([*others, first._replace(name=YOU)])
