"""Outputs that need no widget: pictures of values, rule cards, source listings and exercises."""
