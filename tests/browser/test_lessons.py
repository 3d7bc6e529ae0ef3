"""Every lesson, clicked through under real Voilà."""

import re

import pytest
from playwright.sync_api import expect

import kit
from kit.teaching.chapters import CHAPTERS
from tests.browser import phone
from tests.browser.pages import (
    LAPTOP,
    frames_heard,
    make_first_choice,
    open_lesson,
    open_stage,
    scrolls_sideways,
    serious_violations,
)
from tests.browser.screens import button, part, settle
from tests.browser.test_in_view import check_the_largest_table
from widgets.hosts.lessons import HANDING_IN, LESSONS, lessons_in

TO_LEARN = [lesson for lesson in lessons_in(LESSONS) if lesson.path.name not in HANDING_IN]
NAMES = {lesson.slug: lesson.path.stem for lesson in TO_LEARN}
GAMES = [slug for slug in kit.GAMES if slug in NAMES]
CONTROLS = ".kt-choice, .kt-main, [role=button]"
STAGES = ["Learn", "Watch", "Practise", "Play", "Test", "Lab", "Quiz"]
LIKE_ANOTHER = [*GAMES[1:], "more-games", *list(CHAPTERS)[1:]]
"""These have the screens of the first game's lesson, or of the first chapter."""


def watch_a_hand(page, title):
    watch = part(page, f"Watch a hand of {title}")
    count, sentence = watch.locator(".kt-count"), watch.locator(".kt-sentence")
    first = sentence.text_content()
    button(watch, "Next").click()
    expect(count).to_contain_text("Step 2 of")
    expect(sentence).not_to_have_text(first)
    page.keyboard.press("ArrowRight")
    expect(count).to_contain_text("Step 3 of")
    button(watch, "Back").click()
    expect(count).to_contain_text("Step 2 of")
    return watch


def ask_the_coach(page, title):
    table = part(page, f"Play {title}")
    button(table, "Hint").click()
    button(table, "Show the answer").press("Enter")
    expect(table.get_by_text("Coach:")).to_be_visible()
    return table


def play_and_review_a_hand(page, title):
    table = ask_the_coach(page, title)
    for _ in range(40):
        if button(table, "Review my choices").count():
            break
        table.locator("button.kt-choice, [role=button].kt-choice").first.click()
        settle(page)
    expect(table.locator(".kt-sentence")).to_contain_text("You end the hand")
    button(table, "Review my choices").click()
    expect(table.locator(".kt-sentence")).to_have_text(
        re.compile("You chose|was a mistake|was sound")
    )
    button(table, "From here Try again").click()
    expect(table.locator(".kt-sentence")).to_contain_text("Your turn")
    button(table, "Undo").click()
    expect(table.locator(".kt-sentence")).to_contain_text("You end the hand")


def stop_a_long_tournament(arena):
    arena.get_by_role("combobox").select_option("3000")
    button(arena, "Run the tournament").click()
    expect(arena.locator(".kt-sentence")).to_contain_text("The standings so far.")
    button(arena, "Stop").click()
    expect(arena.locator(".kt-sentence")).to_contain_text("Stopped early.")


def check_stage_on_a_phone(page, with_axe):
    """Check the stage that is open, with every drawer pulled out."""
    shut = page.evaluate_handle("[...document.querySelectorAll('.kt details:not([open])')]")
    shut.evaluate("(drawers) => drawers.forEach((drawer) => (drawer.open = true))")
    assert not scrolls_sideways(page)
    assert phone.small_text(page.locator("body")) == []
    assert phone.small_targets(page.locator("body"), within="header, .kt, .way-on") == []
    if with_axe:  # which is slow
        assert serious_violations(page) == []
    shut.evaluate("(drawers) => drawers.forEach((drawer) => (drawer.open = false))")


@pytest.mark.parametrize("slug", GAMES)
def test_a_games_lesson_fits_a_phone_in_the_dark_and_then_a_laptop(new_page, served, slug):
    page = new_page(viewport=phone.PHONE, color_scheme="dark")
    open_lesson(page, served.lesson(NAMES[slug]))
    expect(page.locator(".kt").first).to_be_in_viewport()
    expect(page.locator("#rail a")).to_have_text(STAGES)
    make_first_choice(page)
    for stage in STAGES:
        open_stage(page, stage)
        screen = page.locator(".stage:not([hidden]) .kt").first
        assert screen.bounding_box()["y"] + phone.IN_VIEW <= phone.PHONE["height"]
        essentials = ".kt-sentence", ".kt-picture, .kt-level-table, .kt-tries", CONTROLS
        assert phone.out_of_view(screen, essentials) == []
        check_stage_on_a_phone(page, with_axe=slug not in LIKE_ANOTHER)
    check_the_largest_table(page, kit.GAMES[slug])
    assert slug in LIKE_ANOTHER or serious_violations(page) == []

    page.set_viewport_size(LAPTOP)
    open_stage(page, "Learn")
    expect(page.locator(".kt-level")).to_be_in_viewport(ratio=1)
    assert page.locator(".kt-notice:not(:empty)").count() == 0


