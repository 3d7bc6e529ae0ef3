"""Questions beside their table: endless drills, and predicting how a hand comes out."""
