"""What the presenter puts on the projector: the table, the vote as bars, and the controls."""

from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from kit import Game, Step
from kit.coach.strategy import chance_means
from kit.engine.words import counted, listed
from kit.teaching.chapters import CHAPTERS
from kit.teaching.question import Picture
from kit.teaching.quiz import FoundQuiz
from kit.teaching.review import GRADES, on_average
from kit.teaching.scene import Scene
from widgets.draw.figures import drawn
from widgets.hosts.room.polls import Poll
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import (
    REASONS,
    chance_words,
    lit,
    numbers,
    reason_buttons,
    said,
)
from widgets.screens.controls import button, drawer, row, select, sentence, small, switch, toggle
from widgets.screens.house_rules import changed_rules_in_words
from widgets.screens.offer import game_menu
from widgets.screens.tabletop import in_words, live_chances, paste_box

if TYPE_CHECKING:
    from kit.coach.weighing import Estimate
    from widgets.hosts.room.presenter import PresenterScreen

FLAGS = {"best": "★ coach", "close": GRADES["close"], "guess": GRADES["guess"]}
MOST_BARS = 5
STANCES = {
    "best": "the coach agrees",
    "close": "that is about as good as the coach's",
    "guess": "that may be as good as the coach's",
    "mistake": "the coach disagrees",
}


def chart(poll: Poll, topic: str = "", *, counts: bool = True, hands: bool = False) -> Markup:
    """A bar for each option. `hands` puts a box beside each, for a show of hands."""
    tally, question = poll.tally, poll.question
    leaders = poll.leaders if poll.phase != "open" else []
    advice, rows = poll.advice if topic == "sum" else None, []
    for number, option in enumerate(shown := _charted(poll), 1):
        share = tally[option] / poll.total if counts and poll.total else 0
        marks = [
            tag("i", "class", cls="kt-flag") if option in leaders else None,
            _praise(poll, option) if poll.is_revealed and poll.is_best(option) else None,
        ]
        slip = poll.is_revealed and not poll.is_best(option) and poll.groups[option].mark.words
        bar = tag(
            "div",
            tag("span", prose(question.label(option)), marks, cls="kt-option"),
            tag("b", tally[option], cls="kt-votes") if counts else None,
            tag("span", tag("span", style=f"width:{share:.1%}"), cls="kt-track"),
            tag("small", _figures(advice[option], poll.item.game)) if advice else None,
            tag("span", prose(slip), cls="kt-slip") if slip else None,
            cls="kt-bar",
        )
        rows.append(tag("li", bar, _hands_box(poll, number, option) if hands else None))
    if rest := [count for option, count in tally.items() if option not in shown]:
        others = f"{counted(len(rest), 'other answer')}, with {counted(sum(rest), 'vote')}."
        rows.append(tag("li", small(others)))
    cls = "kt-chart kt-long" if len(rows) > 6 else "kt-chart"
    return tag("ul", rows, cls=cls, aria_label="The votes", data_id=poll.number)


def _charted(poll: Poll) -> list[str]:
    """Of many answers, the commonest. Once revealed, the right one and named slips come first."""
    if not poll.is_free:
        return list(poll.tally)
    marks = {option: group.mark for option, group in poll.groups.items()}
    ranked = list(marks)
    if poll.is_revealed:
        ranked.sort(
            key=lambda option: (
                not marks[option].right, option != poll.choice, not marks[option].words
            )
        )  # fmt: skip
    return [option for option in marks if option in ranked[:MOST_BARS]]


def outcome(poll: Poll) -> str:
    """How the class voted and, once it is revealed, how that compares."""
    labels = [f"“{poll.question.label(option)}”" for option in poll.leaders]
    if not labels:
        return "Nobody voted."
    if poll.is_free and labels[3:]:
        return f"The class is split {len(labels)} ways."
    if labels[1:]:
        return f"The class is split between {listed(labels)}."
    told = f"The class says {labels[0]}, with {poll.tally[poll.choice]} of "
    told += counted(poll.total, "vote")
    if not poll.is_revealed:
        return f"{told}."
    if advice := poll.advice:
        return f"{told}, and {STANCES[advice.grade(poll.choice)]}."
    return f"{told}, and is {'right' if poll.is_best(poll.choice) else 'wrong'}."


