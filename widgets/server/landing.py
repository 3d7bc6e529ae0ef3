"""What the landing page offers, from a server or on a static site."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import kit
from kit.probability import CHAPTERS
from widgets.draw import emblem
from widgets.screens import assets
from widgets.server.lessons import Lesson

TEMPLATE = "kitchen-table"
TEMPLATE_FOLDER = Path(__file__).parent / "voila" / "templates" / TEMPLATE
OPENING = "basics"
BLURBS = {
    "deal-it-for-real": "Lay your phone by a real deck. It prompts the dealer, and keeps the tab.",
    "referee": "Enter the cards of a hand that you played, and get the verdict or the odds.",
    "write-a-bot": "Turn your way of playing into a few lines of Python, and enter the tournament.",
    "invent-a-game": "Write the rules of your own game, and get a table to play it on.",
    "presenter": "Put a hand on the projector, and let the room choose before you reveal it.",
} | {slug: chapter.question for slug, chapter in CHAPTERS.items()}
SHELVED = {
    "hosting": ("deal-it-for-real", "referee"),
    "teaching": ("presenter",),
    "chapters": CHAPTERS,
}
COMMANDS = {
    "hosting": [
        ("A seat on every phone", "No deck needed. Bots fill the empty chairs.", "night --share"),
    ],
    "teaching": [
        ("A class vote", "The room chooses from its phones.", "class --share"),
        ("Tables of students", "They play, and the projector counts.", "night --share --tables 8"),
        (
            "Handouts",
            "A rule card, a worksheet and its key, to print.",
            f"handout {min(kit.GAMES)}",
        ),
    ],
    "coding": [("The notebooks", "Your own copy, to read and to change.", "lab")],
}
"""By shelf, what has no page of its own: its name, what it is, and the command."""


def shelves(offered: Iterable[Lesson]) -> dict[str, Any]:
    """The values for `landing.html`: the opening lesson, every game, and the other lessons."""
    lessons = list(offered)
    # Of two with one slug, the first has its place, and the second is among the others.
    first = {lesson.slug: lesson for lesson in reversed(lessons)}
    placed = [first.get(slug) for slug in chain(kit.GAMES, [OPENING], *SHELVED.values())]
    rest = [lesson for lesson in lessons if lesson not in placed]
    place = {slug: lessons.index(lesson) for slug, lesson in first.items()}
    slugs = sorted(kit.GAMES, key=lambda slug: place.get(slug, len(lessons)))
    return {
        "games": [(kit.GAMES[slug](), _emblem(slug), first.get(slug)) for slug in slugs],
        "opening": first.get(OPENING),
        **{name: [first[slug] for slug in own if slug in first] for name, own in SHELVED.items()},
        "others": [lesson for lesson in rest if not lesson.needs_code],
        "coding": [lesson for lesson in rest if lesson.needs_code],
        "blurbs": BLURBS,
        "commands": COMMANDS,
        "script": assets.LESSON_SCRIPT,
    }


@cache
def _emblem(slug: str) -> str:
    return emblem(kit.GAMES[slug]())
