"""Nothing on the table overlaps or is too small for a phone, as Chromium measures it."""

import pytest

import kit
from tests.browser import phone
from tests.markup import AWKWARD_NAMES
from widgets import draw
from widgets.screens.tabletop import live_chances

CLASHES = """() => [...document.querySelectorAll(".kt-table")].flatMap((table) => {
  const frame = (part) => {
    const box = part.getBoundingClientRect();
    if (part.tagName !== "text") return box;
    // A line of text is taller than its letters, and may be clipped by a viewport of its own.
    const trim = box.height * 0.2, holder = part.parentElement;
    let [left, right] = [box.left, box.right];
    if (holder.tagName === "svg" && holder !== table) {
      const { x, width } = holder.viewBox.baseVal, { a, e } = table.getScreenCTM();
      [left, right] = [Math.max(left, x * a + e), Math.min(right, (x + width) * a + e)];
    }
    return { left, right, top: box.top + trim, bottom: box.bottom - trim };
  };
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.75
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.75;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1
    && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const all = (selector) => [...table.querySelectorAll(selector)];
  const plates = all(".kt-seat > rect:first-child");
  const parts = [
    ...all(".kt-card:not([transform*=rotate]) > rect, .kt-pill > rect"),
    ...all("text").filter((text) => !text.closest(".kt-card, .kt-pill")),
  ].map((part) => ({ part, box: frame(part), plate: part.closest(".kt-seat")?.firstChild }));
  const name = ({ part }) => (part.tagName === "text" ? part : part.parentElement).textContent;
  const faults = [];
  parts.forEach((one, at) => {
    if (!within(one.box, frame(one.plate ?? table))) faults.push(`${name(one)} sticks out`);
    if (plates.some((plate) => plate !== one.plate && meet(one.box, frame(plate))))
      faults.push(`${name(one)} is on a seat`);
    for (const other of parts.slice(at + 1))
      if (meet(one.box, other.box)) faults.push(`${name(one)} meets ${name(other)}`);
  });
  return faults.map((fault) => `${table.parentElement.title}: ${fault}`);
})"""
CROWDED = {"slot-machine": {"paylines": "all", "hi_lo": True}, "red-and-black": {"pig": True}}
RECIPES = {
    **{slug: kit.recipe(slug) for slug in ("stud-hi-lo", "tic-tac-toe", "five-card-draw")},
    "twelve": kit.recipe('version = 1\nname = "Twelve"\nsteps = [{ deal = 12 }, { bet = "left" }]'),
}


def tables(game, narrow):
    for players in sorted({game.size_near(size) for size in (2, 3, 4, 6, 12)}):
        names = [*AWKWARD_NAMES, *"ABCDEF"][:players]
        stacks = [1_000_000] * players if "stack" in game.house_rules() else None
        play = game.start(names, seed=players, deals=1, stacks=stacks).finish(kit.BOTS["reckless"])
        last = len(play.steps) - 1
        for step in {last // 4, last // 2, play.moves[-1].step, last}:
            view = play.view(None, step)
            chances = live_chances(view)[0] if step == last // 2 else None
            svg = draw.table(view.steps[-1], you=0, narrow=narrow, chances=chances)
            yield f'<div title="{players} players, step {step}">{svg}</div>'


@pytest.mark.parametrize(("width", "smallest"), [(344, 12), (694, 16)], ids=["phone", "projector"])
@pytest.mark.parametrize("slug", [*kit.GAMES, *RECIPES])
def test_nothing_overlaps_or_is_too_small(page, slug, width, smallest):
    game = RECIPES.get(slug) or kit.GAMES[slug](**CROWDED.get(slug, {}))
    page.set_content(f'<body style="width:{width}px">{"".join(tables(game, width < 600))}</body>')
    clashes = page.evaluate(CLASHES)
    assert not clashes, "\n".join(clashes[:10])
    assert not phone.small_text(page.locator("body"), smallest)


@pytest.mark.parametrize("slug", kit.GAMES)
def test_whatever_can_be_tapped_is_as_large_as_a_finger(page, slug):
    game = kit.GAMES[slug](**CROWDED.get(slug, {}))
    step = game.start(4, seed=1, deals=1).finish(kit.BOTS["steady"]).steps[-1]
    choices = (
        draw.Targets(cards=dict.fromkeys(step.table.cards(1), "")),
        draw.Targets(cards=dict.fromkeys(step.table.cards(0) + step.table.cards(2), "")),
        draw.Targets(cards=dict.fromkeys(step.table.board, "")),
        draw.Targets(lines={name: name for name in game.layout.lines}),
        draw.Targets(seats=dict.fromkeys(range(4), "")),
    )
    pictures = "".join(draw.table(step, you=0, narrow=True, targets=targets) for targets in choices)
    page.set_content(f'<body style="width:344px">{pictures}</body>')
    assert page.get_by_role("button").count() >= 5
    assert not phone.small_targets(page.locator("body"))


def test_the_phone_checks_see_each_fault(page):
    page.set_content(
        """<main><svg viewBox="0 0 200 200" width="100"><text y="30" font-size="20">Pot</text></svg>
        <a class="kt-term" href="#">ante</a><p style="height:600px"></p>
        <button style="width:50px;height:43px">Next</button></main>"""
    )
    small, target, low, missing = phone.faults(page.locator("main"), ["button", ".kt-picture"])
    assert (small, target) == ("'Pot' is 10.0 px", "'Next' is 50.0 by 43.0 px")
    assert low.startswith("'Next' ends") and missing == "no .kt-picture"


def test_the_check_sees_an_overlap(page):
    page.set_content(next(tables(kit.IronCross(), narrow=False)))
    page.evaluate("const c = document.querySelector('.kt-card'); c.after(c.cloneNode(true))")
    assert page.evaluate(CLASHES)
