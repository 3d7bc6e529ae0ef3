"""Lessons and screens under real JupyterLab."""

import shutil

from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tests import servers
from tests.browser.pages import LAPTOP, SLOW_TO_LOAD, run_all_cells
from tests.browser.screens import button, part
from widgets.hosts.lessons import lessons_in

COVERS_EVERY_CORNER = """() => [5, innerWidth - 25].every((x) => [5, innerHeight - 5].every(
    (y) => document.elementFromPoint(x, y).closest(".kt")))"""


def test_lab_opens_on_the_first_lesson_of_its_copy_with_its_saved_pictures(lab, page):
    page.goto(f"{lab.url}?token={servers.TOKEN}")
    first = lessons_in(lab.folder)[0]
    expect(page.get_by_role("heading", name=first.title).first).to_be_visible()
    expect(page.get_by_text("| Idle")).to_be_visible()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()  # before it runs


def test_f_fills_the_whole_window_in_jupyterlab(page, lab):
    page.goto(lab.notebook("10-presenter"))
    run_all_cells(page)
    page.locator(".kt-heading").click()
    page.keyboard.press("f")
    expect(page.locator(".kt-full")).to_be_visible()
    assert page.locator(".kt:has(.kt-full)").bounding_box() == {"x": 0, "y": 0, **LAPTOP}
    assert page.evaluate(COVERS_EVERY_CORNER)
    page.keyboard.press("f")
    expect(page.locator(".kt-full")).to_have_count(0)
    page.get_by_role("menuitem", name="Run", exact=True).click()


def test_a_lesson_that_was_run_and_saved_reopens_as_pictures(page, lab):
    code = ["import ipywidgets, kit, widgets\nwidgets.Drills(kit.Bingo())", "ipywidgets.Tab()"]
    servers.write_notebook(lab.folder / "mine.ipynb", *map(new_code_cell, code))
    page.goto(lab.notebook("mine"))
    run_all_cells(page)
    question = page.locator(".kt-sentence").text_content()
    page.locator(".widget-tab").wait_for(state="attached")
    page.keyboard.press("Control+s")
    servers.wait_until(lambda: "<img" in (lab.folder / "mine.ipynb").read_text("utf-8"))

    shutil.copy(lab.folder / "mine.ipynb", lab.folder / "reopened.ipynb")  # so with a new kernel
    page.get_by_role("button", name="Refresh the file browser").click()
    page.locator(".jp-DirListing-item", has_text="reopened.ipynb").dblclick()
    picture = page.get_by_role("img", name="Drills: Bingo.")
    expect(picture).to_be_visible(timeout=120_000)
    assert picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 0
    expect(page.locator("figcaption")).to_contain_text(question)
    expect(page.get_by_text("to life, choose Run ▸ Run All Cells")).to_have_count(2)


def test_a_table_in_jupyterlab_takes_only_its_own_keys_and_says_when_python_restarts(page, lab):
    file = lab.folder / "keys.ipynb"
    code = "import kit, widgets\nwidgets.Walkthrough(kit.Bingo())"
    servers.write_notebook(file, new_code_cell(code), new_code_cell("widgets.HandRanks()"))
    page.add_init_script(SLOW_TO_LOAD)  # as on a busy machine
    page.goto(lab.notebook("keys"))
    run_all_cells(page)
    watch = part(page, "Watch a hand of Bingo")
    button(watch, "Next").click()
    for step, key in enumerate(["Enter", "Space", "ArrowRight"], 2):
        expect(watch.locator(".kt-count")).to_contain_text(f"Step {step} of")
        page.keyboard.press(key)
    expect(watch.locator(".kt-count")).to_contain_text("Step 5 of")
    page.keyboard.press("Control+s")
    servers.wait_until(lambda: "<img" in file.read_text("utf-8"), 60)  # before an autosave

    field = page.locator(".kt input[type=text]").last
    field.click()
    page.keyboard.press("Control+a")
    page.keyboard.type("Ad dd")
    expect(field).to_have_value("Ad dd")
    expect(page.locator(".jp-Cell")).to_have_count(2)

    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.get_by_role("menu").get_by_text("Restart Kernel…", exact=True).click()
    page.get_by_role("dialog").locator(".jp-mod-accept").click()
    expect(watch.get_by_role("alert")).to_contain_text("Run All Cells")  # with no tap
    button(watch, "Next").click()
    expect(watch).not_to_have_attribute("aria-busy", "true")
    expect(watch.get_by_role("alert")).to_contain_text("Run All Cells")
    expect(page.get_by_text("| Idle")).to_be_visible()
    run_all_cells(page)
    button(watch, "Next").click()
    expect(watch.get_by_role("alert")).to_be_empty()
