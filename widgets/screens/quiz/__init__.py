"""Questions beside their table: rounds of drills, and predicting how a hand comes out."""
