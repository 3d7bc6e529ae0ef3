"""Where screens run: in a notebook, under Voilà, in a room of phones, or on a static site."""
