"""Who won last night? Enter the cards, and get the verdict or the odds."""
