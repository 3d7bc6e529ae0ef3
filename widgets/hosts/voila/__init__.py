"""Serving the lessons as apps, with Voilà: on this computer, to a class, and on Binder."""
