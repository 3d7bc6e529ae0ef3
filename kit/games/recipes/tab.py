"""A recipe beside real cards: what to tell the dealer, and the tab of a pot that is matched."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kit.engine.betting import BettingGame, BlindsGame, award_halves
from kit.engine.cards import RANK_NAMES
from kit.engine.choices import Decision
from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.recipes import Verb
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import a, counted, listed
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import prize_words, step_words
from kit.games.recipes.tables import deals_up, stages, turns_up
from kit.games.recipes.twists import prize
from kit.teaching.prompts import LAST, Answers, Prompt, Tab, TabQuestion, prompt_for_step

IN_OUT, FIRST_HALF = "in-out", "first half"
"""The kinds of the prompts at which a matched pot's questions are asked."""


class RecipeTab(Tab):
    """The steps are data, so the prompts need no rehearsal beyond the antes or the blinds."""

    def __init__(self, game: RecipeGame) -> None:
        self.game = game

    def prompts(self, dealers: Iterable[Dealer], final: bool, answers: Answers) -> list[Prompt]:
        dealer = next(iter(dealers))
        next(self.play(dealer, final, ()), None)
        *news, start = (prompt_for_step(step) for step in dealer.steps if not step.table.stage)
        start = start._replace(words=" ".join(prompt.words for prompt in (*news, start)))
        steps = (self._step(dealer.table, stage) for stage in range(len(self.game.plan.steps)))
        return [start, *steps, *self._ending()]

    def _step(self, table: Table, stage: int) -> Prompt:
        game, plan = self.game, self.game.plan
        step, rules = plan.steps[stage], [game.step_rules[stage]]
        words = [self._bet(table, stage) if step.verb == Verb.BET else step_words(plan, stage)]
        if step.verb == Verb.DRAW:
            words.append(f"Start with {table.name(table.order[0])}, or the next player still in.")
        if deals_up(step) and plan.extra is not None:
            words.append(f"Whoever gets {a(RANK_NAMES[plan.extra])} gets another, face down.")
            rules.append(game.sheet.extra)
        if deals_up(step) and plan.wild.after:
            leaders = listed((RANK_NAMES[rank] for rank in plan.wild.after), "or")
            words.append(f"Say which rank came after the last face-up {leaders}: it is wild.")
        if turns_up(step) and plan.wild.shared in step.places:
            words.append(
                f"The rank of {'the last one' if step.places[1:] else 'that card'} is wild."
            )
        if plan.wild and (step.verb == Verb.DEAL or plan.wild.shared in step.places):
            rules.append(game.sheet.wild)
        if step.declares_halves:
            words.append(
                "Each says it aloud, in turn."
                if getattr(game, "declare_in_turn", 0)
                else "Do it in secret."
            )
            rules += [*game.shared_rules[-1]]
        is_last_in_out = [stage] == stages(plan, lambda other: other.way == IN_OUT)[-1:]
        kind = IN_OUT if is_last_in_out else step.verb.value
        return Prompt(kind, " ".join(words), tuple(map(game.worded, rules)))

    def _bet(self, table: Table, stage: int) -> str:
        game = self.game
        assert isinstance(game, BettingGame)
        earlier = sum(step.verb == Verb.BET for step in game.plan.steps[:stage])
        first, least = table.order[0], getattr(game, "bet", 0)
        if isinstance(game, BlindsGame):
            first, least = first if earlier else game.openers(table)[-1], game.bet_after(earlier)
        words = f"Bet, starting with {table.name(first)} or the next player still in."
        if game.plan.steps[stage].way == "showing":
            words = step_words(game.plan, stage)
        size = counted(least) if game.limit == "fixed" else f"at least {counted(least)}"
        return f"{words} A bet or raise is {size}."

    def _ending(self) -> Iterator[Prompt]:
        game = self.game
        told = {*game.step_rules, getattr(game.sheet, "blinds", None) or game.sheet.ante}
        others = (rule for rule in game.sheet if rule not in told)
        rules: tuple[Rule, ...] = tuple(
            map(game.worded, dict.fromkeys([game.sheet.hands, *others]))
        )
        if self.is_kept and game.splits_pot:
            yield Prompt(FIRST_HALF, "Showdown: everyone still in turns their cards up.", rules)
            yield Prompt(LAST, f"Now find {prize_words(game.halves[1])}.", rules)
        else:
            yield Prompt(LAST, "Showdown: everyone still in turns their cards up.", rules)


class MatchingTab(RecipeTab):
    """It is told who stayed in, and then who won each half."""

    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        if not answers:
            everyone = table.order
            return TabQuestion("Who stayed in?", everyone, len(everyone), IN_OUT, "Nobody")
        game, (stayed, *winners) = self.game, answers
        if len(stayed) < 2 or len(winners) == len(game.halves):
            return None
        half = game.halves[len(winners)]
        may_be_unclaimed = half.bar or half.suit is not None or game.declarations
        return TabQuestion(
            f"Who won {prize(game, half)}? For a tie, tap them all.",
            stayed,
            len(stayed),
            LAST if half == game.halves[-1] else FIRST_HALF,
            "Nobody could claim it" if may_be_unclaimed else "",
        )

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        return answers[0] if answers else table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        is_out = decision.kind == IN_OUT and answers and decision.seat not in answers[0]
        return "out" if is_out else decision.options[0]

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        return Dealer(_reported(self.game, answers[1:]), table.seats, 0, ())


@lru_cache(maxsize=256)
def _reported(real: RecipeGame, winners: Answers) -> RecipeGame:
    """The game in which those who are said to have won each half do, whatever the cards."""

    def compare(game: RecipeGame, table: Table) -> Verdict:
        ledger = Ledger(game, table)
        claims = {
            half.name: {seat: Claim(1, "") for seat in table.live if seat in seats}
            for half, seats in zip(game.halves, winners, strict=True)
        }
        if game.splits_pot or not any(winners):
            award_halves(ledger, game.sheet.hands, claims)
        else:
            ledger.contest(game.sheet.hands, claims[game.first_half], table.pot)
        return ledger.verdict()

    kind: type[RecipeGame] = type("Reported", (type(real),), {"compare": compare})
    return kind(**real.changed_rules)


def tab(game: RecipeGame) -> Tab:
    return MatchingTab(game) if game.plan.losers_match else RecipeTab(game)
