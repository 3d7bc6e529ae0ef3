"""Prepared deals, and short ways to play them."""


def deal(game, hands, then="", **options):
    """Start a play in which these hands go out, a card at a time, and `then` lies under them."""
    cards = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    return game.start(len(hands), seed=0, deck=" ".join([*cards, then]), **options)


def after(play, choices):
    """The play after choices such as 'bet 2, call, fold'."""
    for choice in choices.split(", "):
        play = play.choose(choice)
    return play


def checked_down(play):
    """The play once everyone has checked or called, up to the next decision of another kind."""
    while play.decision and play.decision.kind == "bet":
        play = play.choose(play.decision.options[0])
    return play


def openers(play):
    """Who acted first in each betting round of a hand in which everyone only checks or calls."""
    steps = [step for step in play.steps if step.action not in ("small blind", "big blind")]
    bets = [step.action in ("check", "call") for step in steps]
    return [step.actor for n, step in enumerate(steps) if bets[n] and not bets[n - 1]]


def story(play):
    return [repr(step) for step in play.steps]


def spelled(cards):
    return " ".join(repr(card) if card else "??" for card in cards)


def sight(play, seat, step=None):
    """The hands as a seat sees them."""
    return [spelled(player.cards) for player in play.view(seat, step).table.seats]
