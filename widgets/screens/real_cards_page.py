"""The phone beside the deck shows one thing at a time: who plays, a prompt, or who pays whom."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from kit import ChoiceError, KitError, Rule
from kit.engine.table import short_name
from kit.engine.words import counted, listed, signed
from kit.teaching.prompts import TabQuestion
from kit.teaching.tab import Evening, Payment, Sitting, settle_up
from widgets import draw
from widgets.markup import Child, prose, tag
from widgets.paper import rule_card_body
from widgets.screens import controls
from widgets.screens.controls import (
    button,
    choice,
    drawer,
    figures,
    form,
    row,
    select,
    sentence,
    small,
    stack,
    submit,
    text_field,
    toggle,
)
from widgets.screens.house_rules import house_rules_drawer
from widgets.screens.offer import game_menu
from widgets.screens.real_cards import ABOUT_A_PERSON, RealCardsState

VIEWS = {"setup": "Who plays what", "deal": "Deal", "settle": "Settle up"}
LONGEST_TYPED = 500
UNCOUNTED = ", and chips to count"
_rule_card = lru_cache(maxsize=4)(rule_card_body)  # or it would be most of every tap's work


class RealCardsScreen(RealCardsState):
    """“Deal it for real”."""

    def body(self) -> Markup:
        sitting = self.sitting
        tabs = [
            toggle(words, "view", view, view == self.view, "kt-quiet")
            for view, words in VIEWS.items()
        ]
        if self.view == "setup" or not sitting:
            shown = self.setup()
        else:
            shown = self.dealing(sitting) if self.view == "deal" else self.settling()
        return stack(
            row(tabs, cls="kt-wide") if sitting else None,
            stack(shown, data_id=self.view),
            self.totals() if sitting else None,
            self.undo(),
            cls="kt-for-real",
        )

    def undo(self) -> Child:
        if not self.log:
            return None
        undoes = "the new night" if self.cleared else _entry_in_words(self.log[-1], self.evening)
        return row(choice(["Undo ", tag("bdi", undoes)], "undo", "", "kt-quiet"))

    def field(self, label: str, name: str, entered: object = "", **more: object) -> Markup:
        """It reports each keystroke, so that no other control and no reload can lose its text."""
        text = self.typed.get(name, entered)
        return text_field(label, name, text, data_action="type", maxlength=LONGEST_TYPED, **more)

    def setup(self) -> Child:
        evening, game = self.evening, self.next_game
        names, seating = evening.names, evening.seating
        people = [
            toggle(tag("bdi", names[person]), "sit", person, person not in evening.away)
            for person in evening.circle
        ]
        field = self.field("Names, going round to the left", "names", placeholder="Ann, Ben, Cleo")
        out = [short_name(names[person]) for person in evening.circle if person in evening.away]
        hints = (
            seating and not self.is_same_game and f"{short_name(names[seating[-1]])} deals first.",
            people and "Tap a name to sit out or come back.",
            out and f"Sitting out: {listed(out)}.",
        )
        return (
            sentence("Who is playing, and what?"),
            form("join", field, submit("Add"), cls="kt-row kt-grow"),
            row(people),
            small(" ".join(hint for hint in hints if hint)),
            tag("div", self.names_and_seats() if people else None),
            row(game_menu(self.offer, game.slug)),
            house_rules_drawer(game),
            row(choice(f"Deal {game.title}", "start", "", "kt-main")),
        )

    def names_and_seats(self) -> Markup:
        circle, rows = self.evening.circle, []
        for place, person in enumerate(circle):
            name = self.evening.names[person]
            moves = [
                button(
                    sign, "move", f"{person} {to}", "kt-quiet", aria_label=f"Move {name} {way}",
                    disabled=to not in range(len(circle)),
                )
                for sign, way, to in (("↑", "up", place - 1), ("↓", "down", place + 1))
            ]  # fmt: skip
            remove = choice("✕", "remove", person, "kt-quiet", aria_label=f"Remove {name}")
            field = self.field(f"Seat {place + 1}", f"name-{person}", name, dir="auto")
            rows.append(tag("div", form("rename", field), moves, remove, cls="kt-person"))
        return drawer(
            "Change names and seats",
            rows,
            row(button("Save the names", "rename")),
            small("Somebody who is removed still settles up at the end."),
        )

    def totals(self) -> Markup:
        evening = self.evening
        rows = [
            [
                evening.names[person],
                signed(evening.result(person)) + (UNCOUNTED if evening.needs_count(person) else ""),
            ]
            for person in evening.everyone
        ]
        pot = evening.dealt.table.pot if evening.dealt else 0
        caption = f"All of tonight's games, with {counted(pot)} in the pot." if pot else "Tonight"
        return drawer("The night so far", figures(caption, ["Player", "Up or down"], rows))

    # A hand

    def dealing(self, sitting: Sitting) -> Child:
        news = sitting.news and not self.at and controls.aside(sitting.news)
        if sitting.is_over:
            ways = (
                button("Another game", "view", "setup"),
                button("Settle up", "view", "settle", "kt-main"),
            )
            return sentence(self.announcement()), news, row(ways, cls="kt-wide"), self.tab(sitting)
        if self.evening.waiting:
            way = button("Change who plays", "view", "setup", "kt-main")
            return sentence(self.announcement()), row(way, cls="kt-wide")
        table, (_, words, rules) = sitting.opening, sitting.prompts[self.at]
        asked = sitting.question if self.is_asking else None
        hand = "the final hand" if sitting.final else f"hand {table.hand_number}"
        place = (
            f"{sitting.game.title}, {hand}. {table.name(table.dealer)} deals. "
            f"Step {self.at + 1} of {len(sitting.prompts)}."
        )
        beside = rules[: bool(words)]
        return (
            news,
            small(place),
            stack(
                sentence(self.announcement()),
                [tag("p", prose(rule.text)) for rule in beside],
                cls="kt-prompt",
            ),
            self.asking(sitting, asked) if asked else self.stepping(sitting),
            self.changes_to_come(),
            _more_rules(rules[1:]),
            self.tab(sitting) if sitting.tab.is_kept else None,
            row(
                sitting.game.has_final_hand
                and not sitting.final
                and button("Make this the final hand", "final", cls="kt-quiet"),
                tag("a", "Ask the referee", href="#referee", cls="kt-button kt-quiet"),
            ),
            None if sitting.tab.is_kept else drawer("Buy-ins", self.buy_ins()),
            drawer("The rule card", _rule_card(self.noted(sitting.game))),
            controls.keys(ArrowRight="next", ArrowLeft="back"),
        )

    def changes_to_come(self) -> Markup:
        evening = self.evening
        if not evening.is_mid_hand or evening.next_sitting is evening.dealt:
            return tag("div", hidden=True)
        words = tag("p", "This hand has begun, so your changes start with the next one.")
        again = choice("Start this hand again", "again", "", "kt-quiet")
        return stack(words, row(again), cls="kt-aside")

    def stepping(self, sitting: Sitting) -> Markup:
        back = button("Back", "back", disabled=not self.at)
        on = button("Next", "next", cls="kt-main")
        if sitting.tab.is_kept:
            return row(back, on, button("Skip ahead", "skip"), cls="kt-wide")
        if self.at == len(sitting.prompts) - 1:
            return row(back, choice("Next hand", "hand", "", "kt-main"), cls="kt-wide")
        return row(back, on, choice("Hand over", "hand", "", disabled=not self.at), cls="kt-wide")

    def asking(self, sitting: Sitting, asked: TabQuestion) -> Markup:
        names = [
            toggle(sitting.table.name(seat), "pick", seat, seat in self.picked)
            for seat in asked.among
        ]
        ways = (
            button("Back", "back"),
            choice("Enter", "say", "", "kt-main"),
            asked.nobody and choice(asked.nobody, "say", "nobody"),
        )
        parts = tag("p", tag("b", asked.text)), row(names, cls="kt-wide"), row(ways, cls="kt-wide")
        return stack(parts, role="group", aria_label=asked.text, data_id=len(self.log))

    def tab(self, sitting: Sitting) -> Markup:
        counts_down = sitting.game.starting_chips > 0
        spell = "{:,}".format if counts_down else signed
        evening, rows = self.evening, []
        for person in evening.everyone:
            if (chips := sitting.chips.get(person)) is not None:
                away = "" if person in sitting.people or not chips else " (sitting out)"
                shown = "out" if sitting.game.has_lives and not chips else spell(chips)
                rows.append([short_name(evening.names[person]), shown + away])
        caption = f"Before this hand, the pot holds {counted(sitting.table.pot)}."
        return figures(
            "At the end." if sitting.is_over else caption,
            ["Player", "Chips left" if counts_down else "Tab"],
            rows,
        )

    def buy_ins(self) -> Child:
        evening = self.evening
        people = {str(person): evening.names[person] for person in evening.everyone}
        usual = self.sitting.game.starting_chips if self.sitting else ""
        fields = (
            select("Who", "type", people, self.typed.get("buy-person", ""), "buy-person"),
            self.field("Chips", "buy-chips", usual, inputmode="numeric", size=6),
        )
        rows = [[evening.names[who], f"{chips:,}"] for who, chips in sorted(evening.bought.items())]
        so_far = figures("Bought so far", ["Player", "Chips"], rows)
        return form("buy", fields, submit("Buy more", "kt-choice")), so_far

    # The end

    def settling(self) -> Child:
        evening = self.evening
        stale = evening.uncounted.intersection(evening.counts)
        has_pot = bool(self.sitting and self.sitting.table.pot)
        counts = [
            self.field(
                f"{short_name(evening.names[person])}, who bought {chips:,}"
                + (" and has played since this count" if person in stale else ""),
                f"count-{person}",
                evening.counts.get(person, ""),
                inputmode="numeric",
            )
            for person, chips in sorted(evening.bought.items())
        ]
        try:
            owed = payments(self.payments())
        except KitError:
            shown: Child = row(choice("Share the pot out", "share", "")) if has_pot else None
        else:
            shown = owed, standings("The night", evening.results())
        hint = small("If somebody leaves early, enter their count and leave the others blank.")
        return (
            sentence(self.announcement()),
            # The counts come first, so that they stay put while they are typed.
            counts and form("count", counts, hint, submit("Settle up", "kt-main"), cls="kt-stack"),
            stack(shown, data_news=len(self.log) if shown else None),
            counts and drawer("Buy-ins", self.buy_ins()),
            row(choice("Start a new night", "new", "", "kt-quiet")),
        )

    def payments(self) -> list[Payment]:
        results = self.evening.results()
        if any(name.startswith("count-") for name in self.typed):
            raise ChoiceError("Press “Settle up” when the counts are right.")
        return settle_up(results)

    def announcement(self) -> str:
        sitting = self.sitting
        if self.view == "setup" or not sitting:
            return listed(map(short_name, self.evening.present.values()))
        if self.view == "settle":
            try:
                owed = self.payments()
            except KitError as trouble:
                return str(trouble)
            return f"Nobody owes anything after {counted(len(owed), 'payment')}."
        if sitting.is_over:
            return f"That is the end of {sitting.game.title}."
        _, words, rules = sitting.prompts[self.at]
        return self.evening.waiting or words or rules[0].text

    def picture(self) -> str:
        return draw.emblem(self.next_game)

    def caption(self) -> str:
        return "Name the players and the game, and this guides the dealer and counts the chips."


def standings(caption: str, results: Mapping[str, int]) -> Markup:
    ranked = sorted(results.items(), key=lambda result: -result[1])
    rows = [[tag("bdi", name), signed(chips)] for name, chips in ranked]
    return figures(caption, ["Player", "Up or down"], rows)


def payments(owed: list[Payment]) -> Markup:
    lines = [
        tag("li", tag("bdi", payer), " pays ", tag("bdi", payee), f" {counted(chips)}.")
        for payer, payee, chips in owed
    ]
    return tag("ul", lines, cls="kt-payments")


def _more_rules(rules: tuple[Rule, ...]) -> Child:
    if not rules:
        return None
    return drawer(f"Watch for ({len(rules)})", [controls.rule_in_full(rule) for rule in rules])


def _entry_in_words(entry: str, evening: Evening) -> str:
    """What Undo would take back."""
    verb, _, rest = entry.removeprefix("later ").partition(" ")
    if verb in ABOUT_A_PERSON:
        return ABOUT_A_PERSON[verb][1].format(evening.names[int(rest.split()[0])])
    return {
        "join": f"adding {rest}",
        "arrive": f"adding {rest}",
        "name": "the new name",
        "game": "starting this game",
        "rules": "the house rule",
        "count": "the counts",
        "hand": "the next hand",
        "final": "the final hand",
        "again": "starting this hand again",
        "share": "sharing the pot",
    }.get(verb, "the last answer")
