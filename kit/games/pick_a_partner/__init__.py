"""Pick a Partner: its rules, and the parts that load when first wanted."""
