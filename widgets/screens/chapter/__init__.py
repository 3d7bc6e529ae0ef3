"""The stages of a chapter on probability: guess, deal, reason, and then problems."""
