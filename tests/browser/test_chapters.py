"""A chapter on a phone, on the static site, and its homework on paper."""

import io

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect
from pypdf import PdfReader

import widgets
from kit.teaching.chapters import CHAPTERS
from kit.teaching.chapters.plan import set_problem
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.pages import open_lesson, open_stage, scrolls_sideways, serious_violations
from tests.browser.screens import button, settle
from tests.browser.test_lessons import NAMES
from widgets.paper.sheets import homework_key, homework_sheet


def test_a_chapter_from_guess_to_problems(new_page, host):
    page = new_page(viewport=phone.PHONE, color_scheme="dark")
    page.goto(host.url)
    page.get_by_text("Learn probability").click()
    page.get_by_role("link", name="At least one", exact=True).click()
    stage = page.locator(".stage:not([hidden])")
    button(stage, "Almost always").click()
    stage.locator(".kt").get_by_role("link", name="Next: Deal").click()
    button(stage, "Deal once").click()
    expect(stage.locator(".kt-sentence")).to_contain_text("Deal 1.")
    button(stage, "Deal 10,000 times").click()
    expect(stage.locator("svg.kt-plot")).to_contain_text("10,001")
    button(stage, "See the true value").click()
    expect(stage).to_contain_text("Not quite. You said “Almost always”")
    stage.get_by_text("The numbers").click()
    button(stage, "Get the data").click()
    with page.expect_download() as download:
        stage.get_by_role("link", name="Download the CSV file").click()
    assert len(download.value.path().read_bytes().splitlines()) == 10_002
    assert serious_violations(page) == []

    open_stage(page, "Reason")
    button(stage, "Row 1, column 1").click()
    expect(stage.locator(".kt-finding")).to_contain_text("lights 4 paylines")
    for step in 2, 3:
        button(stage, "Next").click()
        expect(stage.locator(".kt-count")).to_have_text(f"{step} of 4")
    stage.get_by_role("slider").fill("19")
    expect(stage.locator(".kt-finding")).to_contain_text("absurd")
    page.reload()
    expect(stage.locator(".kt-finding")).to_contain_text("absurd")

    open_stage(page, "Name it")
    expect(stage.locator("math[display=block]")).to_have_count(3)
    assert not {"$", "&", "\\"} & set(stage.inner_text()) and not scrolls_sideways(page)

    open_stage(page, "Problems")
    answer = set_problem(CHAPTERS["at-least-one"].problems[0], "screen", 0, 0).form.answer
    stage.get_by_label("Your answer").fill(f"{100 * float(answer):.1f} %".replace(".", ","))
    page.keyboard.press("Enter")
    expect(stage.locator(".kt-said")).to_contain_text("Right!")
    assert serious_violations(page) == []

    page.wait_for_function("localStorage['kt-kept-v1/chapter-at-least-one/solved-0']")
    address, later = page.url, page.context.new_page()
    page.close()
    later.goto(address)
    expect(later.get_by_role("img", name="1 of 4 answered, 1 right")).to_be_visible()


def test_a_root_reaches_the_foot_of_a_fraction_with_no_maths_font(new_page, host):
    page = new_page(viewport=phone.PHONE, color_scheme="light")
    host.hold("worker.js")
    open_lesson(page, host.lesson(NAMES["simulation"]) + "#name-it")
    formula = page.locator(".stage:not([hidden]) math[display=block]").first
    tall = "<msqrt style='font-family: sans-serif'><mfrac><mn>1</mn><mn>2</mn></mfrac></msqrt>"
    formula.evaluate("(math, tall) => { math.innerHTML = tall; }", tall)
    pixels = imread(io.BytesIO(formula.locator("msqrt").screenshot()))[..., :3].mean(2)
    height, width = pixels.shape
    assert pixels[-height // 5 :, : width // 3].min() < 0.7


@pytest.mark.parametrize("slug", CHAPTERS)
def test_each_picture_and_its_dials_are_in_view_together(phone_page, slug):
    page, screen = phone_page, widgets.Chapter(slug).reason()
    assert phone.faults(mount(page, widgets.Chapter(slug).guess())) == []
    shown = mount(page, screen)
    for _ in screen.slides:
        assert phone.faults(shown, (".kt-sentence", ".kt-picture", ".kt-finding")) == [], screen.at
        assert serious_violations(page) == []
        if not screen.is_last:
            button(shown, "Next").click()
            settle(page)


@pytest.mark.parametrize("make", [homework_sheet, homework_key])
def test_homework_prints_on_one_side(page, make):
    for chapter in CHAPTERS.values():
        page.set_content(make(chapter, 1))
        for size in "A4", "Letter":
            assert len(PdfReader(io.BytesIO(page.pdf(format=size))).pages) == 1, chapter.slug
