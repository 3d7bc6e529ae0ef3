"""What one phone shows. Every card on it comes from its own seat's view."""

from markupsafe import Markup

from kit import GAMES, Game
from kit.course.review.wording import tally
from kit.tab.evening import LONGEST_NAME
from kit.words import counted, signed
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.night import showing
from widgets.night.night import REMOVED
from widgets.night.round import Round
from widgets.night.seat import Seat
from widgets.screens import controls
from widgets.screens.advice import advice_box, choices, lit, said
from widgets.screens.controls import button, choice, drawer, row, sentence, small
from widgets.screens.review import review_page
from widgets.screens.settings import changed_rules_in_words
from widgets.screens.standings import up_or_down
from widgets.screens.tabletop import FOUR_COLOURS, in_words


class SeatScreen(Seat):
    def body(self) -> Markup:
        if self.is_removed:
            return join(
                sentence(self.prompt()), self.night.is_over and showing.final_count(self.night)
            )
        if not self.is_seated:
            return self.door()
        if self.night.is_over:
            return self.nights_end()
        round_ = self.table.round
        if not round_:
            shown = join(showing.news(self.table), sentence(self.prompt()), self.games())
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
        return tag("div", parts, cls="kt-stack", data_turn=self.table.turn)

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
            asking and tag("p", asking, cls="kt-aside"),
        )

    def purse(self) -> Markup:
        me, facts = self.me, [counted(self.night.chips_of(self.number))]
        if self.night.is_class:
            facts.append(f"table {me.table + 1}")
        if self.table.is_playing and (played := self.rounds_played()):
            facts.append(f"last round {signed(self.night.history[played[-1]].gains[me.name])}")
        return small(tag("bdi", me.name), [f" · {it}" for it in facts])

    def way_back(self) -> Child:
        me, chips = self.me, self.night.chips_of(self.number)
        why = {
            "here": "You sit out from the next hand." * me.sits_out,
            "away": "You were away, so you are not dealt in.",
            "bot": "A bot is playing your seat.",
            "left": f"You have left, {up_or_down(chips - me.bought)}.",
        }[me.presence]
        way = button("Deal me in", "return", cls="kt-main")
        if not why and me.chips <= 0:
            why, way = "You are out of chips.", choice("Buy more", "rebuy", me.bought, "kt-main")
        return why and row(tag("p", why, cls="kt-aside"), way)

    def in_a_minute(self, game: Game) -> Markup:
        idle = [game.worded(rule) for rule in game.idle_rules]
        in_play = (rule for rule in game.rules if rule.tradition and rule not in idle)
        rules = [tag("li", prose(rule.tradition)) for rule in in_play]
        words = "Got it: it’s my turn" if self.is_awaited else "Got it"
        return tag(
            "div",
            sentence(self.prompt()),
            tag("ol", rules),
            row(button(words, "know", game.slug, "kt-main"), cls="kt-wide"),
            cls="kt-stack kt-minute",
        )

    def playing(self, round_: Round) -> Markup:
        seat, asked, game = self.seat, self.asked, round_.play.game
        step = lit(showing.table_now(round_, seat), self.advice, self.topic)
        targets = draw.Targets.of(asked, game.layout) if asked else None
        return controls.beside(
            draw.table(step, you=seat, narrow=True, targets=targets),
            sentence(self.prompt(), "kt-lead"),
            tag("div", self.moves(round_), cls="kt-stack", data_id=self.table.turn),
            tag("div", showing.news(self.table), showing.latest(round_, seat)),
            in_words(step),
        )

    def moves(self, round_: Round) -> Child:
        if self.asked and self.advice:
            return choices(self.asked), advice_box(self.advice, round_.play.game, self.topic)
        if self.asked:
            hint = row(button("Hint", "hint", cls="kt-quiet"))
            return choices(self.asked), self.night.settings.hints and hint
        if self.is_awaited:
            words = "Next hand" if round_.is_hand_over else "Allow"
            return row(choice(words, "go_on", "", "kt-main"))
        if self.seat is not None and (secret := round_.secret_of(self.seat)):
            return tag("p", prose(f"Your choice is sealed: {secret}."), cls="kt-aside")
        return round_.is_over and self.games()

    def games(self) -> Child:
        if not self.may_choose:
            return None
        games = {slug: GAMES[slug] for slug in self.night.games_for(self.me.table)}
        about = [tag("p", tag("b", it.title), f": {it.tagline}") for it in games.values()]
        buttons = row(choice(it.title, "deal", slug) for slug, it in games.items())
        return games and [buttons, drawer("What are these?", about)]

    def drawers(self) -> Markup:
        me, round_, settings = self.me, self.table.round, self.night.settings
        has_enough = self.night.chips_of(self.number) >= settings.stack
        ways = row(
            button("Sit out", "sit_out", disabled=me.sits_out),
            choice("Buy more chips", "rebuy", me.bought, disabled=has_enough),
            button("Leave", "leave", disabled=me.presence == "left"),
        )
        patience = (
            f"You have bought {counted(me.bought)}. If you keep the table waiting for "
            f"{counted(settings.patience, 'second')}, it checks or folds for you."
        )
        return tag(
            "div",
            drawer("Your seat", ways, small(patience), FOUR_COLOURS),
            drawer("Who is up", showing.standings(self.night.results_at(me.table))),
            _rules(round_.play.game) if round_ else None,
            cls="kt-drawers",
        )

    def nights_end(self) -> Markup:
        if self.graded is not None:
            words = tally(self.graded), "Back to the standings"
            shown = self.graded, self.grade_shown, self.topic
            return review_page(*shown, self.narrow, *words, can_retry=False)
        rounds = []
        for place, at in enumerate(self.rounds_played(), 1):
            it = self.night.history[at]
            label = f"{place}. {GAMES[it.game].title}: {signed(it.gains[self.me.name])}"
            rounds.append(button(label, "review", at))
        reviews = rounds and [tag("p", tag("b", "Review your hands")), row(rounds)]
        count = showing.final_count(self.night)
        parts = [reviews, count] if self.night.is_class else [count, reviews]
        return join(sentence(self.prompt()), self.progress(), parts)

    def prompt(self) -> str:
        night = self.night
        if self.is_removed:
            return REMOVED
        if not self.is_seated:
            return "The night is over." if night.is_over else "Welcome. What shall we call you?"
        if night.is_over:
            return f"That’s the night. You are {up_or_down(self.me.result)}."
        round_, seat = self.table.round, self.seat
        if round_ and self.is_new_to_it:
            return f"{round_.play.game.title}, in a minute. {round_.play.game.tagline}"
        if self.asked:
            return f"Your turn. {self.asked.question}"
        if round_ and self.is_awaited:
            return "That hand is over." if round_.is_hand_over else round_.seen_by(seat)[-1].text
        waiting = showing.waiting_words(night, self.me.table)
        if round_ and self.table.is_playing:
            is_next = seat is None and self.me.is_dealt_in and not round_.is_out(self.me.name)
            return f"{waiting} You will be dealt in next." if is_next else waiting
        if self.may_choose:
            has_games = night.games_for(self.me.table)
            waiting = "Choose a game." if has_games else "The host's game can't seat so many."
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


def _rules(game: Game) -> Markup:
    ours = "; ".join(changed_rules_in_words(game))
    rules = [tag("p", controls.rule_text(rule), cls="kt-rule") for rule in game.rules]
    return drawer(f"{game.title}’s rules", ours and tag("p", f"House rules: {ours}."), rules)
