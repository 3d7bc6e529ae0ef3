"""The host's screen, which everybody can see. It is drawn from a bystander's view."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from kit import GAMES
from kit.reading.amounts import read_number
from kit.words import counted, listed
from widgets import draw
from widgets.classroom.lobby import Inviting
from widgets.classroom.room import Room
from widgets.markup import Child, join, tag
from widgets.night import pool, showing
from widgets.night.night import Night
from widgets.screens import controls
from widgets.screens.controls import beside, button, choice, drawer, row, select, sentence, small
from widgets.screens.settings import (
    changed_rules_in_words,
    house_rule_fields,
    rules_as_text,
    with_rule,
)
from widgets.server.network import Port

PRESENCES = {"here": "", "away": "away", "bot": "played by a bot", "left": "has left"}


class HostScreen(Inviting):
    """`night` is set before each action, which leaves the changed night there."""

    night: Night
    unshared = "Phones can't reach this yet. To let them in, run the command again with --share."

    def __init__(self, room: Room, port: Port) -> None:
        self.invite(room, port)
        self.inviting, self.ruling = False, next(iter(GAMES))

    def change(self, **settings: Any) -> None:
        self.night = replace(self.night, settings=replace(self.night.settings, **settings))

    def person(self, number: str) -> int:
        return read_number("A player's number", number, 0, len(self.night.people) - 1)

    def on_hints(self, state: str) -> None:
        self.change(hints=state == "on")

    def on_only(self, slug: str) -> None:
        self.change(game=slug and GAMES[slug].slug)

    def on_ruling(self, slug: str) -> None:
        self.ruling = GAMES[slug].slug

    def on_rule(self, setting: str) -> None:
        game = with_rule(self.night.settings.played(self.ruling), setting)
        self.change(
            rules={**self.night.settings.rules, game.slug: rules_as_text(game, type(game)())}
        )

    def on_bot(self, number: str) -> None:
        whose = self.person(number)
        self.night = self.night.returned(whose).with_person(whose, presence="bot")

    def on_remove(self, number: str) -> None:
        self.night = self.night.with_person(self.person(number), presence="left")

    def on_move(self, claim: str) -> None:
        """It names the seat too, since the phone may have asked for another meanwhile."""
        place, _, number = claim.partition(" ")
        self.night = self.night.moved(self.claimant(place), self.person(number))

    def on_refuse(self, place: str) -> None:
        self.night = self.night.unclaimed(self.claimant(place))

    def claimant(self, place: str) -> str:
        """A device's own name is its key, so the page has only its place in the room."""
        return list(self.room.devices)[read_number("A phone", place, 0, len(self.room.devices) - 1)]

    def on_end(self, _: str) -> None:
        self.night = replace(self.night, is_over=True)

    def on_reopen(self, _: str) -> None:
        self.night = replace(self.night, is_over=False)
        for table in range(len(self.night.tables)):  # somebody may have left meanwhile
            self.night = self.night.advanced(table)

    def body(self) -> Markup:
        night = self.night
        if night.is_over:
            carry_on = row(button("Carry on playing", "reopen"))
            shown = join(
                sentence(self.announcement()), self.pooled(), showing.final_count(night), carry_on
            )
        elif self.inviting or not self.has_news:
            shown = join(self.invitation(), sentence(self.announcement()))
        else:
            shown = self.pooled() or self.one_table()
        return tag(
            "div",
            tag("div", tag("b", "Kitchen Table"), self.corner(), cls="kt-heading"),
            tag("div", self.alarm_bell(), self.claims()),
            tag("div", shown, cls="kt-stack kt-projector"),
            tag("div", self.players(), self.games(), self.ending(), cls="kt-drawers"),
            cls="kt-stack kt-night",
        )

    @property
    def has_news(self) -> bool:
        """A class is still joining when its first table deals, and has no counts yet."""
        night = self.night
        return (
            any(it.seen for it in night.history) if night.is_class else bool(night.tables[0].round)
        )

    def one_table(self) -> Markup:
        round_ = self.night.tables[0].round
        assert round_
        return beside(
            draw.table(showing.table_now(round_, None), narrow=self.narrow),
            sentence(self.announcement()),
            small("; ".join([round_.play.game.title, *changed_rules_in_words(round_.play.game)])),
            showing.latest(round_, None, most=4),
            tag("div", self.qr_code, cls="kt-small-code"),
        )

    def pooled(self) -> Markup:
        return pool.pooled(self.night.history, self.narrow) if self.night.is_class else Markup()

    def claims(self) -> Child:
        for device, number in self.night.claims.items():
            name, place = self.night.people[number].name, list(self.room.devices).index(device)
            words = "Another phone asks for ", tag("bdi", name), "'s seat, and would see its cards."
            agree = choice("Move the seat", "move", f"{place} {number}")
            # One at a time, so that a new request can't slip under the pointer.
            return row(tag("p", words, cls="kt-aside"), agree, choice("Refuse", "refuse", place))
        return None

    def players(self) -> Child:
        night, rows = self.night, []
        for at, it in enumerate(night.people):
            ways = row(
                button("Hand to a bot", "bot", at, "kt-quiet", disabled=it.presence == "bot"),
                button("Remove", "remove", at, "kt-quiet", disabled=it.presence == "left"),
            )
            now = PRESENCES[it.presence] or "sitting out" * it.sits_out
            rows.append([tag("bdi", it.name), f"{it.chips:,}", now, ways])
        people = controls.figures("Everyone who has come", ["Player", "Chips", "Now", "Seat"], rows)
        tables = (
            [str(at + 1), str(len(night.at(at))), str(it.rounds), showing.waiting_words(night, at)]
            for at, it in enumerate(night.tables)
        )
        headings = "Table", "Players", "Rounds", "Now"
        return (
            drawer("Players", people, small("A player takes a seat back with “Deal me in”.")),
            night.is_class and drawer("Tables", controls.figures("The tables", headings, tables)),
        )

    def games(self) -> Markup:
        settings, games = self.night.settings, {slug: it.title for slug, it in GAMES.items()}
        only = select("Play", "only", {"": "Dealer's choice", **games}, settings.game)
        rules = house_rule_fields(settings.played(self.ruling))
        return drawer(
            "Games and house rules",
            row(only, controls.switch("Allow hints", "hints", settings.hints), cls="kt-fields"),
            row(select("House rules for", "ruling", games, self.ruling), rules, cls="kt-fields"),
            small("A new rule holds from the next round."),
        )

    def ending(self) -> Child:
        warning = small("A round that is under way doesn't count, unless you carry on.")
        end = row(choice("Show the standings", "end", ""))
        return not self.night.is_over and drawer("End the night", warning, end)

    def announcement(self) -> str:
        night = self.night
        if night.is_over:
            return "That’s the night."
        if night.is_class:
            tables = counted(len(night.tables), "table")
            return f"{counted(len(night.people), 'player')} at {tables}."
        here = listed(it.name for it in night.at(0).values())
        waiting = showing.waiting_words(night, 0)
        if round_ := night.tables[0].round:
            return "That hand is over." if round_.is_hand_over and not round_.is_over else waiting
        return f"Here: {here}. {waiting}" if here else waiting