def test_a_hand_is_watched_played_and_reviewed_on_a_laptop_with_motion(new_page, served):
    page, title = new_page(reduced_motion="no-preference"), "Iron Cross"
    heard = frames_heard(page)
    page.goto(served.url)
    page.get_by_role("link", name=title, exact=True).click()
    expect(page.locator(".kt-level")).to_be_visible()
    page.get_by_role("link", name="Next: Watch").click()
    watch = watch_a_hand(page, title)
    watch.get_by_text("View, odds and a new deal").click()
    watch.get_by_role("checkbox", name="Odds").check()
    watch.get_by_role("slider").fill("6")
    expect(watch.locator(".kt-count")).to_contain_text("Step 6 of")
    assert watch.locator(".kt-stage").bounding_box()["height"] < page.viewport_size["height"]
    button(watch, "New deal").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 1 of")
    button(watch, "Autoplay").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")
    watch.get_by_label("Special cases").select_option(index=1)
    expect(watch.locator(".kt-aside")).to_be_visible()

    open_stage(page, "Play")
    play_and_review_a_hand(page, title)
    expect(page.get_by_text("How it works")).to_have_count(0)
    assert page.locator(".kt-notice:not(:empty)").count() == 0
    assert serious_violations(page) == []

    assert page.locator("[data-widget]").count() > 6
    for sent_once in "function mountScreen", "--kt-finger: 44px":
        # On a busy machine ipywidgets may ask for everything again.
        assert max(str(frame).count(sent_once) for frame in heard) == 1


@pytest.mark.parametrize("slug", [slug for slug in NAMES if slug not in GAMES])
def test_another_lesson_on_a_phone_in_the_dark(phone_page, served, slug):
    page = phone_page
    page.emulate_media(color_scheme="dark")
    open_lesson(page, served.lesson(NAMES[slug]))
    first = page.locator(".kt:has([data-action], form)").first
    expect(first).to_be_in_viewport()
    settle(page)
    if slug == "deal-it-for-real":
        first.get_by_label("Names, going round").fill("Ann, Ben, Cleo")
        first.get_by_role("button", name="Add").click()
        settle(page)
    before = first.inner_html()
    if slug == "write-a-bot":
        stop_a_long_tournament(first)
    else:
        first.locator(":is(button.kt-choice, [role=button], .kt-main):visible").first.click()
    settle(page)
    assert slug == "referee" or first.inner_html() != before

    optional = page.locator("#rail a[data-optional]").all_text_contents()
    for stage in page.locator("#rail a").all_text_contents() or [""]:
        if stage:
            open_stage(page, stage)
        check_stage_on_a_phone(
            page, with_axe=slug not in LIKE_ANOTHER and stage not in optional[1:]
        )
    assert page.locator(".kt-notice:not(:empty)").count() == 0


@pytest.mark.parametrize("slug", ["basics", *GAMES, "more-games"])
def test_an_essay_on_a_phone_in_the_dark_needs_no_kernel(phone_page, served, slug):
    page, kernels = phone_page, set(served.kernels())
    page.emulate_media(color_scheme="dark")
    page.goto(f"{served.url}read/{NAMES[slug]}.ipynb")
    assert set(served.kernels()) <= kernels
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    questions = page.locator(".result", has=page.get_by_text("Show the answer"))
    assert questions.count() == page.get_by_text("Show the code").count()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert not scrolls_sideways(page)
    assert phone.small_text(page.locator("body")) == []
    assert phone.small_targets(page.locator("body"), within="header, details") == []
    assert slug != GAMES[0] or serious_violations(page) == []


def test_the_reader_of_a_recipes_essay_goes_back_to_the_same_game(page, served):
    open_lesson(page, served.lesson(NAMES["more-games"]) + "#recipe=1.razz&watch")
    expect(page.locator("h1")).to_have_text("Razz")
    page.get_by_role("link", name="Read", exact=True).click()
    page.get_by_role("link", name="Try it yourself").click()
    expect(page.locator("h1")).to_have_text("Razz")
