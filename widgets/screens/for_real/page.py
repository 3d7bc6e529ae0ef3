"""The phone beside the deck shows one thing at a time: who plays, a prompt, or who pays whom."""

from markupsafe import Markup

from kit import GAMES, KitError, Rule
from kit.engine.table import short_name
from kit.tab import Payment, settle_up
from kit.tab.evening import Sitting
from kit.tab.keeping import Question
from kit.words import counted, listed, signed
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
    submit,
    text_field,
    toggle,
)
from widgets.screens.for_real.entries import in_words
from widgets.screens.for_real.keeper import Keeper
from widgets.screens.settings import house_rules_drawer

VIEWS = {"setup": "Who plays what", "deal": "Deal", "settle": "Settle up"}


class ForRealScreen(Keeper):
    def body(self) -> Markup:
        it = self.sitting
        tabs = [
            toggle(words, "view", view, view == self.view, "kt-quiet")
            for view, words in VIEWS.items()
        ]
        if self.view == "setup" or not it:
            shown = self.setup()
        else:
            shown = self.dealing(it) if self.view == "deal" else self.settling()
        return tag(
            "div",
            row(tabs, cls="kt-wide") if it else None,
            tag("div", shown, cls="kt-stack", data_id=self.view),
            self.undo(),
            cls="kt-stack kt-for-real",
        )

    def undo(self) -> Child:
        if not self.log:
            return None
        what = "the new night" if self.cleared else in_words(self.log[-1], self.evening)
        return row(choice(["Undo ", tag("bdi", what)], "undo", "", "kt-quiet"))

    def setup(self) -> Child:
        names, game, seating = self.evening.names, self.next_game, self.seating()
        people = [
            toggle(tag("bdi", name), "sit", it, it not in self.sitting_out)
            for it, name in enumerate(names)
        ]
        field = text_field(
            "Names, going round to the left",
            "names",
            placeholder="Ann, Ben, Cleo",
            data_id=len(names),
        )
        first = (
            f"{short_name(names[seating[-1]])} deals first. Tap a name to sit out."
            if seating
            else ""
        )
        return (
            sentence("Who is playing, and what?"),
            form("join", field, submit("Add"), cls="kt-row kt-grow"),
            row(people),
            small(first),
            row(select("Game", "game", {slug: it.title for slug, it in GAMES.items()}, self.slug)),
            house_rules_drawer(game),
            row(choice(f"Deal {game.title}", "start", "", "kt-main")),
        )

    # A hand

    def dealing(self, it: Sitting) -> Child:
        news = it.news and not self.at and tag("p", it.news, cls="kt-aside")
        if it.is_over:
            ways = (
                button("Another game", "view", "setup"),
                button("Settle up", "view", "settle", "kt-main"),
            )
            return sentence(self.announcement()), news, row(ways, cls="kt-wide"), self.tab(it)
        table, (_, words, rules) = it.opening, it.prompts[self.at]
        asked = it.question if self.at == self.question_at else None
        hand = "the final hand" if it.final else f"hand {table.hand_number}"
        place = (
            f"{it.game.title}, {hand}. {table.name(table.dealer)} deals. Step {self.at + 1} of "
            f"{len(it.prompts)}."
        )
        beside = rules[: bool(words)]
        return (
            news,
            small(place),
            tag(
                "div",
                sentence(self.announcement()),
                [tag("p", prose(rule.text)) for rule in beside],
                cls="kt-stack kt-prompt",
            ),
            self.asking(it, asked) if asked else self.stepping(it),
            _more_rules(rules[1:]),
            self.tab(it) if it.tab.is_kept else None,
            row(
                it.game.has_final_hand
                and not it.final
                and button("Make this the final hand", "final", cls="kt-quiet"),
                tag("a", "Ask the referee", href="#referee", cls="kt-button kt-quiet"),
            ),
            None if it.tab.is_kept else drawer("Buy-ins", self.buy_ins()),
            drawer("The rule card", rule_card_body(it.game)),
            controls.keys(ArrowRight="next", ArrowLeft="back"),
        )

    def stepping(self, it: Sitting) -> Markup:
        back = button("Back", "back", disabled=not self.at)
        on = button("Next", "next", cls="kt-main")
        if it.tab.is_kept:
            return row(back, on, button("Skip ahead", "skip"), cls="kt-wide")
        if self.at == len(it.prompts) - 1:
            return row(back, choice("Next hand", "hand", "", "kt-main"), cls="kt-wide")
        return row(back, on, choice("Hand over", "hand", "", disabled=not self.at), cls="kt-wide")

    def asking(self, it: Sitting, asked: Question) -> Markup:
        names = [
            toggle(it.table.name(seat), "pick", seat, seat in self.picked) for seat in asked.among
        ]
        ways = (
            button("Back", "back"),
            choice("Enter", "say", "", "kt-main"),
            asked.nobody and choice(asked.nobody, "say", "nobody"),
        )
        parts = tag("p", tag("b", asked.text)), row(names, cls="kt-wide"), row(ways, cls="kt-wide")
        return tag(
            "div", parts, cls="kt-stack", role="group", aria_label=asked.text, data_id=len(self.log)
        )

    def tab(self, it: Sitting) -> Markup:
        counts_down = it.game.starting_chips > 0
        spell = "{:,}".format if counts_down else signed
        rows = [
            [it.table.name(number), "out" if seat.status == "out" else spell(seat.chips)]
            for number, seat in enumerate(it.table.seats)
        ]
        caption = f"Before this hand, the pot holds {counted(it.table.pot)}."
        return figures(
            "At the end." if it.is_over else caption,
            ["Player", "Chips left" if counts_down else "Tab"],
            rows,
        )

    def buy_ins(self) -> Child:
        evening = self.evening
        people = {str(at): name for at, name in enumerate(evening.names)}
        usual = self.sitting.game.starting_chips if self.sitting else ""
        fields = (
            select("Who", "", people, "", "person"),
            text_field("Chips", "chips", usual, inputmode="numeric", size=6),
        )
        rows = [[evening.names[it], f"{chips:,}"] for it, chips in sorted(evening.bought.items())]
        so_far = figures("Bought so far", ["Player", "Chips"], rows)
        return form("buy", fields, submit("Buy more", "kt-choice")), so_far

    # The end

    def settling(self) -> Child:
        evening = self.evening
        has_pot = bool(self.sitting and self.sitting.table.pot)
        counts = [
            text_field(
                f"{short_name(evening.names[it])}, who bought {chips:,}",
                f"count-{it}",
                evening.counts.get(it, ""),
                inputmode="numeric",
            )
            for it, chips in sorted(evening.bought.items())
        ]
        try:
            results = evening.results()
            owed = payments(settle_up(results))
        except KitError:
            shown: Child = row(choice("Share the pot out", "share", "")) if has_pot else None
        else:
            rows = [
                [name, signed(chips)]
                for name, chips in sorted(results.items(), key=lambda it: -it[1])
            ]
            shown = (owed, figures("The night", ["Player", "Up or down"], rows))
        return (
            sentence(self.announcement()),
            shown,
            counts and form("count", counts, submit("Settle up", "kt-main"), cls="kt-stack"),
            counts and drawer("Buy-ins", self.buy_ins()),
            row(choice("Start a new night", "new", "", "kt-quiet")),
        )

    def announcement(self) -> str:
        it = self.sitting
        if self.view == "setup" or not it:
            return listed(map(short_name, self.evening.names))
        if self.view == "settle":
            try:
                owed = settle_up(self.evening.results())
            except KitError as trouble:
                return str(trouble)
            return f"Everyone is square after {counted(len(owed), 'payment')}."
        if it.is_over:
            return f"That is the end of {it.game.title}."
        _, words, rules = it.prompts[self.at]
        return words or rules[0].text

    def picture(self) -> str:
        return draw.emblem(self.next_game)

    def caption(self) -> str:
        return "Name the players and the game, and this prompts the dealer and keeps the tab."


def payments(owed: list[Payment]) -> Markup:
    lines = [
        tag("li", tag("bdi", payer), " pays ", tag("bdi", payee), f" {counted(chips)}.")
        for payer, payee, chips in owed
    ]
    return tag("ul", lines, cls="kt-payments")


def _more_rules(rules: tuple[Rule, ...]) -> Child:
    if not rules:
        return None
    return drawer(f"Watch for ({len(rules)})", [controls.rule_in_full(it) for it in rules])
