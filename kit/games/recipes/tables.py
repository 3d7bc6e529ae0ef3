"""Tables that teach a recipe: setting one out, and dealing again until a rule matters on it.

A rule matters if its usual misreading picks another winner. That is how the cards are found for
its level, its drill and its prepared hand.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from math import inf
from typing import Any, NamedTuple, TypeAlias

from kit.engine.cards import RANK_NAMES, Card, known
from kit.engine.hands import CATEGORIES, MOST_CARDS, Hand
from kit.engine.recipes import Face, Recipe, RecipeStep, Verb
from kit.engine.rules import Rule
from kit.engine.scoring import Half, WildRule
from kit.engine.table import DEFAULT_NAMES, Layout, Seat, Table
from kit.engine.verdict import Claim, strongest
from kit.engine.words import a, capital, listed, spelled
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import cards_in_words, hand_sizes, prize_words
from kit.teaching.levels import POT
from kit.teaching.question import Dice, Question, need
from kit.teaching.scene import YOU, Scene

Asker: TypeAlias = Callable[[Any, Dice], Question]
"""Makes a question from one deal, or raises `Misdeal`."""
FUSSY = 200


def prefer(dice: Dice, condition: object) -> None:
    """Like `need`, for what only makes a deal clearer. Some recipes never allow it."""
    need(condition or dice.shuffles > FUSSY)


def set_out(
    game: RecipeGame,
    dice: Dice,
    players: int = 2,
    stage: int | None = None,
    planted: Mapping[tuple[int, int], int] = {},
) -> Table:
    """The table after so many steps, or else at the showdown, with the last player dealing.

    `planted` gives the rank of some cards, by seat and place. No other card brings an extra one.
    """
    plan, faces = game.plan, game.plan.faces(stage=stage)
    chosen = dict(zip(planted, dice.ranked(*planted.values()), strict=True))

    def card(seat: int, place: int) -> Card:
        barred = plan.extra if faces[place] == Face.UP else None
        return chosen.get((seat, place)) or dice.deal(1, lambda card: card.rank != barred)[0]

    seats = tuple(
        Seat(name, game.starting_chips, tuple(card(seat, place) for place in range(len(faces))))
        for seat, name in enumerate(DEFAULT_NAMES[: game.size_near(players)])
    )
    done = plan.steps[:stage]
    board = dice.deal(sum(step.count for step in done if step.verb == Verb.LAY))
    up, rolled = (
        known(seat.cards[at] for at, face in enumerate(faces) if face == way for seat in seats)
        for way in (Face.UP, Face.ROLLED)
    )
    turned = (board[place] for step in done if turns_up(step) for place in step.places)
    table = Table(
        seats, len(seats) - 1, board, POT, frozenset(chain(up, rolled, turned)),
        exposed=up + rolled, dealt_up=up, stage=len(done),
    )  # fmt: skip
    return table.all_face_up() if stage is None else table


def turns_up(step: RecipeStep) -> bool:
    """Whether some shared cards come into sight."""
    return step.verb == Verb.TURN or (step.verb == Verb.LAY and step.up)


def deals_up(step: RecipeStep) -> bool:
    return step.verb == Verb.DEAL and step.up


def stages(plan: Recipe, fits: Callable[[RecipeStep], object]) -> list[int]:
    """The places of some steps, from 0."""
    return [stage for stage, step in enumerate(plan.steps) if fits(step)]


def saying(table: Table, words: Sequence[str]) -> Table:
    """The table once each player has said high, low, pig, in or out."""
    need(len(words) == len(table.seats))
    for seat, word in enumerate(words):
        if word in ("in", "out"):
            table = table.with_seat(seat, said=word, status="in" if word == "in" else "folded")
        else:
            table = table.with_seat(seat, declared=word)
    return table


def with_seats_out(game: RecipeGame, table: Table, out: Sequence[int]) -> Table:
    """The others have said in, and go high if they must declare."""
    table = saying(table, ["out" if seat in out else "in" for seat in range(len(table.seats))])
    for seat in table.live if game.declarations else ():
        table = table.with_seat(seat, declared="high")
    return table


def as_first_sees(table: Table) -> Table:
    """With the others' face-down cards unknown."""
    seen = frozenset({*table.cards(0), *table.exposed, *table.showing(table.board)})
    return table.knowing(seen)._replace(face_up=table.face_up & seen)


def your_cards(game: RecipeGame, table: Table) -> Scene:
    """The first seat's cards as the learner's, beside the board."""
    closeup = Scene.closeup_of(game, table)
    return closeup.with_seats([Seat(YOU, cards=table.seats[0].cards)])


