"""The host that runs a lesson in a browser's own Python, where there is no Jupyter."""
