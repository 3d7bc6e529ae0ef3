"""A short course in probability, taught with the games. Each chapter is one file."""

from kit.engine.errors import RuleError, quoted
from kit.engine.reading import LooseDict
from kit.engine.words import listed
from kit.teaching.chapters import (
    at_least_one,
    bayes,
    conditional,
    counting,
    expected_value,
    sampling,
    spread,
    strategy,
)
from kit.teaching.chapters.plan import ChapterPlan

_IN_ORDER = counting, at_least_one, conditional, bayes, expected_value, spread, sampling, strategy


class UnknownChapter(RuleError, KeyError):
    __str__ = RuleError.__str__


class Chapters(LooseDict[ChapterPlan]):
    """By short name, title or number."""

    def key_for(self, name: object) -> str | None:
        titles = {chapter.title: slug for slug, chapter in self.items()}
        numbers = {str(number): slug for number, slug in enumerate(self, 1)}
        others = LooseDict(titles | numbers)
        return super().key_for(name) or others.get(str(name) if type(name) is int else name)

    def unknown(self, name: object) -> KeyError:
        return UnknownChapter(f"There is no chapter {quoted(name)}. Choose {listed(self, 'or')}.")


CHAPTERS = Chapters({module.CHAPTER.slug: module.CHAPTER for module in _IN_ORDER})
