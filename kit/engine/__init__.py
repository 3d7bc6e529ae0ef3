"""What every game is made of: a table, a dealer's verbs, steps, plays and verdicts."""
