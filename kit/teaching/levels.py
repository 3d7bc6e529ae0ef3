"""Levels: the shapes that they take, those about poker itself, and which ones a game has."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from kit.engine.betting import PokerGame
from kit.engine.cards import DECK, RANK_NAMES, RANKS, Card, Pile, known, read_cards, read_slots
from kit.engine.choices import Decision
from kit.engine.dealer import Asking, Dealer
from kit.engine.game import Game
from kit.engine.hands import FiveCards, Low, best_hand, best_low, best_of
from kit.engine.play import Play, View
from kit.engine.rules import RuleSheet, fill
from kit.engine.scoring import ScoredGame, WildRankGame
from kit.engine.table import Seat, StepKind, Table
from kit.engine.verdict import Claim, Verdict, outcome
from kit.engine.words import capital, counted, listed
from kit.parts import for_game, parts_of
from kit.teaching.decisions import CoachedChoice, among_cards, bet_and_raise, dealt, raised
from kit.teaching.question import Hint, Mark, PickOne, Picks, PickSeveral, Question, right, wrong
from kit.teaching.scene import YOU, Scene, Target, short_title

T = TypeVar("T", bound=Target)
POT = 12


class Level(NamedTuple):
    """One idea, which the learner shows by tapping a close-up of the table."""

    title: str
    """The same under any house rules, since a learner's progress is kept by it."""
    build: Callable[[Any], Question]
    applies: Callable[[Any], object] = lambda game: True

    def question(self, game: Game | None) -> Question:
        """The level as this table plays it. Its text and its hint may use the rules' notation."""
        built = self.build(game)
        hints = tuple(Hint(fill(hint.words, {}, game)) for hint in built.hints)
        return replace(built, text=fill(built.text, {}, game), hints=hints, skill=self.title)


def before_wilds(build: Callable[[Any], Question]) -> Callable[[WildRankGame], Question]:
    """A level whose cards are chosen for a table with nothing wild. At any other it says so."""

    def tamed(game: WildRankGame) -> Question:
        if not game.has_wilds:
            return build(game)
        kept = game.rules_kept_from(game.stock_game)
        off = {name: kept[name].default for name in ("wild", "centre_wild") if name in kept}
        question = build(replace(game, **off))
        scene = question.scene
        assert isinstance(scene, Scene)
        heading = " · ".join(filter(None, [scene.heading, "Nothing is wild yet"]))
        return replace(question, scene=scene.but(heading=heading))

    return tamed


def swapping(cards: str, one: str, other: str) -> str:
    """Some cards as they are typed, with two ranks in each other's places."""
    return cards.translate(str.maketrans(one + other, other + one))


def with_its_wild(game: WildRankGame, cards: str) -> str:
    """Cards that were chosen for wild twos, with this table's wild rank in their place."""
    return cards if game.wild_rank is None else swapping(cards, "2", RANKS[game.wild_rank])


def laid(game: Game, board: str = "", **hands: str) -> Table:
    """A table as a teacher would set it out, with the last player dealing.

    The board is in reading order, and a hand may end in what its player said: 'As Kd: row'.
    """
    seats = []
    taken = read_slots(board)
    middle = game.read_board(taken) if board else ()
    for name, hand in hands.items():
        typed, _, said = hand.partition(": ")
        seat = Seat(name, game.starting_chips, read_slots(typed, taken))
        taken += seat.cards
        folded = said == "fold"
        seats.append(seat._replace(status="folded") if folded else seat._replace(declared=said))
    return Table(tuple(seats), len(seats) - 1, middle, POT).all_face_up()


def tap_one(
    prompt: str, closeup: Scene, targets: Iterable[T], judge: Callable[[T], Mark], *, hint: str
) -> Question:
    """One card, player or word."""
    return Question(prompt, form=PickOne(tuple(targets), judge), scene=closeup, hints=(Hint(hint),))


def tap_some(
    prompt: str,
    closeup: Scene,
    targets: Iterable[T],
    size: int,
    judge: Callable[[tuple[T, ...]], Mark],
    *,
    hint: str,
) -> Question:
    """So many picks, which are judged together."""
    form = PickSeveral(tuple(targets), judge, size)
    return Question(prompt, form=form, scene=closeup, hints=(Hint(hint),))


