"""A filled-in hand of each game, and how its cards are entered. A new game needs neither."""

from kit import Game
from kit.cards import DECK, shuffled
from widgets.screens.referee.sheet import BOARD, POT, Sheet

HOW_TO_ENTER = {
    "iron-cross": "Read the cross like a page: the top card, then left, centre and right, then "
    "the bottom. Against the pot, give all nine cards, row by row.",
    "slot-machine": "Read the square like a page: the top row from left to right, then the middle "
    "row, then the bottom.",
    "bingo": "Give the centre cards in the order they were turned, repeats and all. Give each "
    "hand as it was dealt, with the cards that were thrown away.",
    "pick-a-partner": "Give each player's five cards as dealt, the shown one first. Each team "
    "keeps its best three of the rest.",
    "red-and-black": "The middle is the one card that everybody shares.",
    "screw-your-neighbor": "Give each card as it was dealt, before any swaps. The middle is the "
    "top of the deck, which matters only if the dealer swapped.",
}

# Each is the hands with what their players said, the middle, and the pot.
EXAMPLES = {
    "iron-cross": (
        {"As Ks Qs 2d": "row", "8c 8h 3d 4c": "column", "Jd 9c 6h 2c": "fold"},
        "8d / 5s Js 3h / 8s",
        "6",
    ),
    "slot-machine": (
        {"As Ah 9c 4d": "in", "7h Qd Jd 3s": "in", "Kc Ks 5h 2c": "in"},
        "Ad 8s 2h / 6c 10d Kh / 4s 3c 9d",
        "24",
    ),
    "bingo": (
        {"As Kd 9c 4h 2s": "high", "Ah 3d 5c Jh 8s": "low", "Qs Qh 10d 6c 4d": "pig"},
        "4s Jc 8d 2h 7c 5d 6s",
        "30",
    ),
    "pick-a-partner": (
        {"Ks Kd 9c 4h 2s": "in", "Qh Kc Qd 7s 3c": "fold"}
        | {"Ah 10h 6h 5c 2d": "in", "9h Jh 8c 4s 3d": "in"},
        "",
        "20",
    ),
    "red-and-black": (
        {"Kh 9d 7h 2s Ad": "high", "Qs 10c 6s 3h 4c": "low", "5h 5s 3d 2c 8c": "low"},
        "6d",
        "24",
    ),
    "screw-your-neighbor": ({"3h": "swap", "As": "swap", "Kd": "keep", "5c": "swap"}, "9s", ""),
}


def how_to_enter(game: Game) -> str:
    usual = "Read the middle like a page: row by row, from left to right."
    return HOW_TO_ENTER.get(game.slug, usual if game.layout.places else "")


def example(game: Game) -> Sheet:
    hands, board, pot = EXAMPLES.get(game.slug) or _dealt(game)
    entries = {BOARD: board, POT: pot}
    for seat, (hand, said) in enumerate(hands.items()):
        entries |= {f"hand-{seat}": hand, f"said-{seat}": said}
    return Sheet(game, len(hands), entries)


def _dealt(game: Game) -> tuple[dict[str, str], str, str]:
    deck = iter(shuffled(DECK, 0, 0))

    def cards(count: int) -> str:
        return " ".join(repr(next(deck)) for _ in range(count))

    hands = {cards(game.hand_size): "" for _ in range(game.table_sizes[0])}
    return hands, cards(game.board_sizes[0]), ""
