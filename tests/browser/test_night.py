"""A host and several phones, in Chromium."""

import contextlib
import random
import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import TimeoutError as TookTooLong
from playwright.sync_api import expect

import kit
from tests.browser.mounted import mount
from tests.browser.pages import PHONE, scrolls_sideways, serious_violations
from tests.browser.phone import small_text
from tests.classes import SHARED
from tests.nights import Evening
from tests.servers import PATIENCE
from tests.widgets.hosts.night.test_night import moved, night_of
from widgets.hosts.room.night_seat import SeatScreen
from widgets.screens.game_links import lesson_link
from widgets.screens.screen import LiveScreen

OPTIONS = (*SHARED, "--stack", 1000, "--patience", 3600)
MOVE = ".kt:not([aria-busy]) :is([data-action=know], [data-action=go_on], [data-action=choose])"
CHANGE = 'version = 1\nname = "Change"\nsteps = [{ deal = 4 }, { draw = 2 }]'
PROJECTOR = {"width": 1024, "height": 768}


@pytest.fixture
def night(tmp_path):
    with Evening(*OPTIONS, cwd=tmp_path) as night:
        yield night
        assert "Traceback" not in night.output


def hosting(new_page, night):
    page = new_page(viewport=PROJECTOR)
    page.goto(night.link)
    expect(page.locator(".kt-room-code")).to_have_text(night.room)
    return page


def arrive(new_page, night):
    page = new_page(viewport=PHONE)
    page.goto(f"{night.url}?room={night.room}")
    expect(page.get_by_label("Your name")).to_be_visible()
    return page


def sit(new_page, night, name):
    page = arrive(new_page, night)
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
    expect(page.locator("[data-turn]")).to_contain_text(name)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def prompt(page):
    return page.locator(".kt-sentence").first


def with_a(phones, selector):
    """The first phone to show something."""
    due = time.monotonic() + PATIENCE
    while not (found := [phone for phone in phones if phone.locator(selector).count()]):
        assert time.monotonic() < due, [prompt(phone).text_content() for phone in phones]
        phones[0].wait_for_timeout(30)
    return found[0]


def deal(phones, game):
    with_a(phones, "[data-action=deal]").locator(
        f"[data-action=deal][data-value={game.slug}]"
    ).click()
    for phone in phones:
        expect(phone.get_by_text(f"{game.title}’s rules")).to_be_visible()


def play_out(phones, midway=lambda phone: None):
    """Take the first choice that is offered, until the round is over."""
    for moves in range(1_000):
        phone = with_a(phones, f"{MOVE}, [data-action=deal]")
        if phone.locator("[data-action=deal]").count():
            return
        if moves == len(phones):
            midway(phone)
        assert not scrolls_sideways(phone)
        with contextlib.suppress(TookTooLong):  # the table goes on to its next hand by itself
            phone.locator(MOVE).first.click(timeout=3_000)
    raise AssertionError("The round never ended.")


def reload(phone):
    phone.reload()
    expect(phone.locator("[data-turn]")).to_be_visible()


def move_while_offline(phone):
    phone.context.set_offline(True)
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    phone.locator(MOVE).first.click()
    expect(phone.get_by_role("alert")).to_contain_text("Your move will be sent")
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert", include_hidden=True)).to_have_text("")


