"""Opening pages, and the checks that any of them should pass."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.screens import settle

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 120_000  # only a failure waits this long
SLOW_TO_LOAD = """
    window.Blob = class extends Blob {
        constructor(parts, options) {
            const script = options?.type === "text/javascript";
            const wait = "await new Promise((done) => setTimeout(done, 2500));";
            super(script ? [wait, ...parts] : parts, options);
        }
    };
"""
# For three seconds JupyterLab may jump back to the last cell that it ran, even in mid-click.
BACK_TO_THE_TOP = """async (notebook) => {
    for (let tries = 0; tries < 10; tries++) {
        notebook.scrollTo(0, 0);
        await new Promise((done) => setTimeout(done, 3200));
        if (!notebook.scrollTop) return;
    }
    throw new Error("The notebook won't stay at its top.");
}"""
# A game's notebook opens with its essay, and JupyterLab shows only the cells that are in sight.
PAST_THE_ESSAY = """async (notebook) => {
    const heading = () => [...notebook.querySelectorAll("h2")].find(
        (each) => each.textContent.startsWith("Learn") && each.getClientRects().length);
    const isBelow = () => !(heading()?.getBoundingClientRect().top < innerHeight);
    for (let pages = 0; pages < 80 && isBelow(); pages++) {
        notebook.scrollBy(0, notebook.clientHeight / 2);
        await new Promise((done) => setTimeout(done, 100));
    }
    heading().scrollIntoView();
}"""
SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))"""
HARMLESS = (
    "Kernel connection disconnected",  # Jupyter rejects what it awaited when a page or kernel goes
    "[anywidget] Failed to initialize model.",  # after two slow seconds, which panel.js makes good
)


class WatchedPages:
    """Pages, each with its own cookies, that must raise no error and ask no other host."""

    def __init__(self, browser, **usual):
        """`usual` has Playwright's options for every page, which `open` may override."""
        self.browser, self.pages, self.faults = browser, [], []
        self.usual = {"viewport": LAPTOP} | usual

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        faults = list(self.faults)
        for page in self.pages:
            if not page.is_closed() and "/voila/render/" in page.url:
                leave(page)
            self.close(page)
        assert failure or not faults, "\n".join(faults)

    def open(self, **options):
        context = self.browser.new_context(**self.usual | options)
        context.set_default_timeout(PATIENCE_MS)
        return self.watch(context.new_page())

    def close(self, page):
        page.context.close()

    def watch(self, page):
        # No other host's name resolves. Hearing of every request would slow each page down.
        page.context.on("requestfailed", self._note_request)
        page.on("pageerror", self._note_error)
        self.pages.append(page)
        return page

    def _note_error(self, error):
        if error.message not in HARMLESS:
            self.faults.append(error.stack or error.message)

    def _note_request(self, request):
        if is_foreign(request.url):
            self.faults.append(f"A request to another host: {request.url}")


def is_foreign(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and parts.hostname not in ("127.0.0.1", "localhost")


def open_lesson(page, url):
    """Go to a lesson, and wait until it answers."""
    page.goto(url)
    page.wait_for_selector("body[data-state=ready]")


def frames_heard(page):
    """A list that fills with what the page's kernel sends it."""
    heard = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame))
    )
    return heard


def wait_for_python(page):
    """On a static site."""
    page.wait_for_selector("body[data-python=ready]")


def wait_until_saved(page):
    page.wait_for_selector("body[data-offline=saved]")


def open_stage(page, name):
    """Follow the rail, and wait until each of the stage's screens has been built."""
    link = page.locator("#rail").get_by_role("link", name=name, exact=True, include_hidden=True)
    if link.get_attribute("data-optional") is None:
        link.click()
    else:  # which is not on the rail until it is open
        link.evaluate("(link) => link.click()")
    expect(link).to_have_attribute("aria-current", "step")
    expect(page.locator(".stage:not([hidden]) .output:not(:has(.kt-body))")).to_have_count(0)
    settle(page)


def leave(page):
    """Let a page end its kernel, which closing its context would not give it time to do."""
    page.goto("about:blank")
    page.wait_for_timeout(100)


def make_first_choice(page):
    """Tap the table in a lesson's first level, and wait for the answer."""
    level = page.locator(".kt", has=page.locator(".kt-level")).first
    feedback = level.locator(".kt-level-feedback")
    before = feedback.text_content()
    level.locator("[data-action=tap]").first.scroll_into_view_if_needed()
    expect(level).not_to_have_attribute("aria-busy", "true")
    level.locator("[data-action=tap]").first.click()
    expect(feedback).not_to_have_text(before)


def run_all_cells(page):
    """Run the notebook that is open in JupyterLab."""
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
    # That ends at the foot of the notebook, and JupyterLab hides the cells that are out of sight.
    page.locator(".kt").first.wait_for(state="attached", timeout=120_000)
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)
    page.locator(".jp-Notebook .jp-WindowedPanel-outer").evaluate(BACK_TO_THE_TOP)


def scroll_to_the_stages(page):
    """In JupyterLab."""
    page.locator(".jp-Notebook .jp-WindowedPanel-outer").evaluate(PAST_THE_ESSAY)


def serious_violations(page):
    """What axe-core finds serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(SERIOUS_VIOLATIONS)


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )
