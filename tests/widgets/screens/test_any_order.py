"""The referee and the real-cards tab, filled in any order, with slips, against the engine.

Each entry is made once, and only with a control that is on the page, so one that is lost shows.
"""

from collections import Counter
from random import Random

import pytest

import kit
from kit.engine.cards import DECK
from tests.markup import offered, parse, reload
from tests.widgets.screens.test_for_real import do, reopened, totals
from tests.widgets.screens.test_referee import fields
from widgets import DealForReal, Referee

NAMES = ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"]


def spelled(cards):
    return " ".join(map(repr, cards))


def showdown(game, random):
    """The arguments of `judge` for a random table that has a verdict."""
    while True:
        deck = random.sample(DECK, 52)
        seats = range(random.choice([size for size in game.table_sizes if size <= 6]))
        sayings = [*(game.declarations or ["in"] * 3), *["fold"] * game.can_fold]
        table = {
            "names": NAMES[: len(seats)],
            "hands": [[deck.pop() for _ in range(game.hand_size)] for _ in seats],
            "board": [deck.pop() for _ in range(random.choice(game.board_sizes))],
            "declarations": [random.choice(sayings) for _ in seats],
            "final": game.has_final_hand and random.random() < 0.5,
        }
        if game.has_teams:
            order = random.sample(seats, len(seats))
            table["teams"] = list(zip(order[::2], order[1::2], strict=True))
        if game.has_lives:
            table["chips"] = [random.randint(1, 3) for _ in seats]
        elif game.has_side_pots and random.random() < 0.5:
            table["stakes"] = [random.choice([10, 25, 40]) for _ in seats]
        else:
            table["pot"] = random.randint(5, 60)
        try:
            return table, game.judge(**table), deck
        except kit.KitError:
            continue


class Visitor:
    """Somebody at the referee, who has a table to enter."""

    def __init__(self, game, table, spare, random):
        self.screen, self.game, self.table = Referee(), game, table
        self.spare, self.random = spare, random

    def entries(self):
        table = self.table
        found = {"game": self.game.slug, "players": str(len(table["hands"]))}
        found |= dict.fromkeys(self.game.changed_rules, "on")
        found |= {"the-pot": str(table["pot"])} if "pot" in table else {}
        found |= {"the-final": "on"} if table["final"] else {}
        found |= {"the-stakes": "on"} if "stakes" in table else {}
        found |= {"the-board": table["board"]} if table["board"] else {}
        for part, values in {
            "name": table["names"],
            "hand": table["hands"],
            "said": table["declarations"],
            "chips": map(str, table.get("stakes", table.get("chips", ()))),
        }.items():
            found |= {f"{part}-{seat}": value for seat, value in enumerate(values)}
        for letter, team in zip("ABC", table.get("teams", ()), strict=False):
            found |= {f"team-{seat}": letter for seat in team}
        return found

    def can_enter(self, name, value, page):
        if name == "game":
            return True
        is_its_game = self.screen.game.slug == self.game.slug
        if name == "players":
            return int(value) in self.screen.game.table_sizes
        for node in page.iter():
            if node.get("name") == name and node.tag == "select":
                return any(option.get("value") == value for option in node)
            if node.get("name") == name:
                return is_its_game or name not in self.game.changed_rules
        return False

    def enter(self, name, value):
        screen, random = self.screen, self.random
        if name in ("game", "players"):
            do(screen, name, value)
        elif name in self.game.changed_rules:
            do(screen, "rule", f"{name}={value}")
        elif isinstance(value, str):
            if random.random() < 0.3:
                do(screen, "edit", f"{name}=oops")
                do(screen, "check")
            do(screen, "edit", fields(screen) | {"value": f"{name}={value}"})
        elif screen.game.slug == self.game.slug and len(value) <= screen.sheet.size(name):
            self.tap(name, value)
        else:
            do(screen, "edit", f"{name}={spelled(value)}")

    def tap(self, name, cards):
        """With a wrong card somewhere, which is mended at once or after some more."""
        screen, random = self.screen, self.random
        do(screen, "enter")
        if screen.picker.field != name:
            do(screen, "pick", name)
        if len(offered(screen, "place")) != len(cards):  # the folds aren't all in yet
            do(screen, "edit", f"{name}={spelled(cards)}")
            return
        slip, wrong = random.randrange(len(cards)), random.choice(self.spare)
        noticed = random.randrange(slip, len(cards))
        for place, card in enumerate(cards):
            do(screen, "card", repr(wrong if place == slip else card))
            if place != noticed:
                continue
            if screen.picker and noticed == slip:
                do(screen, "back")
            else:
                if not screen.picker or screen.picker.field != name:
                    do(screen, "pick", name)
                do(screen, *random.choice([("card", repr(wrong)), ("place", str(slip))]))
            do(screen, "card", repr(cards[slip]))

    def stray(self):
        """Something that should change nothing."""
        screen = self.screen
        match self.random.randrange(6):
            case 0:
                slug = screen.game.slug
                do(do(screen, "game", self.random.choice(list(kit.GAMES))), "game", slug)
            case 1:
                do(do(screen, "enter"), "enter")
            case 2:
                do(do(screen, self.random.choice(["clear", "example", "another"])), "undo")
            case 3:
                self.screen = reload(screen, Referee())


