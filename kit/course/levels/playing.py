"""Levels that pause a real play: the price of a call, and a decision that the coach judges."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from kit.bots import BOTS
from kit.cards import read_cards
from kit.course.levels.closeup import YOU, Closeup, Holding, Target
from kit.course.levels.puzzle import Level, Picks, Puzzle, Reply, right, say_number, wrong
from kit.course.review.wording import grade_words
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play, replay
from kit.engine.table import Table
from kit.engine.verdict import outcome
from kit.engine.view import View
from kit.engine.wording import fill
from kit.errors import TableError
from kit.poker.game import BettingGame
from kit.strategy.turn import Turn
from kit.words import capital, counted, listed

if TYPE_CHECKING:
    from kit.coach import Advice

DEALS_TO_TRY = 20
BETS_IN_HAND = 6


def dealt(game: Game, hands: Mapping[str, str], then: str = "") -> Play:
    """A play in which these hands go out, with `then` under them, and nobody is short of chips."""
    laps = zip(*map(read_cards, hands.values()), strict=True)
    deck = [*(card for lap in laps for card in lap), *read_cards(then)]
    setup = game.setup(list(hands), 0, deck, None, None)
    if isinstance(game, BettingGame):
        enough = getattr(game, "ante", 0) + BETS_IN_HAND * getattr(game, "bet", 0)
        setup = setup._replace(stacks=(max(game.stack, enough),) * len(hands))
    return replay(setup)


def quietly(play: Play, until: Callable[[Play, Decision], object]) -> Play:
    """The play once everyone has checked, called or taken the first option for so long."""
    while play.decision and not until(play, play.decision):
        play = play.choose(play.decision.options[0])
    return play


def raised(play: Play) -> Play:
    """The play after the smallest bet or raise, if there can be one."""
    bets = play.decision.bets if play.decision else {}
    return play.choose(next(iter(bets))) if bets else play


def steady_turns(play: Play) -> Iterator[Play]:
    """The play at each decision of this hand, and after the last, as Steady plays it."""
    yield play
    hand = play.table.hand_number
    while play.decision and play.table.hand_number == hand:
        yield (play := play.choose(BOTS["steady"](play.view(play.decision.seat))))


def telling_moment(game: Game, seed: int, players: int = 4) -> Play:
    """A play paused on the kind of choice that sets the game apart, or else on its last bet."""
    for attempt in range(DEALS_TO_TRY):
        *plays, _ = steady_turns(game.start(game.size_near(players), seed + attempt * 1_000))
        pauses = [(play, play.decision) for play in plays if play.decision]
        special = [pause for pause, decision in pauses if decision.kind != "bet"]
        facing_a_bet = [pause for pause, decision in pauses if decision.to_call]
        if special or (facing_a_bet and not game.declarations):
            return special[0] if special else facing_a_bet[-1]
    if pauses:
        return pauses[-1][0]
    raise TableError(f"Nobody makes a choice in {game.title}, so watch it instead.")


def ending(play: Play, choice: str) -> View:
    """The end of the hand as the chooser sees it, with Steady making every later choice."""
    assert play.decision
    over = play.choose(choice)
    if over.table.hand_number == play.table.hand_number:
        *_, over = steady_turns(over)
    return over.view(play.decision.seat, over.hand_around(len(play.steps) - 1)[-1])


def seen(view: View) -> Closeup:
    """All that a seat can see. A hand of several cards goes last, which is nearest."""
    assert view.seat is not None
    table = view.table.with_seat(view.seat, name=YOU)
    heading = f"Pot: {counted(table.pot)}" if table.pot else ""
    closeup = Closeup.of(view.game, table, heading).paid(table)
    if view.game.hand_size == 1:
        return closeup
    return closeup.but(holdings=tuple(sorted(closeup.holdings, key=lambda it: it.name == YOU)))


# The price of a call


def bet_and_raise(game: Game) -> Play | None:
    """A play in which one player has bet, the next has raised, and a third must answer."""
    names = game.start(game.size_near(3), 0).setup.names
    play = quietly(
        dealt(game, dict.fromkeys(names, "")),
        lambda play, asked: asked.sizes and not any(seat.bet for seat in play.table.seats),
    )
    play = raised(raised(play))
    stakes = {seat.bet for seat in play.table.seats}
    return play if play.decision and len(stakes) == 3 else None


def calling(game: Game) -> Puzzle:
    play = bet_and_raise(game)
    assert play and play.decision
    bet, raise_ = sorted(seat.bet for seat in play.table.seats if seat.bet)
    players = (
        Holding("Ann", note=f"bets {bet:,}", chips=bet),
        Holding("Ben", note=f"raises to {raise_:,}", chips=raise_),
        Holding(YOU),
        *(Holding(seat.name) for seat in play.table.seats[3:]),  # or the pot wouldn't add up
    )
    table, price = Closeup(players, heading=f"Pot: {counted(play.pot)}"), play.decision.to_call
    called = table.changing(YOU, note=f"call {price:,}", chips=price)
    return say_number(
        fill(
            "[if ante:Everyone antes (pays) {ante:chips} to start the pot, and then bets.]"
            "[unless ante:Bets go in the pot, which the winner takes.] "
            "To stay in you call, by matching the top bet: what does that cost?",
            {},
            game,
        ),
        table,
        price,
        traps={
            0: wrong(
                "Passing for free is a check, and you can't once somebody has bet.",
                table.lighting("Ann", "Ben"),
            ),
            bet: wrong("That matches Ann, but Ben has raised: bet more.", table.lighting("Ben")),
            bet + raise_: wrong(
                f"Don't add the bets up. Ben's {raise_:,} is all that anyone has to match.",
                table.lighting("Ben"),
            ),
        },
        then=right(
            "That matches Ben. Or you could raise again, or fold: give up, and pay no more.",
            called.but(heading=f"Pot: {counted(play.choose('call').pot)}"),
        ),
        hint="Look for the most that any one player has bet.",
        spell=counted,
    )


BETTING = Level("Betting", calling)


# A real decision


def decide(
    prompt: str,
    play: Play,
    *,
    why: Callable[[str, Closeup], tuple[str, Closeup]] | None = None,
    hint: str,
) -> Puzzle:
    """Any choice will do unless the coach is sure that it is a mistake.

    `why` gives a choice's meaning in terms of the cards, and lights them. Or else the coach speaks.
    """
    assert play.decision
    decision, view = play.decision, play.view(play.decision.seat)
    closeup = seen(view)
    options = _options(decision, view.table)

    @cache
    def advice() -> "Advice":
        from kit.coach import advise  # it needs NumPy, which no earlier level does

        return advise(view)

    @cache
    def judge(picks: Picks) -> Reply:
        choice, best = options[picks[0]], advice().best
        grade = "best" if {choice, best} <= set(decision.bets) else advice().grade(choice)
        if why and grade in ("best", "mistake"):
            words, shown = why(choice, closeup)
        else:
            words = grade_words(Turn.of(view), grade, best, advice().cost(choice))
            shown = closeup.lighting(*view.cards)
        if grade == "mistake":
            return wrong(words, shown)
        end = ending(play, choice)
        result = seen(end).under(outcome(end.this_hand).spotlight)
        return right(f"{words} {_result(end)}", result.but(heading="How it came out"))

    return Puzzle(prompt, closeup, tuple(options), judge, hint, advice=advice)


def facing_a_bet(prompt: str, play: Play, *, hint: str) -> Puzzle:
    """The last bet of a hand, put to a player whose cards are very hard to beat."""
    assert play.decision
    view = play.view(play.decision.seat)
    claim = play.game.claim(view.table, play.decision.seat)
    meanings = {
        "fold": f"Look again: you have {claim.title}. Folding would throw that away.",
        "call": f"With {claim.title} you will very likely win. A call leaves chips behind: make "
        "Ann pay more.",
    }
    raising = f"{capital(claim.title)} will rarely lose, so make Ann pay more."

    def why(choice: str, closeup: Closeup) -> tuple[str, Closeup]:
        return meanings.get(choice, raising), closeup.showing(claim)

    return decide(prompt, play, why=why, hint=hint)


def last_bet(play: Play) -> Play:
    """The play once the whole board is face up and the first player has bet."""
    size = len(play.game.layout.places)
    if not play.table.pot:  # with no ante, there would be nothing to play for
        play = raised(play)
    return raised(quietly(play, lambda it, _: len(it.table.showing(it.table.board)) == size))


def _options(decision: Decision, table: Table) -> dict[Target, str]:
    """What to tap for each choice. Of the sizes of a bet, the smallest stands for all."""
    pointed: dict[Target, str] = {c: o for c, o in decision.cards.items() if c in table.slots}
    pointed |= {table.name(seat): option for seat, option in decision.seats.items()}
    larger = list(decision.bets)[1:]
    spoken = (o for o in decision.sensible if o not in larger and o not in pointed.values())
    return pointed | {capital(decision.said(option)): option for option in spoken}


def _result(end: View) -> str:
    seats = enumerate(end.table.seats)
    won = {YOU if n == end.seat else end.table.name(n): seat.won or 0 for n, seat in seats}
    if won[YOU]:
        return f"You {'win' if won[YOU] > 0 else 'pay'} {counted(abs(won[YOU]))}."
    if winners := [name for name, chips in won.items() if chips > 0]:
        return f"This time the chips go to {listed(winners)}."
    payers = [name for name, chips in won.items() if chips < 0]
    return f"{listed(payers) or 'Nobody'} pay{'' if payers[1:] else 's'}."
