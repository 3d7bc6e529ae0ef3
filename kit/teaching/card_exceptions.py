"""Where the coach differs from a strategy card: its rule, and what makes this hand differ."""

from typing import TYPE_CHECKING

from kit.bots.card import card_for
from kit.coach.strategy import Turn, is_reckless

if TYPE_CHECKING:
    from kit.coach.advice import Advice

NOTABLE = 0.08
"""A gap between the coach's chance and the plain odds that is worth a mention."""
OFTEN = 0.2


def beside_the_card(advice: "Advice") -> str:
    """Two or three sentences, or '' if the card would do the same or the game has none."""
    turn = Turn.of(advice.view)
    if not (card := card_for(turn.view.game)):
        return ""
    choice, rule = card.follow(turn.view)
    if choice == advice.best:
        return ""
    would = f"The strategy card would choose “{turn.decision.label(choice)}”. Its rule: {rule}"
    if advice.grade(choice) == "close":
        return f"{would} That is about as good here."
    return f"{would} This hand is an exception, since {_why(turn, advice, choice)}."


def _why(turn: Turn, advice: "Advice", cards_choice: str) -> str:
    from kit.coach.reasons import one_in  # these bring NumPy with them
    from kit.odds import live

    decision, best = turn.decision, advice.best
    if decision.kind != "bet":
        if "fold" in (best, cards_choice):
            chance = advice[cards_choice if best == "fold" else best].chance
            return f"your chance against these players is {one_in(chance)}"
        ours, its = (one_in(advice[choice].chance) for choice in (best, cards_choice))
        if ours != its and advice[best].chance > advice[cards_choice].chance:
            return f"with these cards it gives you {its}, against {ours}"
        return "with these cards and these players it wins fewer chips"

    chance = advice[decision.options[0]].chance
    plain = live(turn.view, trials=2_000).seats[turn.seat].share
    is_bolder = _boldness(turn, best) > _boldness(turn, cards_choice)
    reckless = [seat for seat in turn.rivals if is_reckless(turn.view, seat)]
    if abs(chance - plain) > NOTABLE and is_bolder == (chance > plain):
        return (
            f"the way that the others have played suggests {'weak' if is_bolder else 'good'} cards"
        )
    if best in decision.bets and advice.detail(best).unopposed > OFTEN:
        return f"the others should fold to a bet {one_in(advice.detail(best).unopposed, 'time')}"
    if best == "call" and is_bolder:
        return f"it costs only {decision.to_call:,} to play for {turn.table.pot:,}"
    if is_bolder and reckless:
        return f"{turn.table.name(reckless[0])} will call with any cards"
    if best in decision.bets and not is_bolder:
        return "a smaller bet should win more"
    enough = "enough" if is_bolder else "too little"
    return f"your chance here, {one_in(chance)}, is {enough} to put more chips in"


def _boldness(turn: Turn, choice: str) -> int:
    return turn.decision.total(choice) if " " in choice else -(choice == "fold")
