"""Screw Your Neighbor: its rules, and the parts that load when first wanted."""
