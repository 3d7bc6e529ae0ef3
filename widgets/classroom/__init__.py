"""Teaching a class: the presenter's screen, and the votes of phones or raised hands."""

from widgets.classroom.presenter import Presenter

__all__ = ["Presenter"]
