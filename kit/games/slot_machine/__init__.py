"""Slot Machine: its rules, and the parts that load when first wanted."""
