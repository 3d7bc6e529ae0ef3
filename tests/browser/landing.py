"""Measuring the landing page, wherever it is served."""

import json

import kit
from tests.browser.pages import PHONE, scrolls_sideways
from widgets.hosts.lessons import LESSONS, lessons_in

MOST_SCREENS = 5
TODAY = "2031-05-03"


def keep(page, kept):
    entries = {f"kt-kept-v1/{key}": json.dumps(value) for key, value in kept.items()}
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)
    page.reload()


def a_regular(own_games):
    """The device of somebody who has begun everything."""
    names = [*(lesson.path.stem for lesson in lessons_in(LESSONS)), *kit.RECIPES]
    begun = {"at": "watch", "done": ["learn"], "stages": 7, "when": 1}
    tagline = "Seven cards each, and the lowest face-down card is wild. Half goes to the low hand."
    games = [
        {"slug": f"ours-{n}", "title": f"Our game {n}", "tagline": tagline, "link": "1.z.x"}
        for n in range(own_games)
    ]
    return {f"lesson/{name}": begun for name in names + [game["slug"] for game in games]} | {
        "our-games": {"version": 1, "games": games},
        "set-lessons": "set=1&lesson=01-iron-cross&of=1",
        "trainer/razz": {"version": 1, "due": ["2001-01-01", TODAY, "2999-01-01", 5]},
        "daily": {"version": 1, "days": {TODAY: False}},
    }


def check_length(page):
    page.set_viewport_size(PHONE)
    for kept in {}, a_regular(own_games=30), a_regular(own_games=2):
        page.evaluate("history.replaceState(null, '')")
        keep(page, kept)
        assert page.locator("#continue").is_visible() == bool(kept)
        height = page.evaluate("document.documentElement.scrollHeight")
        assert height <= MOST_SCREENS * PHONE["height"]
        assert not scrolls_sideways(page)
        assert "kitchen-table " not in page.locator("main").text_content()
