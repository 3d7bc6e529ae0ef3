"""Finding things in a lesson's screens."""

IS_BUSY_AFTER_A_FRAME = """() => new Promise((done) => requestAnimationFrame(() => setTimeout(
    () => done(!!document.querySelector(".kt[aria-busy]")))))"""


def part(page, label):
    return page.get_by_role("group", name=label, exact=True)


def button(screen, name):
    return screen.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until every screen has had its answer."""
    if page.evaluate(IS_BUSY_AFTER_A_FRAME):
        page.wait_for_selector(".kt[aria-busy]", state="detached")
