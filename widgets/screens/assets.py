"""The script and the style that every host gives a screen."""

import json
from pathlib import Path

from kit.course.glossary import TERMS

STATIC = Path(__file__).with_name("static")


def read(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


SCRIPT = read(STATIC / "motion.js", STATIC / "screen.js")
LESSON_SCRIPT = f"const GLOSSARY = {json.dumps(TERMS)};\n" + read(
    STATIC / "words.js", STATIC / "device.js"
)
"""For a lesson's screens, and the pages around them."""
WORDS_STYLE = read(STATIC / "words.css")
STYLE = read(*sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "screen", sheet)))
