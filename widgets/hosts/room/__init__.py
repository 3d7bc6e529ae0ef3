"""A room of phones and a big screen, for a class or a night. It needs no kernel."""
