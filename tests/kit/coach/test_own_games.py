"""The coach in a game that is written in Python, and that only `settle` can score."""

import pytest

import kit
from tests.kit.stacking import after


class Yard(kit.PokerGame):
    rules = kit.RuleSheet("Yard", deal="Three cards each, and three that turn up one by one.")
    hand_size = 3
    layout = kit.Layout("0 1 2")

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(3)
        for card in dealer.lay(3):
            dealer.turn_up([card])
            dealer.tell(self.rules.deal, "{card} turns up.", kind=kit.StepKind.TURN, card=card)
            yield from self.betting_round(dealer)
        self.showdown(dealer)


def yard(rival, hand="9s 9h 4d"):
    return Yard().start(["Ann", rival], hands=[hand, "As Ah Ad"], deck="Kc 7d 2h")


def chance_after(rival, choices):
    return kit.advise(after(yard(rival), ", ".join(choices)).view(0)).options[0].chance


def test_a_careful_players_bets_are_read_and_a_reckless_ones_are_not():
    bets = ["check", "bet", "call"] * 2 + ["check", "bet"]
    unread = chance_after("Ben (steady)", ["check"] * 4)
    careful, reckless = (chance_after(f"Ben ({bot})", bets) for bot in ("steady", "reckless"))
    plain = Yard().odds(["9s 9h 4d", "?? ?? ??"], "Kc 7d 2h").share[0]
    assert careful < plain - 0.2 and unread > plain - 0.1
    assert reckless == pytest.approx(plain, abs=0.1)


def test_the_rounds_to_come_are_counted():
    first = yard("Ben (reckless)", "9s 9h 9d")
    last = after(first, "check, check, check, check")
    early, late = (kit.advise(play.view(0)).detail("check").later for play in (first, last))
    assert early > late + 1
