"""A short course in probability, taught with the games. Each chapter is one file."""

from kit.engine.reading import LooseDict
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


class Chapters(LooseDict[ChapterPlan]):
    """By short name, title or number."""

    noun = "chapter"

    def key_for(self, name: object) -> str | None:
        titles = {chapter.title: slug for slug, chapter in self.items()}
        numbers = {str(number): slug for number, slug in enumerate(self, 1)}
        others = LooseDict(titles | numbers)
        return super().key_for(name) or others.get(str(name) if type(name) is int else name)


CHAPTERS = Chapters({module.CHAPTER.slug: module.CHAPTER for module in _IN_ORDER})
