"""Cards and chips move as the play says, briefly, and give nothing away."""

import pytest

import kit
from kit.engine.cards import DECK, KING
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.screens import button, settle
from widgets import PlayTable, Walkthrough

# Every motion is held at its start, so that no test races it.
HOLD = """() => {
  const animate = Element.prototype.animate;
  window.started = [];
  Element.prototype.animate = function (...how) {
    const motion = animate.apply(this, how);
    motion.pause();
    started.push(motion);
    return motion;
  };
}"""
STARTED = """() => started.splice(0).map(({ effect }) => {
  const card = effect.target.closest(".kt-card");
  return {
    what: card ? (card.dataset.card ?? "back") : effect.target.tagName,
    zone: card?.closest("[data-zone]").dataset.zone,
    markup: (card ?? effect.target).outerHTML,
    way: effect.getKeyframes().map((frame) => frame.transform ?? frame.strokeDasharray),
    end: effect.getComputedTiming().endTime,
  };
})"""


@pytest.fixture
def page(new_page):
    return new_page(viewport=phone.PHONE, reduced_motion="no-preference")


def show(page, screen):
    element = mount(page, screen)
    assert page.evaluate("document.getAnimations().length") == 0
    page.evaluate(HOLD)
    return element


def after(page, action, value=""):
    page.evaluate("(sent) => answer(...sent).then(mounted.show)", [action, value])
    return page.evaluate(STARTED)


def moves_into(page, game, kind, seat=None, nth=0):
    """The step of a kind, and what moves as it is reached."""
    screen = Walkthrough(game, 4, 3, deals=1)
    number = [n for n, step in enumerate(screen.play.steps) if step.kind == kind][nth]
    screen.seat = seat
    screen.handle("every_bet", "on")
    screen.step = number - 1
    show(page, screen)
    moves = after(page, "next")
    assert moves and all(move["end"] < 400 for move in moves)
    return screen.play.steps[number], moves


def spot(page, selector):
    return "translate({}px, {}px)".format(*page.get_attribute(selector, "data-at").split())


def test_cards_are_dealt_turned_swapped_and_thrown_away(page):
    _, dealt = moves_into(page, kit.CrissCross(), "deal", seat=0)
    assert [move["what"] == "back" for move in dealt] == [False] * 4 + [True] * 12

    step, (turned,) = moves_into(page, kit.CrissCross(), "turn", seat=0)
    assert turned["what"] == repr(step.spotlight.cards[0]) and "scaleX(0)" in turned["way"][0]

    _, swapped = moves_into(page, kit.ScrewYourNeighbor(), "swap", seat=0)
    assert [(move["what"], move["zone"]) for move in swapped] == [("back", "1"), ("back", "2")]

    step, moves = moves_into(page, kit.Bingo(), "discard", seat=0)
    (thrown,) = [move for move in moves if move["what"] != "back"]  # the fan closes up too
    assert thrown["what"] == repr(step.spotlight.cards[0]) and "rotate(18deg)" in thrown["way"][1]

    _, put_away = moves_into(page, kit.PickAPartner(), "discard")
    assert [move["what"] for move in put_away].count("rect") == 5


def test_chips_go_to_the_pot_reels_land_and_the_winning_line_is_traced(page):
    step, chips = moves_into(page, kit.SlotMachine(), "bet")
    ends = spot(page, f'[data-zone="{step.actor}"]'), spot(page, ".kt-pot")
    assert {(move["way"][0], move["way"][-1]) for move in chips} == {ends}

    step, reel = moves_into(page, kit.SlotMachine(), "turn", seat=0)
    assert [move["what"] for move in reel] == list(map(repr, step.spotlight.cards))
    assert all(move["way"][0].startswith("translateY(-") for move in reel)

    step, moves = moves_into(page, kit.SlotMachine(), "win")
    chips = [move for move in moves if move["what"] == "circle"]
    (trace,) = [move for move in moves if "data-trace" in move["markup"]]
    assert [move["what"] for move in moves].count("g") == 1  # the winner's face
    ends = spot(page, ".kt-pot"), spot(page, f'[data-zone="{step.spotlight.seats[0]}"]')
    assert {(move["way"][0], move["way"][-1]) for move in chips} == {ends}
    assert step.spotlight.lines[0] in trace["markup"]
    page.evaluate("document.getAnimations().forEach((motion) => motion.finish())")
    page.wait_for_selector(".kt-flying", state="detached")


