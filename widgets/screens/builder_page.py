"""The Builder's pages. Each is about one thing, with a sample deal and the rules to follow it.

Every button is a `choice`, since the second tap of a double one would land on another page.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from markupsafe import Markup

from kit import Game, Play, Step
from kit.engine.cards import DECK, RANK_NAMES, RANKS, rank_label, ranks_and_cards
from kit.engine.choices import Decision
from kit.engine.recipes import LONGEST_TITLE, RecipeStep, Verb, half_text
from kit.engine.scoring import Half
from kit.engine.table import Spotlight, table_sizes_in_words
from kit.engine.verdict import outcome
from kit.engine.words import a, capital, counted, listed
from kit.games.recipes import FAMILIES, kind_of
from kit.games.recipes.editing import face_down
from kit.games.recipes.sheet import cards_in_words, only_low_wins, prize_words, step_words
from kit.teaching.decisions import steady
from widgets import draw
from widgets.markup import Child, join, tag
from widgets.paper import rule_card_body
from widgets.screens import controls
from widgets.screens.builder import HALVES, STARTING_PAGES, UNNAMED, BuilderState
from widgets.screens.controls import choice, drawer, row, select, small, stack, switch
from widgets.screens.offer import OUR_FAMILY, on_offer
from widgets.screens.screen import Action

LONGEST_CODE = 1_200  # letters, as in share.js: a camera can't read a finer code off a phone
FIELDS = {
    "name": "Name",
    "tagline": "The game in one line",
    "also_called": "Also called",
    "note": "A note for the rule card",
}
KINDS_OF_STEP = {
    "deal": ("Deal", "Cards for each player"),
    "bet": ("Bet", "A round of betting"),
    "lay": ("Lay shared cards", "In the middle, for all"),
    "turn": ("Turn shared cards", "Those that lie face down"),
    "draw": ("Draw", "Change cards for new ones"),
    "discard": ("Discard", "Throw cards away"),
    "pass": ("Pass", "Give cards to a neighbour"),
    "roll": ("Roll", "Turn up your own cards"),
    "high-low": ("Declare", "Say high or low"),
    "in-out": ("In or out", "Stay or fold, all at once"),
}


@dataclass(frozen=True)
class BuilderScreen(BuilderState):
    def body(self) -> Markup:
        heading, content = self.current_page()
        place = f"{self.page} {self.adding_at}"
        said = self.said and tag("p", self.said, cls="kt-also")
        page = stack(self.bar(heading), content, said, data_id=place)
        has_preview = self.page not in (*STARTING_PAGES, "card")
        return tag("div", page, has_preview and self.preview(), cls="kt-builder")

    def current_page(self) -> tuple[str, Child]:
        if self.page in FAMILIES:
            return self.page, self.family()
        if self.adding_at is not None:
            return f"Add step {self.adding_at + 1}", self.kinds_of_step()
        heading, content = {
            "start": ("Start from a game like yours", self.beginnings),
            "ours": (OUR_FAMILY, self.saved_games),
            "paste": ("A link or a recipe", self.pasting),
            "home": (self.plan.name, self.overview),
            "words": ("Name and words", self.words),
            "steps": ("The steps", self.steps),
            "shared": ("Shared cards", self.shared_cards),
            "wilds": ("Wild cards", self.wild_cards),
            "pot": ("The pot", self.pot),
            "card": ("The rule card", lambda: rule_card_body(self.game)),
            "share": ("Save and share", self.sharing),
        }[self.page]
        return heading, content()

    def bar(self, heading: str) -> Markup:
        is_starting = self.page in STARTING_PAGES
        if self.page == "home" or (self.page == "start" and not self.is_begun):
            back = ""
        elif self.adding_at is not None:
            back = "steps"
        else:
            back = "start" if is_starting and self.page != "start" else "home"
        return tag(
            "div",
            choice("‹ Back", "page", back, "kt-quiet") if back else tag("span", hidden=True),
            _heading(heading),
            not is_starting and choice("Undo", "undo", "", "kt-quiet", disabled=not self.earlier),
            cls="kt-builder-bar",
            data_news=self.page,
        )

    # Where to start

    def beginnings(self) -> Child:
        families = on_offer().families
        entries = [
            _entry(family, ", ".join(game.title for game in families[family][:3]), "page", family)
            for family in FAMILIES
        ]
        saved = f"{counted(len(self.ours), 'game')} on this device"
        return (
            bool(self.ours or self.removed) and _entry(OUR_FAMILY, saved, "page", "ours"),
            entries,
            _entry("A link or a recipe", "Paste one that a friend sent", "page", "paste"),
        )

    def family(self) -> Child:
        games = (on_offer()[slug] for slug in FAMILIES[self.page])
        return [_entry(game.title, game.tagline, "start", game.slug) for game in games]

    def saved_games(self) -> Iterator[Child]:
        if self.removed:
            yield row(
                small("You removed a game."), choice("Put it back", "put_back", "", "kt-quiet")
            )
        for kind in reversed(self.ours):
            label = f"Remove {kind.title}"
            remove = choice("Remove", "forget", kind.slug, "kt-quiet", aria_label=label)
            entry = _entry(kind.title, kind.tagline, "edit", kind.slug)
            yield tag("div", entry, remove, cls="kt-builder-bar")
        yield small("Tap a game to change it or share it." if self.ours else "None is saved here.")

    def pasting(self) -> Child:
        box = _text_area("Paste a game’s link, or the text of its recipe", "", name="pasted")
        return controls.form("paste", box, controls.submit("Open it", "kt-main"), cls="kt-stack")

    # The parts of a game

    def overview(self) -> Child:
        plan, layout = self.plan, self.plan.layout
        players = f"{table_sizes_in_words(plan.table_sizes)} players"
        steps = f"{counted(len(plan.steps), 'step')}, {counted(plan.dealt, 'card')} each, {players}"
        shared = f"{self.draft.shape}: {counted(len(layout.places), 'card')}"
        use = f". Use exactly {plan.use} of your own" if plan.use else ""
        start = "Blinds" if plan.has_blinds else "Antes"
        pot = f"{start}. For {listed(map(prize_words, plan.halves))}"
        return (
            _entry("Name and words", plan.tagline or "Give it a name and a note", "page", "words"),
            _entry("The steps", steps, "page", "steps"),
            _entry("Shared cards", (shared if layout.places else "None") + use, "page", "shared"),
            _entry("Wild cards", capital(listed(self.wilds_in_words())) or "None", "page", "wilds"),
            _entry("The pot", pot + (". Losers match" if plan.losers_match else ""), "page", "pot"),
            row(choice("Save and share", "page", "share", "kt-main")),
            row(
                choice("The rule card", "page", "card", "kt-quiet"),
                choice("Start from another game", "page", "start", "kt-quiet"),
            ),
        )

    def wilds_in_words(self) -> Iterator[str]:
        wild = self.plan.wild
        yield from cards_in_words(wild.cards)
        yield from (f"the card after {a(RANK_NAMES[rank])}" for rank in wild.after)
        if wild.low_hole:
            yield "your lowest face-down card"
        if wild.shared is not None:
            yield "the last shared card"
        if self.plan.extra is not None:
            yield f"an extra card for {a(RANK_NAMES[self.plan.extra])}"

    def words(self) -> Iterator[Child]:
        for key, label in FIELDS.items():
            typed = self.current.typed.get(key, getattr(self.plan, key))
            limits = {"maxlength": LONGEST_TITLE, "placeholder": UNNAMED} if key == "name" else {}
            yield controls.text_field(label, key, typed, data_action="type", **limits)
        yield row(choice("Done", "page", "home", "kt-main"))

    def steps(self) -> Child:
        items = []
        for stage in range(len(self.plan.steps)):
            is_open = stage == self.stage
            words = tag("b", stage + 1), tag("span", step_words(self.plan, stage))
            value, state = "" if is_open else stage, str(is_open).lower()
            title = choice(words, "step", value, "kt-listed kt-step", aria_expanded=state)
            items.append(tag("li", title, is_open and self.step_pickers()))
        return (
            small("Tap a step to change it. The showdown comes after the last."),
            tag("ol", items, cls="kt-stack kt-steps"),
            row(choice("Add a step at the end", "adding", len(items), "kt-main")),
        )

    def step_pickers(self) -> Markup:
        stage, step = self.open_step
        counts = [_option(n, "count", n, n == step.count) for n in self.counts(step)]
        faces = [
            _option(f"Face {face}", "face", face, step.up == (face == "up"))
            for face in (("down", "up") if step.verb in (Verb.DEAL, Verb.LAY) else ())
        ]
        ways = [_option(self.way_words(step, w), "way", w, w == step.way) for w in self.ways(step)]
        is_last = stage == len(self.plan.steps) - 1
        return stack(
            _group("How many cards", counts, "kt-sixes") if counts else None,
            row(faces, ways) if faces or ways else None,
            step.verb == Verb.TURN and self.places(stage, step),
            row(
                choice("↑ Earlier", "move", stage - 1, "kt-quiet", disabled=not stage),
                choice("↓ Later", "move", stage + 1, "kt-quiet", disabled=is_last),
                choice("Remove", "remove", "", "kt-quiet"),
                choice("Add a step after this", "adding", stage + 1, "kt-quiet"),
            ),
            cls="kt-pickers",
            data_news=f"step {stage}",
        )

    def way_words(self, step: RecipeStep, way: str) -> str:
        if step.verb == Verb.PASS:
            return f"To the {way}"
        return {
            "left": "Dealer’s left starts",
            "showing": f"{'Lowest' if only_low_wins(self.plan) else 'Best'} hand showing starts",
            "high-low": "High or low",
            "high-low-pig": "High, low or both",
        }[way]

    def places(self, stage: int, step: RecipeStep) -> Markup:
        """The shared cards as they lie, each of which can be tapped if it is still face down."""
        can_turn, cards = face_down(self.plan.steps[:stage]), []
        for place, (line, column) in enumerate(self.plan.layout.places):
            is_on = place in step.places
            card = _option(
                place + 1, "place", _flipping(place, is_on), is_on, disabled=place not in can_turn,
                style=f"grid-area:{line + 1}/{column + 1}", aria_label=f"Shared card {place + 1}",
            )  # fmt: skip
            cards.append(card)
        return _group("Which shared cards turn up", cards, "kt-shape")

    def kinds_of_step(self) -> Child:
        entries = [_entry(*words, "add", kind) for kind, words in KINDS_OF_STEP.items()]
        return tag("div", entries, cls="kt-pairs", data_news="kinds")

    def shared_cards(self) -> Iterator[Child]:
        plan, shapes = self.plan, self.draft.shapes
        chosen = self.draft.shape if plan.layout.places else ""
        offered = [name for name, shape in shapes.items() if chosen or shape.places]
        options = [_option(name, "shape", name, name == chosen) for name in offered]
        yield _group("How they lie", options, "kt-pairs")
        if plan.layout.lines:
            yield small(f"A hand uses one line: {listed(plan.layout.lines, 'or')}.")
        elif not chosen:
            yield small("This game has none. Choose a shape, or add a step that lays some.")
        uses = [_option(n or "Any", "use", n or "", n == (plan.use or 0)) for n in range(6)]
        yield _group("How many of your own cards a hand must use", uses, "kt-sixes")

    def wild_cards(self) -> Child:
        wild = self.plan.wild
        ranks, singles = ranks_and_cards(wild.cards)
        keys = [
            _option(rank_label(rank), "wild", _flipping(sign, rank in ranks), rank in ranks)
            for rank, sign in enumerate(RANKS)
        ]
        named = {sign: capital(a(name)) for sign, name in zip(RANKS, RANK_NAMES, strict=True)}
        afters = {f"after {sign}": f"The card after {name.lower()}" for sign, name in named.items()}
        cards = {repr(card): capital(card.name) for card in DECK}
        chosen = [*(f"after {RANKS[rank]}" for rank in wild.after), *map(repr, singles)]
        extra = "" if self.plan.extra is None else RANKS[self.plan.extra]
        return (
            _group("Ranks that are wild", keys, "kt-sixes"),
            tag(
                "div",
                switch("Your lowest face-down card", "wild", wild.low_hole, "low hole"),
                switch("The last shared card", "wild", wild.shared is not None, "last shared"),
                [switch((afters | cards)[name], "wild", True, name) for name in chosen],
                cls="kt-switches",
            ),
            drawer(
                "More wild cards, and extra cards",
                select("Add one wild card", "wild", {"": "Choose a card"} | cards, ""),
                select("Add a wild that follows a card", "wild", {"": "Choose"} | afters, ""),
                select("Dealt face up, this brings a card", "extra", {"": "None"} | named, extra),
            ),
        )

    def pot(self) -> Child:
        plan, halves = self.plan, {name: _half_words(half) for name, half in HALVES.items()}
        first, second, *_ = *map(half_text, plan.halves), ""
        starts = (
            _option("Antes", "blinds", "off", not plan.has_blinds),
            _option("Blinds", "blinds", "on", plan.has_blinds),
        )
        return (
            _group("A hand starts with", starts, "kt-pairs"),
            select("The pot goes to", "first_half", halves, first),
            select("It is split with", "second_half", {"": "Nobody"} | halves, second),
            switch("Those who stay in and lose match the pot", "matching", plan.losers_match),
        )

    # Saving and sharing

    def sharing(self) -> Iterator[Child]:
        yield self.saving()
        link = controls.copyable("A link to its lesson", "", "link", data_link=self.link)
        yield controls.form("code", link, self.code(), cls="kt-stack")
        yield tag("p", ONLY_HERE, cls="kt-aside", data_if_local=True, hidden=True)
        if self.is_served:
            yield row(tag("a", "Open its lesson", href=self.link, cls="kt-button"), cls="kt-wide")
        else:
            yield small("The link opens a lesson that is served. In code, use the Builder’s game.")
        text, file = self.game.stored_as, f"{self.game.slug}.toml"
        yield drawer(
            "The recipe as text",
            _text_area("The recipe", text, readonly=True),
            controls.copy_button("Copy the recipe"),
            controls.download("Download it", file, text.encode(), "application/toml"),
        )

    def saving(self) -> Markup:
        if self.is_saved:
            return row(choice("Saved in “Our games”", "save", "", disabled=True))
        if not (old := self.replaces):
            return row(choice("Save in “Our games”", "save", "", "kt-main"))
        return row(
            choice(f"Replace “{old.title}”", "save", "replace", "kt-main"),
            old.slug != self.game.slug and choice("Save as another game", "save", ""),
        )

    def code(self) -> Child:
        if sys.platform == "emscripten":  # the static site puts its own Share beside every link
            return small("Share shows a QR code.")
        if not self.whole_link.endswith(self.link.partition("#")[2]):
            return row(controls.submit("Show a QR code", "kt-choice"))
        if len(self.whole_link) > LONGEST_CODE:
            return small("This link is too long for a QR code. Copy it, or make the note shorter.")
        return tag("div", controls.qr_code(self.whole_link, "The link as a QR code"), cls="kt-code")

    # What follows every change

    def preview(self) -> Markup:
        play = _sample(self.draft.text, self.seed)
        if self.page == "steps":
            stage = len(self.plan.steps) if self.stage is None else self.stage + 1
            picture = draw.table(_after(play, stage), you=0, narrow=self.narrow)
            words = small(f"After step {stage}, as {play.table.name(0)} sees it.")
        else:
            verdict = play.verdicts[0]
            picture = draw.table(outcome(verdict.steps), narrow=self.narrow)
            words = drawer("Who wins, and why", tag("p", verdict.explanation))
        again = choice("Deal again", "sample", "", "kt-quiet")
        rules = [tag("li", rule.tradition, " ", rule.ruling) for rule in self.game.rules]
        return stack(
            tag("div", _heading("A sample deal"), again, cls="kt-builder-bar"),
            tag("div", picture, cls="kt-picture"),
            words,
            _heading("How to play"),
            tag("ol", rules, cls="kt-stack kt-how"),
        )

    def announcement(self) -> str:
        return self.said

    def first_moves(self) -> list[Action]:
        if self.page not in STARTING_PAGES:
            return []
        return [("page", page) for page in ("start", "paste", *FAMILIES)]

    def picture(self) -> str:
        return draw.table(outcome(_sample(self.draft.text, self.seed).verdicts[0].steps))


ONLY_HERE = join(
    "This link opens only on this computer. For a friend’s phone, run ",
    tag("code", "kitchen-table serve --share"),
    ", open the address that it shows, and paste this link into “Build a game” there. "
    "A friend who has Kitchen Table can paste it too.",
)


@lru_cache(maxsize=8)
def _sample(text: str, seed: int) -> Play:
    """A hand in which nobody bets or folds."""

    def choose(play: Play, decision: Decision) -> str:
        return decision.options[0] if decision.kind in ("bet", "in-out") else steady(play, decision)

    game: Game = kind_of(text)()
    return game.start(game.size_near(3), seed).advance(choose, until=lambda play, _: play.verdicts)


def _after(play: Play, stages: int) -> Step:
    """The first seat's table once so many of the recipe's steps are done."""
    showdown = play.game.rules.hands.label

    def is_done(step: Step) -> bool:
        return step.table.stage <= stages and step.rule.label != showdown and not step.is_verdict

    *_, last = takewhile(is_done, play.view(0).steps)
    return replace(last, spotlight=Spotlight())


def _heading(words: str) -> Markup:
    return tag("div", words, cls="kt-heading", role="heading", aria_level=2)


def _entry(title: str, detail: str, action: str, value: str) -> Markup:
    return choice([tag("b", title), " ", tag("small", detail)], action, value, "kt-listed")


def _option(label: Child, action: str, value: object, is_on: bool, **more: object) -> Markup:
    return controls.toggle(label, action, value, is_on, "kt-choice", **more)


def _flipping(name: object, is_on: bool) -> str:
    """A button says which way it goes, so that to send it twice does no harm."""
    return f"{name}={'off' if is_on else 'on'}"


def _group(label: str, options: Child, cls: str) -> Markup:
    return join(small(label), tag("div", options, cls=cls, role="group", aria_label=label))


def _text_area(label: str, text: str, **more: object) -> Markup:
    box = tag("textarea", text, rows=8, autocapitalize="off", spellcheck="false", **more)
    return controls.labelled(label, box)


def _half_words(half: Half) -> str:
    bar = f", {rank_label(half.bar - 2)} or better" if half.bar else ""
    return capital(prize_words(half)) + bar
