"""Teaching a class: the presenter's screen, and the votes of phones or raised hands."""
