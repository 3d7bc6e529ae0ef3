"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.pick_a_partner.rules import PickAPartner

_PARTNERS = "As Ah 9c 4d 2s / Kd Kc 8h 5s 3c / Jh Ad 9s 6c 2d / Qs Qh Ks 7d 4c"
_PICKS = (
    "show As, show Kd, show {shows}, show Qs, pick Cleo, "
    "keep Ah, keep Ad, keep {keeps}, keep Kc, keep Ks, keep Qh"
)
_FULL_HOUSES = _PICKS.format(shows="9s", keeps="9c")

EXAMPLES = (
    Script(
        "Pooling the cards",
        "Ann shows an ace, so she picks first. Then each team keeps three of its eight.",
        _PARTNERS, "", _FULL_HOUSES, "pick",
    ),
    Script(
        "A folded partner",
        "Cleo folds. Her cards still play, and Ann keeps all that they win.",
        _PARTNERS, "", _FULL_HOUSES + ", bet 2, call, fold", "fold",
        seat=2,
    ),
    Script(
        "Shown cards must play",
        "The same deal, but Cleo shows her jack. It has to play, and it spoils the full house.",
        _PARTNERS, "", _PICKS.format(shows="Jh", keeps="9s"), "pick", seat=2,
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Give each player's five cards as dealt, the shown one first. Each team keeps its best "
    "three of the rest. Or give just the five that each team showed, under either partner.",
    {
        "Ks Kd 9c 4h 2s": "in",
        "Qh Kc Qd 7s 3c": "fold",
        "Ah 10h 6h 5c 2d": "in",
        "9h Jh 8c 4s 3d": "in",
    },
    "",
    "20",
)

BELIEFS = (
    Belief(
        "Which card to show",
        "Show your highest card, so that you get to pick.",
        "Which card should you show?",
        4,
        "Four players, you sit first, and nobody folds. The others show one of a pair, or "
        "else their highest. Pickers choose a shown card that matches their hand, or else the "
        "highest, and keep the best three.",
        "WhichCard",
    ),
)


def first_to_pick() -> Cases:
    for seed in range(60):
        play = PickAPartner().start(6, seed).advance(until=lambda _, asked: asked.kind != "show")
        yield ([play.table.cards(seat)[0] for seat in range(6)],), play.table.turn


def team_hand() -> Cases:
    game = PickAPartner()
    for hands in deals(5, 5, 5, 5):
        table = game.judge(hands, teams=[(0, 1), (2, 3)]).table
        yield ([hands[0][0], hands[1][0]], hands[0][1:] + hands[1][1:]), game.claim(table, 0).hand


EXERCISES = (first_to_pick, team_hand)