def test_games_are_played_to_their_ends_through_drops_and_restarts(new_page, night, tmp_path):
    host = hosting(new_page, night)
    phones = [sit(new_page, night, name) for name in ("Ann", "Ben", "Cleo")]
    expect(prompt(host)).to_contain_text("Here: Ann, Ben and Cleo.")
    host.get_by_text("Games and house rules").click()
    host.get_by_label("House rules for").select_option("screw-your-neighbor")
    expect(host.get_by_text("Aces are low")).to_be_visible()
    host.get_by_label("Starting chips").select_option("2")

    with contextlib.ExitStack() as stack:
        servers = [night]

        def restart(phone):
            servers[-1].crash()
            expect(host.get_by_role("alert")).to_contain_text("kitchen-table night --resume")
            servers.append(stack.enter_context(Evening("--resume", cwd=tmp_path)))
            for page in (host, *phones):
                expect(page.get_by_role("alert", include_hidden=True)).to_have_text("")

        # Between them they have every kind of move: buttons, cards, bets and “Allow”.
        mishaps = {
            kit.IronCross: move_while_offline,
            kit.PickAPartner: restart,
            kit.ScrewYourNeighbor: reload,
        }
        for game, mishap in mishaps.items():
            deal(phones, game)
            expect(host.locator(".kt-table")).to_be_visible()
            assert small_text(host.locator(".kt-night"), 16) == []
            play_out(phones, mishap)
            for phone in phones:
                expect(prompt(phone)).to_contain_text("You end the round")
        assert len(servers) > 1

        host.get_by_text("End the night").click()
        press(host, "Show the standings")
        results = host.get_by_role("table", name="The standings").locator("td")
        expect(results.nth(2)).to_be_visible()
        assert (
            sum(
                int(chips.replace("−", "-").replace(",", "")) for chips in results.all_inner_texts()
            )
            == 0
        )
        ann = phones[0]
        expect(ann.locator("[data-action=review]")).to_have_count(len(mishaps))
        assert serious_violations(ann) == serious_violations(host) == []
        ann.get_by_role("button", name=re.compile("1. Iron Cross")).click()
        expect(ann.locator(".kt-coach")).to_be_visible()
        press(ann, "Back to the standings")
        expect(prompt(ann)).to_contain_text("The night is over.")
        assert not any("Traceback" in server.output for server in servers)


def test_every_kind_of_move_in_every_game_is_on_a_phone_that_needs_no_sideways_scrolling(new_page):
    page = new_page(viewport=PHONE)
    for slug in kit.GAMES:
        night, rng, checked = night_of("Ann", "Ben", "Cleo").dealt(0, slug), random.Random(1), set()
        while night.tables[0].is_playing:
            number = night.waited_for(0)[0]
            seat = SeatScreen(night.people[number].device, night.with_person(number, knows=(slug,)))
            if (kind := seat.asked and seat.asked.kind) not in checked:
                checked.add(kind)
                mount(page, LiveScreen(seat))
                assert page.locator(MOVE).count() and not scrolls_sideways(page), (slug, kind)
            night = moved(night, rng)


def test_a_newcomer_reads_the_rules_takes_a_hint_and_taps_twice(new_page, night):
    host, ann, ben = (
        hosting(new_page, night),
        *(sit(new_page, night, name) for name in ("Ann", "Ben")),
    )
    deal([ann], kit.IronCross)
    expect(prompt(ann)).to_contain_text("Iron Cross: the rules in short.")
    assert serious_violations(ann) == []
    press(ann, "Got it: it’s my turn")
    expect(prompt(ann)).to_contain_text("Your turn.")
    expect(ann.get_by_role("button", name="Hint")).to_have_count(0)
    host.get_by_text("Games and house rules").click()
    host.get_by_label("Allow hints").check()
    press(ann, "Hint")
    press(ann, "Show the answer")
    expect(ann.locator(".kt-coach")).to_contain_text("Coach:")
    assert serious_violations(ann) == serious_violations(host) == []
    ann.get_by_role("button", name="Fold", exact=True).dblclick()
    expect(prompt(host)).to_have_text("Waiting for Ben.")
    expect(ann.get_by_role("alert", include_hidden=True)).to_have_text("")
    expect(ben.get_by_role("button", name="Got it: it’s my turn")).to_be_visible()
    host.get_by_text("Games and house rules").click()
    assert host.evaluate("document.documentElement.scrollHeight") <= PROJECTOR["height"]


