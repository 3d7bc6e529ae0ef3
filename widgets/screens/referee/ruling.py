"""What the referee makes of a sheet: a verdict, or the odds when cards are unknown."""

from contextlib import suppress
from dataclasses import dataclass, field

from markupsafe import Markup

from kit import Game, KitError, Step, StepKind, Verdict
from kit.engine.layout import Notes
from kit.engine.odds import Odds
from kit.engine.position import Unshown, read_position
from kit.engine.table import Table
from kit.engine.verdict import outcome
from kit.words import capital, counted, listed
from kit.work import Work
from widgets import draw
from widgets.markup import Child, join, tag
from widgets.screens.controls import figures, rule_in_full, sentence, small
from widgets.screens.live import percent
from widgets.screens.referee.sheet import BOARD, DEAD, Fault, Sheet, pointing_at
from widgets.screens.verdicts import sentences

SHARPER = 50
"""How many times as many deals the learner may ask for."""


@dataclass(frozen=True)
class Ruling:
    game: Game
    table: Table
    verdict: Verdict | None = field(compare=False)
    odds: Odds | None = field(default=None, compare=False)
    assumes: str = ""
    told: object = None
    """The entries behind a verdict, whose own table may have lost some of them."""

    @classmethod
    def of(cls, sheet: Sheet) -> "Ruling":
        game, position = sheet.game, sheet.position()
        if set(position["declarations"]) == {"fold"}:
            last = f"said-{sheet.players - 1}"
            raise Fault("Everyone has folded, but the last player in never does.", last)
        shown = sheet.as_shown()
        hands = {"hands": shown["hands"]}
        with pointing_at(BOARD):
            table = read_position(game, **position)
            try:
                game.check(game.as_shown(read_position(game, **position | hands, short=True)))
            except KitError as error:
                raise sheet.first_question or error from None
        with pointing_at(*sheet.suspects()), suppress(Unshown):
            verdict, is_short = game.judge(**shown), shown["hands"] != position["hands"]
            return cls(
                game, table, verdict, assumes=game.shows_less if is_short else "", told=shown
            )
        with pointing_at(DEAD):
            table = read_position(game, **position, dead=sheet[DEAD])
        if not game.missing(table) or any(map(sheet.is_empty, sheet.card_fields)):
            raise Fault("A verdict needs more of the cards that were turned up.", BOARD)
        return cls(game, table, None)

    def estimating(self) -> Work[Odds]:
        """The first odds, or else sharper ones: exact, if counting every deal is no more work."""
        from kit.odds.estimate import MOST_DEALS, estimating  # it brings NumPy with it
        from kit.odds.scorer import scorer_for

        trials, exact = None, None
        if self.odds:
            scorer = scorer_for(self.game, self.table)
            trials = min(SHARPER * self.odds.trials, MOST_DEALS // scorer.slowness)
            if scorer.effort <= trials * scorer.slowness:
                trials, exact = None, True
        with pointing_at(BOARD):
            yield from estimating(self.game, self.table, trials, exact=exact, with_outcomes=True)

    # Rendering

    @property
    def headline(self) -> str:
        if not self.verdict:
            return f"A verdict needs {self.game.missing(self.table)}. Here are the odds."
        table, parts, won = self.table, [], list(self.verdict.wins)
        for reason in self.verdict.reasons:
            for seat, chips in reason.chips if reason.kind == StepKind.RETURN else ():
                won[seat] -= chips
        for verb, amounts in (("take", won), ("pay", self.verdict.pays)):
            for chips in sorted(set(amounts) - {0}, reverse=True):
                names = [table.name(seat) for seat, n in enumerate(amounts) if n == chips]
                does = f"each {verb}" if names[1:] else f"{verb}s"
                parts.append(f"{listed(names)} {does} {counted(chips)}.")
        also_told = StepKind.RETURN, StepKind.OUT
        parts += [step.text for step in self.verdict.steps if step.kind in also_told]
        return " ".join(parts) or self.verdict.steps[-1].text

    def step(self, at: int | None = None) -> Step:
        """One sentence of the verdict on the table, or else all of it at once."""
        if not self.verdict:
            return Step(self.game, next(iter(self.game.rules)), "", {}, self.table)
        steps = self.verdict.steps
        return outcome(steps) if at is None else steps[at]

    def picture(self, at: int | None = None, narrow: bool = False) -> Markup:
        if self.verdict:
            return draw.table(self.step(at), narrow=narrow)
        shares, exact = (self.odds.share, self.odds.exact) if self.odds else ((), False)
        seats = {seat: percent(shares[seat], exact) for seat in self.table.live if shares}
        return draw.table(
            self.step(),
            narrow=narrow,
            chances=draw.Chances(seats) if seats else None,
            notes=Notes(),
        )

    def render(self, at: int | None, narrow: bool, progress: Child) -> Markup:
        picture = tag("div", self.picture(at, narrow), cls="kt-picture")
        if not self.verdict:
            return join(sentence(self.headline), picture, self.chances(), progress)
        steps = self.verdict.steps
        rule = small("Pick a sentence to see it on the table, with its rule.")
        told = sentences(steps, -1 if at is None else at, "show")
        return join(
            sentence(self.headline),
            small(self.assumes),
            picture,
            told,
            rule if at is None else rule_in_full(steps[at].rule),
        )

    def chances(self) -> Child:
        odds = self.odds
        if not odds:
            return small("Working out the odds…")
        rows = []
        for seat in self.table.live:
            chance = odds.chances[seat]
            low, high = max(chance.share - chance.error, 0), min(chance.share + chance.error, 1)
            bar = tag("i", style=f"width:{chance.share:.2%}")
            whisker = tag("b", style=f"left:{low:.2%};width:{high - low:.2%}")
            drawn = tag(
                "span", bar, whisker if chance.error else None, cls="kt-share", aria_hidden="true"
            )
            name = tag("th", self.table.name(seat), scope="row")
            rows.append(tag("tr", name, tag("td", str(chance), drawn)))
        head = tag("tr", tag("th", "Player", scope="col"), tag("th", odds.measure, scope="col"))
        table = tag("table", tag("thead", head), tag("tbody", rows), cls="kt-shares")
        return table, self.outcomes(odds), small(odds.method)

    def outcomes(self, odds: Odds) -> Child:
        if self.game.has_lives:  # nobody takes a pot
            return None
        columns = {name: shares for name, shares in odds.outcomes._asdict().items() if shares}
        rows = [
            [
                self.table.name(seat),
                *(percent(shares[seat], odds.exact) for shares in columns.values()),
            ]
            for seat in self.table.live
        ]
        halves = " A win may be of one half, and a scoop is the whole pot." if odds.scoop else ""
        return figures(
            f"How often each wins alone, or ties.{halves}", ["Player", *map(capital, columns)], rows
        )
