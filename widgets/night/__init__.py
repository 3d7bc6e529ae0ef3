"""A night of play with a seat on every phone. It runs on the class server."""
