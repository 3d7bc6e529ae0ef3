"""What the engine raises for bad input. Every message names the cause."""

import reprlib

LONGEST_QUOTE = 40


class KitError(ValueError):
    """Input that the engine cannot use. The other errors are kinds of this one.

    >>> issubclass(kit.CardError, kit.KitError), issubclass(kit.KitError, ValueError)
    (True, True)
    """


class CardError(KitError):
    """Something that is not a card, or a card that turns up twice.

    >>> kit.best_hand("As As Kd Qh 2c")
    Traceback (most recent call last):
    kit.engine.errors.CardError: As (A♠) appears twice, but a deck has one.
    """

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self.culprit = culprit  # as it was typed, so that a form can point at it


class RuleError(KitError):
    """A game or a house rule that does not exist, or a value that a rule cannot take.

    >>> kit.IronCross(cap=3)
    Traceback (most recent call last):
    kit.engine.errors.RuleError: cap must be False or True, not 3.
    """


class UnknownName(RuleError, KeyError):
    """A name that is not among the games, or the chapters."""

    __str__ = RuleError.__str__


class TableError(KitError):
    """A table that the game could never produce.

    >>> kit.Bingo().start(players=9)
    Traceback (most recent call last):
    kit.engine.errors.TableError: Bingo is for 2 to 7 players, not 9.
    """


class ChoiceError(KitError):
    """A choice that is not open to the player.

    >>> kit.Bingo().start().finish("steady").choose("call")
    Traceback (most recent call last):
    kit.engine.errors.ChoiceError: The play is over, so 'call' can't be chosen.
    """


class CodeError(KitError):
    """A play code that cannot be opened.

    >>> kit.load("hello")
    Traceback (most recent call last):
    kit.engine.errors.CodeError: 'hello' is not a play code. A play code starts with 'k1'.
    """


class _Brief(reprlib.Repr):
    """A repr that stays quick however long, deep or large the value is."""

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() <= 128 else "a huge number"

    def repr_str(self, x: str, level: int) -> str:
        return repr(x[:LONGEST_QUOTE])


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to sit in a message."""
    text = _Brief().repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
