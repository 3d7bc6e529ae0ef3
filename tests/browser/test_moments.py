"""Links, reloads, impatient fingers and two tables at once."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

import kit
from tests import servers
from tests.browser.mounted import mount
from tests.browser.pages import SLOW_TO_LOAD, leave, open_lesson, open_stage
from tests.browser.screens import button, part, settle
from widgets import PlayTable
from widgets.screens.tabletop import Moment


def shared_link(screen):
    screen.get_by_text("Share or open a hand").click()
    expect(screen.get_by_text("reveals every card")).to_be_visible()
    button(screen, "Get a link to this moment").click()
    return screen.get_by_label("Link", exact=True).input_value()


def test_a_link_reopens_the_same_step_and_a_damaged_one_says_so(page, new_page, served):
    open_lesson(page, served.lesson("02-slot-machine") + "#watch")
    watch = part(page, "Watch a hand of Slot Machine")
    watch.get_by_text("View, odds and a new deal").click()
    button(watch, "New deal").click()
    watch.get_by_role("combobox", name="Show").select_option("1")
    watch.get_by_role("slider").fill("4")
    expect(watch.locator(".kt-count")).to_contain_text("Step 4 of")
    link = shared_link(watch)

    friend = new_page()
    open_lesson(friend, link)
    theirs = part(friend, "Watch a hand of Slot Machine")
    expect(theirs.locator("desc")).to_have_text(watch.locator("desc").text_content())
    expect(theirs.locator(".kt-count")).to_contain_text("Step 4 of")
    expect(theirs.locator(".kt-table")).to_be_in_viewport()

    assert friend.url == served.lesson("02-slot-machine") + "#watch"
    open_stage(friend, "Learn")
    friend.goto(link[:-12])
    expect(theirs.get_by_role("alert")).to_contain_text("damaged")
    expect(theirs.locator(".kt-count")).to_contain_text("Step 4 of")


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    servers.write_notebook(
        folder / "twins.ipynb",
        new_markdown_cell("# Twins"),
        new_code_cell("import kit, widgets\nwidgets.PlayTable(kit.Bingo(), against='reckless')"),
        *(new_code_cell("widgets.Walkthrough(kit.Bingo())") for _ in range(2)),
    )
    with servers.serve("--lessons", folder) as server:
        yield server.lesson("twins")


def test_a_double_click_a_choice_straight_after_a_hint_and_a_held_key_count_rightly(page, twins):
    open_lesson(page, twins)
    table = part(page, "Play Bingo")
    settle(page)
    table.locator("button.kt-choice").first.dblclick(delay=60)
    settle(page)
    moves = Moment.read(shared_link(table), kit.Bingo()).play.moves
    assert [move.choice for move in moves if move.seat == 0] == ["check"]

    button(table, "Undo").click()
    expect(button(table, "Undo")).to_be_disabled()
    settle(page)
    table.evaluate("""(table) => {
        table.querySelector('[data-action=hint]').click();
        table.querySelector('button.kt-choice').click();
    }""")
    expect(button(table, "Undo")).to_be_enabled()

    # A held key stops at the end, and moves only its own table.
    first, second = (part(page, "Watch a hand of Bingo").nth(number) for number in range(2))
    last = int(first.get_by_role("slider").get_attribute("max"))
    first.get_by_role("slider").fill(str(last - 5))
    button(first, "Next").focus()
    for _ in range(8):
        settle(page)
        for _ in range(3):
            page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    expect(first.locator(".kt-count")).to_have_text(f"Step {last} of {last}")
    expect(button(first, "Next")).to_be_focused()
    expect(second.locator(".kt-count")).to_contain_text("Step 1 of")


def test_a_link_from_the_second_of_two_tables_opens_in_the_second(page, twins):
    open_lesson(page, twins)
    watches = part(page, "Watch a hand of Bingo")
    expect(watches).to_have_count(2)  # until the second is drawn, the first is the last
    button(watches.last, "Next").click()
    link = shared_link(watches.last)
    button(watches.last, "Back").click()
    expect(watches.locator(".kt-count")).to_contain_text(["Step 1 of", "Step 1 of"])
    page.goto(link)
    expect(watches.locator(".kt-count")).to_contain_text(["Step 1 of", "Step 2 of"])


def test_cards_are_chosen_by_keyboard_and_a_reload_keeps_the_hand_and_four_colours(page, served):
    open_lesson(page, served.lesson("04-pick-a-partner") + "#play")
    table = part(page, "Play Pick a Partner")
    table.locator("[role=button].kt-choice").first.focus()
    page.keyboard.press("Enter")
    expect(table.get_by_role("status")).to_contain_text("has the highest card left")
    assert table.evaluate("(screen) => screen.contains(document.activeElement)")

    diamond = table.locator("svg .kt-suit-d").first
    expect(diamond).to_have_css("fill", "rgb(194, 31, 36)")
    table.get_by_text("Players and house rules").click()
    table.get_by_label("Four-colour deck").check()
    button(table, "New deal").click()
    settle(page)
    table.locator("[role=button].kt-choice").first.click()
    settle(page)
    before = table.locator("desc").text_content()
    page.reload()
    expect(table.locator("desc")).to_have_text(before)
    expect(table.locator(".kt-table")).to_be_in_viewport()
    open_stage(page, "Watch")  # whose hand is not random, and so is sure to have a diamond
    watch = part(page, "Watch a hand of Pick a Partner")
    button(watch, "Next").click()
    expect(watch.locator("svg .kt-suit-d").first).to_have_css("fill", "rgb(18, 87, 201)")


def test_a_widget_that_arrives_as_ipywidgets_would_give_up_is_shown_with_no_error(page, twins):
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    # Stretch the pause between its polls, so that every widget arrives during the last one.
    page.add_init_script("""
        const wait = setTimeout;
        window.setTimeout = (then, ms, ...more) => {
            const polling = ms === 100 && new Error().stack.includes("get_model");
            if (!polling) return wait(then, ms, ...more);
            const retry = () => document.body.dataset.state === "ready" ? then() : wait(retry, 50);
            wait(retry, 2100);
        };
    """)
    open_lesson(page, twins)
    expect(page.locator(".kt-table")).to_have_count(3)
    assert [words for words in logged if "model not found" in words] == []
    watch = part(page, "Watch a hand of Bingo").first
    button(watch, "Next").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")


@pytest.mark.parametrize("twice", ["clicks", "enters"])
def test_a_typed_bet_is_made_once(page, twice):
    screen = PlayTable(kit.SlotMachine(limit="none"), 2, against="steady")
    table = mount(page, screen)
    table.get_by_label("Or any total").fill("5")
    button(table, "Bet").hover()
    for count in 1, 2:  # the second comes after the answer to the first
        if twice == "clicks":
            button(table, "Bet").hover()
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
        else:
            page.keyboard.press("Enter")
        settle(page)
    expect(table.get_by_role("alert")).to_be_empty()
    assert [move.choice.split()[-1] for move in screen.play.moves if move.seat == 0] == ["5"]


def test_a_duplicated_tab_carries_on_alone(page, twins):
    def walk(page, clicks, step):
        watch = part(page, "Watch a hand of Bingo").first
        page.wait_for_selector("body[data-state=ready] .kt")
        settle(page)
        for _ in range(clicks):
            button(watch, "Next").click()
        expect(watch.locator(".kt-count")).to_contain_text(f"Step {step} of")

    open_lesson(page, twins)
    walk(page, 1, 2)
    with page.expect_popup() as opened:
        page.evaluate("void window.open(location.href)")  # which copies the tab's storage
    walk(opened.value, 3, 5)
    page.reload()
    walk(page, 0, 2)
    opened.value.reload()
    walk(opened.value, 0, 5)
    leave(opened.value)


def test_a_device_that_takes_seconds_to_load_a_screen_still_gets_a_live_one(page, twins):
    page.add_init_script(SLOW_TO_LOAD)
    with page.expect_event("pageerror", lambda error: "Failed to initialize" in error.message):
        open_lesson(page, twins)
    watch = part(page, "Watch a hand of Bingo").first
    button(watch, "Next").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")


def test_a_tab_from_before_an_update_is_told_once_that_it_starts_afresh(page, twins):
    open_lesson(page, twins)
    watch, told = part(page, "Watch a hand of Bingo").first, page.get_by_text("has been updated")
    button(watch, "Next").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")
    page.evaluate("sessionStorage.removeItem('kt-states' + location.pathname)")
    for times in 1, 0:
        page.reload()
        expect(watch.locator(".kt-count")).to_be_visible()
        settle(page)
        expect(told).to_have_count(times)
