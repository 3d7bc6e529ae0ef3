"""The extension that Jupyter Server loads. It is here because hubs' settings name it."""
