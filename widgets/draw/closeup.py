"""A level's close-up, drawn as a scene."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from kit.course.levels import Closeup, Target
from kit.course.scene import Targets
from widgets.draw import close


@dataclass(frozen=True)
class Taps:
    values: Mapping[Target, int] = field(default_factory=dict)
    picked: Collection[Target] = ()
    mistaken: Collection[Target] = ()
    toggles: bool = False


def closeup(view: Closeup, taps: Taps) -> Markup:
    values = {target: str(value) for target, value in taps.values.items()}
    picked, mistaken = ([values[one] for one in some] for some in (taps.picked, taps.mistaken))
    targets = Targets.among(
        view.scene, values, action="tap", picked=picked, mistaken=mistaken, toggles=taps.toggles
    )
    return close.closeup(view.scene.but(targets=targets))


def in_words(view: Closeup) -> str:
    return close.in_words(view.scene)


def target_words(view: Closeup, target: Target) -> str:
    return close.target_words(view.scene, target)
