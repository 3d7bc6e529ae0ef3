"""Serving the lessons: on this computer, to a class, in JupyterLab and on Binder."""
