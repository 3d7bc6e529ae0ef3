"""A site's pages, from rehearsed notebooks. They use Voilà's templates, and relative links."""

import json
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbconvert.filters import ipython2python

import kit
from kit.engine.cards import known, read_slots
from kit.engine.words import listed
from kit.teaching.examples import sample
from widgets import screens
from widgets.hosts.lessons import Lesson, files_in, lesson_cells
from widgets.hosts.network import CannotStart
from widgets.hosts.prose import (
    WIDGET_VIEW,
    Cell,
    Prose,
    essay_html,
    first_words,
    is_unrun,
    names_in,
    staged,
)
from widgets.hosts.site import pictures, python
from widgets.hosts.voila.pages import AUDIENCES, BLURBS, TEMPLATE_FOLDER, shelves
from widgets.markup import tag
from widgets.paper import rule_card
from widgets.paper.card import printable, sheet
from widgets.screens.offer import on_offer

NEEDS_JUPYTER: dict[str, object] = {"needs_jupyter": True}


@dataclass
class Notebook:
    """The cells of a lesson's page, which take their outputs from its rehearsal."""

    lesson: Lesson
    cells: list[Cell]
    screens: list[dict[str, Any]]
    """The first pages of each, from `widgets.hosts.browser.rehearsal`."""
    variants: dict[str, str]
    """Where those go by the address's game or by the date, the file of each link or day."""

    @classmethod
    def read(cls, lesson: Lesson) -> "Notebook":
        return cls(lesson, lesson_cells(lesson.read().cells), [], {})

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell["cell_type"] == "code"]

    @property
    def sources(self) -> list[str]:
        """As plain Python, in which a magic is a call."""
        return [ipython2python(cell["source"]) for cell in self.code]  # type: ignore[no-untyped-call]

    @property
    def files(self) -> dict[str, Path]:
        """The files beside it that its page or its essay shows or links to."""
        return files_in(self.lesson.path.parent, names_in([*self.cells, *self.lesson.essay]))

    def take(self, rehearsal: dict[str, Any]) -> str:
        """Put the rehearsal's outputs in the cells, and return a warning if there is one."""
        name, lacks = self.lesson.path.name, rehearsal["lacks"]
        for cell, ran in zip(self.code, rehearsal["cells"], strict=True):
            if ran["errors"] and not lacks:
                start = cell["source"].strip().partition("\n")[0]
                raise CannotStart(f"In {name}, the cell “{start}” stopped with {ran['errors'][0]}")
            stand_in = [*filter(_is_worth_showing, cell["outputs"])] or [NEEDS_JUPYTER]
            has_screen = any(output.get("screen") is not None for output in ran["outputs"])
            is_whole = not ran["errors"] or has_screen
            cell["outputs"] = ran["outputs"] if is_whole else stand_in
        self.screens = rehearsal["screens"]
        return lacks and (
            f"{name} uses {listed(lacks)}, which a browser lacks. "
            "Those cells show what the notebook has saved, or point to JupyterLab."
        )


def _is_worth_showing(saved: dict[str, Any]) -> bool:
    return saved.get("name") == "stdout" or ("data" in saved and WIDGET_VIEW not in saved["data"])


UNSTAMPED = "kitchen-table-build-stamp"
NAME, TAGLINE = "Kitchen Table", "The poker games that people play at home. Learn one by doing it."
OWN_PAGES = "index", "jupyterlab", "licences", *(audience.address for audience in AUDIENCES)
LINKED = "our.game"
"""The rule card of whichever game its address holds. No slug has a dot."""
ANY_HAND = "10s Jh Qc Kd As"
LONGEST_DESCRIPTION = 160
_NOT_ON_THE_SITE = re.compile(r'<\w[^<>]*\ssrc="(?!data:|(?:\.\./)?assets/)([^"]+)')


class Preview(NamedTuple):
    """What a chat shows for a link."""

    title: str
    about: str
    cards: str = ANY_HAND


