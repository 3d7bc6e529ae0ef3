"""What the betting games share: betting rounds, side pots, and declaring high, low or pig."""