def explanation(poll: Poll, topic: str) -> Child:
    """The right answer's reason or one of the coach's, once it is revealed."""
    if not poll.is_revealed:
        return None
    advice, is_faulted = (
        poll.advice,
        poll.total > 0 and not (poll.is_free or poll.is_best(poll.choice)),
    )
    if advice:
        who, why = REASONS.get(topic, "Coach"), said(advice, topic)
        is_doubtful = poll.total > 0 and advice.grade(poll.choice) in ("guess", "mistake")
        is_faulted = is_doubtful and topic not in REASONS
    else:
        who, why = "Answer", _solution(poll)
    fault = poll.question.form.mark(poll.choice).words if is_faulted else ""
    return join(
        controls.aside(tag("b", who, ": "), prose(why)),
        fault and tag("p", tag("b", "The class's answer: "), prose(fault), cls="kt-rule kt-fault"),
        small(chance_means(poll.item.game)) if advice and topic == "sum" else None,
    )


def _solution(poll: Poll) -> str:
    """A teacher's reason may be missing, or not say what the answer is."""
    question = poll.question
    is_unsaid = poll.item.quiz and question.options
    return f"{f'{question.answer}.' if is_unsaid else ''} {question.solution.words}".strip()


def _praise(poll: Poll, option: str) -> Markup:
    grade = poll.advice and poll.advice.grade(option)
    cls = "kt-flag" if grade in ("close", "guess") else "kt-flag kt-best"
    return tag("i", FLAGS[grade] if grade else "✓ right", cls=cls)


def _figures(option: "Estimate", game: Game) -> str:
    chance = f"{chance_words(option)} chance"
    return f"{chance}, {on_average(option.value)}" if game.can_fold else chance


def _hands_box(poll: Poll, number: int, option: str) -> Markup:
    # Not type="number", in which a clicker's arrows and the mouse's wheel change the count.
    return tag(
        "input", type="text", inputmode="numeric", value=poll.hands.get(option) or "",
        name=number, data_action="hands", placeholder="0", autocomplete="off",
        aria_label=f"Hands for {poll.question.label(option)}",
    )  # fmt: skip


STOPS = {"main": "The main questions", "all": "Every question", "none": "No questions"}
STATIC = Path(__file__).with_name("static")
STYLE = tag("style", Markup((STATIC / "presenter.css").read_text("utf-8")))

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


def page(
    screen: "PresenterScreen", corner: Child = None, cover: Child = None, door: Child = None
) -> Markup:
    """`corner` goes in the heading, `cover` in place of the table, and `door` under “Votes”."""
    scene, game = on_show(screen), screen.poll.item.game if screen.poll else screen.game
    rules = "".join(f" · {words}" for words in changed_rules_in_words(game))
    heading = game.title + rules
    if screen.quiz and screen.place:
        heading = f"{screen.quiz.title} · Question {screen.place} of {len(screen.quiz.questions)}"
    bindings = {key: action for action, keys in KEYS.items() for key in keys}
    whole = tag(
        "div",
        tag("div", tag("b", heading), corner, cls="kt-heading"),
        cover or _stage(screen, scene),
        _buttons(screen, "Begin" if cover else _next_words(screen)),
        cls="kt-projector",
    )
    return join(
        STYLE,
        tag(
            "div", whole, _drawers(screen, scene, door), controls.keys(**bindings),
            cls="kt-presenter kt-full" if screen.full_screen else "kt-presenter",
            data_voting=bool(screen.poll or screen.stopping or screen.at_end),
        ),
    )  # fmt: skip


def on_show(screen: "PresenterScreen", on_phones: bool = False) -> Picture:
    """What to draw, with notes that spoil no question on it, asked yet or not."""
    poll = screen.poll
    if poll and poll.advice and (coach := poll.question.coach):
        return Scene.of(lit(coach.view.now, poll.advice, screen.topic), you=coach.decision.seat)
    if poll:
        return (poll.question.solution.scene if poll.is_revealed else None) or poll.question.scene
    if screen.here and screen.stopping:
        return screen.here.question.scene
    return Scene.of(_step(screen, on_phones), you=screen.moment.seat)


