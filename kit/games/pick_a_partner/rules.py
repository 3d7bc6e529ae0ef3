"""Pick a Partner: show a card, team up, and build one hand between you."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from kit.engine.betting import PokerGame
from kit.engine.cards import Card, known
from kit.engine.dealer import Asking, Dealer
from kit.engine.hands import Hand, best_of
from kit.engine.rules import ABOUT_LOWS, ABOUT_WILDS, POKER_HANDS, Rule, RuleSheet
from kit.engine.scoring import WildRankGame
from kit.engine.table import Layout, Notes, Spotlight, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict, split
from kit.engine.words import listed

RULES = RuleSheet(
    "Pick a Partner",
    show=Rule(
        "Everyone gets five private cards, and chooses one of them to show.",
        ruling="All show at the same time.",
    ),
    pick=Rule(
        "Whoever shows the highest card picks any other player as a partner. The highest card "
        "left picks next, until everyone has one.",
        ruling="Aces are high. Between equal cards, the one nearer the dealer's left picks first.",
    ),
    pool=Rule(
        "Partners put their eight hidden cards together, both look, and keep three. Those three "
        "and the two shown cards are the team's hand.",
        ruling="The player who picked chooses the three, and the order to turn them in.",
    ),
    roll=Rule(
        "Bet three times. After each round, every team turns up one of its three cards.",
        ruling="Everyone bets for themselves with their own chips, starting on the dealer's left.",
    ),
    share="The partners with the best hand share the pot. If yours has folded, you still play the "
    "whole hand, and you keep all that it wins.",
    ties=Rule(
        ruling="When only one team has anyone left in, it wins at once. Tied teams split the pot "
        "first, and then partners split their team's part. Odd chips go from the dealer's left, "
        "to players who are still in."
    ),
    wild=Rule(
        "[if wild_ranks:All the {wild_ranks} are wild, whether shown or hidden.]"
        "[unless wild_ranks:No card is wild at this table. At some, one rank is.]",
        ruling="[if wild_ranks:For who picks first, a wild card counts as its own rank.]",
    ),
)


def pick_order(table: Table) -> list[int]:
    return sorted(table.live, key=lambda seat: -table.cards(seat)[0].rank)


def team_hand(must_play: Sequence[Card], pool: Sequence[Card], wild: int | None = None) -> Hand:
    """The shown cards and any that are kept, made up to five with the best of the pool."""
    fives = [(*must_play, *more) for more in combinations(pool, 5 - len(must_play))]
    return best_of(Hand, fives, wild)


class PickAPartner(WildRankGame, PokerGame):
    """Five cards each. Show one, team up, and make one hand out of both partners' cards.

    >>> kit.PickAPartner().start(players=4, seed=7).decision.question
    'Which card will you show?'
    """

    rules = RULES
    tagline = "Show one card, team up, and build the best hand between you."
    table_sizes = (4, 6, 8, 10)
    hand_size = 5
    layout = Layout("0 1 2 3 / 4 5 6 7")  # where a team lays out its pool
    board_sizes = (0,)
    has_teams = True
    best_five_wins = False
    shows_less = "Five cards between two partners are the five that their team showed."
    unopposed_rule = RULES.ties

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        return (() if self.has_wilds else (*ABOUT_WILDS, RULES.wild)) + ABOUT_LOWS

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(5)
        sentence = "Everyone gets five private cards, and chooses one to show."
        dealer.tell(RULES.show, sentence, kind=StepKind.DEAL)
        if self.has_wilds:
            dealer.tell(RULES.wild, "All the {wild_ranks} are wild.", kind=StepKind.WILD)
        yield from self.show_cards(dealer)
        teams = yield from self.pick_partners(dealer)
        for picker, partner in teams:
            yield from self.keep_three(dealer, picker, partner)

        for place, nth in enumerate(("first", "second", "third"), 1):
            yield from self.betting_round(dealer, RULES.roll)
            table = dealer.table
            cards = [table.cards(team[0])[place] for team in teams if set(team) & set(table.live)]
            dealer.turn_up(cards)
            sentence = "Every team still in turns up its {nth} hidden card."
            dealer.tell(RULES.roll, sentence, light=cards, kind=StepKind.TURN, nth=nth)
        self.settle_pots(dealer)

    def show_cards(self, dealer: Dealer) -> Asking[None]:
        table, question = dealer.table, "Which card will you show?"
        shown = yield from dealer.sealed(
            {
                s: dealer.ask_for_card(s, question, "show", table.cards(s), RULES.show)
                for s in table.live
            }
        )
        for seat, card in shown.items():
            dealer.update(seat, cards=(card, *(c for c in table.cards(seat) if c != card)))
        dealer.turn_up(shown.values())
        sentence = "Everyone shows their card together."
        dealer.tell(RULES.show, sentence, light=shown.values(), kind=StepKind.REVEAL)

    def pick_partners(self, dealer: Dealer) -> Asking[list[tuple[int, int]]]:
        table = dealer.table
        free = pick_order(table)
        teams: list[tuple[int, int]] = []
        while free:
            picker = free.pop(0)
            options = {
                seat: f"pick {table.seats[seat].name}" for seat in table.live if seat in free
            }
            if len(free) == 1:
                partner, sentence = free[0], "{who} and {partner} are left, so they are partners."
            else:
                question = "Who will be your partner?"
                choice = yield from dealer.ask(
                    picker, question, options.values(), RULES.pick, kind="partner", seats=options
                )
                partner = next(seat for seat, option in options.items() if option == choice)
                sentence = "{who} has the highest card left, {card}, and picks {partner}."
            free.remove(partner)
            dealer.update(picker, team=len(teams))
            dealer.update(partner, team=len(teams))
            teams.append((picker, partner))
            card, light = table.cards(picker)[0], Spotlight((picker, partner))
            dealer.tell(
                RULES.pick,
                sentence,
                picker,
                "",
                light,
                StepKind.PICK,
                card=card,
                partner=table.name(partner),
            )
        return teams

    def keep_three(self, dealer: Dealer, picker: int, partner: int) -> Asking[None]:
        table, team = dealer.table, (picker, partner)
        pool = sorted((card for seat in team for card in table.cards(seat)[1:]), reverse=True)
        for seat in team:
            dealer.update(seat, cards=table.cards(seat)[:1])
            dealer.show_to(seat, pool)
        dealer.change(board=tuple(pool))
        sentence = "{who} and {partner} pool their eight hidden cards."
        dealer.tell(
            RULES.pool,
            sentence,
            picker,
            light=Spotlight(team),
            kind=StepKind.POOL,
            partner=table.name(partner),
        )

        kept: list[Card] = []
        for nth in ("first", "second", "last"):
            question = f"Keep three: which card will you turn up {nth}?"
            left = [card for card in pool if card not in kept]
            kept.append(
                (yield from dealer.ask_for_card(picker, question, "keep", left, RULES.pool))
            )
            sentence = "{who} keeps a card to turn up {nth}[: {card}]."
            light = Spotlight(team, tuple(kept))
            dealer.tell(
                RULES.pool, sentence, picker, "", light, StepKind.KEEP, nth=nth, card=kept[-1]
            )
        dropped = tuple(card for card in pool if card not in kept)
        dealer.update(picker, cards=(table.cards(picker)[0], *kept))
        dealer.change(board=(), spent=dealer.table.spent + dropped)
        sentence = "{who} holds the team's three hidden cards, and the other five are put away."
        dealer.tell(RULES.pool, sentence, picker, light=light, kind=StepKind.DISCARD)

    # Scoring

    def uncontested(self, table: Table) -> bool:
        return len({table.seats[seat].team for seat in table.live}) == 1

    def claim(self, table: Table, seat: int) -> Claim:
        """The team's two shown cards, with the best three of whatever else it holds."""
        hands = [table.cards(member) for member in self.team_of(table, seat)]
        hidden = [card for cards in hands for card in cards[1:]]
        return Claim.of(team_hand([cards[0] for cards in hands], hidden, self.wild_rank))

    def compare(self, table: Table) -> Verdict:
        ledger = Ledger(self, table)
        still_in: dict[tuple[int, ...], list[int]] = {}
        for seat in table.live:
            still_in.setdefault(self.team_of(table, seat), []).append(seat)
        claims = {seats[0]: self.claim(table, seats[0]) for seats in still_in.values()}
        for team, seats in still_in.items():
            sentence = "{who} have {hand}[if detail: ({detail})]."
            ledger.note(RULES.pool, sentence, team, claims[seats[0]], kind=StepKind.CLAIM)

        winners = ledger.best(POKER_HANDS.order, claims)
        rule, prize = RULES.share, "the pot"
        if winners[1:]:
            rule, prize = RULES.ties, "their team's part"
            teams = listed(f"{table.name(seat)}'s team" for seat in winners)
            sentence = "{teams} tie, so they split the {pot_name}."
            ledger.note(rule, sentence, winners, kind=StepKind.TIE, teams=teams)
        for seat, chips in zip(winners, split(table.pot, len(winners)), strict=True):
            team = self.team_of(table, seat)
            for partner in team:
                if table.seats[partner].status == "folded":
                    ledger.note(
                        RULES.share, "{partner} folded, so {who} doesn't have to share.", team,
                        kind=StepKind.UNSHARED, partner=table.name(partner), who=table.name(seat),
                    )  # fmt: skip
            ledger.award(
                rule, still_in[team], chips, prize, [claims[seat]], Fraction(1, len(winners))
            )
        return ledger.verdict()

    def team_of(self, table: Table, seat: int) -> tuple[int, ...]:
        return next((team for team in table.teams if seat in team), (seat,))

    # Tables that were dealt elsewhere, and pictures

    def as_shown(self, table: Table) -> Table:
        for first, second in table.teams:
            hands = [table.seats[first].cards, table.seats[second].cards]
            if len(five := hands[0] + hands[1]) == 5:
                hands = [five[:4], five[4:]]
            else:
                hands = [hand + (None,) * (self.hand_size - len(hand)) for hand in hands]
            table = table.with_seat(first, cards=hands[0]).with_seat(second, cards=hands[1])
        return table

    def missing(self, table: Table) -> str:
        playing = {member for seat in table.live for member in self.team_of(table, seat)}
        for seat in [] if self.uncontested(table) else sorted(playing):
            if None in table.seats[seat].cards:
                return f"all of {table.name(seat)}'s cards"
        return ""

    def notes(self, table: Table) -> Notes:
        captions: dict[int, str] = {}
        for team in table.teams:
            cards = [card for seat in team for card in table.seats[seat].cards]
            if len(cards) == len(known(cards)) == 5:
                captions |= dict.fromkeys(team, self.claim(table, team[0]).title)
        return Notes(self.wild_tags(table), captions, middle="the pool" if table.board else "")
