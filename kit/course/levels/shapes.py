"""The shapes that many levels take: find a line, make the best hand, say who wins or pays."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from kit.cards import RANK_NAMES, Card, Pile, known
from kit.course.levels.puzzle import tap_every, tap_one, tap_some
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene, short_title
from kit.engine.game import Game
from kit.engine.table import Table
from kit.engine.verdict import Claim, Verdict
from kit.engine.wording import fill
from kit.hands import FiveCards, Low

MEANINGS = {
    "straight": " (five ranks in a row)",
    "flush": " (five of one suit)",
    "full house": " (three alike and a pair)",
}


def any_line(
    prompt: str, closeup: Scene, *, why_not: Callable[[Pile], str], then: str, hint: str
) -> Question:
    """Three cards that make any of the layout's lines, which `then` calls {line}."""

    def judge(cards: Pile) -> Mark:
        all_lines = closeup.lighting(lines=list(closeup.layout.lines))
        if line := closeup.line_of(cards):
            return right(fill(then, {"line": line}), all_lines.lighting(*cards))
        return wrong(why_not(cards), all_lines)

    return tap_some(prompt, closeup, known(closeup.table.board), 3, judge, hint=hint)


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


def _falls_short(hand: FiveCards, best: FiveCards) -> str:
    unpaired = hand.category == "high card"
    if isinstance(hand, Low):
        needless = (RANK_NAMES[rank] for rank in hand.ranks if rank not in best.ranks)
        fault = f"you can do without the {next(needless)}" if unpaired else "a pair spoils a low"
        return f"That is {hand.description}, and {fault}."
    if unpaired:
        return f"Nothing matches there, so all you have is {hand.description}. You can do better."
    return f"That makes {_explained(hand)}. You can do better."


def _explained(hand: FiveCards) -> str:
    return hand.description + MEANINGS.get(hand.category, "")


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
