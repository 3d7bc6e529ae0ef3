"""The pages around a lesson, and what happens to its kernel, as a visitor sees them."""

from argparse import ArgumentParser
from itertools import chain

import pytest
from playwright.sync_api import expect

import kit
from tests import servers
from tests.browser.pages import (
    PHONE,
    frames_heard,
    leave,
    open_lesson,
    scrolls_sideways,
    serious_violations,
)
from tests.browser.screens import settle
from tests.sample_lessons import write_sample_lessons
from tests.servers import alive, wait_until
from widgets.command import COMMANDS as SUBCOMMANDS
from widgets.hosts.lessons import LESSONS, lessons_in
from widgets.hosts.voila.kernels import GRACE_SECONDS
from widgets.hosts.voila.pages import AUDIENCES, COMMANDS

PROMPTLY = GRACE_SECONDS / 2  # too soon for the culler to have done it


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_sample_lessons(tmp_path_factory.mktemp("serving") / "mes leçons")


@pytest.fixture(scope="module")
def sample(folder):
    with servers.serve("--lessons", folder) as server:
        yield server


def deal(page):
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.get_by_role("button", name="Dealt")).to_be_visible()


def open_with_kernel(page, server):
    """Open the first sample lesson, and return the process of its kernel."""
    others = set(server.kernels())
    open_lesson(page, server.lesson("00-basics"))
    (kernel,) = set(server.kernels()) - others
    return kernel


def is_dark(page):
    """Whether the page is dark, which its paint and both of the widgets' cues must agree on."""
    cues = page.evaluate("""() => {
        const style = getComputedStyle(document.body);
        return [
            document.body.dataset.jpThemeLight === "false",
            style.backgroundColor.match(/\\d+/)[0] < 128,
            style.getPropertyValue("--jp-inverse-layout-color0").trim() === "white",
        ];
    }""")
    assert len(set(cues)) == 1, cues
    return cues[0]


def test_the_landing_page_links_every_game_by_name_and_every_lesson(served, page):
    page.goto(served.url)
    for slug, game in kit.GAMES.items():
        link = page.get_by_role("link", name=game.title, exact=True)
        assert link.get_attribute("href").endswith(f"-{slug}.ipynb")
    hrefs = "links => links.map(a => a.href)"
    recipes = page.eval_on_selector_all("a[href*='#recipe=']", hrefs)
    assert [link.partition("#")[2] for link in recipes] == [f"recipe=1.{r}" for r in kit.RECIPES]
    links = {link.partition("#")[0] for link in recipes}
    for address in "", *(audience.address for audience in AUDIENCES):
        page.goto(served.url + address)
        links |= {*page.eval_on_selector_all("a[href$='.ipynb']:not([hidden] a)", hrefs)}
    assert sorted(links) == [served.lesson(lesson.path.stem) for lesson in lessons_in(LESSONS)]


def test_every_game_has_a_rule_card_that_needs_no_kernel(sample, page):
    kernels = set(sample.kernels())
    for game in kit.GAMES.values():
        page.goto(sample.url)
        card = page.get_by_role("listitem").filter(has=page.locator(f"#game-{game.slug}"))
        card.get_by_role("link", name="Rule card").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(game.title)
    assert set(sample.kernels()) <= kernels


@pytest.mark.parametrize(
    "path", ["", "for-teachers", "voila/render/00-basics.ipynb", "no-such-page"]
)
def test_pages_suit_a_phone_and_follow_its_theme(sample, page, path):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(sample.url + path)
    expect(page.get_by_text("Shuffling")).to_be_hidden()
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        assert is_dark(page) == (scheme == "dark")
        assert not scrolls_sideways(page)
        assert serious_violations(page) == []


def test_a_theme_in_the_address_beats_the_device_for_the_whole_visit(sample, page):
    page.goto(sample.url + "?theme=dark")
    page.get_by_role("link", name="Iron Cross", exact=True).click()
    deal(page)
    assert is_dark(page)
    page.emulate_media(color_scheme="dark")
    page.goto(sample.url + "?theme=light")
    assert not is_dark(page)


def test_code_talk_is_neither_shown_nor_run_and_a_visitor_cannot_run_code(sample, page, tmp_path):
    open_lesson(page, sample.lesson("00-basics"))
    expect(page.get_by_text("No <b>exercise</b> ran.")).to_be_visible()
    assert "Prose about code" not in page.content()
    assert "ipywidgets.Button" not in page.content()

    mark = tmp_path / "mark"
    page.evaluate(
        "code => { jupyterapp.widgetManager.kernel.requestExecute({code}).done.catch(() => {}) }",
        f"open({str(mark)!r}, 'w')",
    )
    deal(page)  # a kernel takes its messages in order
    assert not mark.exists()


