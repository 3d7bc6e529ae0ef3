"""One moment of a play on a screen, with its choices, its odds, its settings and its link."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Self, TypeAlias
from urllib.parse import urlencode

from markupsafe import Markup

from kit import Game, Play, Step, View, load
from kit.engine import codes as play_code
from kit.engine.choices import Decision
from kit.engine.codes import LONGEST_CODE
from kit.engine.errors import ChoiceError, CodeError, RuleError, quoted
from kit.engine.play import replay
from kit.engine.reading import tidy
from kit.engine.table import Layout, Notes
from kit.engine.verdict import outcome
from kit.engine.words import counted, counted_in_words, listed, rounded
from widgets import draw
from widgets.draw import Chances
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, choice, drawer, form, number_in, row, small, text_field
from widgets.screens.house_rules import changed_rules_in_words, house_rule_fields, with_rule
from widgets.screens.screen import Screen

A_GUESS = "It is the coach's guess from how the others have played, and can be too high or too low."


def percent(share: float, exact: bool = False) -> str:
    """A chance, never rounded to a certainty that it isn't."""
    if exact and share in (0, 1):
        return rounded(share, ".0%")
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else rounded(share, ".0%")


def live_chances(view: View) -> tuple[Chances, str]:
    """The odds to draw, and what they mean."""
    from kit.coach.advice import chances_in  # it brings NumPy with it

    live = chances_in(view)
    every = [*live.seats.values(), *live.options.values()]
    if not every or live.seat is None:
        return Chances(), "There are no odds to show at this step."
    error = max(chance.error for chance in every)
    margin = rounded(max(2 * error, 0.001), ".1%")
    doubt = f"Sampled: each is within about ±{margin}." if error else "Exact."
    if live.reads_players:
        doubt = A_GUESS
    chances = Chances(
        {seat: percent(chance.share, not chance.error) for seat, chance in live.seats.items()},
        {name: percent(chance.share, not chance.error) for name, chance in live.options.items()},
        f"odds for {view.table.name(live.seat)}",
    )
    return chances, f"Odds: {live.assumes} {doubt}"


class Moment(NamedTuple):
    play: Play
    step: int
    seat: int | None = None
    """None sees every card."""

    @property
    def view(self) -> View:
        return self.play.view(self.seat, self.step)

    @property
    def view_when_asked(self) -> View:
        """The same view, with the choice that the seat had at this step, if it had one."""
        numbers = self.play.moves_at(range(self.step, self.step + 1))
        own = (number for number in numbers if self.play.moves[number].seat == self.seat)
        return next((self.play.rewind(number).view(self.seat) for number in own), self.view)

    @property
    def code(self) -> str:
        """The play's code, the step and the seat, joined by dots."""
        return f"{self.play.code}.{self.step}.{'all' if self.seat is None else self.seat}"

    @classmethod
    def read(cls, text: str, game: Game | None = None) -> "Moment":
        """From a link, a moment's code or a bare play code. Given a game, it must be of that."""
        if isinstance(text, str) and len(text) <= LONGEST_CODE and not tidy(text).strip():
            raise CodeError("Paste a code or a link first.")
        code, places = play_code.find(text)
        play = load(code, [type(game)] if game else [])
        if game and play.game.slug != game.slug:
            title = play.game.title
            if title == game.title:
                raise CodeError(f"That is a hand of another {title}, with other rules.")
            raise CodeError(f"That is a hand of {title}. Open it in the {title} lesson.")
        if not places:
            return cls(play, len(play.steps) - 1 if play.decision else 0)
        place, *others = places - {None} or places
        if others:
            raise CodeError("There is more than one moment of that hand there. Paste just one.")
        if not place or place[0] >= len(play.steps) or (place[1] or 0) >= len(play.chips):
            raise CodeError("The end of that code is damaged. Copy the whole of it and try again.")
        return cls(play, *place)


EVENINGS = (1, 3, 5, 10)
FOUR_COLOURS = tag(
    "label", tag("input", type="checkbox", data_four_colours=True), tag("span", "Four-colour deck"),
    cls="kt-switch",
)  # fmt: skip


Picked: TypeAlias = tuple[str, ...]
"""The cards that have been tapped so far, in a choice of several."""


def picks_several(decision: Decision) -> bool:
    return any(pile[1:] for pile in decision.piles)


