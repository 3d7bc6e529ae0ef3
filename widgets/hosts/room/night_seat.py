"""One phone's screen. It is known by its device, so it can move for no other seat.

Every card on it comes from its own seat's view.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from markupsafe import Markup

import kit
from kit import ChoiceError, Game, Step
from kit.engine.choices import Decision, read_bet
from kit.engine.reading import read_number
from kit.engine.verdict import outcome
from kit.engine.words import counted, listed, signed
from kit.games import find_game
from kit.teaching.review import Graded, review, tally
from kit.teaching.tab import LONGEST_NAME
from kit.work import Progress, Work
from widgets import draw
from widgets.hosts.room.night import REMOVED, Night
from widgets.hosts.room.night_table import NightTable, Person, Played, Round
from widgets.markup import Child, join, prose, tag
from widgets.paper.card import table_note
from widgets.screens import controls
from widgets.screens.advice import ReviewingScreen, advice_box, lit, said
from widgets.screens.controls import aside, button, choice, drawer, row, sentence, small, stack
from widgets.screens.house_rules import changed_rules_in_words
from widgets.screens.offer import FIRST_FAMILY, OUR_FAMILY, Offered
from widgets.screens.real_cards_page import payments, standings
from widgets.screens.tabletop import (
    FOUR_COLOURS,
    Picked,
    choices,
    in_words,
    targets_of,
    toggled,
    up_or_down,
)

if TYPE_CHECKING:
    from kit.coach.advice import Advice


@lru_cache(maxsize=16)
def advice_on(play: kit.Play) -> "Advice":
    """For the seat whose turn it is. It is kept, so that the host can work it out ahead."""
    return kit.advise(play.view(play.table.turn))


@dataclass(frozen=True)
class SeatScreen(ReviewingScreen):
    """`HostScreen` gives it the latest `night` before each action, and takes the new one."""

    device: str
    night: Night
    turn: object = None
    """The moment that the action was meant for."""
    hint: "tuple[str, Advice] | None" = None
    """With the moment that it was asked for at."""
    picking: tuple[str, Picked] = ("", ())
    """A moment, and the cards that were tapped at it."""

    @property
    def is_seated(self) -> bool:
        return self.night.person_on(self.device) is not None and not self.is_removed

    @property
    def is_removed(self) -> bool:
        number = self.night.person_on(self.device)
        return number is not None and self.night.people[number].presence == "removed"

    @property
    def number(self) -> int:
        if (number := self.night.person_on(self.device)) is None:
            raise ChoiceError("This phone has no seat. Take one first.")
        if self.night.people[number].presence == "removed":
            raise ChoiceError(REMOVED)
        return number

    @property
    def me(self) -> Person:
        return self.night.people[self.number]

    @property
    def table(self) -> NightTable:
        return self.night.tables[self.me.table]

    @property
    def seat(self) -> int | None:
        people = self.table.round.people if self.table.round else ()
        return people.index(self.number) if self.number in people else None

    @property
    def my_play(self) -> kit.Play | None:
        round_, seat = self.table.round, self.seat
        return round_.choices.get(seat) if round_ and seat is not None else None

    @property
    def asked(self) -> Decision | None:
        return self.my_play.decision if self.my_play else None

    @property
    def is_awaited(self) -> bool:
        return self.number in self.night.waited_for(self.me.table)

    @property
    def advice(self) -> "Advice | None":
        is_current = self.hint and self.hint[0] == self.table.turn and self.night.settings.hints
        return self.hint[1] if self.hint and is_current and self.asked else None

    @property
    def picked(self) -> Picked:
        return self.picking[1] if self.picking[0] == self.table.turn else ()

    @property
    def is_new_to_it(self) -> bool:
        """Whether they are in a round of a game whose rules they have not been shown."""
        round_ = self.table.round if self.table.is_playing and self.seat is not None else None
        return bool(round_ and round_.play.game.slug not in self.me.knows)

    @property
    def may_choose(self) -> bool:
        return self.me.is_dealt_in and self.night.chooser(self.me.table) in (None, self.number)

    def rounds_played(self) -> list[int]:
        name = self.me.name
        return [at for at, played in enumerate(self.night.history) if name in played.gains]

    @property
    def night_as_seen(self) -> Night:
        """For a move, which counts only at the moment that it was made for."""
        if self.turn != self.table.turn:
            raise ChoiceError("That came too late: the table has changed.")
        return self.night

    # Actions

    def changing_me(self, **changes: object) -> Self:
        return replace(self, night=self.night.with_person(self.number, **changes))

    def on_sit(self, fields: Mapping[str, str]) -> Self:
        return replace(self, night=self.night.joined(self.device, fields["name"]))

    def on_claim(self, number: str) -> Self:
        night = self.night
        if night.person_on(self.device) is not None:
            return self
        whose = read_number("A seat", number, 0, len(night.people) - 1)
        if night.people[whose].presence == "removed":
            raise ChoiceError("The host has removed that seat.")
        return replace(self, night=replace(night, claims={**night.claims, self.device: whose}))

    def on_deal(self, slug: str) -> Self:
        return replace(self, night=self.night_as_seen.dealt(self.number, slug))

    def on_choose(self, option: str | None) -> Self:
        return replace(self, night=self.night_as_seen.chosen(self.number, option))

    def on_pick(self, card: str) -> Self:
        _ = self.night_as_seen
        return replace(self, picking=(self.table.turn, toggled(self.asked, self.picked, card)))

    def on_bet(self, fields: Mapping[str, str]) -> Self:
        is_now = self.turn == self.table.turn
        return self.on_choose(read_bet(fields["size"], self.asked) if self.asked and is_now else "")

    def on_go_on(self, _: str) -> Self:
        return self.on_choose(None)

    def on_know(self, slug: str) -> Self:
        known = self.night.settings.offer[slug].slug
        return self.changing_me(knows=tuple(dict.fromkeys([*self.me.knows, known])))

    def on_sit_out(self, _: str) -> Self:
        return self.changing_me(sits_out=True)

    def on_return(self, _: str) -> Self:
        return replace(self, night=self.night.returned(self.number))

    def on_rebuy(self, bought: str) -> Self:
        """It says how many had been bought before, so it counts once however often it is sent."""
        if bought != str(self.me.bought):
            raise ChoiceError("You have those chips already.")
        return replace(self, night=self.night.rebought(self.number))

    def on_leave(self, _: str) -> Self:
        return self.changing_me(presence="left")

    def on_hint(self, _: str) -> Self:
        if not self.night.settings.hints:
            raise ChoiceError("The host has turned hints off.")
        if self.advice or not self.my_play:
            return self
        return replace(self, hint=(self.table.turn, advice_on(self.my_play)), topic="look")

    def on_review(self, number: str) -> Self:
        def take(seat: Self, graded: tuple[Graded, ...]) -> Self:
            return replace(seat, graded=graded, grade_shown=0, topic="")

        if not self.night.is_over or number not in map(str, self.rounds_played()):
            raise ChoiceError("You can review your own hands, once the night is over.")
        work = _reviewing(self.night.history[int(number)], self.me.name)
        return self.working("Reviewing", work, take)

    def on_unreview(self, _: str) -> Self:
        return replace(self, graded=None)

    # The page

    def body(self) -> Markup:
        if self.is_removed:
            return join(sentence(self.prompt()), self.night.is_over and final_count(self.night))
        if not self.is_seated:
            return self.door()
        if self.night.is_over:
            return self.nights_end()
        round_ = self.table.round
        if not round_:
            shown = join(news(self.table), sentence(self.prompt()), self.games())
        elif self.is_new_to_it:
            shown = self.in_a_minute(round_.play.game)
        else:
            shown = self.playing(round_)
        parts = (
            self.purse(),
            tag("div", self.way_back()),
            shown,
            self.drawers(),
        )
        return stack(parts, data_turn=self.table.turn)

    def door(self) -> Markup:
        people, claimed = self.night.people, self.night.claims.get(self.device)
        name = controls.text_field("Your name", "name", maxlength=LONGEST_NAME)
        sit = controls.submit("Take a seat", "kt-main kt-choice")
        seats = [
            button(tag("bdi", who.name), "claim", at)
            for at, who in enumerate(people)
            if who.presence != "removed"
        ]
        asking = (
            None
            if claimed is None
            else ["Ask the host to move ", tag("bdi", people[claimed].name), "'s seat."]
        )
        return join(
            sentence(self.prompt()),
            tag(
                "div",
                not self.night.is_over and controls.form("sit", name, sit, cls="kt-row kt-grow"),
            ),
            tag("div", seats and drawer("I had a seat, on another phone", row(seats))),
            asking and aside(asking),
        )

    def purse(self) -> Markup:
        me, facts = self.me, [counted(self.night.chips_of(self.number))]
        if self.night.is_class:
            facts.append(f"table {me.table + 1}")
        if self.table.is_playing and me.name in (gains := self.night.totals.last_gains):
            facts.append(f"last round {signed(gains[me.name])}")
        return small(tag("bdi", me.name), [f" · {fact}" for fact in facts])

    def way_back(self) -> Child:
        me, chips = self.me, self.night.chips_of(self.number)
        why = {
            "here": "You sit out from the next hand." if me.sits_out else "",
            "away": "You were away, so you are not dealt in.",
            "bot": "A bot is playing your seat.",
            "left": f"You have left, {up_or_down(chips - me.bought)}.",
        }[me.presence]
        way = button("Deal me in", "return", cls="kt-main")
        if not why and me.chips <= 0:
            why, way = "You are out of chips.", choice("Buy more", "rebuy", me.bought, "kt-main")
        return why and row(aside(why), way)

    def in_a_minute(self, game: Game) -> Markup:
        idle = [game.worded(rule) for rule in game.idle_rules]
        in_play = (rule for rule in game.rules if rule.tradition and rule not in idle)
        rules = [tag("li", prose(rule.tradition)) for rule in in_play]
        words = "Got it: it’s my turn" if self.is_awaited else "Got it"
        return stack(
            sentence(self.prompt()),
            tag("ol", rules),
            table_note(game),
            row(button(words, "know", game.slug, "kt-main"), cls="kt-wide"),
            cls="kt-minute",
        )

    def playing(self, round_: Round) -> Markup:
        seat, asked, game = self.seat, self.asked, round_.play.game
        step = lit(table_now(round_, seat), self.advice, self.topic)
        targets = targets_of(asked, game.layout, self.picked) if asked else None
        return controls.beside(
            draw.table(step, you=seat, narrow=True, targets=targets),
            sentence(self.prompt(), "kt-lead"),
            stack(self.moves(round_), data_id=self.table.turn),
            tag("div", news(self.table), latest(round_, seat)),
            in_words(step),
        )

    def moves(self, round_: Round) -> Child:
        if self.asked:
            game = round_.play.game
            buttons = choices(self.asked, targets_of(self.asked, game.layout, self.picked))
            if self.advice:
                return buttons, advice_box(self.advice, game, self.topic)
            return buttons, self.night.settings.hints and row(
                button("Hint", "hint", cls="kt-quiet")
            )
        if self.is_awaited:
            words = "Next hand" if round_.is_hand_over else "Allow"
            return row(choice(words, "go_on", "", "kt-main"))
        if self.seat is not None and (secret := round_.secret_of(self.seat)):
            return aside(prose(f"Your choice is sealed: {secret}."))
        return round_.is_over and self.games()

    def games(self) -> Child:
        if not self.may_choose:
            return None
        allowed, first, others = self.night.games_for(self.me.table), list[Offered](), []
        for family, offered in self.night.settings.offer.families.items():
            games = [game for game in offered if game.slug in allowed]
            if family in (FIRST_FAMILY, OUR_FAMILY) or len(allowed) == 1:
                first += games
            elif games:
                others.append(drawer(family, _to_deal(games)))
        return _to_deal(first) if first else None, tag("div", others, cls="kt-drawers")

    def drawers(self) -> Markup:
        me, round_, settings = self.me, self.table.round, self.night.settings
        has_enough = self.night.chips_of(self.number) >= settings.stack
        ways = row(
            button("Sit out", "sit_out", disabled=me.sits_out),
            choice("Buy more chips", "rebuy", me.bought, disabled=has_enough),
            button("Leave", "leave", disabled=me.presence == "left"),
        )
        time_limit = (
            f"You have bought {counted(me.bought)}. If you take more than "
            f"{counted(settings.patience, 'second')}, the table checks or folds for you."
        )
        return tag(
            "div",
            drawer("Your seat", ways, small(time_limit), FOUR_COLOURS),
            drawer("Who is winning", standings("The standings", self.night.results_at(me.table))),
            _rules(round_.play.game) if round_ else None,
            cls="kt-drawers",
        )

    def nights_end(self) -> Markup:
        if self.graded is not None:
            return self.review_page(tally(self.graded), "Back to the standings", can_retry=False)
        rounds = []
        for place, at in enumerate(self.rounds_played(), 1):
            played = self.night.history[at]
            title, gain = find_game(played.game).title, played.gains[self.me.name]
            label = f"{place}. {title}: {signed(gain)}"
            rounds.append(button(label, "review", at))
        reviews = rounds and [tag("p", tag("b", "Review your hands")), row(rounds)]
        count = final_count(self.night)
        parts = [reviews, count] if self.night.is_class else [count, reviews]
        return join(sentence(self.prompt()), self.progress(), parts)

    def prompt(self) -> str:
        night = self.night
        if self.is_removed:
            return REMOVED
        if not self.is_seated:
            return "The night is over." if night.is_over else "Welcome. What is your name?"
        if night.is_over:
            return f"The night is over. You are {up_or_down(self.me.result)}."
        round_, seat = self.table.round, self.seat
        if round_ and self.is_new_to_it:
            return f"{round_.play.game.title}: the rules in short. {round_.play.game.tagline}"
        if self.asked:
            return f"Your turn. {self.asked.question}"
        if round_ and self.is_awaited:
            return "That hand is over." if round_.is_hand_over else round_.seen_by(seat)[-1].text
        waiting = waiting_words(night, self.me.table)
        if round_ and self.table.is_playing:
            is_next = seat is None and self.me.is_dealt_in and not round_.is_out(self.me.name)
            return f"{waiting} You will be dealt in next." if is_next else waiting
        if self.may_choose:
            has_games = night.games_for(self.me.table)
            too_many = "There are too many players for the host's game."
            waiting = "Choose a game." if has_games else too_many
        if round_ and self.me.name in round_.gains:
            return f"You end the round {up_or_down(round_.gains[self.me.name])}. {waiting}"
        return waiting

    def announcement(self) -> str:
        round_ = self.is_seated and not self.night.is_over and self.table.round
        if not round_:
            return self.prompt()
        if self.advice:
            return said(self.advice, self.topic)
        return " ".join(dict.fromkeys([round_.seen_by(self.seat)[-1].text, self.prompt()]))


# What the big screen shows too


def table_now(round_: Round, seat: int | None) -> Step:
    steps, awaited = round_.seen_by(seat), round_.awaited
    if round_.is_hand_over:
        return outcome(steps)
    turn = seat if seat in awaited else min(awaited) if len(awaited) == 1 else None
    return replace(steps[-1], table=steps[-1].table._replace(turn=turn))


def latest(round_: Round, seat: int | None, most: int = 6) -> Markup:
    """The newest first."""
    lines = [tag("li", prose(step.text)) for step in round_.seen_by(seat)[::-1][:most]]
    return tag("ul", lines, cls="kt-latest", aria_label="What has just happened")


def waiting_words(night: Night, table: int) -> str:
    if names := [night.people[number].name for number in night.waited_for(table)]:
        return f"Waiting for {listed(names)}."
    if not night.players(table):
        return "Waiting for players."
    if night.tables[table].is_playing:
        return "Waiting for another player."
    chooser = night.chooser(table)
    name = "Anybody" if chooser is None else night.people[chooser].name
    return f"{name} may choose the next game."


def news(table: NightTable) -> Child:
    """What has happened to the table that no step of a play tells of."""
    words, round_ = table.news, table.round
    opening = round_.opening if round_ and not round_.is_hand_over else None
    if round_ and opening and round_.step.table.hand_number == opening.hands + 1:
        words = "The players have changed. The cards are shuffled, and the pot stays."
    return small(words) if words else None


def final_count(night: Night) -> Child:
    """A class is too many to settle up, and has no need to."""
    owed = [] if night.is_class else night.payments
    unfinished = any(table.is_playing for table in night.tables)
    return (
        standings("The standings", night.results),
        unfinished and small("A round was not finished. It counts only if the night continues."),
        owed and [tag("p", tag("b", "To settle up")), payments(owed)],
    )


# A phone's own parts


def _to_deal(games: list[Offered]) -> Markup:
    about = [tag("p", tag("b", game.title), game.tagline and f": {game.tagline}") for game in games]
    buttons = row(choice(game.title, "deal", game.slug) for game in games)
    return join(buttons, drawer("What are these?" if games[1:] else "What is this?", about))


@lru_cache(maxsize=16)  # every phone has them, after every move
def _rules(game: Game) -> Markup:
    ours = "; ".join(changed_rules_in_words(game))
    rules = [tag("p", controls.rule_text(rule), cls="kt-rule") for rule in game.rules]
    changed = ours and tag("p", f"House rules: {ours}.")
    return drawer(f"{game.title}’s rules", changed, table_note(game), rules)


def _reviewing(played: Played, name: str) -> Work[tuple[Graded, ...]]:
    graded: tuple[Graded, ...] = ()
    for play in (leg.play for leg in played.legs):
        if name in (names := play.setup.names):
            for progress in review(play, names.index(name), range(len(play.steps))):
                yield Progress(progress.done, progress.total)
                graded += progress.so_far or ()
    yield Progress(1, 1, graded)
