"""How long `kit.load` takes over the heaviest codes that its limits let in."""

import time

import kit
from kit.engine.game import MOST_DEALS
from kit.engine.play import MOST_CHOICES


def stubborn(decision, table):
    """Raise while it is allowed, never fold, and swap every card."""
    wanted = {"bet": -1 if decision.sizes else 0, "swap": 1}
    return decision.options[wanted.get(decision.kind, 0)]


def lose_to_the_board(decision, table):
    return "fold" if "fold" in decision.options and table.final else "knowns"


DEEP = 1_000_000
HEAVY = {
    "Iron Cross, final hand after final hand": (kit.IronCross(), None, lose_to_the_board),
    "Slot Machine, hi-lo on eight lines": (
        kit.SlotMachine(hi_lo=True, paylines="all"),
        [DEEP] * 10,
        lambda decision, table: decision.options[0],
    ),
    "Slot Machine, raising": (kit.SlotMachine(hi_lo=True, paylines="all"), [DEEP] * 10, stubborn),
    "Bingo, raising": (kit.Bingo(), [DEEP] * 7, stubborn),
    "Pick a Partner, raising": (kit.PickAPartner(), [DEEP] * 10, stubborn),
    "Red and Black, raising": (kit.RedAndBlack(), [DEEP] * 10, stubborn),
    "Screw Your Neighbor, deep stacks": (kit.ScrewYourNeighbor(), [DEEP] * 12, stubborn),
    "Criss Cross, hi-lo with five cards": (
        kit.CrissCross(hole=5, centre_wild=True, hi_lo=True),
        [DEEP] * 9,
        lambda decision, table: decision.options[0],
    ),
}


def heaviest_code(game, stacks, player):
    deals = None if isinstance(game, kit.ScrewYourNeighbor) else MOST_DEALS
    play = game.start(max(game.table_sizes), 1, deals=deals, stacks=stacks)
    for _ in range(MOST_CHOICES):
        if play.decision:
            play = play.choose(player(play.decision, play.table))
    return play.code


def run():
    for name, recipe in HEAVY.items():
        code = heaviest_code(*recipe)
        started = time.process_time()
        play = kit.load(code)
        took = round(1_000 * (time.process_time() - started))
        yield name, {"characters": len(code), "choices": len(play.moves), "ms of CPU": took}
