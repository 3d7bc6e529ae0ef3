"""What the presenter puts on the projector."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from kit import GAMES, Step
from kit.engine.layout import Notes
from kit.probability import CHAPTERS
from kit.words import counted, listed
from widgets import draw
from widgets.classroom.chart import chart, explanation, outcome
from widgets.classroom.poll import Poll
from widgets.classroom.presenter import STOPS, Presenter
from widgets.classroom.results import COLUMNS, as_csv
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls, figure
from widgets.screens.advice import ODDS_ARE_PLAINER, REASONS, lit, numbers, reason_buttons, said
from widgets.screens.controls import button, drawer, row, select, sentence, small, switch, toggle
from widgets.screens.live import live_chances
from widgets.screens.settings import changed_rules_in_words
from widgets.screens.tabletop import in_words

STATIC = Path(__file__).with_name("static")
STYLE = tag("style", Markup((STATIC / "presenter.css").read_text("utf-8")))
MOST_UPRIGHT = 6  # players: with more, the upright table is no larger than the wide one
# A clicker sends Page Down and Page Up, or the arrows. Its blank-screen button sends B or a dot.
KEYS = {
    "next": ("PageDown", "ArrowRight", "ArrowDown", " "),
    "back": ("PageUp", "ArrowLeft", "ArrowUp"),
    "ask": ("b", "B", "."),
    "skip": ("s", "S"),
    "again": ("a", "A"),
    "drill": ("d", "D"),
    "why": ("w", "W"),
    "odds": ("o", "O"),
    "deal": ("n", "N"),
    "count_hands": ("h", "H"),
    "full_screen": ("f", "F"),
}


class PresenterScreen(Presenter):
    def body(self) -> Markup:
        return page(self)

    def announcement(self) -> str:
        return announcement(self)

    def caption(self) -> str:
        return self.poll.question.text if self.poll else ""

    def picture(self) -> str:
        return draw.table(self.moment.ending, you=self.moment.seat)


def page(
    screen: Presenter, corner: Child = None, cover: Child = None, door: Child = None
) -> Markup:
    """`corner` goes in the heading, `cover` in place of the table, and `door` under “Votes”."""
    step, notes = on_show(screen)
    rules = "".join(f" · {words}" for words in changed_rules_in_words(step.game))
    bindings = {key: action for action, keys in KEYS.items() for key in keys}
    whole = tag(
        "div",
        tag("div", tag("b", step.game.title, rules), corner, cls="kt-heading"),
        cover or _scene(screen, step, notes),
        _buttons(screen, "Begin" if cover else _next_words(screen)),
        cls="kt-projector",
    )
    return join(
        STYLE,
        tag(
            "div", whole, _drawers(screen, step, notes, door), controls.keys(**bindings),
            cls="kt-presenter" + " kt-full" * screen.full_screen,
            data_voting=bool(screen.poll or screen.stopping or screen.at_end),
        ),
    )  # fmt: skip


def on_show(screen: Presenter) -> tuple[Step, Notes | None]:
    """The step to draw, and notes that spoil no question on it, asked yet or not."""
    poll, (play, number, seat) = screen.poll, screen.moment
    question = poll.question if poll else screen.question
    if poll and poll.answer:
        return lit(poll.answer.step or poll.question.step, poll.answer.advice, screen.topic), None
    if question and (poll or screen.stopping):
        return question.step, question.notes
    return play.steps[number] if seat is None else play.steps[number].seen_by(seat), None


def announcement(screen: Presenter) -> str:
    poll = screen.poll
    if poll is None:
        return on_show(screen)[0].text
    if poll.phase == "open":
        options = listed(poll.question.options.values(), "or")
        return f"The vote is open. {poll.question.text} {options}."
    if poll.answer and poll.answer.advice and screen.topic in REASONS:
        return said(poll.answer.advice, screen.topic)
    return f"{outcome(poll)} {poll.answer.why}" if poll.answer else f"Closed. {outcome(poll)}"


def _scene(screen: Presenter, step: Step, notes: Notes | None) -> Markup:
    chances, note = live_chances(screen.moment.view) if screen.show_odds else (None, "")
    you = screen.poll.question.seat if screen.poll else screen.moment.seat
    table = partial(draw.table, step, you=you, chances=chances, notes=notes)
    picture = table(narrow=screen.narrow)
    if cards := screen.poll and screen.poll.question.cards:
        picture = figure.shown(cards)
    elif screen.full_screen and not screen.narrow and len(step.table.seats) <= MOST_UPRIGHT:
        picture += tag("div", table(narrow=True), cls="kt-upright")  # for a 4:3 projector
    if screen.poll:
        answer = screen.poll.answer
        if chances and chances.seats and answer and answer.advice:
            note = f"{note} {ODDS_ARE_PLAINER}"
        small_print = small(note or (answer.small_print if answer else ""))
        why = explanation(screen.poll, screen.topic)
        return controls.beside([picture, why, small_print], _vote(screen, screen.poll))
    example = screen.example
    moral = example.note if example and example.play == screen.play and screen.at_end else ""
    return controls.beside(
        picture,
        sentence(step.text),
        controls.rule_in_full(step.rule),
        tag("p", prose(moral), cls="kt-aside") if moral else None,
        small(note),
    )


def _vote(screen: Presenter, poll: Poll) -> Markup:
    voting = poll.phase == "open"
    hands = voting and (screen.by_hand or any(poll.hands.values()))
    status = f"Voting is open: {counted(poll.total, 'vote')}." if voting else outcome(poll)
    return join(
        sentence(poll.question.text),
        tag("p", status, " Type in the hands." * hands, cls="kt-status"),
        chart(poll, screen.topic, counts=screen.live_tally or not voting, hands=hands),
        reason_buttons(screen.topic) if poll.answer and poll.answer.advice else None,
    )


def _next_words(screen: Presenter) -> Child:
    poll = screen.poll
    if poll is None:
        ending = "Next hand" if screen.following else "Deal again"
        return "Open the vote" if screen.stopping else ending if screen.at_end else "Next"
    if poll.phase != "revealed":
        return "Close the vote" if poll.phase == "open" else "Reveal"
    if poll.question.move is None:
        return "Carry on" if poll.question.drill_seed is None else "Another drill"
    return prose(f"Play “{poll.question.label(poll.choice)}”")


def _buttons(screen: Presenter, next_words: Child) -> Markup:
    poll = screen.poll
    more: list[Child]
    if poll is None:
        ask = "Skip the vote" if screen.stopping else "Ask the class"
        more = [
            button("Next question", "skip", disabled=screen.at_end),
            button(ask, "ask", disabled=screen.question is None),
            button("Drill", "drill"),
            button("New deal", "deal"),
        ]
    elif poll.answer:
        prepared = screen.example and screen.example.play == screen.play
        others = {poll.question.usual: "Play it as prepared"} if prepared else {}
        others[poll.answer.best[0]] = "Play the coach's choice"
        more = [
            controls.choice(others[option], "play", number)
            for number, option in enumerate(poll.question.options, 1)
            if poll.question.move is not None and option in others and option != poll.choice
        ]
    else:
        hands = toggle("Show of hands", "by_hand", "", screen.by_hand)
        more = [
            hands if poll.phase == "open" else button("Vote again", "again"),
            None if poll.question.is_drill else button("Skip the vote", "ask"),
        ]
    if poll and poll.question.is_drill:
        more.append(button("Return to the hand", "ask"))
    hidden = screen.holding_back or (poll is not None and poll.question.is_drill)
    return row(
        button("Back", "back", disabled=not (poll or screen.moment.step)),
        # A double click should not open a vote and close it.
        button(next_words, "next", cls="kt-main" + " kt-choice" * bool(poll or screen.stopping)),
        toggle("Odds", "odds", "", screen.show_odds, disabled=hidden),
        button("Full screen", "full_screen"),
        more,
        cls="kt-remote",
    )


def _drawers(screen: Presenter, step: Step, notes: Notes | None, door: Child) -> Markup:
    answer = screen.poll.answer if screen.poll else None
    return tag(
        "div",
        drawer("Game and hands", _hands(screen), drawer("A probability question", _guesses())),
        drawer("Players and house rules", screen.settings()),
        drawer("Votes", _results(screen), door),
        None if screen.poll and screen.poll.question.cards else in_words(step, notes),
        drawer("Keys", _keys_in_words()),
        numbers(answer.advice, step.game) if answer and answer.advice else None,
        cls="kt-drawers",
    )


def _hands(screen: Presenter) -> Markup:
    game, table, seat = screen.game, screen.play.table, screen.moment.seat
    games = {slug: it.title for slug, it in GAMES.items()} | {game.slug: game.title}
    seats = {str(number): table.name(number) for number in range(len(table.seats))}
    prepared = [
        toggle(it.title, "example", number, it is screen.example)
        for number, it in enumerate(screen.examples, 1)
    ]
    paste = controls.text_field("Paste a play code or a link", "code")
    return join(
        row(
            select("Game", "game", games, game.slug),
            select(
                "The class plays", "seat", seats | {"": "Nobody: all cards face up"},
                "" if seat is None else str(seat),
            ),
            select("Next stops at", "stops", STOPS, screen.stops),
            cls="kt-fields",
        ),
        row(prepared),
        controls.form("open", paste, controls.submit("Open"), cls="kt-row kt-grow"),
    )  # fmt: skip


def _guesses() -> Markup:
    buttons = [button(it.title, "guess", slug) for slug, it in CHAPTERS.items()]
    return small("Put a chapter's opening guess to the class.") + row(buttons)


def _results(screen: Presenter) -> Markup:
    export = button("Export the votes", "export")
    if screen.exporting:  # the rows hold play codes, so they stay out of the page until asked for
        for words, separator in (("Download votes.csv", ","), ("The same, with semicolons", ";")):
            table = as_csv(COLUMNS, screen.rows, separator)
            export += controls.download(words, "votes.csv", table)
    live = switch("Show the bars while the vote is open", "live_tally", screen.live_tally)
    return row(live) + row(export)


def _keys_in_words() -> Markup:
    keys = {
        "Page Down, →, ↓, Space": "Next: step on, open a vote, close it, reveal, play the choice",
        "Page Up, ←, ↑": "Back: undo any of those",
        "B or full stop": "Ask the class here, or skip the vote",
        "S": "Skip to the next question",
        "A": "Vote again, after a closed vote",
        "D": "Put a drill to the class",
        "H": "Show of hands",
        "W": "Why: the coach's next reason",
        "O": "Odds",
        "N": "New deal",
        "F": "Full screen",
    }
    rows = [tag("tr", tag("th", key, scope="row"), tag("td", it)) for key, it in keys.items()]
    return tag("table", rows)