def targets_of(decision: Decision, layout: Layout, picked: Picked = ()) -> draw.Targets:
    """What can be tapped on the table. In a choice of several, a card sends the action 'pick'."""
    if not picks_several(decision):
        return draw.Targets.of(decision, layout)
    cards = {card: repr(card) for card in decision.offered_cards}
    return draw.Targets(cards, action="pick", picked=picked, toggles=True)


def toggled(decision: Decision | None, picked: Picked, card: str) -> Picked:
    """What is picked once a card has been tapped."""
    if not decision or card not in map(repr, decision.offered_cards):
        raise ChoiceError("That card can't be chosen just now.")
    if card in picked:
        return tuple(other for other in picked if other != card)
    if len(picked) >= (most := max(map(len, decision.piles), default=0)):
        cards = counted_in_words(most, "card")
        raise ChoiceError(f"You have chosen {cards} already. Tap one of them to let it go.")
    return (*picked, card)


def _confirming(decision: Decision, picked: Collection[str]) -> Markup:
    pile = tuple(card for card in decision.offered_cards if repr(card) in picked)
    if option := decision.piles.get(pile):
        done = choice(prose(decision.label(option)), "choose", option, "kt-main")
    else:
        more = min(map(len, decision.piles)) - len(pile)
        done = button(
            f"Tap {counted_in_words(more, 'more card' if pile else 'card')}",
            "choose",
            disabled=True,
        )
    how = "Tap a card again to put it back." if pile else "Tap your cards on the table."
    return row(done, cls="kt-wide") + small(how)


def how_to_choose(targets: draw.Targets) -> Child:
    """Where the choices are that have no button."""
    ways = {
        "a line on the table": targets.lines,
        "a player with a dashed edge": targets.seats,
        "a card with a dashed edge": targets.cards,
    }
    things = [thing for thing, offered in ways.items() if offered]
    return things and tag("span", f"Tap {listed(things, 'or')}.", cls="kt-where")


def choices(decision: Decision, targets: draw.Targets) -> Markup:
    """A button for each sensible option that is not tapped on the table."""
    if picks_several(decision):
        return _confirming(decision, targets.picked)
    others = [option for option in decision.sensible if option not in targets.values]
    buttons = row(how_to_choose(targets), [choice(decision.label(o), "choose", o) for o in others])
    if len(decision.sizes) < 5:
        return buttons
    label = f"Or any total from {decision.sizes[0]:,} to {decision.sizes[-1]:,}"
    size = text_field(label, "size", inputmode="numeric")
    return buttons + form("bet", size, controls.submit("Bet", "kt-choice"))


def up_or_down(gain: int) -> str:
    return f"{counted(abs(gain))} {'up' if gain > 0 else 'down'}" if gain else "level"


def paste_box(label: str) -> Markup:
    return form("open", text_field(label, "code"), controls.submit("Open"), cls="kt-row kt-grow")


def in_words(step: Step, notes: Notes | None = None) -> Markup:
    lines = [tag("li", line) for line in draw.describe(step, notes)]
    return drawer("The table in words", tag("ul", lines))