def test_an_error_gives_a_sentence_and_a_live_page_and_its_traceback_stays_in_the_log(sample, page):
    heard = frames_heard(page)
    open_lesson(page, sample.lesson("20-mishap"))
    expect(page.get_by_text("Something went wrong here")).to_have_count(2)  # a cell, an Output
    logged = sample.output.count("KeyError: 'the inner workings'")
    page.get_by_role("button", name="Fail").click()
    expect(page.get_by_role("alert")).to_contain_text("that didn’t work")
    assert serious_violations(page) == []
    deal(page)
    page.get_by_role("button", name="OK").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert "Dealt" in str(heard) and "inner workings" not in str(heard) + page.content()
    assert sample.output.count("KeyError: 'the inner workings'") > logged >= 2


def test_a_reload_ends_the_old_kernel_and_closing_the_tab_ends_the_new_one(sample, page):
    others = set(sample.kernels())
    old = open_with_kernel(page, sample)
    page.reload()
    deal(page)
    wait_until(lambda: not alive(old), PROMPTLY)
    (new,) = set(sample.kernels()) - others - {old}
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    wait_until(lambda: not alive(new), PROMPTLY)


def test_a_screen_that_changes_size_while_its_page_is_leaving_raises_no_error(served, page):
    open_lesson(page, served.lesson("00-basics"))
    expect(page.locator(".kt-level:visible")).to_be_visible()
    settle(page)
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    page.wait_for_function("jupyterapp.widgetManager.kernel.isDisposed")
    page.set_viewport_size(PHONE)
    page.wait_for_selector(".kt[aria-busy]", state="attached")


def test_leaving_a_lesson_that_is_still_loading_ends_its_kernel(sample, page):
    page.route("**/voila.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    others = set(sample.kernels())
    page.goto(sample.lesson("00-basics"))
    (kernel,) = set(sample.kernels()) - others
    page.unroute_all()
    leave(page)
    wait_until(lambda: not alive(kernel), PROMPTLY)


def test_a_lesson_that_is_loading_says_so_and_asks_after_its_kernel(sample, new_device):
    page, held = new_device(), []
    page.route("**/voila.js", lambda route: held.append(route))
    page.clock.install()
    with page.expect_request("**/voila.js"):
        page.goto(sample.lesson("00-basics"), wait_until="commit")
    page.wait_for_selector("footer", state="attached")
    expect(page.get_by_role("status")).to_contain_text("Shuffling")
    with page.expect_response("**/api/kernels/*") as answer:
        page.clock.fast_forward(GRACE_SECONDS * 1000 // 2)
    assert answer.value.ok
    held[0].continue_()
    deal(page)
    expect(page.get_by_text("Shuffling")).to_be_hidden()
    expect(page).to_have_title("Cards & chips · Kitchen Table")
    page.get_by_role("link", name="a game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Iron Cross", use_inner_text=True)


def test_a_lost_connection_and_then_a_dead_kernel_are_announced_until_mended(sample, page):
    kernel = open_with_kernel(page, sample)
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("that you are connected")
    page.context.set_offline(False)
    deal(page)
    expect(page.get_by_text("lost its table")).to_be_hidden()

    kernel.kill()
    expect(page.get_by_role("alert")).to_contain_text("lost its table")
    assert serious_violations(page) == []
    page.get_by_role("button", name="Reload").click()
    deal(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_visitor_past_the_cap_waits_for_a_seat_and_is_told_when_it_all_stops(folder, new_page):
    with servers.serve("--lessons", folder, "--max-kernels", 1) as server:
        first, second = new_page(), new_page(viewport=PHONE)
        open_lesson(first, server.lesson("00-basics"))
        assert second.goto(server.lesson("00-basics")).status == 503
        expect(second.get_by_role("heading")).to_have_text("Every seat is taken")
        assert serious_violations(second) == []
        deal(first)
        leave(first)
        deal(second)
        assert len(server.kernels()) == 1

        assert server.interrupt() == []
        assert server.process.returncode == 0, server.output
        assert "Traceback" not in server.output
    expect(second.get_by_role("alert")).to_contain_text("still running")


def test_a_visitor_gets_a_preheated_kernel_whatever_the_theme(folder, page):
    with servers.serve("--lessons", folder, "--preheat", "Iron Cross", "--students", 1) as server:
        server.wait_for("Preheated")
        (kernel,) = server.kernels()
        open_lesson(page, server.lesson("01-iron-cross") + "?theme=dark")
        deal(page)
        assert is_dark(page)
        assert server.kernels() == [kernel]
        leave(page)
        wait_until(lambda: not server.kernels(), PROMPTLY)


def test_each_command_on_a_page_is_a_real_one():
    for _, _, command in chain(*COMMANDS.values()):
        name, *options = command.split()
        SUBCOMMANDS[name].add_options(parser := ArgumentParser())
        assert parser.parse_known_args(options)[1] == []
