"""Drills and predictions in a real lesson."""

from playwright.sync_api import expect

import kit
from tests.browser.pages import PHONE, open_lesson, scrolls_sideways, serious_violations
from tests.browser.screens import button, part, settle
from widgets import Drills, Predict


def option(screen, words):
    return screen.locator(f'button[data-action=answer][data-value="{words}"]')


def test_a_drill_is_answered_wrongly_and_rightly_and_the_score_survives_a_reload(page, served):
    open_lesson(page, served.lesson("01-iron-cross"))
    drill, twin = part(page, "Drills: Iron Cross"), Drills(kit.IronCross())
    question = twin.question
    button(drill, "Hint").click()
    expect(drill.locator(".kt-aside")).to_have_text(question.hints[0])
    mistake = next(words for words, step in question.shown.items() if "borrows" in step.text)
    option(drill, mistake).dblclick()
    expect(drill.locator(".kt-wrong")).to_contain_text("Not quite")
    expect(drill.locator(".kt-reason[aria-current]")).to_contain_text("That borrows")
    expect(drill.locator(".kt-rule")).to_contain_text(question.rule.label)
    assert serious_violations(page) == []

    expect(button(drill, "Next question")).to_be_focused()
    page.keyboard.press("Enter")
    twin.handle("answer", mistake)
    twin.handle("next")
    expect(drill.locator(".kt-sentence")).to_have_text([twin.question.text])
    settle(page)
    option(drill, twin.question.right[0]).click()
    expect(drill.locator(".kt-right")).to_contain_text("Right!")

    page.reload()
    expect(drill.locator(".kt-score")).to_contain_text("1 of 2 right")
    expect(drill.locator("[data-standing=shaky]")).to_contain_text("Your part of the cross")


def test_a_prediction_on_a_phone_is_told_by_arrow_key(new_page, served):
    page = new_page(viewport=PHONE)
    open_lesson(page, served.lesson("01-iron-cross"))
    screen, question = part(page, "Predict a hand of Iron Cross"), Predict(kit.IronCross()).question
    expect(screen.locator(".kt-narrow")).to_be_visible()
    settle(page)
    option(screen, question.right[0]).click()
    for told in range(1, len(question.verdict.reasons) + 1):
        expect(screen.locator(".kt-told li")).to_have_count(told)
        page.keyboard.press("ArrowRight")
    expect(screen.locator(".kt-right")).to_contain_text("Right!")
    assert not scrolls_sideways(page)
    button(screen, "Another hand").click()
    expect(screen.locator(".kt-answers")).to_be_visible()