def tap_every(
    prompt: str,
    closeup: Scene,
    targets: Collection[T],
    wanted: Collection[T],
    *,
    why_not: Callable[[T], Mark],
    then: Mark,
    hint: str,
) -> Question:
    """All that are wanted, in any order. A stray tap is answered at once, and costs no others."""
    strays = tuple(target for target in targets if target not in wanted)

    def judge(picks: Picks) -> Mark:
        return next((why_not(pick) for pick in picks if pick in strays), then)

    form = PickSeveral(tuple(targets), judge, len(wanted), strays)
    return Question(prompt, form=form, scene=closeup, hints=(Hint(hint),))


def say_number(
    prompt: str,
    closeup: Scene,
    answer: int,
    *,
    traps: Mapping[int, Mark],
    then: Mark,
    hint: str,
    spell: Callable[[int], str] = "{:,}".format,
) -> Question:
    """The answer among tempting ones. A trap that happens to land on it is no trap."""
    marks = {spell(number): mark for number, mark in sorted({**traps, answer: then}.items())}
    return tap_one(prompt, closeup, marks, marks.__getitem__, hint=hint)


MEANINGS = {
    "straight": " (five ranks in a row)",
    "flush": " (five of one suit)",
    "full house": " (three alike and a pair)",
}


def any_line(
    prompt: str, closeup: Scene, *, why_not: Callable[[Pile], str], then: str, hint: str
) -> Question:
    """The cards of any one line, which `then` calls {line}. The lines are all one length."""

    def judge(cards: Pile) -> Mark:
        all_lines = closeup.lighting(lines=list(closeup.layout.lines))
        if line := closeup.line_of(cards):
            return right(fill(then, {"line": line}), all_lines.lighting(*cards))
        return wrong(why_not(cards), all_lines)

    (size,) = set(map(len, closeup.layout.lines.values()))
    return tap_some(prompt, closeup, known(closeup.table.board), size, judge, hint=hint)


def best_pick(
    prompt: str,
    closeup: Scene,
    targets: Iterable[Card],
    size: int,
    make: Callable[[Pile], FiveCards | Mark],
    best: FiveCards,
    *,
    then: str,
    hint: str,
    whose: str = YOU,
) -> Question:
    """Cards that make a hand as good as the best. `make` replies to a pick that is not allowed."""

    def judge(cards: Pile) -> Mark:
        hand = make(cards)
        if isinstance(hand, Mark):
            return hand
        shown = closeup.showing(Claim.of(hand), whose)
        if hand == best:
            return right(f"That is {_explained(hand)}. {then}", shown)
        if hand.description == best.description:
            why = "Nearly: that is {}, but spare cards break ties, so take the highest."
            return wrong(why.format(hand.description), shown)
        return wrong(_falls_short(hand, best), shown)

    return tap_some(prompt, closeup, targets, size, judge, hint=hint)


def best_five_of(
    prompt: str,
    closeup: Scene,
    game: ScoredGame,
    table: Table,
    kind: type[FiveCards],
    *,
    refuse: Callable[[Pile], str],
    then: str,
    hint: str,
) -> Question:
    """The first seat's best hand. `refuse` says what is wrong with the shared cards of a pick."""
    wild, all_lines = game.wild_cards(table, 0), closeup.lighting(lines=list(game.layout.lines))
    best = best_of(kind, [game.claim(table, 0, kind).cards], wild)

    def make(five: Pile) -> FiveCards | Mark:
        fault = refuse(tuple(card for card in five if card in table.board))
        return wrong(fault, all_lines) if fault else best_of(kind, [five], wild)

    size = len(best.cards)
    return best_pick(prompt, closeup, closeup.cards, size, make, best, then=then, hint=hint)


def _falls_short(hand: FiveCards, best: FiveCards) -> str:
    unpaired = hand.category == "high card"
    if isinstance(hand, Low):
        needless = (RANK_NAMES[rank] for rank in hand.ranks if rank not in best.ranks)
        fault = f"you don't need the {next(needless)}" if unpaired else "a pair spoils a low"
        return f"That is {hand.description}, and {fault}."
    if unpaired:
        return f"Nothing matches there, so all you have is {hand.description}. You can do better."
    return f"That makes {_explained(hand)}. You can do better."


