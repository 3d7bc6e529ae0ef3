"""As much of anywidget and ipywidgets as a lesson needs. The real ones would double the wait."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from types import ModuleType
from typing import Any

import traitlets


class Widget(traitlets.HasTraits):
    """What a `Panel` asks of its base. The host reads its traits, and empties its `outbox`."""

    layout, comm = None, True

    def __init__(self, model_id: str = "", layout: object = None, **traits: Any) -> None:
        self.model_id = model_id
        self.outbox: list[dict[str, Any]] = []
        super().__init__(**traits)

    def send(self, content: dict[str, Any]) -> None:
        self.outbox.append(content)

    def hold_sync(self) -> AbstractContextManager[None]:
        return nullcontext()

    def on_msg(self, callback: Callable[..., None]) -> None: ...

    def send_state(self, names: object = None) -> None: ...

    def close(self) -> None: ...


class InertWidget:
    """Anything from ipywidgets. It does nothing, but a box still shows our screens."""

    was_used = False

    def __init__(self, children: object = (), *_: object, **traits: object) -> None:
        InertWidget.was_used = True
        self.children = children if isinstance(children, list | tuple) else ()
        vars(self).update(traits)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return InertWidget

    def leaves(self) -> Iterator[object]:
        for child in self.children:
            yield from child.leaves() if isinstance(child, InertWidget) else [child]
        if not self.children:
            yield self


def install() -> None:
    """Call this before any screen is imported."""
    anywidget, ipywidgets = ModuleType("anywidget"), ModuleType("ipywidgets")
    vars(anywidget).update(AnyWidget=Widget)
    vars(ipywidgets).update(__getattr__=InertWidget.__getattr__.__get__(ipywidgets))
    sys.modules.update(anywidget=anywidget, ipywidgets=ipywidgets)