@dataclass(frozen=True)
class TableScreen(Screen):
    """A screen that shows one moment of a play. A subclass says how to `begin` and `reopen` one."""

    moment: Moment
    _: KW_ONLY
    show_odds: bool = False
    shared: Unsaved[Moment | None] = None
    """The moment whose code the learner has asked to see."""
    asked_seed: int | None = None
    """A seed that the learner typed. Without one, no deal is dealt twice."""

    @property
    def play(self) -> Play:
        return self.moment.play

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def step(self) -> int:
        return self.moment.step

    @property
    def shown_moment(self) -> Moment:
        """The one that is on the table."""
        return self.moment

    @property
    def last_step(self) -> int:
        return len(self.play.steps) - 1

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> Self:
        """With a new play."""
        raise NotImplementedError

    def reopen(self, moment: Moment) -> Self:
        """At a moment that has come from elsewhere."""
        return replace(self, moment=moment)

    def redeal(self, **changes: Any) -> Self:
        """`begin` again at this table, with any of its arguments changed."""
        setup = self.play.setup
        same = {"game": self.game, "players": len(setup.names), "seed": self.asked_seed}
        table: dict[str, Any] = same | {"deals": setup.deals} | changes
        return replace(self, asked_seed=table["seed"]).begin(**table)

    def with_play(self, play: Play) -> Self:
        if not isinstance(play, Play):
            raise RuleError(f"Give a play, as from game.start(), not {quoted(play)}.")
        seat = self.moment.seat
        moment = Moment(play, 0, seat if (seat or 0) < len(play.chips) else 0)
        return replace(self, asked_seed=None).reopen(moment)

    def with_game(self, game: Game) -> Self:
        setup = self.play.setup
        return self.begin(game, game.size_near(len(setup.names)), setup.seed, setup.deals)

    def under_new_rules(self, game: Game) -> Self:
        return self.redeal(game=game, players=game.size_near(len(self.play.chips)))

    def with_note(self, note: str) -> Self:
        play = replay(self.play.setup._replace(game=self.game.with_note(note)), self.play.choices)
        return replace(self, moment=self.moment._replace(play=play))

    # Actions

    def on_deal(self, _: str) -> Self:
        return self.redeal(seed=None)

    def on_rule(self, setting: str) -> Self:
        return self.redeal(game=with_rule(self.game, setting))

    def on_players(self, count: str) -> Self:
        return self.redeal(players=number_in(count, "The number of players"))

    def on_deals(self, count: str) -> Self:
        return self.redeal(deals=number_in(count, "The number of hands") if count else None)

    def on_odds(self, state: str) -> Self:
        return replace(self, show_odds=state == "on")

    def on_share(self, _: str) -> Self:
        return replace(self, shared=self.moment)

    def on_open(self, sent: str | dict[str, str]) -> Self:
        """From a link, or from the `paste_box`."""
        return self.opening_code(sent if isinstance(sent, str) else sent["code"])

    def opening_code(self, text: str) -> Self:
        return replace(self, asked_seed=None).reopen(Moment.read(text, self.game))

    # Parts of the page

    def picture(self) -> str:
        """The end of the play."""
        play, _, seat = self.moment
        return draw.table(outcome(play.view(seat).this_hand), you=seat)

    def drawn(
        self, view: View, step: Step, targets: draw.Targets | None = None
    ) -> tuple[Markup, Child]:
        """The table, and a note on its odds and house rules."""
        chances, note = None, ""
        if self.show_odds:
            chances, note = live_chances(self.shown_moment._replace(seat=view.seat).view_when_asked)
        picture = draw.table(
            step, you=view.seat, narrow=self.narrow, targets=targets, chances=chances
        )
        rules = changed_rules_in_words(self.game)
        return picture, small(note, f" House rules: {'; '.join(rules)}." if rules else "")

    def drawers(self, step: Step, *settings: Child) -> Markup:
        return tag(
            "div",
            drawer("Players and house rules", self.settings(), *settings),
            drawer("Share or open a hand", self.sharing()),
            in_words(step),
            cls="kt-drawers",
        )

    def settings(self) -> Markup:
        setup = self.play.setup
        sizes = {str(size): str(size) for size in self.game.table_sizes}
        counts = sorted({*EVENINGS, setup.deals or 1})
        evenings = {"": "the usual"} | {str(n): f"an evening of {n}" for n in counts}
        fields = row(
            controls.select("Players", "players", sizes, str(len(setup.names))),
            controls.select("Hands", "deals", evenings, str(setup.deals or "")),
            house_rule_fields(self.game),
            FOUR_COLOURS,
            cls="kt-fields",
        )
        deal = "a new hand" if self.asked_seed is None else "your seed again"
        return fields + small(f"Changing the players or a rule deals {deal}.")

    def link_parts(self) -> dict[str, str]:
        """What a link or a code carries after the moment, as '&name=value', for `on_open`."""
        return {}

    def sharing(self) -> Markup:
        # The code stays out of the page until it is asked for, since it holds every card.
        mine = row(button("Get a link to this moment", "share"))
        if self.shared == self.moment:
            code = "&".join(filter(None, [self.moment.code, urlencode(self.link_parts())]))
            mine = join(
                controls.copyable("Link", "", data_link=f"#{self.link_name}={code}"),
                controls.copyable("Code, for where links expire", code),
            )
        return join(
            small("A link or a code reveals every card of the hand, the hidden ones too."),
            controls.stack(mine),
            paste_box("Paste a code or a link"),
        )