def _step(screen: "PresenterScreen", on_phones: bool = False) -> Step:
    """The teacher may turn every card up, but only on the projector."""
    play, number, seat = screen.moment
    return (
        play.steps[number] if seat is None and not on_phones else play.steps[number].seen_by(seat)
    )


def announcement(screen: "PresenterScreen", on_phones: bool = False) -> str:
    poll = screen.poll
    if poll is None:
        return _step(screen, on_phones).text
    question = poll.question
    if poll.phase == "open":
        options = f" {listed(question.choices, 'or')}." if question.choices else ""
        return f"The vote is open. {question.text}{options}"
    if poll.phase == "closed":
        return f"Closed. {outcome(poll)}"
    if poll.advice and screen.topic in REASONS:
        return said(poll.advice, screen.topic)
    return f"{outcome(poll)} {poll.advice.why if poll.advice else _solution(poll)}"


def _stage(screen: "PresenterScreen", scene: Picture) -> Markup:
    chances, note = None, ""
    if screen.show_odds:
        coach = screen.poll and screen.poll.question.coach
        chances, note = live_chances(coach.view if coach else screen.moment.view_when_asked)
    if isinstance(scene, Scene):
        scene = scene.but(chances=chances)
    picture = drawn(scene, screen.narrow)
    if poll := screen.poll:
        rule = poll.question.rule if poll.is_revealed and poll.item.is_drill else None
        below = explanation(poll, screen.topic), small(rule.label if rule else note)
        if scene is None:
            return tag("div", _vote(screen, poll), below, cls="kt-side kt-no-table")
        return join(controls.beside(picture, _vote(screen, poll)), below)
    step, example = _step(screen), screen.example
    moral = example.note if example and example.play == screen.play and screen.at_end else ""
    return controls.beside(
        picture,
        sentence(step.text),
        controls.rule_in_full(step.rule),
        controls.aside(prose(moral)) if moral else None,
        small(note),
    )


def _vote(screen: "PresenterScreen", poll: Poll) -> Markup:
    voting = poll.phase == "open"
    hands = voting and (screen.by_hand or any(poll.hands.values()))
    status = f"Voting is open: {counted(poll.total, 'vote')}." if voting else outcome(poll)
    if voting and poll.is_free:  # bars would give everybody else's answers to copy
        bars = _called_out(poll) if hands else Markup()
    else:
        bars = chart(poll, screen.topic, counts=screen.live_tally or not voting, hands=hands)
    return join(
        sentence(poll.question.text),
        tag("p", status, hands and " Type the number of raised hands.", cls="kt-status"),
        bars,
        reason_buttons(screen.topic) if poll.advice else None,
    )


def _called_out(poll: Poll) -> Markup:
    fields = (
        controls.text_field("An answer", "answer", maxlength=200),
        controls.text_field("Hands", "hands", inputmode="numeric", placeholder="1", size=3),
        controls.submit("Count"),
    )
    counts = " · ".join(f"{answer}: {count}" for answer, count in poll.hands.items() if count)
    # A new form after each count, so that its boxes are empty again.
    form = tag("div", controls.form("called_out", fields, cls="kt-row kt-grow"), data_id=counts)
    return form + small(prose(counts))


def _next_words(screen: "PresenterScreen") -> Child:
    poll = screen.poll
    if poll is None:
        ending = "Next hand" if screen.following else "Deal again"
        return "Open the vote" if screen.stopping else ending if screen.at_end else "Next"
    if not poll.is_revealed:
        return "Close the vote" if poll.phase == "open" else "Reveal"
    if screen.place:
        return "Next question" if screen.has_more_questions else "End the quiz"
    if poll.item.move is None:
        return "Another drill" if poll.item.is_drill else "Carry on"
    return prose(f"Play “{poll.question.label(poll.choice)}”")


