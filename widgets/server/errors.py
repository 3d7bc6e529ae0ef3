"""The error that the command reports in one sentence."""


class CannotStart(ValueError):
    """Something that the user can put right keeps a server from starting."""
