"""Games that are not the kit's: a recipe, and a teacher's folder of them."""

import kit

SNAP = """version = 1
name = "Snap <b>{0}</b> [if x: y]"
tagline = "Jacks are wild, <i>and</i> you may change two."
wild = ["J"]
steps = [{ deal = 4 }, { bet = "left" }, { draw = 2 }, { bet = "left" }]
"""
COURTYARD = """import kit


class Courtyard(kit.PokerGame):
    rules = kit.RuleSheet("Courtyard", deal="Three cards each, and three face up in the middle.")
    tagline = "Three in your hand, and three in the yard."
    hand_size = 3
    layout = kit.Layout("0 1 2")
    rounds: int = kit.house_rule(1, "Rounds of betting", [1, 2])

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(3)
        dealer.lay(3, face_up=True)
        dealer.tell(self.rules.deal, "Everyone gets three cards.", kind=kit.StepKind.DEAL)
        for _ in range(self.rounds):
            yield from self.betting_round(dealer)
        self.showdown(dealer)
"""
FILES = {
    "courtyard.py": COURTYARD,
    "porch.toml": SNAP.replace("Snap <b>{0}</b> [if x: y]", "Porch"),
    "misspelt.toml": SNAP.replace("wild =", "wilds ="),
    "unfinished.py": "import kit\n\nclass Attic(kit.PokerGame):\n    rules = nothing\n",
    "twin.py": "from kit import Bingo\n\nclass Ours(Bingo):\n    pass\n",
    "marking.py": "import kit\n\nclass Marks(dict):\n    pass\n\nopen(__file__ + '.ran', 'w')\n",
    "pyproject.toml": '[project]\nname = "poker"\n',
}


def snap():
    return kit.recipe(SNAP)


def write_games(folder):
    """Two games, three files that are broken, and two that hold no game."""
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder
