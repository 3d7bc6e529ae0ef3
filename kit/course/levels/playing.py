"""Levels that pause a real play: the price of a call, and a decision that the coach judges."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from kit.bots import BOTS
from kit.cards import read_cards
from kit.course.levels.closeup import YOU, Closeup, Holding, Target
from kit.course.levels.puzzle import Level, Picks, Puzzle, Reply, right, say_number, wrong
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play, replay
from kit.engine.verdict import outcome
from kit.engine.view import View
from kit.engine.wording import fill
from kit.errors import TableError
from kit.poker.game import BettingGame
from kit.words import capital, counted, listed

if TYPE_CHECKING:
    from kit.coach import Advice

DEALS_TO_TRY = 20
BETS_IN_HAND = 6
ABOUT_AS_GOOD = 0.01  # as a part of the pot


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
    """The play at each decision of its first hand, and after the last, as Steady plays it."""
    yield play
    while play.decision and play.table.hand_number == 1:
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
    *_, over = steady_turns(play.choose(choice))
    return over.view(play.decision.seat, over.hand_around(0)[-1])


def seen(view: View) -> Closeup:
    """All that a seat can see."""
    table = view.table if view.seat is None else view.table.with_seat(view.seat, name=YOU)
    return Closeup.of(view.game, table, f"Pot: {counted(table.pot)}" if table.pot else "")


# The price of a call


def bet_and_raise(game: Game) -> Play | None:
    """A play in which one player has bet, the next has raised, and a third must answer."""
    names = ["Ann", "Ben", "Cleo", *map(str, range(49))][: game.size_near(3)]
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
    cards = play.view(play.decision.seat).table.seats[play.decision.seat].cards
    players = (
        Holding("Ann", (None,) * len(cards), f"bets {bet:,}"),
        Holding("Ben", (None,) * len(cards), f"raises to {raise_:,}"),
        Holding(YOU, cards),
    )
    table, called = Closeup(players, heading=f"Pot: {counted(play.pot)}"), play.choose("call")
    price = play.decision.to_call
    return say_number(
        fill(
            "[if ante:Everyone pays {ante:chips} (the ante) to start][unless ante:Bets go into] "
            "the pot, which the winner takes. To stay in, you must call: match the highest bet. "
            "What does that cost?",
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
            "You match Ben. You could have raised again instead, or folded: given up this hand "
            "and paid no more.",
            table.changing(YOU, said=f"call {price:,}").but(heading=f"Pot: {counted(called.pot)}"),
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
    """Any choice will do that the coach finds about as good as the best.

    `why` gives a choice's meaning in terms of the cards, and lights them. Or else the coach speaks.
    """
    assert play.decision
    decision, view = play.decision, play.view(play.decision.seat)
    closeup = seen(view)
    options = _options(decision, closeup)

    @cache
    def advice() -> "Advice":
        from kit.coach import advise  # it needs NumPy, which no earlier level does

        return advise(view)

    @cache
    def judge(picks: Picks) -> Reply:
        choice, cost = options[picks[0]], advice().cost
        loss = cost(choice) - min(map(cost, options.values()))
        good = loss <= ABOUT_AS_GOOD * max(play.pot, 1)
        words, shown = why(choice, closeup) if why else (_coached(good, loss), closeup)
        if not good:
            return wrong(words, shown if why else closeup.lighting(*view.cards))
        end = ending(play, choice)
        result = seen(end).under(outcome(end.this_hand).spotlight).paid(end.table)
        return right(f"{words} {_result(end)}", result.but(heading="How it came out"))

    return Puzzle(prompt, closeup, tuple(options), judge, hint, prepare=advice)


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
    return raised(quietly(play, lambda it, _: len(it.table.showing(it.table.board)) == size))


def _options(decision: Decision, closeup: Closeup) -> dict[Target, str]:
    """What to tap for each choice. Of the sizes of a bet, the smallest stands for all."""
    pointed: dict[Target, str] = {c: o for c, o in decision.cards.items() if c in closeup.cards}
    pointed |= {closeup.names[seat]: option for seat, option in decision.seats.items()}
    larger = list(decision.bets)[1:]
    spoken = (o for o in decision.options if o not in larger and o not in pointed.values())
    return pointed | {capital(decision.said(option)): option for option in spoken}


def _coached(good: bool, loss: float) -> str:
    if good:
        return "The coach finds nothing better."
    return f"With these cards, another choice does better by {loss:,.2f} chips on average."


def _result(end: View) -> str:
    won = {name: seat.won or 0 for name, seat in zip(seen(end).names, end.table.seats, strict=True)}
    if won[YOU]:
        return f"You {'win' if won[YOU] > 0 else 'pay'} {counted(abs(won[YOU]))}."
    if winners := [name for name, chips in won.items() if chips > 0]:
        return f"This time the chips go to {listed(winners)}."
    payers = [name for name, chips in won.items() if chips < 0]
    return f"{listed(payers) or 'Nobody'} pay{'' if payers[1:] else 's'}."
