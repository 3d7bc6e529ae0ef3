"""Replaced by `kit.Parts`."""