def _explained(hand: FiveCards) -> str:
    return hand.description + MEANINGS.get(hand.category, "")


def wild_or_not(prompt: str, closeup: Scene, *, why_not: str, then: str, hint: str) -> Question:
    """Every card that the close-up tags as wild. `why_not` may name the {card} that was tapped."""
    wilds, bare = list(closeup.notes.tags), closeup.tagging({})
    return tap_every(
        prompt,
        bare,
        bare.cards,
        wilds,
        why_not=lambda card: wrong(fill(why_not, {"card": (card,)}), bare.lighting(card)),
        then=right(then, closeup.lighting(*wilds)),
        hint=hint,
    )


def claims_at(game: Game, table: Table) -> dict[str, Claim]:
    return {table.name(seat): game.claim(table, seat) for seat in table.live}


def best_player(
    prompt: str,
    closeup: Scene,
    claims: Mapping[str, Claim],
    *,
    why_not: str = "{who} has {hand}, and somebody beats that.",
    then: str = "{who} wins with {hand}.",
    hint: str,
) -> Question:
    """Whoever has the best claim. The sentences may name {who}, their {hand} and its {line}."""
    top = max(claim.strength for claim in claims.values())
    all_named = closeup.noting({name: short_title(claim) for name, claim in claims.items()})

    def judge(name: str) -> Mark:
        claim = claims[name]
        facts = {"who": name, "hand": claim.title, "line": claim.line, "detail": claim.detail}
        if claim.strength == top:
            return right(fill(then, facts), all_named.showing(claim, name))
        return wrong(fill(why_not, facts), closeup.showing(claim, name))

    return tap_one(prompt, closeup, claims, judge, hint=hint)


def who_is_paid(
    prompt: str,
    closeup: Scene,
    verdict: Verdict,
    *,
    why_not: Mapping[str, str],
    then: str,
    hint: str,
    paying: bool = False,
) -> Question:
    """Everyone who wins chips, or who pays. `why_not` has a sentence for each of the others."""
    chips = verdict.pays if paying else verdict.wins
    wanted = [name for name, amount in zip(closeup.names, chips, strict=True) if amount]
    return tap_every(
        prompt,
        closeup,
        closeup.names,
        wanted,
        why_not=lambda name: wrong(why_not[name], closeup.lighting(*closeup.held(name))),
        then=right(then, closeup.after(verdict)),
        hint=hint,
    )


def alike(cards: Sequence[Card], rank: int) -> Pile:
    return tuple(card for card in cards if card.rank == rank)


def seen(view: View) -> Scene:
    """All that a seat can see. A hand of several cards goes last, which is nearest."""
    assert view.seat is not None
    table = view.table.with_seat(view.seat, name=YOU)
    heading = f"Pot: {counted(table.pot)}" if table.pot else ""
    closeup = Scene.closeup_of(view.game, table, heading).paid(table).marking_hole(table)
    if view.game.hand_size == 1:
        return closeup
    return closeup.with_seats(sorted(closeup.table.seats, key=lambda seat: seat.name == YOU))


