"""Text without what keyboards, chats and spreadsheets add to it."""

import re
import unicodedata

from kit.words import plain

# Text, without what keyboards and chats add to it

QUOTES = "\"'`‘’‚“”„«»"
BRACKETS = "()[]{}<>"
DASHES = "‐‑‒–—―−-"
_WRAPPING = f" *_{QUOTES}{BRACKETS}"
_JOINER = re.compile(rf"(?<=[^\W\d_])[_{DASHES}](?=[^\W\d_])")
# Only these forms are the same letter in another dress. NFKC would also turn 2² into 22.
_COMPATIBLE_FORMS = ("<wide>", "<font>", "<small>", "<noBreak>")


def tidy(text: str) -> str:
    """Without invisible marks, and with full-width letters and odd spaces made ordinary."""
    return text if text.isascii() else "".join(map(_ordinary_form, text))


def bare(text: str) -> str:
    """A word or two, in lower case and without the punctuation round them: 'all in'."""
    words = plain(unicodedata.normalize("NFC", tidy(text)))
    words = words.lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.,;:!。")
    return _JOINER.sub(" ", words.replace("’", "'"))


def _ordinary_form(letter: str) -> str:
    if unicodedata.category(letter) == "Cf" or letter in "\ufe0e\ufe0f\u20e3\u2065":
        return ""
    dressed = unicodedata.decomposition(letter).startswith(_COMPATIBLE_FORMS)
    return unicodedata.normalize("NFKC", letter) if dressed else letter