def _buttons(screen: "PresenterScreen", next_words: Child) -> Markup:
    poll = screen.poll
    more: list[Child]
    if poll is None:
        ask = "Skip the vote" if screen.stopping else "Ask the class"
        more = [
            button("Next question", "skip", disabled=screen.at_end),
            button(ask, "ask", disabled=screen.here is None),
            button("Drill", "drill"),
            button("New deal", "deal"),
        ]
    elif poll.is_revealed:
        prepared = screen.example and screen.example.play == screen.play
        others = {poll.item.usual: "Play it as prepared"} if prepared else {}
        if poll.advice:
            others[poll.advice.best] = "Play the coach's choice"
        more = [
            controls.choice(others[option], "play", number)
            for number, option in enumerate(poll.question.options, 1)
            if option in others and option != poll.choice
        ]
    else:
        hands = toggle("Show of hands", "by_hand", "", screen.by_hand)
        more = [
            hands if poll.phase == "open" else button("Vote again", "again"),
            None if poll.item.is_aside else button("Skip the vote", "ask"),
        ]
    if poll and screen.place:
        more.append(None if poll.is_revealed else button("Skip the question", "ask"))
    elif poll and poll.item.is_aside:
        more.append(button("Return to the hand", "ask"))
    hidden = screen.holding_back or (poll is not None and poll.item.is_aside)
    return row(
        button("Back", "back", disabled=not (poll or screen.moment.step)),
        # A double click should not open a vote and close it.
        button(
            next_words, "next", cls="kt-main kt-choice" if poll or screen.stopping else "kt-main"
        ),
        toggle("Odds", "odds", "", screen.show_odds, disabled=hidden),
        button("Full screen", "full_screen"),
        more,
        cls="kt-remote",
    )


def _drawers(screen: "PresenterScreen", scene: Picture, door: Child) -> Markup:
    advice = screen.poll and screen.poll.advice
    return tag(
        "div",
        drawer("Your questions", _questions(screen.quiz, screen.place)) if screen.quiz else None,
        drawer("Game and hands", _hands(screen), drawer("A probability question", _guesses())),
        drawer("Players and house rules", screen.settings()),
        drawer("Votes", _results(screen), door),
        in_words(scene.step, scene.notes) if isinstance(scene, Scene) and scene.step else None,
        drawer("Keys", _keys_in_words()),
        numbers(advice, screen.game) if advice else None,
        cls="kt-drawers",
    )


def _hands(screen: "PresenterScreen") -> Markup:
    game, table, seat = screen.game, screen.play.table, screen.moment.seat
    seats = {str(number): table.name(number) for number in range(len(table.seats))}
    prepared = [
        toggle(example.title, "example", number, example is screen.example)
        for number, example in enumerate(screen.examples, 1)
    ]
    return join(
        row(
            game_menu(screen.offer, game.slug),
            select(
                "The class plays", "seat", seats | {"": "Nobody: all cards face up"},
                "" if seat is None else str(seat),
            ),
            select("Next stops at", "stops", STOPS, screen.stops),
            cls="kt-fields",
        ),
        row(prepared),
        paste_box("Paste a play code or a link"),
    )  # fmt: skip


def _questions(quiz: FoundQuiz, place: int) -> Markup:
    return row(
        toggle(prose(f"{number}. {question.text}"), "question", number, number == place)
        for number, question in enumerate(quiz.questions.values(), 1)
    )


def _guesses() -> Markup:
    buttons = [button(chapter.title, "guess", slug) for slug, chapter in CHAPTERS.items()]
    return small("Ask the class a chapter's opening question.") + row(buttons)


def _results(screen: "PresenterScreen") -> Markup:
    export = button("Export the votes", "export")
    if screen.exporting:  # the rows hold play codes, so they stay out of the page until asked for
        for words, separator in (("Download votes.csv", ","), ("The same, with semicolons", ";")):
            export += controls.download(words, "votes.csv", screen.csv(separator))
    live = switch("Show the bars while the vote is open", "live_tally", screen.live_tally)
    return row(live) + row(export)


def _keys_in_words() -> Markup:
    keys = {
        "Page Down, →, ↓, Space": "Next: step on, open a vote, close it, reveal, play the choice",
        "Page Up, ←, ↑": "Back: undo any of those",
        "B or full stop": "Ask the class here, or skip the vote",
        "S": "Skip to the next question",
        "A": "Vote again, after a closed vote",
        "D": "Ask the class a drill question",
        "H": "Show of hands",
        "W": "Why: the coach's next reason",
        "O": "Odds",
        "N": "New deal",
        "F": "Full screen",
    }
    rows = [tag("tr", tag("th", key, scope="row"), tag("td", job)) for key, job in keys.items()]
    return tag("table", rows)
