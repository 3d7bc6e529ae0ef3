"""A time limit on a learner's bot. With no threads, a stuck one would take the page with it."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

import kit

SECONDS_A_CHOICE = 5
_OURS = str(Path(kit.__file__).parent)


class _TimeUp(BaseException):
    """Not an Exception, so that the bot's own `except` doesn't swallow it."""


def with_time_limit(bot: Callable[[kit.View], str]) -> Callable[[kit.View], str]:
    """The bot, made to raise an error if it loops for too long over one choice."""

    def choose(view: kit.View) -> str:
        due, tracer = monotonic() + SECONDS_A_CHOICE, sys.gettrace()

        def check(frame: FrameType, event: str, _: object) -> Any:
            if monotonic() > due:
                raise _TimeUp
            return None if frame.f_code.co_filename.startswith(_OURS) else check

        sys.settrace(check)
        try:
            return bot(view)
        except _TimeUp:
            raise TimeoutError(
                f"no choice after {SECONDS_A_CHOICE} seconds. Is it stuck in a loop?"
            ) from None
        except SystemExit:
            raise RuntimeError("a bot must return its choice, and not exit") from None
        finally:
            sys.settrace(tracer)

    return choose
