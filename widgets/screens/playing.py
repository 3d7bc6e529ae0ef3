"""Take a seat against the bots, or pass one device round the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from markupsafe import Markup

import kit
from kit import Game, Step, load
from kit.engine.cards import seed_from
from kit.engine.choices import Decision, read_bet
from kit.engine.errors import ChoiceError, RuleError
from kit.engine.game import read_game
from kit.engine.play import Play
from kit.engine.reading import match_one
from kit.engine.table import read_names
from kit.engine.verdict import outcome
from kit.teaching.decisions import at_a_choice
from kit.teaching.review import (
    Graded,
    evening_in_words,
    how_it_went,
    interest,
    most_instructive,
    review,
    tally,
)
from kit.teaching.training import Training
from widgets import draw
from widgets.markup import Child, prose, tag
from widgets.screens import advice, controls
from widgets.screens.advice import ReviewingScreen, advice_box, lit, said
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, choice, number_in, row, sentence, small, stack
from widgets.screens.game_links import way_to_train
from widgets.screens.opponents import AGAINST, Handover, Opponents, handovers, is_asked, seats_for
from widgets.screens.screen import Kept, device_key
from widgets.screens.tabletop import (
    Moment,
    Picked,
    TableScreen,
    choices,
    picks_several,
    targets_of,
    toggled,
    up_or_down,
)

if TYPE_CHECKING:
    from kit.coach.advice import Advice


MOST_UNDOS = 100


class Undo(NamedTuple):
    """What Undo goes back to."""

    play: int | str | Play
    """The first so many choices of the play that followed it, or another play.

    After a reload that is its code, since replaying a hundred of them would be slow.
    """
    step: int
    opponents: Opponents | None
    """None if they have not changed since."""


@dataclass(frozen=True)
class PlayScreen(TableScreen, ReviewingScreen):
    """It shows the learner's seat, or among friends the seat of whoever has the device."""

    title = "Play {game}"
    link_name = "play"

    opponents: Opponents
    undos: tuple[Undo, ...] = ()
    handover: Handover | None = None
    """Among friends, who must have the device before the hand goes on."""
    handovers_from: Unsaved[Handover] = Handover(0, 0)  # noqa: RUF009
    holder: Unsaved[int | None] = None
    """Among friends, the seat that has said that it has the device."""
    picked: Unsaved[Picked] = ()
    is_hinted: bool = False
    hint: Unsaved["Advice | None"] = None
    at_standings: bool = False
    summed_up: Unsaved[str] = ""
    """At the standings: the evening's habits, and its luck."""
    first_seed: Unsaved[int | None] = None
    """That of the notebook's evening, if it is only for a learner who has not played before."""
    visits: Unsaved[int | None] = None
    """How many visits the learner has played in, once the device has said."""
    is_counted: bool = False
    """Whether this visit is one of them."""
    training: Unsaved[Training] = field(default_factory=Training)

    @classmethod
    def create(
        cls,
        game: Game | Play,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
        fresh: bool = False,
    ) -> Self:
        against = match_one(against, AGAINST, RuleError) or against
        if isinstance(game, Play):
            if (players, seed, deals) != (None, 1, None):
                raise RuleError("A play has its own players, seed and deals, so leave those out.")
            return cls.taking_over(at_a_choice(game), against)
        game = read_game(game, "A table")
        sizes = range(1, game.table_sizes[-1] + 1)
        has_names = not isinstance(players, int | None)
        named = read_names(
            game.size_near() if players is None else players,
            game.title,
            sizes if has_names and against == "friends" else game.table_sizes,
        )
        opponents = Opponents(against, 0, named if has_names else ())
        play = game.start(opponents.names(seats_for(game, len(named))), seed, deals=deals)
        screen = cls(Moment(play, 0), opponents, first_seed=play.setup.seed if fresh else None)
        return screen.showing(opponents.move_bots(play), 0)

    @classmethod
    def taking_over(cls, play: Play, against: str) -> Self:
        """The learner has the seat whose turn it is."""
        assert play.decision
        seat, names = play.decision.seat, play.setup.names
        chosen = names if against == "friends" else (names[seat], *names[:seat], *names[seat + 1 :])
        opponents = Opponents(against, seat, chosen)
        screen = cls(Moment(play, 0), opponents)
        return screen.jumping(opponents.move_bots(play), len(play.steps) - 1)

    # Where the viewer has got to

    @property
    def seat(self) -> int | None:
        """Whose cards are on show. None shows only what is face up."""
        return self.holder if self.opponents.friends else self.opponents.seat

    @cached_property
    def hand(self) -> range:
        """The steps of the hand on the table. A finished hand waits there to be seen."""
        hand = self.play.hand_around(self.step)
        return range(hand.start, self.handover.step + 1) if self.handover else hand

    @property
    def decision(self) -> Decision | None:
        """The choice that this hand is waiting for."""
        is_latest = not self.handover and self.hand.stop == len(self.play.steps)
        return self.play.decision if is_latest else None

    @property
    def awaited(self) -> int | None:
        waiting = self.handover or self.decision
        return waiting.seat if waiting else None

    @property
    def asked(self) -> Decision | None:
        return self.decision if self.play.table.turn == self.seat else None

    @property
    def targets(self) -> draw.Targets:
        """What can be tapped on the table, which is nothing while an earlier step is on it."""
        if not self.asked or (self.is_looking_back and not picks_several(self.asked)):
            return draw.Targets()
        return targets_of(self.asked, self.game.layout, self.picked)

    @property
    def reviewed(self) -> Graded | None:
        """The choice that is under review."""
        shown = self.grade_shown
        return self.graded[shown] if self.graded and shown is not None else None

    @property
    def step_to_keep(self) -> int:
        """Friends never go back to a step in the log: passing again would show who had a choice."""
        return self.hand[-1] if self.opponents.friends else self.step

    def showing(self, play: Play, step: int) -> Self:
        """As far as the table has got with the hand that a step is in."""
        hand, handover = play.hand_around(min(step, len(play.steps) - 1)), None
        if self.opponents.friends:
            due = handovers(play, hand, self.opponents.people(play.setup.names))
            handover = next((handover for handover in due if handover >= self.handovers_from), None)
        moment = Moment(play, handover.step if handover else hand[-1], self.opponents.seat)
        screen = replace(
            self, moment=moment, handover=handover, is_hinted=False, hint=None, topic="",
            graded=None, job=None, at_standings=False, summed_up="", picked=(),
        )  # fmt: skip
        return screen if screen.awaited == self.holder else replace(screen, holder=None)

    def jumping(self, play: Play, step: int, seen: bool = False) -> Self:
        """Arriving from elsewhere. Everybody has seen what came before the step, and perhaps it."""
        return replace(self, holder=None, handovers_from=Handover(step + seen, 0)).showing(
            play, step
        )

    def at_step(self, step: int) -> Self:
        return replace(self, moment=self.moment._replace(step=step))

    def resumed(self) -> Self:
        screen = self.jumping(self.play, self.step_to_keep).at_step(self.step_to_keep)
        if self.is_hinted and screen.decision:
            hint = kit.advise(self.play.view(screen.decision.seat))
            screen = replace(screen, is_hinted=True, hint=hint, topic=self.topic)
        return screen.on_standings("") if self.at_standings else screen

    # Another play

    def undoable(self, undo: Undo) -> Self:
        return replace(self, undos=(*self.undos, undo)[-MOST_UNDOS:])

    def moving_to(self, play: Play, step: int, opponents: Opponents) -> Self:
        """At a step of another play, in which the bots have moved. Undo comes back."""
        screen = self.undoable(Undo(self.play, self.step_to_keep, self.opponents))
        return replace(screen, opponents=opponents).jumping(opponents.move_bots(play), step)

    def begin(
        self,
        game: Game,
        players: int,
        seed: int | None,
        deals: int | None,
        opponents: Opponents | None = None,
    ) -> Self:
        opponents = opponents or self.opponents
        opponents = replace(opponents, seat=min(opponents.seat, players - 1))
        return self.moving_to(game.start(opponents.names(players), seed, deals=deals), 0, opponents)

    def reopen(self, moment: Moment, opponents: Opponents | None = None) -> Self:
        opponents = opponents or replace(self.opponents, seat=moment.seat or 0)
        return self.moving_to(moment.play, moment.step, opponents).at_step(moment.step)

    def with_play(self, play: Play) -> Self:
        """Carry on from the end of it, where there may be a choice to make."""
        screen = super().with_play(play)
        return screen.jumping(screen.play, screen.last_step)

    def link_parts(self) -> dict[str, str]:
        return {"with": "friends"} if self.opponents.friends else {}

    def opening_code(self, text: str) -> Self:
        moment = Moment.read(text, self.game)
        names, seat = moment.play.setup.names, moment.seat or 0
        return self.reopen(moment, self.opponents.as_at(names, seat, "&with=friends" in text))

    def on_against(self, against: str) -> Self:
        return self.seating(replace(self.opponents, against=against))

    def on_names(self, fields: dict[str, str]) -> Self:
        return self.seating(replace(self.opponents, chosen=Opponents.read_names(fields["names"])))

    def on_seat(self, seat: str) -> Self:
        return self.redeal(opponents=replace(self.opponents, seat=number_in(seat, "The seat")))

    def seating(self, opponents: Opponents) -> Self:
        players = len(self.play.chips)
        if opponents.friends and opponents.chosen:
            players = seats_for(self.game, len(opponents.chosen))
        return self.redeal(players=players, opponents=opponents)

    # The device

    def for_device(self) -> Kept:
        visits = {device_key(self.game, "play"): {"version": 1, "visits": self.visits}}
        return {**self.training.kept, **(visits if self.visits else {})}

    def from_device(self, kept: Kept) -> Self:
        screen = replace(self, training=Training.on_device(kept))
        if self.first_seed is None:
            return screen
        match kept.get(device_key(self.game, "play")):
            case {"version": 1, "visits": int(visits)} if visits > 0:
                # Only as the page opens: later, a tap may be on its way to the hand on show.
                is_opening = self.visits is None and not self.is_counted
                if is_opening and self.play.setup.seed == self.first_seed:
                    setup, seed = self.play.setup, seed_from(self.first_seed, visits)
                    screen = screen.begin(self.game, len(setup.names), seed, setup.deals)
                    screen = replace(screen, undos=())
                return replace(screen, visits=visits)
        return replace(screen, visits=0)

    def update(self, action: str, value: Any = "") -> Self:
        screen = super().update(action, value)
        if self.visits is None or self.is_counted or action == "resize":
            return screen
        return replace(screen, visits=self.visits + 1, is_counted=True)

    def keeping_mistakes(self, graded: Iterable[Graded]) -> Self:
        """They come back in the trainer, but never from a table that had other people."""
        training = self.training
        if self.opponents.are_all_bots(self.play.setup.names):
            for mistake in (each for each in graded if each.is_mistake):
                training = training.after_miss(mistake.before)
        return replace(self, training=training)

    # Playing

    def on_choose(self, option: str) -> Self:
        if not self.asked:
            raise ChoiceError("There is nothing for you to choose just now.")
        screen = self.undoable(Undo(len(self.play.moves), self.last_step, None))
        return screen.showing(self.opponents.move_bots(self.play.choose(option)), self.step)

    def on_pick(self, card: str) -> Self:
        return replace(self, picked=toggled(self.asked, self.picked, card))

    def on_bet(self, fields: dict[str, str]) -> Self:
        return self.on_choose(read_bet(fields["size"], self.asked) if self.asked else "")

    def on_undo(self, _: str) -> Self:
        if not self.undos:
            return self
        play, step, opponents = self.undos[-1]
        if isinstance(play, str):
            play = load(play, [type(self.game)])
        elif isinstance(play, int):
            play = self.play.rewind(play)
        screen = replace(self, undos=self.undos[:-1], opponents=opponents or self.opponents)
        return screen.jumping(play, step, seen=step == len(play.steps) - 1)

    def on_carry_on(self, _: str) -> Self:
        return self.showing(self.play, self.hand.stop)

    def on_look(self, _: str) -> Self:
        return replace(self, holder=self.awaited)

    def on_seen(self, _: str) -> Self:
        screen, handover = self, self.handover
        if not handover or self.holder != handover.seat:
            return self
        # Also for one who only seemed to have a say, or Undo would tell who had.
        if is_asked(self.play.steps[handover.step], handover.seat):
            screen = self.undoable(Undo(len(self.play.moves), handover.step, None))
        screen = replace(screen, handovers_from=handover._replace(seat=handover.seat + 1))
        return screen.showing(self.play, self.step)

    def on_step(self, number: str) -> Self:
        return self.at_step(min(number_in(number, "The step"), self.hand[-1]))

    # The coach

    def on_hint(self, _: str) -> Self:
        if self.hint or not self.asked:
            return self
        screen = self.at_step(self.hand[-1])  # where its cards are lit
        hint = kit.advise(self.play.view(self.seat))
        return replace(screen, is_hinted=True, hint=hint, topic="look")

    def on_review(self, _: str) -> Self:
        def take(screen: Self, graded: tuple[Graded, ...]) -> Self:
            first = max(range(len(graded)), key=lambda at: interest(graded[at]), default=0)
            screen = screen.keeping_mistakes(graded)
            return replace(screen, graded=graded, grade_shown=first, topic="")

        if self.seat is None or self.awaited is not None:
            raise ChoiceError("There is no finished hand of yours to review just now.")
        return self.working("Reviewing", review(self.play, self.seat, self.hand), take)

    def on_standings(self, _: str) -> Self:
        def take(screen: Self, graded: tuple[Graded, ...]) -> Self:
            moments, words = most_instructive(graded), evening_in_words(graded)
            return replace(screen.keeping_mistakes(graded), graded=moments, summed_up=words)

        if self.play.decision:
            raise ChoiceError("The evening isn't over yet.")
        steps = range(len(self.play.steps))
        screen = self.jumping(self.play, steps[-1], seen=True)
        screen = replace(screen, at_standings=True, grade_shown=None)
        if screen.seat is None:
            return screen
        return screen.working("Looking back", review(self.play, screen.seat, steps), take)

    def on_revisit(self, step: str) -> Self:
        return self.showing(self.play, number_in(step, "The step"))

    def on_unreview(self, _: str) -> Self:
        return replace(self, graded=self.graded if self.at_standings else None, grade_shown=None)

    def on_retry(self, whose: str) -> Self:
        """Go back to the choice under review, and make yours, the coach's, or neither yet."""
        if not (graded := self.reviewed):
            return self
        option = {"yours": graded.chosen, "coach": graded.best}.get(whose)
        play = graded.before.choose(option) if option else graded.before
        return self.moving_to(play, len(graded.before.steps) - 1, self.opponents)

    # The page

    @property
    def is_looking_back(self) -> bool:
        return self.step < self.hand[-1]

    @cached_property
    def seen_steps(self) -> list[Step]:
        return [
            step.seen_by(self.seat) for step in self.play.steps[self.hand.start : self.hand.stop]
        ]

    @cached_property
    def shown_step(self) -> Step:
        """The one on the table."""
        step, awaited = self.seen_steps[self.step - self.hand.start], self.awaited
        if self.is_looking_back:
            return step
        if awaited is None:
            return outcome(self.seen_steps)
        return replace(step, table=step.table._replace(turn=awaited))

    def body(self) -> Markup:
        step = self.shown_step
        if self.graded is not None and self.grade_shown is not None:
            step = self.reviewed.turn.view.now if self.reviewed else step
            words = tally(self.graded), "Back to the table"
            if self.at_standings:
                words = advice.WORTH_A_LOOK, "Back to the standings"
            page = self.review_page(*words)
        elif self.at_standings:
            page = self.evenings_end()
        elif self.seat is None:
            page = controls.beside(draw.table(step, narrow=self.narrow), self.side())
        else:
            asked = None if self.is_looking_back else self.asked
            view = self.play.view(self.seat, self.step)
            shown = lit(step, self.hint, self.topic) if asked and self.hint else step
            picture, note = self.drawn(view, shown, self.targets if asked else None)
            page = controls.beside(picture, self.side(), note)
        company = self.opponents.fields(self.game, self.play.setup.names)
        return page + self.drawers(step, company)

    def evenings_end(self) -> Markup:
        graded = self.graded or ()
        return stack(
            sentence(advice.headline(self.play, self.seat)),
            advice.standings(self.play, self.seat),
            tag("p", self.summed_up, cls="kt-coach"),
            row(controls.onward(), button("Another evening", "deal"), cls="kt-wide"),
            self.progress(),
            advice.hands_to_revisit(self.play)
            if self.seat is None
            else advice.choices_to_revisit(graded),
            row(way_to_train(self.game)),
            cls="kt-standings",
        )

    def side(self) -> Child:
        asked = None if self.is_looking_back else self.asked
        hint = button("Hint", "hint", cls="kt-quiet", disabled=bool(self.hint))
        tools = row(
            button("Undo", "undo", cls="kt-quiet", disabled=not self.undos),
            hint if self.asked else None,
            button("New deal", "deal", cls="kt-quiet"),
            controls.switch("Odds", "odds", self.show_odds),
        )
        rule = controls.rule_box(asked.rule if asked else self.shown_step.rule)
        moves = stack(self.moves())
        return self.lead(), moves, tools, small(self.about_blue_cards()), self.log(), rule

    def about_blue_cards(self) -> str:
        table = self.shown_step.table
        held = () if self.seat is None else table.cards(self.seat)
        is_mixed = table.exposed and not table.face_up.issuperset(held)
        return "Only you can see your cards that have a dark edge." if is_mixed else ""

    def lead(self) -> Markup:
        """The prompt; or in its place, the button that shows the next friend their cards.

        The last player's finger and focus are elsewhere, so nothing that they repeat can press it.
        """
        awaited = self.awaited
        if self.seat is not None or awaited is None:
            return sentence(self.prompt())
        words = f"I am {self.play.table.name(awaited)}: show my cards"
        return tag(
            "div", button(words, "look", awaited, "kt-reveal"), cls="kt-lead", data_id="look"
        )

    def moves(self) -> Child:
        if self.asked:
            hint = advice_box(self.hint, self.game, self.topic) if self.hint else None
            return choices(self.asked, self.targets), hint
        if self.awaited is None:
            return row(self.after_the_hand()), self.progress(), small(self.hands_left())
        if self.seat is None:
            return sentence(self.prompt())
        if self.handover:
            asked = is_asked(self.play.steps[self.handover.step], self.seat)
            return row(choice("Allow" if asked else "Hide my cards", "seen", "", "kt-main"))
        return None

    def after_the_hand(self) -> Child:
        is_over, is_last_hand = not self.play.decision, self.hand.stop == len(self.play.steps)
        was_an_evening = is_over and self.play.table.hand_number > 1
        return (
            not is_last_hand and choice("Next hand", "carry_on", "", "kt-main"),
            was_an_evening
            and choice("See the standings", "standings", "", "kt-main" if is_last_hand else ""),
            is_over and not was_an_evening and controls.onward(),
            self.seat is not None and choice("Review my choices", "review", ""),
        )

    def hands_left(self) -> str:
        number, deals = self.shown_step.table.hand_number, self.play.setup.deals or 0
        return f"That was hand {number} of {deals}." if number < deals else ""

    def prompt(self) -> str:
        steps, seat = self.play.steps, self.seat
        if self.awaited is not None:
            name = self.play.table.name(self.awaited)
            if seat is None:
                return f"Pass the device to {name}."
            if self.asked:
                return f"Your turn, {name}. {self.asked.question}"
            return self.seen_steps[-1].text
        if seat is None:
            return "That is the end of the hand."
        start = self.hand.start
        had = steps[start - 1].table.seats[seat].chips if start else self.play.setup.stacks[seat]
        gain = steps[self.hand[-1]].table.seats[seat].chips - had
        return f"You end the hand {up_or_down(gain)}."

    def log(self) -> Markup:
        shown = self.step
        entries = [
            controls.entry(
                prose(step.text), "step", n, shown, tabindex=None if abs(n - shown) < 2 else -1
            )
            for n, step in enumerate(self.seen_steps, self.hand.start)
        ]
        return tag("div", tag("div", entries), cls="kt-log", role="group", aria_label="This hand")

    def announcement(self) -> str:
        if graded := self.reviewed:
            return advice.review_in_words(graded, self.topic, how_it_went(graded))
        if self.at_standings:
            return f"{advice.headline(self.play, self.seat)} {self.summed_up}".strip()
        if self.graded is not None:
            return tally(self.graded)
        if self.hint and self.asked:
            return said(self.hint, self.topic)
        if self.is_looking_back:
            return self.shown_step.text
        moves = (self.play.moves[number] for number in self.play.moves_at(self.hand[:-1]))
        mine = [move.step + 1 - self.hand.start for move in moves if move.seat == self.seat]
        news = [step.text for step in self.seen_steps[max(mine, default=0) :][-12:]]
        return " ".join(dict.fromkeys([*news, self.prompt()]))

    def picture(self) -> str:
        return draw.table(self.shown_step, you=self.seat)

    def caption(self) -> str:
        return self.prompt()
