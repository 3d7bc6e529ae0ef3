"""A screen in a browser with its real script and style, but no kernel, which makes it quick."""

from tests.browser.screens import settle
from widgets import screens

PAGE = """<!doctype html><html lang="en"><title>A screen</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body {{ margin: 0.5rem; background: #faf6ec }} {style}</style>
<main><h1 hidden>A screen</h1><div id="screen"></div></main>
<script>{script}
const mounted = mountScreen(document.getElementById("screen"), ({{ action, value }}) =>
  answer(action, value).then(mounted.show));
mounted.watchWidth((width) => mounted.send("resize", width));
</script>"""
_on_show = {}


def mount(page, screen):
    """Show a screen, in place of any other on the page, and return its element."""
    if page not in _on_show:
        page.expose_function("answer", lambda *sent: str(_on_show[page].handle(*sent)))
    _on_show[page] = screen
    page.goto("about:blank")
    page.set_content(PAGE.format(style=screens.STYLE, script=screens.SCRIPT))
    page.wait_for_selector(".kt-body")
    settle(page)
    return page.locator("#screen")
