"""Kitchen Table in Jupyter: the widgets that carry screens, pictures of values, and exercises."""
