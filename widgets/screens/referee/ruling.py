"""What the referee makes of a sheet: a verdict, or the odds when cards are unknown."""

from dataclasses import dataclass, field, replace
from math import hypot
from typing import Any

from markupsafe import Markup

from kit import Game, Step, Verdict
from kit.course.drills.asking import summed_up
from kit.engine.layout import Notes
from kit.engine.position import read_position
from kit.engine.table import Table
from kit.odds import Odds
from kit.words import counted, listed
from widgets import draw
from widgets.markup import Child, join, tag
from widgets.screens.controls import button, row, rule_box, sentence, small, tick
from widgets.screens.referee.sheet import BOARD, Fault, Sheet, blaming
from widgets.screens.verdicts import sentences

PIECES = 50
"""A long run is this many short ones, between which the screen answers."""


@dataclass(frozen=True)
class Ruling:
    game: Game
    position: dict[str, Any]
    table: Table
    verdict: Verdict | None = field(compare=False)
    odds: Odds | None = field(default=None, compare=False)
    pieces: int = field(default=0, compare=False)
    pieces_wanted: int = field(default=0, compare=False)

    @classmethod
    def of(cls, sheet: Sheet) -> "Ruling":
        game, position = sheet.game, sheet.position()
        if set(position["declarations"]) == {"fold"}:
            last = f"said-{sheet.players - 1}"
            raise Fault("Everyone has folded, but the last player in never does.", last)
        with blaming(BOARD):
            table = read_position(game, **position)
            game.check(table)
            return cls(game, position, table, None if game.missing(table) else game.settle(table))

    @property
    def is_answered(self) -> bool:
        return bool(self.verdict or self.odds)

    # The odds

    @property
    def is_running(self) -> bool:
        return self.pieces < self.pieces_wanted

    def with_more_deals(self) -> "Ruling":
        """The first odds, or else sharper ones."""
        trials = self.odds.trials // self.pieces if self.odds else None
        with blaming(BOARD):
            more = self.game.odds(**self.position, trials=trials, seed=self.pieces)
        odds = _pooled(self.odds, more) if self.odds else more
        return replace(self, odds=odds, pieces=self.pieces + 1)

    def sharpening(self) -> "Ruling":
        sampled = self.odds and not self.odds.exact
        return replace(self, pieces_wanted=self.pieces + PIECES - 1) if sampled else self

    def stopped(self) -> "Ruling":
        return replace(self, pieces_wanted=0)

    # Rendering

    @property
    def headline(self) -> str:
        if not self.verdict:
            return f"A verdict needs {self.game.missing(self.table)}. Here are the odds."
        table, parts = self.table, []
        for verb, amounts in (("take", self.verdict.wins), ("pay", self.verdict.pays)):
            for chips in sorted(set(amounts) - {0}, reverse=True):
                names = [table.name(seat) for seat, n in enumerate(amounts) if n == chips]
                does = f"each {verb}" if names[1:] else f"{verb}s"
                parts.append(f"{listed(names)} {does} {counted(chips)}.")
        return " ".join(parts) or self.verdict.reasons[-1].text

    def step(self, at: int | None = None) -> Step:
        """One sentence of the verdict on the table, or else all of it at once."""
        if not self.verdict:
            return Step(self.game, next(iter(self.game.rules)), "", {}, self.table)
        steps = self.verdict.steps
        whole = replace(steps[-1], spotlight=summed_up(self.verdict, "").light)
        return whole if at is None else steps[at]

    def picture(self, at: int | None = None, narrow: bool = False) -> Markup:
        if self.verdict:
            return draw.table(self.step(at), narrow=narrow)
        shares = self.odds.share if self.odds else ()
        seats = {seat: _rounded(shares[seat]) for seat in self.table.live if shares}
        return draw.table(
            self.step(),
            narrow=narrow,
            chances=draw.Chances(seats) if seats else None,
            notes=Notes(),
        )

    def render(self, at: int | None, narrow: bool) -> Markup:
        picture = tag("div", self.picture(at, narrow), cls="kt-picture")
        if not self.verdict:
            return join(sentence(self.headline), picture, self.chances())
        steps = self.verdict.steps
        rule = small("Pick a sentence to see it on the table, with its rule.")
        told = sentences(steps, -1 if at is None else at, "show")
        return join(
            sentence(self.headline), picture, told, rule if at is None else rule_box(steps[at].rule)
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
            whisker = tag("b", style=f"left:{low:.2%};width:{high - low:.2%}") * bool(chance.error)
            drawn = tag("span", bar, whisker, cls="kt-share", aria_hidden="true")
            name = tag("th", self.table.name(seat), scope="row")
            rows.append(tag("tr", name, tag("td", str(chance), drawn)))
        head = tag("tr", tag("th", "Player", scope="col"), tag("th", odds.measure, scope="col"))
        table = tag("table", tag("thead", head), tag("tbody", rows), cls="kt-shares")
        return table, small(odds.method), None if odds.exact else self.run_controls()

    def run_controls(self) -> Markup:
        if not self.is_running:
            return row(button(f"Deal {PIECES} times as many", "sharpen", cls="kt-quiet"))
        done = PIECES - (self.pieces_wanted - self.pieces)
        progress = tag("progress", value=done, max=PIECES, aria_label="Deals so far")
        return row(button("Stop", "stop", cls="kt-quiet"), progress, tick("deal", 30))

    def announcement(self) -> str:
        if self.verdict:
            return self.headline
        return repr(self.odds) if self.odds and not self.is_running else ""


def _pooled(one: Odds, other: Odds) -> Odds:
    """Two independent samples as one."""
    trials = one.trials + other.trials
    mine, theirs = one.trials / trials, other.trials / trials
    share = (mine * a + theirs * b for a, b in zip(one.share, other.share, strict=True))
    error = (hypot(mine * a, theirs * b) for a, b in zip(one.error, other.error, strict=True))
    return replace(one, share=tuple(share), error=tuple(error), trials=trials)


def _rounded(share: float) -> str:
    """Whole percents, in which a doubt never looks like a certainty."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
