"""The whole engine, in pure Python. Each module imports only those above it.

errors, words   Refusals, and small pieces of English and HTML
reading         Arguments, and the amounts and names that people type
cards, hands    Cards and the shuffle; poker hands, high and low
rules           Rule sheets and house rules
table           The cards and chips at one moment, and a step
verdict         Who wins what, and why
choices, dealer A decision; the verbs that a game is written in
codes, play     A play, a seat's view of it, and its code
game            What every game has in common
betting         Betting rounds, side pots, and games that are played with them
matching        Games in which the losers match the pot
declaring       High, low or pig
scoring         Which cards play, what is wild, and the halves of the pot
recipes         A game as data, read from TOML and written back
"""
