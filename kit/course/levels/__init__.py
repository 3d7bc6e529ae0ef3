"""Tiny levels, each of one idea that a learner does on the table."""