def test_nothing_moves_without_a_change_on_a_resize_or_under_reduced_motion(page):
    show(page, Walkthrough(kit.CrissCross()))
    assert after(page, "next")
    assert not after(page, "share")
    assert not after(page, "resize", "wide")
    page.emulate_media(reduced_motion="reduce")
    assert not after(page, "next")


def test_a_card_in_flight_is_tapped_where_it_will_land(page):
    screen = PlayTable(kit.PickAPartner())
    element = show(page, screen)
    box = element.locator("svg [role=button] > .kt-card > rect").nth(2).bounding_box()
    assert after(page, "deal")
    tapped = screen.play.view(0).cards[2]
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    settle(page)
    assert repr(tapped) in screen.play.moves[0].choice


def with_hidden_cards_redealt(play, seat, last):
    """The same choices, with every card that the seat has not seen by a step moved elsewhere."""
    step = play.steps[last]
    seen = step.seen[seat] | step.table.face_up
    hidden = [card for card in DECK if card not in seen and card.rank != KING]  # a king may block
    other = dict(zip(hidden, hidden[::-1], strict=True))
    twin = play.game.start(4, 0, deck=[other.get(card, card) for card in play.setup.deck], deals=1)
    for move in play.moves:
        if move.step < last:
            verb, _, rest = move.choice.partition(" ")
            named = {repr(old): repr(new) for old, new in other.items()}
            twin = twin.choose(f"{verb} {named.get(rest, rest)}".strip())
    return twin


@pytest.mark.parametrize("game", [kit.PickAPartner(), kit.ScrewYourNeighbor(), kit.SlotMachine()])
def test_hidden_cards_look_and_move_the_same_whatever_they_are(page, game):
    deck = sorted(DECK, key=lambda card: (card.rank > 9, card * 7 % 52))
    play = game.start(4, 0, deck=deck, deals=1).finish(kit.BOTS["reckless"])
    last = min(12, next(n for n, step in enumerate(play.steps) if step.is_verdict) - 2)
    twin, films = with_hidden_cards_redealt(play, 0, last), []
    assert twin.steps[last].table.slots != play.steps[last].table.slots
    for each in play, twin:
        screen = Walkthrough(each)
        screen.seat = 0
        screen.handle("every_bet", "on")
        table = show(page, screen).locator(".kt-picture")
        films.append([(after(page, "next"), table.inner_html()) for _ in range(last)])
    assert films[0] == films[1]
    assert any(move["what"] == "back" for moves, _ in films[0] for move in moves)


def test_a_tap_ends_what_is_in_flight_without_waiting_for_its_answer(page):
    element = show(page, Walkthrough(kit.CrissCross()))
    assert after(page, "next")
    moving = button(element, "Next").evaluate(
        """(next) => {
            const table = document.querySelector(".kt-table");
            const count = () => table.getAnimations({subtree: true}).length;
            return [count(), (next.click(), count())];
        }"""
    )
    assert moving[0] > 0 == moving[1]


def test_next_works_again_in_mid_flight(page):
    screen = Walkthrough(kit.CrissCross())
    screen.handle("every_bet", "on")
    element = show(page, screen)
    for _ in range(2):
        button(element, "Next").click()
        settle(page)
    assert screen.step == 2
    assert (
        page.evaluate("document.querySelector('.kt-table').getAnimations({subtree: true}).length")
        == 5
    )
