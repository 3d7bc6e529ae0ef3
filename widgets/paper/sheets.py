"""A worksheet of drills, and its key. The same seed always gives the same pair."""

from hashlib import sha256
from string import ascii_lowercase

from markupsafe import Markup

from kit import Game, Play
from kit.course import drills
from kit.course.own_hand import questions_about
from kit.errors import whole_number
from widgets.markup import Child, prose, tag
from widgets.paper.drawing import printed_table
from widgets.paper.page import house_rules, printable, sheet

A_PAGE = 6
MOST_QUESTIONS = 60
LARGEST_SEED = 10**15 - 1  # too many for a student to try them all
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowel, a set's name spells no word


def set_name(seed: int) -> str:
    """Four letters that pair a sheet with its key. The seed can't be found from them."""
    return "".join(LETTERS[byte % len(LETTERS)] for byte in sha256(b"%d" % seed).digest()[:4])


def set_label(seed: int, *, on_key: bool = False) -> Markup:
    """Whoever has the seed can print the key, so only the key has it."""
    return tag("b", f"Set {set_name(seed)}", on_key and f", from --seed {seed}")


def worksheet(game: Game | Play, seed: int = 1, questions: int = A_PAGE) -> str:
    """A whole page of tables to read, with six questions to a printed side.

    Given a play, it asks about that hand.
    """
    items = [
        tag(
            "li",
            tag("p", tag("b", f"{number}. "), prose(question.text)),
            printed_table(question.step, question.notes, stakes=True),
            tag("ol", [tag("li", prose(option)) for option in question.options], type="a"),
        )
        for number, question in enumerate(_questions(game, seed, questions), 1)
    ]
    name = tag("p", "Circle one answer to each. Name:", cls="kt-name")
    body = tag("ul", items, cls="kt-questions")
    return _page(game, "worksheet", seed, name, body)


def key(game: Game | Play, seed: int = 1, questions: int = A_PAGE) -> str:
    """The answers to that worksheet, with the mistake behind each wrong one."""
    items = [_answer(question) for question in _questions(game, seed, questions)]
    return _page(game, "key", seed, None, tag("ol", items, cls="kt-answers"))


def _questions(game: Game | Play, seed: int, count: int) -> list[drills.Question]:
    first = whole_number("seed", seed, 0, LARGEST_SEED) * MOST_QUESTIONS
    count = whole_number("questions", count, 1, MOST_QUESTIONS)
    if isinstance(game, Play):
        return questions_about(game)[:count]
    return [drills.question(game, first + number) for number in range(count)]


def _answer(question: drills.Question) -> Markup:
    lettered = {
        option: f"({ascii_lowercase[place]})" for place, option in enumerate(question.options)
    }
    right = " or ".join(f"{lettered[option]} {option}" for option in question.right)
    wrong = [
        tag("li", f"Not {letter}. ", prose(question.shown[option].text))
        for option, letter in lettered.items()
        if option not in question.right
    ]
    why = [prose(question.why), " ", tag("i", f"({question.rule.label})")]
    return tag("li", tag("p", tag("b", prose(right), ". "), why), tag("ul", wrong))


def _page(subject: Game | Play, kind: str, seed: int, beside: Child, body: Markup) -> str:
    game = subject.game if isinstance(subject, Play) else subject
    title, source = (
        f"{game.title} {kind}",
        game is subject and set_label(seed, on_key=kind == "key"),
    )
    header = tag("header", tag("h1", title), beside, source)
    rules = house_rules(game, changed_only=True)
    return printable(title, sheet(header, rules, body, cls="kt-worksheet"))
