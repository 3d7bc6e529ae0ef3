"""The script and the style that every host gives a screen."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")


def read(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


SCRIPT = read(STATIC / "motion.js", STATIC / "screen.js")
STYLE = read(*sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "screen", sheet)))
