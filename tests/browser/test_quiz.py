"""Drills, predictions and the test from memory, on a phone."""

import pytest
from playwright.sync_api import expect

import kit
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.pages import scrolls_sideways, serious_violations
from tests.browser.screens import button, settle
from widgets import Drills, Exam, Predict

WORDS_ALONE = (".kt-sentence", ".kt-button:is(.kt-main, .kt-choice)")


@pytest.fixture
def page(new_page):
    return new_page(viewport=phone.PHONE, reduced_motion="no-preference")


def option(screen, words):
    return screen.locator(f':is(button, [role=button])[data-action=answer][data-value="{words}"]')


def test_a_drill_is_answered_wrongly_and_rightly_and_its_round_ends(page):
    drills = Drills(kit.IronCross())
    screen, question = mount(page, drills), drills.question
    button(screen, "Hint").click()
    expect(screen.locator(".kt-aside")).to_have_text(question.hints[0].words)
    assert not phone.faults(screen)
    mistake = next(given for given in question.options if "borrows" in question.mark(given).words)
    option(screen, mistake).dblclick()
    expect(screen.locator(".kt-wrong")).to_contain_text("Not quite")
    expect(screen.locator(".kt-said")).to_contain_text("That borrows")
    expect(screen.locator(".kt-rule")).to_contain_text(question.rule.label)
    assert phone.faults(screen) + serious_violations(page) == []

    expect(button(screen, "Next question")).to_be_focused()
    page.keyboard.press("Enter")
    settle(page)
    expect(screen.locator(".kt-sentence")).to_have_text([drills.question.text])
    option(screen, drills.question.right[0]).click()
    expect(screen.locator(".kt-right")).to_contain_text("Right!")
    expect(screen.locator(".kt-score")).to_contain_text("1 of 2 right")
    expect(screen.locator("[data-standing=shaky]")).to_contain_text("Your part of the cross")

    while not drills.resting:
        drills.handle("answer", drills.question.right[0])
        drills.handle("next")
    screen = mount(page, drills)
    assert not phone.faults(screen, WORDS_ALONE)
    button(screen, "Keep practising").click()
    expect(screen.locator(".kt-answers > button").first).to_be_focused()


def test_a_prediction_is_told_by_arrow_key(page):
    predict = Predict(kit.IronCross())
    screen, question = mount(page, predict), predict.question
    expect(screen.locator(".kt-narrow")).to_be_visible()
    option(screen, question.right[0]).click()
    for told in range(1, len(question.verdict.reasons) + 1):
        expect(screen.locator(".kt-told li")).to_have_count(told)
        settle(page)
        assert not phone.faults(screen)
        page.keyboard.press("ArrowRight")
    expect(screen.locator(".kt-right")).to_contain_text("Right!")
    assert not scrolls_sideways(page)
    settle(page)
    button(screen, "Another hand").click()
    expect(screen.locator("[data-action=answer]").first).to_be_visible()


def test_a_hand_is_dealt_from_memory_by_keyboard_alone(page):
    exam = Exam(kit.IronCross(), next_lesson="02-slot-machine.ipynb")
    screen = mount(page, exam)
    assert serious_violations(page) == []
    page.keyboard.press("Tab")
    for _ in range(2 * len(exam.questions)):
        assert not phone.faults(screen)
        page.keyboard.press("Enter")
        settle(page)
    expect(screen.get_by_role("link", name="Next game: Slot Machine")).to_be_focused()
    assert not phone.faults(screen, WORDS_ALONE)
    screen.get_by_text("The rule card").click()
    expect(screen.get_by_role("heading", name="How to play", exact=True)).to_be_visible()
    assert serious_violations(page) == [] and not scrolls_sideways(page)
