"""Each game's own questions. A game with none here still gets those of `played`."""

from kit.course.drills.asking import Kind
from kit.course.drills.games import (
    bingo,
    iron_cross,
    pick_a_partner,
    red_and_black,
    screw_your_neighbor,
    slot_machine,
)
from kit.engine.game import Game
from kit.games import GAMES

KINDS: dict[type[Game], dict[str, Kind]] = {
    GAMES["iron-cross"]: iron_cross.KINDS,
    GAMES["slot-machine"]: slot_machine.KINDS,
    GAMES["bingo"]: bingo.KINDS,
    GAMES["pick-a-partner"]: pick_a_partner.KINDS,
    GAMES["red-and-black"]: red_and_black.KINDS,
    GAMES["screw-your-neighbor"]: screw_your_neighbor.KINDS,
}
