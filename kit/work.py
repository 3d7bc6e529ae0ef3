"""Long work is a generator of progress. Whoever steps it shows how far it has got, or stops."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from kit.engine.errors import KitError, quoted

T = TypeVar("T", covariant=True)


class Progress(NamedTuple, Generic[T]):
    """How far some work has got."""

    done: int
    total: int
    so_far: T | None = None
    """The result if the work stops here, where part of it gives one."""


Work: TypeAlias = Iterator[Progress[T]]
Watcher: TypeAlias = Callable[[int, int], object]
"""It is told (done, total), and returns False to stop the work."""


def result(work: Work[T]) -> T:
    """Do all of the work now."""
    found = deque(work, maxlen=1)[0].so_far
    assert found is not None
    return found


def watched(work: Work[T], watcher: Watcher | None, at_least: int = 0) -> Work[T]:
    """The work, cut short if the watcher says so once `at_least` of it is done."""
    if watcher is not None and not callable(watcher):
        raise KitError(f"progress must be a function of (done, total), not {quoted(watcher)}.")
    for progress in work:
        yield progress
        answer = watcher(progress.done, progress.total) if watcher else None
        if repr(answer) in ("False", "np.False_") and progress.done >= at_least:
            return
