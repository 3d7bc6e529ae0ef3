"""Poker's words, each in a sentence or two that hold under any house rules."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    spellings: str
    """A regular expression that Python and JavaScript read alike, for whole words in any case."""
    meaning: str


# Where two could match at one place, the longer comes first.
TERMS = (
    Term("Side pot", "side pots?",
         "Chips bet beyond what an all-in player could match. Only those who paid in can win it."),
    Term("Main pot", "main pots?", "The part of the pot that everyone still in has paid for."),
    Term("Pot limit", "pot[- ]limit", "You may bet or raise by as much as the pot holds."),
    Term("No limit", "no[- ]limit", "You may bet all the chips that you have."),
    Term("Fixed limit", "fixed[- ]limit", "Every bet and raise is a set size."),
    Term("Match the pot", "match(?:es|ing)? the pot", "Pay as many chips as the pot held."),
    Term("Pot", "pots?", "The chips in the middle, which the winner takes."),
    Term("Ante", "antes?|anted", "What everyone pays before the cards come, to start the pot."),
    Term("Blind", "(?:big |small )?blinds?",
         "A bet that one of the first two players must make before seeing any cards."),
    Term("Bet", "bet(?:s|ting)?",
         "Put chips in the pot. Everyone else must then pay as much, or give up."),
    Term("Check", "check(?:s|ed|ing)?(?! that| who| which| your| the)",
         "Pass, and stay in for nothing. You can only do it when nobody has bet."),
    Term("Call", "call(?:s|ing)?(?! (?:it|this|that|between|a rank|the rank)\\b|:)",
         "Pay as much as the last bet, to stay in."),
    Term("Raise", "rais(?:e|es|ed|ing)", "Match the last bet, and add more."),
    Term("Fold", "fold(?:s|ed|ing)?",
         "Give up this hand. You can't win it, and what you have paid stays in the pot."),
    Term("All-in", "all-ins?",
         "Out of chips, but still in. From each player you can win only as much as you put in."),
    Term("Bluff", "bluff(?:s|ed|ing)?", "Bet on a poor hand, hoping that the others fold."),
    Term("Stack", "stacks?", "The chips in front of a player."),
    Term("Showdown", "showdowns?", "The end of a hand, when everyone still in shows their cards."),
    Term("Dealer", "dealers?",
         "The player who gives out the cards, marked D. Play starts on their left."),
    Term("Private cards", "private cards?", "Your own cards, which the others can't see."),
    Term("Board", "board", "The cards in the middle of the table."),
    Term("Stud", "stud", "A game in which some of your own cards are dealt face up."),
    Term("Rank", "ranks?", "A card's number or letter: 2 up to 10, then jack, queen, king, ace."),
    Term("Suit", "suits?", "Spades, hearts, diamonds or clubs. No suit beats another."),
    Term("Face card", "face cards?", "A jack, a queen or a king."),
    Term("Wild", "wilds?", "A wild card counts as whichever card helps you most."),
    Term("Kicker", "kickers?", "A spare card. The higher one wins if the rest is a tie."),
    Term("Five of a kind", "five of a kind",
         "Five cards of one rank, which takes a wild. Nothing beats it."),
    Term("Royal flush", "royal flush(?:es)?",
         "10, jack, queen, king and ace of one suit: the best straight flush."),
    Term("Straight flush", "straight flush(?:es)?",
         "Five ranks in a row, all of one suit. It beats four of a kind."),
    Term("Four of a kind", "four of a kind", "Four cards of one rank. It beats a full house."),
    Term("Full house", "full houses?", "Three of one rank and two of another. It beats a flush."),
    Term("Flush", "flush(?:es)?", "Any five cards of one suit. It beats a straight."),
    Term("Straight", "straights?(?! (?:to|away|on|down|across|line)\\b)",
         "Five ranks in a row, in any suits. It beats three of a kind."),
    Term("Three of a kind", "three of a kind", "Three cards of one rank. It beats two pair."),
    Term("Two pair", "two pairs?", "Two cards of one rank and two of another. It beats a pair."),
    Term("Pair", "pairs?", "Two cards of one rank. It beats a hand with nothing."),
    Term("High card", "high card", "A hand with nothing in it, which goes by its highest card."),
    Term("High and low", "hi-lo|(?:high|low) (?:half|hands?)",
         "Some games split the pot: half to the highest hand, and half to the lowest."),
    Term("Declare", "declar(?:e|es|ed|ing|ations?)",
         "Say what you are playing for, before the cards are shown. You can't change your mind."),
    Term("Pig", "pigs?",
         "Going for both the high half and the low half. Lose either, and you get nothing."),
    Term("Payline", "paylines?", "A marked line of three middle cards that a hand may use."),
    Term("Knowns", "knowns", "The two cards of the cross that lie face up from the start."),
    Term("Unknowns", "unknowns", "The three cards of the cross that lie face down."),
    Term("Lead", "the lead", "The player who goes first in this hand."),
    Term("Odds", "odds", "How likely you are to win."),
    Term("House rule", "house rules?", "A change to the game that a table agrees on."),
)  # fmt: skip