def you_last(closeup: Scene) -> Scene:
    """With the first seat as the learner, who is drawn nearest."""
    first, *others = closeup.table.seats
    return closeup.with_seats([*others, first._replace(name=YOU)])


# The rules that decide a showdown, each with the way in which newcomers misread it

Reading: TypeAlias = Callable[[Table, int], Claim]
"""What somebody takes a seat to have."""
UNBEATABLE = max(CATEGORIES.values()) + 1


class Twist(NamedTuple):
    """One such rule. Its words hold nothing that the recipe's author wrote."""

    name: str
    """Its drill's."""
    title: str
    rule: Rule
    half: Half
    says: str
    misread: Reading
    fault: str
    """Why the misreading's winner loses. It may name the {hand} that they seemed to have."""
    slip: str = ""
    """What is wrong with the misread hand, if it is a poker hand of the same kind."""


class Upset(NamedTuple):
    """A showdown that a twist decides."""

    claims: dict[int, Claim]
    winner: int
    tempting: int
    why_not: str


def holding_for(game: RecipeGame, table: Table, seat: int, half: Half) -> Claim:
    """A seat's claim to one half, or words for having none."""
    suit = half.name.partition(" ")[2]
    lacking = f"no {suit} face down" if suit else "no low that counts"
    return game.claim_for(table, seat, half) or Claim(-inf, lacking)


def sole_best(claims: dict[int, Claim]) -> int:
    best, *tied = strongest(claims)
    need(not tied and claims[best].strength > -inf)
    return best


def upset(game: RecipeGame, table: Table, twist: Twist) -> Upset:
    """It is a misdeal unless the rule changes the winner."""
    claims = {seat: holding_for(game, table, seat, twist.half) for seat in table.live}
    seeming = {seat: twist.misread(table, seat) for seat in table.live}
    winner, tempting = sole_best(claims), sole_best(seeming)
    need(winner != tempting and claims[winner].title != claims[tempting].title)
    if "{hand}" in twist.fault:
        need(seeming[tempting].title != claims[tempting].title)
    fault = twist.fault.format(hand=seeming[tempting].title)
    why_not = f"{table.name(tempting)} has {claims[tempting].title}. {fault}"
    return Upset(claims, winner, tempting, why_not)


def main_half(game: RecipeGame) -> Half:
    """The high hand if it wins anything, or else the low hand, or else a suit."""
    return min(game.halves, key=lambda half: (half.suit is not None, half.is_low))


def prize(game: RecipeGame, half: Half) -> str:
    return f"the {half.name} half" if game.splits_pot else "the pot"


def always_wild(game: RecipeGame) -> str:
    cards = game.wild_rule.cards
    return f"{capital(listed(cards_in_words(cards)))} {'is' if len(cards) == 1 else 'are'} wild"


def bar_words(half: Half) -> str:
    assert half.bar
    return f"A low counts only with no pair, and no card above {a(RANK_NAMES[half.bar - 2])}."


@lru_cache(maxsize=32)
def twists(game: RecipeGame) -> dict[str, Twist]:
    found = list(_of_hands(game, main_half(game))) if main_half(game).suit is None else []
    for half in game.halves:
        if half.suit is not None:
            found.append(_of_a_suit(game, half))
        elif half.is_low:
            found.append(_of_a_low(game, half))
    return {twist.name: twist for twist in found}


def plain_twists(game: RecipeGame) -> Iterator[Twist]:
    """Slips in making any poker hand. They are worth a drill, but set no game apart."""
    plan, half = game.plan, main_half(game)
    if half.suit is not None:
        return
    if plan.held > 1 and len(plan.layout.places) > 3 and not plan.use and not plan.layout.lines:
        yield Twist(
            "mix", "Any mix of cards", game.sheet.hands, half,
            "A hand may use any number of the player's own cards, or none.",
            _under(game, half, use=2),
            "That wins only if everyone must use two of their own cards.",
            "That is the best with exactly two private cards. Here any mix is allowed.",
        )  # fmt: skip
    if len(set(plan.faces())) > 1 and not plan.layout.places:
        yield Twist(
            "hidden", "Up and down together", game.sheet.hands, half,
            "At the showdown, face-down cards count as much as face-up ones.",
            lambda table, seat: game.showing(table, seat) or Claim(0, "nothing"),
            "That wins only if you count just the face-up cards.",
            "That leaves out the cards that were face down.",
        )  # fmt: skip


