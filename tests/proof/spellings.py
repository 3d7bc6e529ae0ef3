"""Cards, choices, amounts and codes, written at random in the ways that people write them.

Nothing here comes from the readers, so that it can check them.
"""

import textwrap
from urllib.parse import quote

import treys

RANK_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_WORDS += ["jack", "queen", "king", "ace"]
SUIT_WORDS = ["spades", "hearts", "diamonds", "clubs"]
SUIT_SIGNS = ["s♠♤", "h♥♡❤", "d♦♢", "c♣♧"]
GAPS = [" ", ", ", ",", "; ", "\n", "\r\n", "\t", " / ", "|", "-", " – ", " and ", ", and ", " & "]
GAPS += ["+", " · ", "\xa0", "\u3000", "、", " \u200b"]
WRAPS = ["{}", "{}", " {}\n", "{}.", "“{}”", "[{}]", "({})", "{{{}}}", "\ufeff{}", "`{}`", "_{}_"]
UNKNOWNS = ["??", "xx", "XX", "**", "🂠", "None", "？？"]


def wide(text):
    return "".join(chr(ord(it) + 0xFEE0) if "!" <= it <= "~" else it for it in text)


def any_case(text, rng):
    return rng.choice([str.lower, str.upper, str.title, str])(text)


def wrapped(text, rng):
    return rng.choice(WRAPS).format(wide(text) if rng.random() < 0.1 else text)


def halves(card, rng):
    rank = rng.choice(["T", "10"]) if card.rank == 8 else "23456789TJQKA"[card.rank]
    suit = rng.choice(SUIT_SIGNS[card.suit])
    return rank, suit if suit.isalpha() else suit + rng.choice(["", "\ufe0f", "\ufe0e"])


def card_text(card, rng, suit_first=False):
    """One card. `suit_first` says which way round it goes if it has a space inside it."""
    if card is None:
        return rng.choice(UNKNOWNS)
    rank, suit = halves(card, rng)
    name = {0: ["two", "deuce"], 1: ["three", "trey"]}.get(card.rank, [RANK_WORDS[card.rank]])
    place = 1 if card.rank == 12 else card.rank + 2 + (card.rank >= 10)  # Unicode has a knight
    spellings = [
        rank + suit,
        suit + rank,
        rng.choice([" ", "\xa0", "-"]).join([suit, rank] if suit_first else [rank, suit]),
        f"{rng.choice(['', 'the '])}{rng.choice(name)} of {SUIT_WORDS[card.suit]}",
        f"{rank} of {rng.choice([suit, SUIT_WORDS[card.suit]])}",
        f"{name[0]}_of_{SUIT_WORDS[card.suit]}",
        chr(0x1F0A0 + 16 * card.suit + place),
        str(treys.Card.new(repr(card))),
    ]
    return any_case(rng.choice(spellings), rng)


def hand(cards, rng):
    """Some cards: as a text, run together, as a list, or as a list that Python has printed."""
    form, suit_first = rng.random(), rng.random() < 0.5
    if form < 0.15:
        pieces = (halves(c, rng)[:: -1 if suit_first else 1] if c else "??" for c in cards)
        return wrapped("".join(map("".join, pieces)).upper(), rng)
    texts = [card_text(card, rng, suit_first) for card in cards]
    if form < 0.25:
        return repr([" ".join(text.split()) for text in texts])
    if form < 0.4:
        numbers = [card and treys.Card.new(repr(card)) for card in cards]
        return [rng.choice(forms) for forms in zip(cards, numbers, texts, strict=True)]
    return wrapped("".join(text + rng.choice(GAPS) for text in texts[:-1]) + texts[-1], rng)


def amount(chips, rng):
    marks = [",", " ", "\u202f", "'", "_", *["."] * (chips >= 10**6)]
    number = rng.choice([str(chips), f"{chips:,}".replace(",", rng.choice(marks)), f"{chips:,}.00"])
    if chips % 100 == 0 and rng.random() < 0.5:
        number = f"{chips / 1000:.1f}k"
    if 2 <= chips <= 10 and rng.random() < 0.3:
        number = RANK_WORDS[chips - 2]
    money = rng.choice(["{}", "{}", "${}", "£ {}", "{} €", "{}$", "{} chips", "{} dollars"])
    return any_case(money.format(number), rng)


def choice(play, meant, rng):
    """A choice, given in its usual spelling."""
    decision, (verb, _, rest) = play.decision, meant.partition(" ")
    seats = play.table.seats
    if verb in ("bet", "raise"):
        total, me = int(rest), seats[decision.seat]
        to = rng.choice(["bet", "raise", "raise to", "raises to", "make it", "I raise it to"])
        spellings = [f"{to} {amount(total, rng)}"]
        # A short big blind sets a price that no seat shows.
        if (level := max(seat.bet for seat in seats)) == decision.totals["call"]:
            rise = amount(total - level, rng)
            spellings += [f"raise by {rise}", f"raise {rise} more", f"raise +{rise}"]
        if total == me.bet + me.chips:
            spellings += ["all-in", "all in", "allin", "I’m all in", "go all-in", "shove"]
    elif card := next((c for c, option in decision.cards.items() if option == meant), None):
        spellings = [f"{lead}{card_text(card, rng)}" for lead in ("", f"{verb} ", f"I {verb} ")]
    elif meant in decision.seats.values():
        spellings = [meant, rest, f"I pick {rest}", f"I choose {rest}"]
    else:
        spellings = [meant, f"I {meant}", f"{meant}!", f"I'll take the {meant}", f"go {meant}"]
        spellings += [f"call {amount(decision.to_call, rng)}"] * (meant == "call")
    return wrapped(any_case(rng.choice(spellings), rng), rng)


def paste(code, rng):
    """A play's code or a moment's, after its trip through a chat or a mail."""
    link = f"https://school.example/voila/render/01.ipynb?token=k1{'a' * 20}#watch={code}"
    lines = textwrap.wrap(code, rng.randint(8, 40), break_on_hyphens=False)
    text = rng.choice(
        [
            *(code, link, quote(link), quote(quote(link)), f"[this hand]({link})", wide(code)),
            *(f"{link[:30]}… {link}", f"{link}\n{code}", "K" + code[1:], "\u200b".join(code)),
            *(code.replace("_", r"\_"), code.replace("--", "—"), code.replace("-", "\u2011")),
        ]
    )
    if rng.random() < 0.3:
        return rng.choice(["{}", "Code: {}", "“{}”."]).format(
            rng.choice(["\n", "\r\n", "\n> ", " "]).join(lines)
        )
    around = ["Code: {}", "code:{}", "<{}>", "**{}**", "Look at {}, 3 of us lost!", "{}\nThanks"]
    return rng.choice([*WRAPS, *around, "{}. 2 more to come"]).format(text)
