"""Games that are made from recipes, and the recipes that come with the kit."""