def calling(game: Game) -> Question:
    play = bet_and_raise(game)
    assert play and play.decision
    bet, raise_ = sorted(seat.bet for seat in play.table.seats if seat.bet)
    players = (
        Seat("Ann", bet=bet),
        Seat("Ben", bet=raise_),
        Seat(YOU),
        *(Seat(seat.name) for seat in play.table.seats[3:]),  # or the pot wouldn't add up
    )
    table = Scene.closeup(*players, heading=f"Pot: {counted(play.pot)}")
    table = table.noting({"Ann": f"bets {bet:,}", "Ben": f"raises to {raise_:,}"})
    price = play.decision.to_call
    called = table.changing(YOU, bet=price).noting({YOU: f"call {price:,}"})
    return say_number(
        "[if ante:Everyone antes (pays) {ante:chips} to start the pot, and then bets.]"
        "[unless ante:Bets go in the pot, which the winner takes.] "
        "To stay in you call, by matching the top bet: what does that cost?",
        table,
        price,
        traps={
            0: wrong(
                "To pass for free is to check. You can't check after somebody has bet.",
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


def decide(
    prompt: str,
    play: Play,
    *,
    why: Callable[[str, Scene], tuple[str, Scene]] | None = None,
    hint: str,
) -> Question:
    """Any choice will do unless the coach is sure that it is a mistake.

    `why` gives a choice's meaning in terms of the cards, and lights them. Or else the coach speaks.
    """
    coach = CoachedChoice(play)
    closeup, options = seen(coach.view), _options(coach.decision, coach.view.table)

    @cache
    def judge(choice: str) -> Mark:
        advice = coach.advice
        both_bet = {choice, advice.best} <= set(coach.decision.bets)
        grade = "best" if both_bet else advice.grade(choice)
        words, shown = coach.mark(choice, grade).words, closeup.lighting(*coach.view.cards)
        if why and grade in ("best", "mistake"):
            words, shown = why(choice, closeup)
        if grade == "mistake":
            return wrong(words, shown)
        end = coach.ending(choice)
        result = seen(end).under(outcome(end.this_hand).spotlight)
        return right(f"{words} {_result(end)}", result.but(heading="How it came out"))

    question = tap_one(prompt, closeup, options, lambda target: judge(options[target]), hint=hint)
    form = among_cards(coach.decision, judge) if coach.decision.piles else question.form
    return replace(question, form=form, coach=coach)


def facing_a_bet(play: Play, *, bet: str = "made the last bet", hint: str) -> Question:
    """The last bet of a hand, put to a player whose cards are very hard to beat."""
    assert play.decision
    view = play.view(play.decision.seat)
    claim = play.game.claim(view.table, play.decision.seat)
    meanings = {
        "fold": f"Look again: you have {claim.title}. Folding would throw that away.",
        "call": f"With {claim.title} you will very likely win. A call wins fewer chips: make Ann "
        "pay more.",
    }
    raising = f"{capital(claim.title)} will rarely lose, so make Ann pay more."

    def why(choice: str, closeup: Scene) -> tuple[str, Scene]:
        return meanings.get(choice, raising), closeup.showing(claim)

    asked = "Will you call (match it), fold (give up) or raise (bet more)?"
    return decide(f"A real hand, and Ann has {bet}. {asked}", play, why=why, hint=hint)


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


class PlainPoker(PokerGame):
    """The least that has a bet in it."""

    rules = RuleSheet("Plain poker", deal="Everyone gets five private cards, bets once, and shows.")
    hand_size = 5

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(5)
        dealer.tell(self.rules.deal, "Everyone gets five private cards.", kind=StepKind.DEAL)
        yield from self.betting_round(dealer)
        self.showdown(dealer)


def yours(cards: str) -> Scene:
    return Scene.closeup(Seat(YOU, cards=read_cards(cards)))


def ranks(_: object) -> Question:
    spades, mine = DECK[::4], read_cards("Td Kh 5c Jd")
    table = Scene.closeup(Seat("The ranks, from low to high", cards=spades), Seat(YOU, cards=mine))

    def judge(card: Card) -> Mark:
        shown, name = table.lighting(card, spades[card.rank]), RANK_NAMES[card.rank]
        if card == max(mine):
            return right(
                f"Only an ace beats a {name}. Its suit (hearts) makes no difference.", shown
            )
        return wrong(f"Find the {name} among the ranks. You hold one that comes later.", shown)

    return tap_one(
        "A card's rank runs from 2 up to 10, then jack (J), queen (Q), king (K) and ace (A). "
        "Tap your highest card.",
        table,
        mine,
        judge,
        hint="Start from the ace and go down the ranks, until you find one that you hold.",
    )


def a_pair(_: object) -> Question:
    table = yours("8h Ks 3h 8c Qd")

    def judge(two: Pile) -> Mark:
        first, second = two
        if first.rank == second.rank:
            hand = best_hand(table.held())
            words = f"That is {hand.description}. It beats any hand with no pair, even an ace."
            return right(words, table.lighting(*two).noting({YOU: hand.description}))
        close = "share a suit, but not a rank" if first.suit == second.suit else "differ in rank"
        return wrong(f"{first.label} and {second.label} {close}.", table)

    prompt = "Your five cards are your hand. Two of the same rank make a pair: tap your pair."
    return tap_some(prompt, table, table.held(), 2, judge, hint="Look for one number twice.")


def more_alike(_: object) -> Question:
    hands = {"Ann": "As Ad Qc 8h 5s", "Ben": "4s 4h 4c Jd 7h", "Cleo": "Kh Kc 9s 9d 2c"}
    return best_player(
        "Two pairs beat one pair, and three of a kind beat both, whatever their ranks. "
        "Tap the player who wins.",
        Scene.closeup(*(Seat(name, cards=read_cards(cards)) for name, cards in hands.items())),
        {name: Claim.of(best_hand(cards)) for name, cards in hands.items()},
        then="{who} wins with {hand}. Ranks matter only between hands of the same kind.",
        hint="Who has three cards of one rank?",
    )


def best_five(_: object) -> Question:
    table = yours("5h 6c 7h 8s 9h Jh 2h")
    return best_pick(
        "Five ranks in a row are a straight, and five of one suit (such as five hearts) are a "
        "flush, which is better. Only five cards count: tap your best five.",
        table,
        table.held(),
        5,
        best_hand,
        best_hand(table.held()),
        then="It beats the straight from 5 to 9, and either beats three of a kind.",
        hint="Count your hearts.",
    )


def wilds(_: object) -> Question:
    offered, mine = read_cards("Ah 2c 4d"), read_cards("Qs Qd 9c 9h")
    table = Scene.closeup(Seat("Take one", cards=offered), Seat(YOU, cards=mine))
    hands = {card: best_hand([*mine, card], wild="2") for card in offered}

    def judge(card: Card) -> Mark:
        hand, claim = hands[card], Claim.of(hands[card])
        left = tuple(other for other in offered if other != card)
        taken = table.changing("Take one", cards=left).changing(YOU, cards=(*mine, card))
        if hand == max(hands.values()):
            words = "It becomes a third queen. Three alike and a pair are a full house"
            return right(f"{words}, which beats a flush.", taken.showing(claim))
        words = f"{card.label} matches nothing, so you still have {hand.description}."
        return wrong(words, table.showing(claim))

    return tap_one(
        "A wild card counts as any card you like, and here twos are wild. Tap the fifth card "
        "that would help you most.",
        table,
        offered,
        judge,
        hint="Which of the three could be another queen?",
    )


def lows(_: object) -> Question:
    table = yours("Ad 3s 3h 4c 6d 7s Kh")
    return best_pick(
        "Some games also reward the lowest hand, where an ace counts as 1 and a pair spoils it. "
        "Tap your lowest five.",
        table,
        table.held(),
        5,
        best_low,
        best_low(table.held()),
        then="Lows are compared from their highest card down, so 5-4-3-2-A is the best of all.",
        hint="Take five different ranks, starting with the ace.",
    )


def your_call(_: object) -> Question:
    play = dealt(PlainPoker(), {"Ann": "Ks Kd Kc 8h 8s", "Ben": "Jh Js 5d Jc Jd"})
    return facing_a_bet(raised(play), bet="bet", hint="Four of a kind beats even a full house.")


HIGH_CARDS = Level("High cards", ranks)
PAIRS = Level("A pair", a_pair)
MORE_ALIKE = Level("Who wins?", more_alike)
BEST_FIVE = Level("Your best five", best_five)
BASIC_LEVELS = (
    HIGH_CARDS,
    PAIRS,
    MORE_ALIKE,
    BEST_FIVE,
    Level("Wild cards", wilds),
    Level("Low hands", lows),
    Level("Betting", lambda _: BETTING.question(PlainPoker())),
    Level("Your move", your_call),
)


def every_level(game: Game | None) -> Sequence[Level]:
    """The levels that any house rules might call for."""
    return for_game(parts_of(game).lessons.levels, game) if game else BASIC_LEVELS


def levels_of(game: Game | None) -> list[Level]:
    """The levels that this table's house rules call for."""
    return [level for level in every_level(game) if level.applies(game)]


def level_titles(game: Game | None) -> list[str]:
    """The titles by which a learner's progress is kept.

    >>> level_titles(None)[:3]
    ['High cards', 'A pair', 'Who wins?']
    """
    return [level.title for level in levels_of(game)]
