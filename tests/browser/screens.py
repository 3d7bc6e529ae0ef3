"""Finding things in a lesson's screens."""


def part(page, label):
    return page.get_by_role("group", name=label, exact=True)


def button(screen, name):
    return screen.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until every screen has had its answer."""
    page.wait_for_function(
        """() => new Promise((done) => requestAnimationFrame(() => setTimeout(
            () => done(!document.querySelector('.kt[aria-busy]')))))"""
    )
    page.wait_for_selector(".kt[aria-busy]", state="detached")