class Pages:
    """Renders a site's pages. The templates know it as `site`, as they know a served `Site`."""

    home, lab, linked_card = "./", None, f"rules/{LINKED}.html?game="

    def __init__(
        self,
        notebooks: list[Notebook],
        folder: str,
        moved: Mapping[str, str],
        address: str,
        say: Callable[[str], object],
    ) -> None:
        """`folder` has the scripts, `moved` the lessons' files, and `address` is the site's own."""
        self.notebooks, self.folder, self.moved, self.say = notebooks, folder, moved, say
        self.previews: dict[str, Preview] = {}
        loader = FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATE_FOLDER])
        self.templates = Environment(loader=loader, autoescape=True)
        self.templates.globals.update(assets=folder, address=address, stamp=UNSTAMPED)

    def link(self, lesson: Lesson) -> str:
        return quote(f"{lesson.path.stem}.html")

    def essay_link(self, lesson: Lesson) -> str:
        return f"read/{self.link(lesson)}" if lesson.essay else ""

    def page(self, address: str) -> str:
        return f"{address}.html"

    def card(self, slug: str) -> str:
        return f"rules/{quote(slug)}.html"

    def for_learners(self, wheel: str) -> dict[str, bytes]:
        """What has to work with no signal."""
        offered = shelves(notebook.lesson for notebook in self.notebooks)
        offered["download"] = "jupyterlab.html"
        lab = Preview("Get JupyterLab", "Read the code behind the lessons, and change it.")
        pages = {
            "index.html": self.render("home.html", "index", Preview(NAME, TAGLINE), **offered),
            "jupyterlab.html": self.render("jupyterlab.html", "jupyterlab", lab, wheel=wheel),
            **{
                self.page(each.address): self.render(
                    "home.html",
                    each.address,
                    Preview(each.title, each.about),
                    audience=each,
                    **offered,
                )
                for each in AUDIENCES
            },
            "manifest.json": self.manifest(),
            **{
                f"rules/{slug}.html": self.rule_card(game.kind())
                for slug, game in on_offer().items()
            },
            f"rules/{LINKED}.html": self.blank_card(),
            **{
                f"{notebook.lesson.path.stem}.html": self.lesson(notebook)
                for notebook in self.notebooks
            },
            **{
                f"read/{notebook.lesson.path.stem}.html": self.essay(notebook)
                for notebook in self.notebooks
                if notebook.lesson.essay
            },
        }
        return {name: page.encode() for name, page in pages.items()}

    def for_others(self, licences: Mapping[str, str]) -> dict[str, bytes]:
        """The licences, Voilà's addresses, and a picture for each page that has been rendered."""
        about = Preview("Licences", "What this site is made from, and on what terms.")
        values: dict[str, Any] = {"licences": licences, "pyodide": python.PYODIDE.version}
        pages = {"licences.html": self.render("licences.html", "licences", about, **values)}
        for lesson in (notebook.lesson for notebook in self.notebooks):
            name, to = lesson.path.stem, self.link(lesson)
            moved = self.render("moved.html", name, self.previews[name], "../../../", to=to)
            pages[f"voila/render/{lesson.path.name}/index.html"] = moved
        return {name: page.encode() for name, page in pages.items()} | {
            f"previews/{name}.png": pictures.preview(title, words, known(read_slots(cards)))
            for name, (title, words, cards) in self.previews.items()
        }

    def render(self, template: str, name: str, about: Preview, up: str = "", **values: Any) -> str:
        self.previews[name] = about
        page = self.templates.get_template(template)
        return page.render(base_url=up, site=self, name=name, preview=about, **values)

    def lesson(self, notebook: Notebook) -> str:
        lesson, prose = notebook.lesson, Prose(self.moved)
        page = self.render(
            "lesson.html",
            lesson.path.stem,
            _preview_of(notebook),
            title=lesson.title,
            lesson=staged(notebook.cells, prose),
            home=self.home,
            needs_code=lesson.needs_code,
            is_for_any_recipe=lesson.is_for_any_recipe,
            essay_link=self.essay_link(lesson),
            prose=prose,
            contents={
                "cells": notebook.sources,
                "screens": notebook.screens,
                "variants": notebook.variants,
            },
            script=screens.LESSON_SCRIPT,
        )
        self.warn_of_missing(lesson, page)
        return page

    def essay(self, notebook: Notebook) -> str:
        lesson = notebook.lesson
        links = {other.lesson.path.name: self.link(other.lesson) for other in self.notebooks}
        moved = {name: f"../{place}" for name, place in {**self.moved, **links}.items()}
        page = self.render(
            "essay-page.html",
            lesson.path.stem,
            _preview_of(notebook),
            "../",
            home="../",
            title=lesson.title,
            lesson_link=moved[lesson.path.name],
            essay=essay_html(lesson, moved),
            script=screens.LESSON_SCRIPT,
            style=screens.WORDS_STYLE,
        )
        self.warn_of_missing(lesson, page)
        if is_unrun(lesson):
            self.say(
                f"The essay in {lesson.path.name} has code with no saved output. "
                "Run the notebook and save it, and then build again."
            )
        return page

    def warn_of_missing(self, lesson: Lesson, page: str) -> None:
        for address in dict.fromkeys(_NOT_ON_THE_SITE.findall(page)):
            self.say(
                f"{lesson.path.name} won't show {address}, since a site has only its own files. "
                "Put the file beside the notebook."
            )

    def rule_card(self, game: kit.Game) -> str:
        about = Preview(f"{game.title} rules", game.tagline, _hand_of(game))
        head, extras = self.around_card(game.slug, about)
        return rule_card(game, extras, head=head)

    def blank_card(self) -> str:
        about = Preview("A rule card", "The rules of a home game, on one page.")
        head, extras = self.around_card(LINKED, about)
        return printable(
            about.title, sheet(tag("h1", about.title), cls="kt-rule-card") + extras, head
        )

    def around_card(self, slug: str, about: Preview) -> list[Markup]:
        """What goes in a card's head, and what goes after it."""
        values = {"slug": slug, "script": screens.LESSON_SCRIPT}
        return [
            Markup(self.render(part, f"rules/{slug}", about, "../", **values))
            for part in ("card-head.html", "card-extras.html")
        ]

    def manifest(self) -> str:
        icons = [
            {"src": f"{self.folder}icon-{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
            for side in (192, 512)
            for purpose in ("any", "maskable")
        ]
        looks = {"display": "standalone", "theme_color": pictures.FELT, "icons": icons}
        about = {"name": NAME, "description": TAGLINE, "background_color": pictures.FELT}
        return json.dumps({"start_url": self.home, "scope": self.home, **about, **looks})


def check_names(notebooks: list[Notebook]) -> None:
    for path in (notebook.lesson.path for notebook in notebooks):
        if path.stem.lower() in OWN_PAGES:
            raise CannotStart(f"A site has its own {path.stem.lower()}.html. Rename {path}.")


def _preview_of(notebook: Notebook) -> Preview:
    lesson = notebook.lesson
    if lesson.slug in kit.GAMES:
        game = kit.GAMES[lesson.slug]()
        return Preview(lesson.title, game.tagline, _hand_of(game))
    if lesson.is_for_any_recipe:
        return Preview(lesson.title, TAGLINE)
    first = first_words([*notebook.cells, *lesson.essay], "p") or TAGLINE
    about = BLURBS.get(lesson.slug) or textwrap.shorten(first, LONGEST_DESCRIPTION, placeholder="…")
    return Preview(lesson.title, about)


def _hand_of(game: kit.Game) -> str:
    return next(filter(None, sample(game).hands), ANY_HAND)