@pytest.mark.parametrize(
    ("game", "seed"),
    [
        *((kind(), 0) for kind in kit.GAMES.values()),
        (kit.IronCross(cap=True), 1),
        (kit.SlotMachine(hi_lo=True), 1),
        (kit.PickAPartner(), 1),
        (kit.Bingo(), 1),
    ],
    ids=repr,
)
def test_the_referee_rules_as_the_engine_does(game, seed):
    random = Random(f"{game!r} {seed}")
    table, verdict, spare = showdown(game, random)
    visitor = Visitor(game, table, spare, random)
    waiting = visitor.entries()
    while waiting:
        names, page = random.sample(list(waiting), len(waiting)), parse(visitor.screen.render())
        name = next(name for name in names if visitor.can_enter(name, waiting[name], page))
        visitor.enter(name, waiting.pop(name))
        visitor.stray()
    ruled = do(visitor.screen, "check").verdict
    assert ruled, visitor.screen.fault
    assert (ruled.wins, ruled.pays) == (verdict.wins, verdict.pays)
    assert ruled.explanation == verdict.explanation


class Table:
    """Friends with a real deck, whose chips the engine's verdicts move."""

    def __init__(self, game, random):
        self.game, self.random = game, random
        self.screen = do(DealForReal(), "game", game.slug)
        for name in game.changed_rules:
            do(self.screen, "rule", f"{name}=on")
        self.present, self.away, self.late = NAMES[:4], [], NAMES[4:]
        do(do(self.screen, "type", {"value": f"names={', '.join(self.present)}"}), "start")
        self.up, self.pot, self.free = Counter(), 0, None

    def playing(self):
        lives = self.game.starting_chips
        return [name for name in self.present if not lives or lives + self.up[name]]

    def come_and_go(self):
        screen, random = do(self.screen, "view", "setup"), self.random
        number = screen.evening.names.index
        match random.randrange(5):
            case 0 if self.late:
                self.present.append(self.late.pop())
                do(screen, "join", {"names": self.present[-1]})
            case 1 if len(self.playing()) > 2:
                self.away.append(self.present.pop(random.randrange(len(self.present))))
                do(screen, random.choice(["sit", "remove"]), str(number(self.away[-1])))
            case 2 if self.away:
                self.present.append(name := self.away.pop())
                if number(name) in screen.evening.circle:
                    do(screen, "sit", str(number(name)))
                else:
                    do(screen, "join", {"names": name})
            case 3:
                do(screen, "move", f"{number(random.choice(self.present))} {random.randrange(3)}")
            case 4:
                slip = str(number(random.choice(self.present)))
                do(do(screen, "sit", slip), *random.choice([("sit", slip), ("undo",)]))
        self.screen = reopened(screen) if random.random() < 0.3 else screen
        do(self.screen, *random.choice([("start",), ("view", "deal")]))

    def tell(self, names):
        screen = do(self.screen, "skip")
        seats = {seat.name: str(at) for at, seat in enumerate(screen.sitting.table.seats)}
        slip = self.random.choice(offered(screen, "pick"))
        if self.random.random() < 0.3:
            do(do(do(screen, "pick", slip), "say"), "undo")
        taps = [slip, slip, *(seats[name] for name in names)]
        for seat in self.random.sample(taps, len(taps)):
            do(screen, "pick", seat)
        self.screen = reopened(screen) if self.random.random() < 0.3 else screen
        do(self.screen, "say", "" if names else "nobody")

    def deal(self):
        game, random, opening = self.game, self.random, self.screen.sitting.opening
        names = [opening.name(seat) for seat in opening.order]
        assert sorted(names) == sorted(self.playing())
        deck = random.sample(DECK, 52)
        hands = [[deck.pop() for _ in range(game.hand_size)] for _ in names]
        if game.has_lives:
            chips = [game.starting_chips + self.up[name] for name in names]
            verdict = game.judge(hands, "", ["keep"] * len(names), names=names, chips=chips)
            ranks = {name: card.rank for name, (card,) in zip(names, hands, strict=True)}
            self.tell([name for name in names if ranks[name] == min(ranks.values())])
        else:
            for name in [] if self.pot else set(names) - {self.free}:
                self.up[name] -= game.ante
                self.pot += game.ante
            stayed = random.sample(names, random.choice([1, 1, 2, len(names)]))
            said = ["row" if name in stayed else "fold" for name in names]
            verdict = game.judge(hands, deck[: 5 if stayed[1:] else 9], said, self.pot, names=names)
            if len(stayed) == 1 and random.random() < 0.5:  # the board seldom loses by chance
                board = "2c 3d 4h 6s 7c 9d Jh Qs 8d"
                hands = ["As Ah Ad Ac" if name in stayed else "" for name in names]
                verdict = game.judge(hands, board, said, self.pot, names=names)
            winners = [name for name, won in zip(names, verdict.wins, strict=True) if won]
            self.tell(stayed)
            self.tell([name for name, share in zip(names, verdict.shares, strict=True) if share])
            self.free = winners[0] if winners and not stayed[1:] else None
        for name, won, paid in zip(names, verdict.wins, verdict.pays, strict=True):
            self.up[name] += won - paid
            self.pot += paid - won
        if len(left := self.playing()) == 1:
            self.up[left[0]] += self.pot
            self.pot = 0


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "game", [kit.IronCross(), kit.IronCross(cap=True), kit.ScrewYourNeighbor()], ids=repr
)
def test_the_tab_is_the_engines_while_people_come_and_go(game, seed):
    table = Table(game, Random(f"{game!r} {seed}"))
    for _ in range(12):
        table.deal()
        assert Counter(totals(table.screen)) == table.up
        assert table.screen.sitting.table.pot == table.pot
        if table.screen.sitting.is_over:
            break
        table.come_and_go()
