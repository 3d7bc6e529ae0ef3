"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items in a sentence: 'a, b and c'."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str = "chip") -> str:
    """'1 chip', '2 chips'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    """'+4', '−4', '0'."""
    return f"{number:+,}".replace("-", "−") if number else "0"


def plain(text: str) -> str:
    """Text without its letter case and stray spaces, for comparing what people type."""
    return " ".join(text.replace("\ufeff", "").split()).lower()