def _of_hands(game: RecipeGame, half: Half) -> Iterator[Twist]:
    plan, rules = game.plan, game.sheet
    if plan.use:
        use = f"exactly {spelled(plan.use)}"
        yield Twist(
            "own-cards", capital(use), rules.hands, half,
            f"A hand must use {use} of the player's own cards.",
            _under(game, half, use=None),
            f"It looks like {{hand}}, but that doesn't use {use} of their own.",
            f"That doesn't use {use} private cards.",
        )  # fmt: skip
    if plan.layout.lines and plan.held + len(plan.layout.places) <= MOST_CARDS:
        yield Twist(
            "one-line", "One line only", rules.hands, half,
            "A hand may use the shared cards of only one line.",
            _under(game, half, layout=Layout(plan.layout.grid)),
            "It looks like {hand}, but those shared cards are not in one line.",
            "Those shared cards are not in one line.",
        )  # fmt: skip
    for name, title, says, forgotten in _of_wilds(game):
        yield Twist(
            name, title, rules.wild, half, says, _under(game, half, wild=forgotten),
            "That wins only if you miss a wild card.",
            "That misses a wild card, which can be any card.",
        )  # fmt: skip
    if half == Half() and 1 < max(hand_sizes(plan)) < 5:
        yield Twist(
            "short", "Short hands", rules.hands, half,
            "Fewer than five cards make no straight or flush: only matching ranks and high cards "
            "count.",
            partial(_with_short_runs, game),
            "It looks like {hand}, but that takes five cards.",
        )  # fmt: skip


def _of_wilds(game: RecipeGame) -> Iterator[tuple[str, str, str, WildRule]]:
    """Each kind of wild, with what would be wild if it were forgotten."""
    wild = game.wild_rule
    if wild.after:
        leaders = listed((RANK_NAMES[rank] for rank in wild.after), "or")
        says = f"The rank that was dealt face up after the last {leaders} is wild."
        yield "follower", "The card that follows", says, wild._replace(after=())
    if wild.low_hole:
        says = "Each player's lowest face-down rank is wild, for that player alone."
        yield "low-hole", "A wild of your own", says, wild._replace(low_hole=False)
    if wild.shared is not None:
        card = "last shared card" if game.layout.places[1:] else "shared card"
        says = f"The {card} makes its rank wild."
        yield "wild-shared", "A shared wild", says, wild._replace(shared=None)
    if wild.cards:
        yield "wilds", "Using wild cards", f"{always_wild(game)}.", wild._replace(cards=frozenset())


def _of_a_low(game: RecipeGame, half: Half) -> Twist:
    share = "half the pot" if game.splits_pot else "the pot"
    return Twist(
        "low", "The low half" if game.splits_pot else "The lowest wins",
        game.sheet.hi_lo if game.splits_pot else game.sheet.hands, half,
        f"The lowest hand takes {share}. An ace counts as 1, and a pair spoils a low.",
        lambda table, seat: game.claim(table, seat, Hand),
        "Those cards would win high, with {hand}, but somebody is lower.",
    )  # fmt: skip


def _of_a_suit(game: RecipeGame, half: Half) -> Twist:
    def counting_all(table: Table, seat: int) -> Claim:
        return holding_for(game, table._replace(exposed=()), seat, half)

    def upside_down(table: Table, seat: int) -> Claim:
        return holding_for(game, table, seat, half._replace(is_low=not half.is_low))

    shows = len(set(game.plan.faces())) > 1
    share, way = "half the pot" if game.splits_pot else "the pot", "low" if half.is_low else "high"
    return Twist(
        half.name.replace(" ", "-"), capital(half.name),
        game.sheet.hi_lo if game.splits_pot else game.sheet.hands, half,
        f"{capital(prize_words(half))} takes {share}, and the ace is the highest.",
        counting_all if shows else upside_down,
        "A face-up card, such as {hand}, doesn't count." if shows else f"Somebody's is {way}er.",
    )  # fmt: skip


def _under(game: RecipeGame, half: Half, **changes: Any) -> Reading:
    """A reading by the engine itself, of a recipe with one rule changed."""
    plan = replace(game.plan, **changes)

    @lru_cache(maxsize=1)
    def mistaken() -> RecipeGame:
        members = {"plan": plan, "own_cards_used": plan.use}
        other: RecipeGame = type("Misread", (type(game),), members)()
        return other

    return lambda table, seat: mistaken().claim(table, seat, half.kind)


def _with_short_runs(game: RecipeGame, table: Table, seat: int) -> Claim:
    claim = game.claim(table, seat)
    cards = known(claim.cards)
    ranks = sorted(card.rank for card in cards)
    if len({card.suit for card in cards}) == 1:
        return Claim(UNBEATABLE, "a flush", cards=cards)
    if ranks == list(range(ranks[0], ranks[0] + len(ranks))):
        return Claim(UNBEATABLE, "a straight", cards=cards)
    return claim