def test_the_host_moves_a_seat_to_a_new_phone_and_then_hands_it_to_a_bot(new_page, night):
    host, old = hosting(new_page, night), sit(new_page, night, "Ann")
    deal([old], kit.IronCross)
    press(old, "Got it: it’s my turn")
    expect(prompt(old)).to_contain_text("Your turn.")
    cards = old.locator(".kt-picture [data-card]").evaluate_all(
        "(all) => all.map(el => el.dataset.card)"
    )

    new = arrive(new_page, night)
    new.get_by_label("Your name").fill("ann")
    press(new, "Take a seat")
    expect(new.get_by_role("alert")).to_contain_text("is taken")
    expect(new.get_by_label("Your name")).to_have_value("ann")
    new.get_by_text("I had a seat").click()
    press(new, "Ann")
    expect(new.get_by_text("Ask the host to move")).to_be_visible()
    assert not new.locator("[data-card]").count()
    press(host, "Move the seat")
    expect(prompt(new)).to_contain_text("Your turn.")
    assert len(cards) == 6 and all(
        new.locator(f'.kt-picture [data-card="{card}"]').count() for card in cards
    )
    expect(old.get_by_label("Your name")).to_be_visible()

    host.get_by_text("Players", exact=True).click()
    press(host, "Let a bot play")
    expect(prompt(new)).to_contain_text("You end the round")
    press(new, "Deal me in")
    expect(new.get_by_text("A bot is playing your seat.")).to_have_count(0)


def test_a_game_is_added_by_its_link_and_cards_are_tapped_to_change_them(new_page, night):
    host, ann, game = hosting(new_page, night), sit(new_page, night, "Ann"), kit.recipe(CHANGE)
    host.get_by_text("Games and house rules", exact=True).click()
    host.get_by_label("Add a game").fill(f"https://example.org/{lesson_link(game)}")
    press(host, "Add")
    expect(host.get_by_text("Change is on tonight’s list.")).to_be_visible()
    deal([ann], game)
    press(ann, "Got it: it’s my turn")
    cards = ann.locator("[data-action=pick]")
    for place, chosen in (0, 1), (1, 2), (0, 1):
        cards.nth(place).click()
        expect(ann.locator("[data-action=pick][aria-pressed=true]")).to_have_count(chosen)
    ann.locator(MOVE).click()
    expect(prompt(ann)).to_contain_text("You end the round")


def test_a_typed_room_code_a_late_seat_sitting_out_and_leaving(new_page, night):
    ann, ben = sit(new_page, night, "Ann"), new_page(viewport=PHONE)
    deal([ann], kit.IronCross)
    ben.goto(night.url)
    for code in ("AAAAAA", night.room.lower()):
        ben.get_by_label("Room code").fill(code)
        press(ben, "Join")
        expect(ben.locator(".kt-notice:not(:empty), [name=name]")).to_be_visible()
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Take a seat")
    expect(prompt(ben)).to_have_text("Waiting for Ann. You will be dealt in next.")
    ben.get_by_text("Your seat").click()
    press(ben, "Sit out")
    expect(prompt(ben)).to_have_text("Waiting for Ann.")
    ann.get_by_text("Your seat").click()
    press(ann, "Leave")
    expect(ann.get_by_text("You have left")).to_be_visible()
    expect(prompt(ben)).to_have_text("Waiting for players.")
    press(ben, "Deal me in")
    expect(prompt(ben)).to_contain_text("Iron Cross: the rules in short.")


def test_a_phone_keeps_its_move_through_a_crash_and_a_false_start(new_page, night, tmp_path):
    ann, _ = (sit(new_page, night, name) for name in ("Ann", "Ben"))
    deal([ann], kit.IronCross)
    press(ann, "Got it: it’s my turn")
    expect(prompt(ann)).to_contain_text("Your turn.")
    night.crash()
    press(ann, "Fold")
    expect(ann.get_by_role("alert")).to_contain_text("Your move will be sent")
    with Evening("--port", urlsplit(night.url).port, cwd=tmp_path):
        expect(ann.get_by_role("alert")).to_contain_text("not this room's code")
    with Evening("--resume", night.room, cwd=tmp_path):
        expect(prompt(ann)).to_have_text("Waiting for Ben.")
