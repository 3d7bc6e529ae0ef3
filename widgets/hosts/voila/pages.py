"""What is served with no kernel: the landing page and those behind it, rule cards and files."""

import os
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from jinja2 import Environment, FileSystemLoader
from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler, StaticFileHandler, authenticated
from traitlets.config import Config

import kit
from kit.engine.errors import UnknownName
from kit.teaching.chapters import CHAPTERS
from widgets import screens
from widgets.draw import emblem
from widgets.hosts.lessons import (
    HANDING_IN,
    LESSONS,
    TRAINING,
    Lesson,
    is_for_any_recipe,
    lessons_in,
    lessons_to_serve,
    recipe_lesson,
)
from widgets.hosts.prose import Prose, staged
from widgets.paper import rule_card
from widgets.screens.game_links import game_named
from widgets.screens.house_rules import with_rules
from widgets.screens.offer import FIRST_FAMILY, OUR_FAMILY, on_offer

TEMPLATE = "kitchen-table"
TEMPLATE_FOLDER = Path(__file__).parent / "templates" / TEMPLATE
OPENING, BUILDER = "basics", "build-a-game"
BLURBS = {
    "deal-it-for-real": "Play with real cards. Your phone guides the dealer, and counts the chips.",
    "referee": "Enter the cards of a hand that you played, and get the verdict or the odds.",
    "build-a-game": "Choose the deal, the wild cards and what wins. Then play it, or send it.",
    "write-a-bot": "Turn your way of playing into a few lines of Python, and enter the tournament.",
    "invent-a-game": "Write the rules of your own game, and get a table to play it on.",
    "write-a-lesson": "Ask your own questions, on a web page, in a class vote or on paper.",
    "presenter": "Put a hand on the projector, and let the room choose before you reveal it.",
} | {slug: chapter.question for slug, chapter in CHAPTERS.items()}
SHELVED = {
    "hosting": ("deal-it-for-real", "referee"),
    "teaching": ("presenter", "write-a-lesson"),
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


class Audience(NamedTuple):
    """People who are not here to learn a game, and have a page of their own."""

    shelf: str
    address: str
    title: str
    about: str
    heading: str
    """Over its lessons."""


AUDIENCES = (
    Audience("hosting", "for-hosts", "For hosts",
             "Run a poker night, with real cards or with phones.", "At the table"),
    Audience("teaching", "for-teachers", "For teachers",
             "Set lessons, see who needs help, and let a class vote.", "In class"),
    Audience("coding", "for-coders", "For coders",
             "Every lesson is a Python notebook that you can change.", "With a little Python"),
)  # fmt: skip


def shelves(offered: Iterable[Lesson]) -> dict[str, Any]:
    """The values for the landing page and those behind it: every game, and every lesson."""
    by_name = {lesson.path.name: lesson for lesson in offered}
    hand_in, marks = (by_name.pop(name, None) for name in HANDING_IN)
    trainer, todays_hand = (by_name.pop(name, None) for name in TRAINING)
    lessons = list(by_name.values())
    # Of two with one slug, the first has its place, and the second is among the others.
    first = {lesson.slug: lesson for lesson in reversed(lessons)}
    placed = [first.get(slug) for slug in chain(kit.GAMES, [OPENING, BUILDER], *SHELVED.values())]
    for_any_recipe, families = recipe_lesson(lessons), on_offer().families
    rest = [lesson for lesson in lessons if lesson not in (*placed, for_any_recipe)]
    # A teacher's own lesson stays in sight, whatever it is about.
    coding = [one for one in rest if one.needs_code and (LESSONS / one.path.name).exists()]
    place = {slug: lessons.index(lesson) for slug, lesson in first.items()}
    slugs = sorted(kit.GAMES, key=lambda slug: place.get(slug, len(lessons)))
    return {
        "games": [(kit.GAMES[slug](), _emblem(slug), first.get(slug)) for slug in slugs],
        "first_games": families.pop(FIRST_FAMILY),
        "own_games": families.pop(OUR_FAMILY, []),
        "families": families,
        "by_slug": first,
        "for_any_recipe": for_any_recipe,
        "builder": first.get(BUILDER),
        "hand_in": hand_in,
        "marks": marks,
        "trainer": trainer,
        "todays_hand": todays_hand,
        "opening": first.get(OPENING),
        **{name: [first[slug] for slug in own if slug in first] for name, own in SHELVED.items()},
        "others": [lesson for lesson in rest if lesson not in coding],
        "coding": coding,
        "blurbs": BLURBS,
        "commands": COMMANDS,
        "audiences": AUDIENCES,
        "script": screens.LESSON_SCRIPT,
    }


@cache
def _emblem(slug: str) -> str:
    return emblem(kit.GAMES[slug]())


_PAGES = Environment(loader=FileSystemLoader(TEMPLATE_FOLDER), autoescape=True)
NOT_FOR_VOILA = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
"""Extensions that come with the homework extra, and only fail outside JupyterLab."""
TEACHERS_ONLY = "For the teacher"

Route = tuple[str, type, dict[str, Any]]


@dataclass(frozen=True)
class Site:
    """A folder of lessons, and the URLs at which its pages are served."""

    folder: Path
    home: str
    render: str
    lab: str | None = None
    teachers_key: str = ""
    """If there is one, only a browser that has shown it gets the teacher's lessons."""

    def is_key(self, shown: str) -> bool:
        return secrets.compare_digest(shown.encode(), self.teachers_key.encode())

    def is_open_to(self, visitor: RequestHandler, lesson: Lesson) -> bool:
        is_teacher = not self.teachers_key or self.is_key(visitor.get_cookie(_cookie(visitor), ""))
        return is_teacher or not lesson.is_the_teachers

    def files_for(self, visitor: RequestHandler) -> dict[str, Path]:
        """Only what is named by a lesson that this visitor may open."""
        lessons = (lesson for lesson in lessons_in(self.folder) if self.is_open_to(visitor, lesson))
        return {name: file for lesson in lessons for name, file in lesson.files.items()}

    def admit(self, visitor: RequestHandler, name: str) -> None:
        """Refuse a file that is no lesson, or a lesson that is not for this visitor."""
        lessons = {lesson.path.name: lesson for lesson in lessons_to_serve(self.folder)}
        if name not in lessons:
            raise HTTPError(404)
        if not self.is_open_to(visitor, lessons[name]):
            raise HTTPError(403, reason=TEACHERS_ONLY)

    def link(self, lesson: Lesson) -> str:
        """The URL of a lesson as an app."""
        return self.render + quote(lesson.path.name)

    def page(self, address: str) -> str:
        return self.home + address

    def card(self, slug: str) -> str:
        return f"{self.home}rules/{quote(slug)}"

    @property
    def linked_card(self) -> str:
        """A link's text follows this, for the card of a game that is not on offer."""
        return self.card("")

    def routes(self) -> list[Route]:
        """The handlers of the landing page, those behind it, and the rule cards."""
        return [
            (self.home + "?", Landing, {"site": self}),
            *(
                (self.page(audience.address), Landing, {"site": self, "audience": audience})
                for audience in AUDIENCES
            ),
            (self.home + r"rules/([^/]+)", RuleCardPage, {"site": self}),
        ]

    def voila_config(self) -> Config:
        """Let Voilà find our template, and return the settings that select it."""
        # Voilà looks for templates only in Jupyter's data folders, under voila/templates.
        folders = [str(Path(__file__).parents[1]), os.environ.get("JUPYTER_PATH")]
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
        settings = {
            "template": TEMPLATE,
            "extension_denylist": NOT_FOR_VOILA,
            "file_allowlist": [],  # beside JupyterLab, it would give pictures out with no login
            "allow_template_override": "NO",
            "allow_theme_override": "NO",  # the page reads ?theme= itself
            "resources": {
                "home": self.home,
                "lab": self.lab,
                "staged": staged,
                "Prose": Prose,
                "is_for_any_recipe": is_for_any_recipe,
                "script": screens.LESSON_SCRIPT,
                "style": screens.WORDS_STYLE,
            },
        }
        client = {"client_class": "widgets.hosts.voila.kernels.WakefulClient"}
        config = Config({"VoilaConfiguration": settings, "AsyncKernelManager": client})
        config.VoilaExporter.optimistic_validation = True  # once, and not after each of ten steps
        return config


def _cookie(visitor: RequestHandler) -> str:
    # A browser shares cookies between ports, and a teacher may run two servers.
    return f"kt-teacher-{urlsplit(visitor.request.full_url()).port}"


class TemplatePage(JupyterHandler):
    """A page, error pages included, drawn with our template."""

    def initialize(self, site: Site) -> None:
        self.site = site

    def get_template(self, name: str) -> Any:
        return _PAGES.get_template(name)


class Landing(TemplatePage):
    """Links the games and the lessons for a learner, or else those for another audience."""

    def initialize(self, site: Site, audience: Audience | None = None) -> None:
        self.site, self.audience = site, audience

    @authenticated
    def get(self) -> None:
        if key := self.get_query_argument("teacher", ""):
            if not self.site.is_key(key):
                raise HTTPError(403, reason=TEACHERS_ONLY)
            self.set_cookie(_cookie(self), key, httponly=True, samesite="Lax")
            self.redirect(self.site.home)  # the address bar may be on the projector
            return
        offered = (
            lesson
            for lesson in lessons_to_serve(self.site.folder)
            if self.site.is_open_to(self, lesson)
        )
        page = self.get_template("audience.html" if self.audience else "landing.html")
        values = {"site": self.site, "audience": self.audience, **shelves(offered)}
        self.write(page.render(base_url=self.base_url, **values))


class RuleCardPage(TemplatePage):
    """A game's rules on one printable page, under the address's house rules or the device's."""

    @authenticated
    def get(self, name: str) -> None:
        _, named, rules = self.request.query.partition("rules=")
        heading = "That link can’t be opened"
        try:
            game, heading = game_named(name)(), "Those house rules can’t be read"
            game = with_rules(game, rules) if named else game
        except UnknownName:
            raise HTTPError(404) from None
        except kit.KitError as error:
            self.set_status(400)
            page = self.get_template("error.html")
            self.write(page.render(base_url=self.base_url, refusal=(heading, str(error))))
            return
        extras = self.get_template("rule-card.html").render(
            base_url=self.base_url,
            slug=game.slug,
            script=screens.LESSON_SCRIPT,
            style=screens.WORDS_STYLE,
        )
        self.write(rule_card(game, Markup(extras)))


class NotFound(TemplatePage):
    """Any address that has no page."""

    def get(self) -> None:
        raise HTTPError(404)


Listing = Callable[[RequestHandler], Mapping[str, Path]]
"""The files that this visitor may have, by name."""


def files_under(folders: Iterable[str]) -> dict[str, Path]:
    """By name. An earlier folder's file hides a later one's."""
    found: dict[str, Path] = {}
    for folder in folders:
        for place, _, names in os.walk(folder, followlinks=True):
            for file in (Path(place, name) for name in names):
                found.setdefault(file.relative_to(folder).as_posix(), file)
    return found


class ListedFile(TemplatePage, StaticFileHandler):
    """Serves a file that is looked up in a list. What a visitor asks for is never made a path.

    On Windows, even asking whether a path exists can send the teacher's password hash to
    another host.
    """

    def initialize(self, listing: Listing, may_change: bool = False) -> None:  # type: ignore[override]
        StaticFileHandler.initialize(self, path="")
        self.listing, self.may_change = listing, may_change

    def parse_url_path(self, url_path: str) -> str:
        if not (file := self.listing(self).get(url_path)):
            raise HTTPError(404)
        return str(file)

    @classmethod
    def get_absolute_path(cls, root: str, path: str) -> str:
        return path

    def validate_absolute_path(self, root: str, absolute_path: str) -> str:
        if not Path(absolute_path).is_file():
            raise HTTPError(404)
        return absolute_path

    def compute_etag(self) -> None:
        """Tornado would remember a file's first hash for ever. Its date will do."""

    def set_extra_headers(self, path: str) -> None:
        if self.may_change:
            self.set_header("Cache-Control", "no-cache")
