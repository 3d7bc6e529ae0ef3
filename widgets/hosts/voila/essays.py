"""Serving essays: keeping their cells out of a lesson's kernel, and giving each a page."""

from typing import Any
from urllib.parse import quote

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from tornado.web import HTTPError, authenticated

from widgets import screens
from widgets.hosts.lessons import essay_cells, lesson_cells, lessons_to_serve, shown_cells
from widgets.hosts.prose import essay_html, first_words
from widgets.hosts.voila.pages import Route, Site, TemplatePage


class LessonCells(Preprocessor):
    """The template's `conf.json` has Voilà apply this before it runs a notebook."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata["heading"] = first_words(shown_cells(nb.cells), "h1")
        nb.metadata["has_essay"] = bool(essay_cells(nb.cells))
        nb.cells = lesson_cells(nb.cells)
        return nb, resources


class EssayPage(TemplatePage):
    """A lesson's essay, for whoever may open the lesson."""

    def initialize(self, site: Site, files: str) -> None:  # type: ignore[override]
        self.site, self.files = site, files

    @authenticated
    def get(self, name: str) -> None:
        self.site.admit(self, name)
        lessons = {lesson.path.name: lesson for lesson in lessons_to_serve(self.site.folder)}
        if not (lesson := lessons[name]).essay:
            raise HTTPError(404)
        moved = {file: self.files + quote(file) for file in lesson.files}
        moved |= {other: self.site.link(lessons[other]) for other in lessons}
        page = self.get_template("essay.html").render(
            base_url=self.base_url,
            home=self.site.home,
            title=lesson.title,
            lesson_link=moved[name],
            essay=essay_html(lesson, moved),
            script=screens.LESSON_SCRIPT,
            style=screens.WORDS_STYLE,
        )
        self.write(page)


def essay_route(site: Site, files: str) -> Route:
    """`files` is the address of the lessons' folder, for the files that an essay names."""
    return site.home + r"read/([^/]+)", EssayPage, {"site": site, "files": files}
