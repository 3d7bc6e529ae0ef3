"""The players' faces. One is made from a name and a mood that all can see, and never from cards."""

from functools import lru_cache
from typing import Literal, TypeAlias
from zlib import crc32

from markupsafe import Markup

from widgets.draw.svg import CREAM, GOLD, HUES, INK, Box
from widgets.markup import join, tag

Mood: TypeAlias = Literal["waiting", "to act", "folded", "won", "lost"]

# Each face fills a circle of radius 20 about the origin.
_SHOULDERS = "M-14 14.3Q0 5 14 14.3A20 20 0 0 1-14 14.3Z"
_HAIR_COLOURS = ("#2b1d16", "#6b3a1e", "#1d2440", "#8a2f22", "#4a2a55")
_HAIRCUTS = (
    "M-12.5-1Q-14-15 0-15Q14-15 12.5-1Q10-8 4-9Q-4-5-12.5-1Z",
    "M-14 10Q-17-15 0-15Q17-15 14 10H10.5Q13-4 0-10Q-13-4-10.5 10Z",
    "M-12-3A5 5 0 0 1-10-12A6 6 0 0 1 0-15A6 6 0 0 1 10-12A5 5 0 0 1 12-3Q0-12-12-3Z",
    "M-12.5-2Q-13-13-4-14A4.5 4.5 0 1 1 4-14Q13-13 12.5-2Q8-8 0-8Q-8-8-12.5-2Z",
    "M-13.5 5Q-15-15 0-15Q15-15 13.5 5H11V-6H-11V5Z",
)
_OPEN_EYES = "M-4.8-1v1.2M4.8-1v1.2"
_EYES: dict[Mood, str] = {"folded": "M-7 0q2.2 2 4.4 0M2.6 0q2.2 2 4.4 0"}
_EYES["won"] = "M-7 .5q2.2-3 4.4 0M2.6 .5q2.2-3 4.4 0"
_SMILE, _GRIN = "M-4 6q4 3.4 8 0", "M-6 4.6H6Q5 10.5 0 10.5T-6 4.6Z"
_MOUTHS: dict[Mood, str] = {
    "to act": "M-1 7.5l4.5-1",
    "folded": "M-2.5 7.5h5",
    "won": _GRIN,
    "lost": "M-3.6 8.4q3.6-3.2 7.2 0",
}


def _shape(outline: str, fill: str) -> Markup:
    return tag("path", d=outline, fill=fill)


def _line(outline: str, width: float = 1.4, stroke: str = INK, fill: str = "none") -> Markup:
    return tag("path", d=outline, fill=fill, stroke=stroke, stroke_width=width)


# For each kind of bot: its backdrop, its mouth at rest, and what it wears.
MANNERS = {
    "steady": (  # a neat parting, spectacles and a bow tie
        "#3f6fb5",
        "M-3.2 7h6.4",
        _shape("M-12.5-2Q-14-15 0-15Q14-15 12.5-2Q11-8-4-9.5Q-10-8-12.5-2Z", "#59616e")
        + _line("M-1-.5a4 4 0 1 0 0 .1h2a4 4 0 1 1 0 .1", 1.2)
        + _shape("M-5 13L5 18.5V13L-5 18.5Z", INK),
    ),
    "reckless": (  # hair on end, a headband and one eyebrow up
        "#c8372d",
        "M-6 5.5L6.5 3.5Q6 10 .5 10T-6 5.5Z",
        _shape("M-12-5L-17-13L-10-12L-10-20L-4-15L0-23L4-15L11-20L10-12L17-13L12-5Z", GOLD)
        + _line("M-11.5-6.5Q0-10 11.5-6.5", 3)
        + _line("M-8-4.4l5 1.4M2.5-3.6l5-1.4"),
    ),
    "coached": (  # a cap, and the coach in its ear
        "#7a55c0",
        "M-3 7q3.5 1.6 6.5-1",
        _shape("M-12.5-5Q-12-16.5 0-16.5T12.5-5Z", CREAM)
        + _line("M-12-5.5H17", 3, "#1d2440")
        + _line("M-12.5-1v4", 4.5)
        + _line("M-12.5 3Q-12 9-6.5 9"),
    ),
}


def face(name: str, manner: str, mood: Mood, box: Box) -> Markup:
    x, y = box.centre
    place = f"translate({x:.1f} {y:.1f}) scale({box.width / 40:.3f})"
    return tag("g", _face(name, manner, mood), transform=place, cls="kt-portrait", data_mood=mood)


@lru_cache(maxsize=256)
def _face(name: str, manner: str, mood: Mood) -> Markup:
    look = crc32(name.encode(errors="replace"))
    hair = _shape(_HAIRCUTS[look // 8 % 5], _HAIR_COLOURS[look // 40 % 5])
    backdrop, at_rest, worn = MANNERS.get(manner, ("#5fa88c", _SMILE, hair))
    mouth = _MOUTHS.get(mood, at_rest)
    ring = {"stroke": GOLD, "stroke_width": 3} if mood in ("to act", "won") else {"stroke": INK}
    rays = {"stroke": GOLD, "stroke_width": 7, "stroke_dasharray": "3.5 8.5", "fill": "none"}
    drawing = join(
        mood == "won" and tag("circle", r=23, stroke_linecap="butt", **rays),
        tag("circle", r=20, fill=backdrop, **ring),
        _shape(_SHOULDERS, CREAM),
        tag("circle", r=12.5, fill=HUES[look % 7]),
        worn,
        _line(_EYES[mood]) if mood in _EYES else _line(_OPEN_EYES, 2.6),
        _line(mouth, fill="#fff" if mouth.endswith("Z") else "none"),
        mood == "folded" and tag("circle", r=20.5, fill="#14201b", opacity=0.5),
    )
    size = "scale(.86)" if mood == "won" else None  # to leave room for its rays
    return tag("g", drawing, transform=size, stroke_linecap="round", stroke_linejoin="round")
