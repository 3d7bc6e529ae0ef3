"""A new game, made through the public interface alone."""

import kit


class Commons(kit.PokerGame):
    rules = kit.RuleSheet("Commons", deal="Everyone gets three cards, and shares three more.")
    hand_size = 3
    layout = kit.Layout("0 1 2")

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(3)
        dealer.lay(3, face_up=True)
        dealer.tell(self.rules.deal, "Everyone gets three cards, and three go in the middle.")
        yield from self.betting_round(dealer)
        self.showdown(dealer)
