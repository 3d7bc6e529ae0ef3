"""The host that runs in the browser's own Python, on a static site."""
