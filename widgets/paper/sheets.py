"""A worksheet of drills or of a teacher's questions, and its key.

The same seed always gives the same pair.
"""

from hashlib import sha256
from string import ascii_lowercase

from markupsafe import Markup

from kit import Game, Play
from kit.engine.cards import labels
from kit.engine.reading import whole_number
from kit.teaching import drills
from kit.teaching.authoring import read_table
from kit.teaching.drills import questions_about
from kit.teaching.question import MARKING_RULE, PickSeveral, Question, TypeNumber
from kit.teaching.quiz import FoundQuiz
from kit.teaching.scene import CardRows, Scene
from widgets.draw.printed import printed_table
from widgets.markup import Child, prose, tag
from widgets.paper.page import house_rules, printable, sheet

A_PAGE = 6
MOST_QUESTIONS = 60
LARGEST_SEED = 10**15 - 1  # too many for a student to try them all
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowel, a set's name spells no word
MARKING = tag("p", MARKING_RULE, cls="kt-marking")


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
    name = tag("p", "Circle one answer to each. Name:", cls="kt-name")
    items = [asked(one, number) for number, one in enumerate(_drills(game, seed, questions), 1)]
    return _page(game, "worksheet", seed, name, tag("ul", items, cls="kt-questions"))


def key(game: Game | Play, seed: int = 1, questions: int = A_PAGE) -> str:
    """The answers to that worksheet, with the mistake behind each wrong one."""
    items = map(answered, _drills(game, seed, questions))
    return _page(game, "key", seed, None, tag("ol", items, cls="kt-answers"))


def quiz_sheet(quiz: FoundQuiz) -> str:
    """A whole page of a teacher's own questions."""
    beside = tag("p", "Name:", cls="kt-name"), quiz.varies and set_label(quiz.seed)
    items = [asked(one, number) for number, one in enumerate(quiz.questions.values(), 1)]
    return printed(quiz.title, beside, _marking(quiz), tag("ul", items, cls="kt-questions"))


def quiz_key(quiz: FoundQuiz) -> str:
    """The answers to that sheet."""
    items = tag("ol", map(answered, quiz.questions.values()), cls="kt-answers")
    beside = quiz.varies and set_label(quiz.seed, on_key=True)
    return printed(f"{quiz.title}: key", beside, _marking(quiz), items)


def _marking(quiz: FoundQuiz) -> Child:
    forms = (question.form for question in quiz.questions.values())
    return any(isinstance(form, TypeNumber) and form.kind != "count" for form in forms) and MARKING


def asked(question: Question, number: int | None = None) -> Markup:
    """Any question in print, as an item of a list."""
    scene, form = question.scene, question.form
    text = tag("p", number and tag("b", f"{number}. "), prose(question.text))
    scene = read_table(scene, close_up=True) if isinstance(scene, CardRows) else scene
    table = printed_table(scene, stakes=True) if isinstance(scene, Scene) else None
    if isinstance(form, TypeNumber):
        return tag("li", text, table, tag("p", "Answer:", cls="kt-blank"))
    if isinstance(form, PickSeveral):
        return tag("li", text, table, tag("p", tag("i", "On paper, circle the cards.")))
    options = tag("ol", [tag("li", prose(option)) for option in form.options], type="a")
    return tag("li", text, table, options)


def answered(question: Question) -> Markup:
    """Its entry in the key: the right answer and why, and then each slip."""
    form = question.form
    if isinstance(form, TypeNumber):
        ranges = (f"{a:,f}" if a == b else f"{a:,f} to {b:,f}" for a, b in form.accepted)
        accept = f" (accept {' or '.join(ranges)}). ".replace("-", "−")
        why = form.why or " ".join(hint.words for hint in question.hints)
        working = form.working and f"{form.working_words} = "
        is_exact = form.kind == "count" and not form.working
        allowed = " (exactly). " if is_exact else accept
        right = [working, tag("b", question.answer), allowed, prose(why)]
        slips = {form.spell(trap): slip for trap, slip in form.traps.items()}
    elif isinstance(form, PickSeveral):
        right = [tag("b", prose(question.answer), ". "), prose(question.solution.words)]
        slips = {labels(cards): slip for cards, slip in form.traps.items()}
    else:
        letters = {
            option: f"({letter})"
            for option, letter in zip(form.options, ascii_lowercase, strict=False)
        }
        answers = " or ".join(f"{letters[option]} {option}" for option in question.right)
        rule = [" ", tag("i", f"({question.rule.label})")] if question.rule else []
        right = [tag("b", prose(answers), ". "), prose(question.solution.words), *rule]
        marks = {letter: form.mark(option) for option, letter in letters.items()}
        slips = {
            letter: mark.words for letter, mark in marks.items() if mark.words and not mark.right
        }
    wrong = [tag("li", f"Not {answer}. ", prose(slip)) for answer, slip in slips.items()]
    return tag("li", tag("p", right), tag("ul", wrong))


def printed(title: str, beside: Child, *body: Child) -> str:
    """A whole page of questions or answers, with `beside` next to its title."""
    header = tag("header", tag("h1", title), beside)
    return printable(title, sheet(header, body, cls="kt-worksheet"))


def _drills(game: Game | Play, seed: int, count: int) -> list[Question]:
    first = whole_number("seed", seed, 0, LARGEST_SEED) * MOST_QUESTIONS
    count = whole_number("questions", count, 1, MOST_QUESTIONS)
    if isinstance(game, Play):
        return questions_about(game)[:count]
    return [drills.question(game, first + number) for number in range(count)]


def _page(subject: Game | Play, kind: str, seed: int, beside: Child, body: Markup) -> str:
    game = subject.game if isinstance(subject, Play) else subject
    label = game is subject and set_label(seed, on_key=kind == "key")
    return printed(
        f"{game.title} {kind}", [beside, label], house_rules(game, changed_only=True), body
    )
