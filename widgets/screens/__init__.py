"""What a learner works with, and the script and the style that every host gives a screen."""

import json
from pathlib import Path

from kit.teaching.glossary import TERMS

STATIC = Path(__file__).with_name("static")


def read_files(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


SCRIPT = read_files(STATIC / "motion.js", STATIC / "screen.js")
LESSON_SCRIPT = f"const GLOSSARY = {json.dumps(TERMS)};\n" + read_files(
    STATIC / "words.js", STATIC / "device.js"
)
"""For a lesson's screens, and the pages around them."""
WORDS_STYLE = read_files(STATIC / "words.css")
STYLE = read_files(*sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "screen", sheet)))
