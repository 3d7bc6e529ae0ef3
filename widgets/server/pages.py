"""The pages that need no kernel: the landing page and the rule cards."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from jinja2 import Environment, FileSystemLoader
from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler, authenticated
from traitlets.config import Config

import kit
from widgets.paper import rule_card
from widgets.screens import assets
from widgets.screens.settings import with_rules
from widgets.server.landing import TEMPLATE, TEMPLATE_FOLDER, shelves
from widgets.server.lessons import Lesson, lessons_in
from widgets.server.prose import Prose, first_words
from widgets.server.stages import staged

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
        lessons = {lesson.path.name: lesson for lesson in lessons_in(self.folder)}
        if name not in lessons:
            raise HTTPError(404)
        if not self.is_open_to(visitor, lessons[name]):
            raise HTTPError(403, reason=TEACHERS_ONLY)

    def link(self, lesson: Lesson) -> str:
        """The URL of a lesson as an app."""
        return self.render + quote(lesson.path.name)

    def card(self, game: kit.Game) -> str:
        return f"{self.home}rules/{game.slug}"

    def routes(self) -> list[Route]:
        """The handlers of the landing page and the rule cards."""
        return [
            (self.home + "?", Landing, {"site": self}),
            (self.home + r"rules/([^/]+)", RuleCardPage, {"site": self}),
        ]

    def voila_config(self) -> Config:
        """Let Voilà find our template, and return the settings that select it."""
        # Voilà looks for templates only in Jupyter's data folders, under voila/templates.
        folders = [str(Path(__file__).parent), os.environ.get("JUPYTER_PATH")]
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
                "first_words": first_words,
                "script": assets.LESSON_SCRIPT,
                "style": assets.WORDS_STYLE,
            },
        }
        client = {"client_class": "widgets.server.kernel_client.WakefulClient"}
        return Config({"VoilaConfiguration": settings, "AsyncKernelManager": client})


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
    """Links the opening lesson, every game with its rule card, and the other lessons."""

    @authenticated
    def get(self) -> None:
        if key := self.get_query_argument("teacher", ""):
            if not self.site.is_key(key):
                raise HTTPError(403, reason=TEACHERS_ONLY)
            self.set_cookie(_cookie(self), key, httponly=True, samesite="Lax")
            self.redirect(self.site.home)  # the address bar may be on the projector
            return
        offered = (
            lesson for lesson in lessons_in(self.site.folder) if self.site.is_open_to(self, lesson)
        )
        page = self.get_template("landing.html")
        self.write(page.render(base_url=self.base_url, site=self.site, **shelves(offered)))


class RuleCardPage(TemplatePage):
    """A game's rules on one printable page, under the address's house rules or the device's."""

    @authenticated
    def get(self, slug: str) -> None:
        if slug not in kit.GAMES:
            raise HTTPError(404)
        game, (_, named, rules) = kit.GAMES[slug](), self.request.query.partition("rules=")
        try:
            game = with_rules(game, rules) if named else game
        except kit.KitError as error:
            self.set_status(400)
            page = self.get_template("error.html")
            self.write(page.render(base_url=self.base_url, unreadable_rules=str(error)))
            return
        extras = self.get_template("rule-card.html").render(
            base_url=self.base_url, slug=slug, script=assets.LESSON_SCRIPT, style=assets.WORDS_STYLE
        )
        self.write(rule_card(game, Markup(extras)))


class NotFound(TemplatePage):
    """Any address that has no page."""

    def get(self) -> None:
        raise HTTPError(404)
