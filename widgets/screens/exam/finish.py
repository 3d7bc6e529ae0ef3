"""The end of a lesson: the result, what is mastered, what to revisit, and where to go next."""

import re
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

import kit
from kit.course import drills
from kit.course.drills import Score
from kit.course.exam import TOPICS
from kit.course.levels import level_titles
from kit.errors import RuleError, quoted
from kit.words import capital
from widgets.markup import Child, tag
from widgets.paper.card import STRATEGY, rule_card_body, rules_of_thumb
from widgets.screens import controls, device
from widgets.screens.controls import choice, drawer, row, sentence
from widgets.screens.quiz.parts import kept_score

LESSON = re.compile(r"(?:\d+-)?(\w[\w .,'()&+-]{0,200})\.ipynb")
MOST_LEVELS = 3
DRILLED = ("winner", "chips")
"""The test's topics that the drills teach. The rest are the order of a hand, which is watched."""


class Elsewhere(NamedTuple):
    """How the learner got on in the other stages."""

    practised: Score = Score()
    learnt: tuple[object, ...] = ()

    def updated(self, game: kit.Game, kept: device.Kept) -> "Elsewhere":
        learn = kept.get(device.key(game, "learn"))
        done = learn.get("done") if isinstance(learn, dict) else None
        learnt = tuple(done) if isinstance(done, list) else self.learnt
        return Elsewhere(self.practised.updated(kept_score(game, kept)), learnt)


def read_lesson(name: object) -> str:
    if not isinstance(name, str) or (name and not LESSON.fullmatch(name)):
        raise RuleError(
            "next_lesson must be the file name of a notebook in the same folder, "
            f"such as '02-my-game.ipynb', not {quoted(name)}."
        )
    return name


def headline(result: Score) -> str:
    right, asked = result.tally()
    if right == asked:
        return f"All {asked} right. You can deal this game."
    return f"{right} of {asked} right." + " Nearly there." * (4 * right >= 3 * asked)


def page(game: kit.Game, result: Score, elsewhere: Elsewhere, next_lesson: str) -> Markup:
    mastered, revisit = _standing(game, result, elsewhere)
    links = [
        tag("li", tag("a", tag("b", capital(stage)), tag("span", _topics(them)), href=f"#{stage}"))
        for stage, them in revisit.items()
        if them
    ]
    again, strategy = choice("Deal again", "again", ""), rules_of_thumb(game)
    return tag(
        "div",
        sentence(headline(result)),
        mastered and _section("Mastered", tag("p", _topics(mastered)), "kt-mastered"),
        links and _section("To revisit", tag("ul", links), "kt-revisit"),
        row(_next_game(next_lesson), again, controls.onward(), cls="kt-wide"),
        strategy and _section(STRATEGY, strategy, "kt-strategy"),
        drawer("The rule card", rule_card_body(game)),
        cls="kt-finish kt-stack",
        data_id="finish",
    )


def _standing(
    game: kit.Game, result: Score, elsewhere: Elsewhere
) -> tuple[list[str], dict[str, list[str]]]:
    """The topics that are mastered, and by stage those that are not."""
    mastered: list[str] = []
    revisit: dict[str, list[str]] = {"learn": [], "watch": [], "practise": []}
    for topic, _ in result.marks:
        right, asked = result.tally(topic)
        stage = "practise" if topic in DRILLED else "watch"
        (mastered if right == asked else revisit[stage]).append(TOPICS[topic])
    for kind, topic in drills.kinds(game).items():
        standing = elsewhere.practised.standing(kind)
        if standing == "shaky":
            revisit["practise"].append(topic)
        elif standing == "solid":
            mastered.append(topic)
    titles = level_titles(game)
    revisit["learn"] = [title for title in titles if title not in elsewhere.learnt]
    if titles and not revisit["learn"]:
        mastered.insert(0, "Every level")
    elif revisit["learn"][MOST_LEVELS:]:
        revisit["learn"] = [f"{len(revisit['learn'])} levels are still to do"]
    shaky = {topic for topics in revisit.values() for topic in topics}
    return [topic for topic in mastered if topic not in shaky], revisit


def _topics(topics: list[str]) -> str:
    return " · ".join(dict.fromkeys(topics))


def _section(title: str, body: Child, cls: str) -> Markup:
    return tag("div", tag("h3", title), body, cls=cls)


def _next_game(lesson: str) -> Child:
    if not (found := LESSON.fullmatch(lesson)):
        return None
    game = kit.GAMES.get(found[1])
    words = f"Next game: {game.title}" if game else f"Next: {capital(found[1].replace('-', ' '))}"
    return tag("a", words, href=quote(lesson), cls="kt-button kt-main kt-next-game")
