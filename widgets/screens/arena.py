"""The arena: a learner's bots in a tournament with the three named ones."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from threading import Thread

from markupsafe import Markup

from kit.bots import BOTS, BotError, Standings, tournament
from kit.bots.standings import FEWEST_DEALS, MOST_BOTS, MOST_HANDS
from kit.engine.game import LARGEST_SEED, Game
from kit.engine.steps import View
from kit.engine.table import spoken
from kit.errors import KitError, RuleError, quoted, whole_number
from kit.words import listed, plain
from widgets import draw
from widgets.markup import join, tag
from widgets.screens.controls import button, number_in, row, select, sentence, small, stage
from widgets.screens.working import Working, figures

Bots = Mapping[str, Callable[[View], str]]

LENGTHS = (120, 600, 3_000)
POLL = 250  # milliseconds
PATIENCE = 2.0  # seconds


class Run(Thread):
    """A tournament on the side, so that the screen still answers while a bot is thinking."""

    def __init__(self, game: Game, bots: Bots, hands: int, seed: int) -> None:
        super().__init__(daemon=True)
        self.game, self.bots, self.seed = game, bots, seed
        self.done, self.hands = 0, hands
        self.stopping = self.abandoned = False
        self.thinking = ""
        self.outcome: Standings | BaseException | None = None

    def run(self) -> None:
        bots = {name: self.watched(name) for name in self.bots}
        players = self.game.size_near()
        try:
            self.outcome = tournament(self.game, bots, players, self.hands, self.seed, self.report)
        except BaseException as error:
            self.outcome = error

    def watched(self, name: str) -> Callable[[View], str]:
        def bot(view: View) -> str:
            if self.abandoned:
                raise BotError("The tournament was stopped.")
            self.thinking = name
            try:
                return self.bots[name](view)
            except (SystemExit, KeyboardInterrupt):
                raise RuntimeError("a bot must return its choice, and not exit") from None

        return bot

    def report(self, done: int, hands: int) -> bool:
        self.done, self.hands = done, hands
        return not self.stopping


class Arena(Working):
    """Play a tournament. `bots` names your own functions from a view to a choice."""

    job: Run | None = None

    def __init__(self, game: Game, bots: Bots | None = None, seed: int = 0) -> None:
        if not isinstance(game, Game):
            raise RuleError(f"An arena needs a game, such as kit.IronCross(), not {quoted(game)}.")
        self.game, self.label = game, f"{game.title} tournament"
        self.own = dict(bots) if isinstance(bots, Mapping) else {} if bots is None else bots
        self.seed = whole_number("seed", seed, 0, LARGEST_SEED)
        self.hands = LENGTHS[1]
        self.standings: Standings | None = None
        self.remark = ""
        with self.guarded():
            self.entrants()

    def entrants(self) -> Bots:
        named = {bot.name: bot for bot in BOTS.values()}
        room = MOST_BOTS - len(named)
        if not isinstance(self.own, dict) or len(self.own) > room:
            raise BotError(f"Give each bot a name, as in bots={{'Mine': my_bot}}: {room} at most.")
        for name, bot in self.own.items():
            if not isinstance(name, str) or not plain(name):
                raise BotError(f"A bot's name must be some text, not {quoted(name)}.")
            if plain(name) in map(plain, named):
                raise BotError(f"The name {quoted(name)} is taken. Call your bot something else.")
            if not callable(bot):
                raise BotError(
                    f"The bot {quoted(name)} must be a function, not {quoted(bot)}. "
                    "Give the function's name, with no brackets after it."
                )
        return self.own | named

    # Actions

    def on_hands(self, value: str) -> None:
        self.hands = whole_number("hands", number_in(value, "hands"), 1, MOST_HANDS)

    def on_run(self, _: str) -> None:
        if not self.job:
            self.job, self.remark = Run(self.game, self.entrants(), self.hands, self.seed), ""
            self.job.start()

    def on_work(self, _: str) -> None:
        run = self.job
        if run is None or run.is_alive():
            return
        self.job = None
        if isinstance(run.outcome, KitError):
            self.notice = str(run.outcome)[:500]
        elif isinstance(run.outcome, BaseException):
            raise run.outcome
        else:
            self.standings, self.seed = run.outcome, (self.seed + 1) % LARGEST_SEED
            self.remark = "Stopped early." if run.done < run.hands else ""

    def on_stop(self, _: str) -> None:
        """Finish the deal and rank what was played. Too early, or asked twice, give up at once."""
        if (run := self.job) is None:
            return
        if not run.stopping and run.done >= FEWEST_DEALS * len(run.bots):
            run.stopping = True
            return
        run.abandoned, self.job = True, None
        self.remark = "Stopped, with no new result."
        run.join(PATIENCE)
        if run.is_alive():
            self.notice = (
                f"The bot {quoted(run.thinking)} still hasn't chosen. If it is stuck in a loop, "
                "mend it and restart the kernel."
            )

    # Showing

    def body(self) -> Markup:
        run, standings = self.job, self.standings
        lengths = {str(hands): f"about {hands:,}" for hands in LENGTHS}
        start = "Run it on new deals" if standings else "Run the tournament"
        controls = row(
            button(start, "run", cls="kt-main", disabled=bool(run)),
            select("Hands", "hands", lengths, str(self.hands)),
            cls="kt-fields",
        )
        picture = _plot(standings, self.narrow) if standings else self.table(self.narrow)
        doing = "Finishing this deal" if run and run.stopping else "Hands"
        beside = [
            tag("div", self.progress(doing, run.done, run.hands, POLL) if run else None),
            sentence(self.said()),
            self.ranking(standings) if standings else self.introductions(),
            small("Every bot plays every seat of the same deals, so the luck mostly cancels out."),
        ]
        return join(controls, stage(picture, *beside))

    def introductions(self) -> Markup:
        return join(small(bot.describe(self.game)) for bot in BOTS.values())

    def ranking(self, standings: Standings) -> Markup:
        rows = (
            [spoken(r.name), _signed(r.mean), f"{_signed(r.low)}\u00a0to\u00a0{_signed(r.high)}"]
            for r in standings.rows
        )
        caption = f"Chips won a hand, at a table of {standings.players}"
        return figures(caption, ["Bot", "Chips", "95% interval"], rows)

    def said(self) -> str:
        if not self.standings:
            own = [spoken(str(name)) for name in self.own] if isinstance(self.own, dict) else []
            names = listed([*own[:MOST_BOTS], *(bot.name for bot in BOTS.values())])
            return f"{self.remark} {names} sit down to {self.game.title}. Who will win?".strip()
        first, *rest = self.standings.rows
        lead = f"{_signed(first.mean)} chips a hand"
        if close := [spoken(row.name) for row in rest if row.high >= first.low]:
            result = (
                f"Too close to call: {spoken(first.name)} leads with {lead}, but luck could "
                f"explain its lead over {listed(close)}. More hands narrow the intervals."
            )
        else:
            result = f"{spoken(first.name)} wins with {lead}, by more than luck can explain."
        return f"{self.remark} {result}".strip()

    def announcement(self) -> str:
        return "Playing." if self.job else self.said() if self.standings or self.remark else ""

    def table(self, narrow: bool) -> Markup:
        step = self.game.start(self.game.size_near(), seed=1).steps[-1]
        return draw.table(step.seen_by(None), narrow=narrow)

    def picture(self) -> str:
        return self.table(narrow=False)


def _signed(chips: float) -> str:
    return f"{chips:+,.{3 if abs(chips) < 0.1 else 2}f}".replace("-", "−")


@lru_cache(2)
def _plot(standings: Standings, narrow: bool) -> Markup:
    from widgets import plots

    description = "Plot. Each bot's winnings, with intervals. The same figures are in the table."
    return plots.svg(lambda: plots.standings_figure(standings, narrow), description, narrow)
