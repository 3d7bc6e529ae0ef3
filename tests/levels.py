"""Trying every answer to a level."""

from kit.teaching.question import PickSeveral


def marked(question, picks):
    """The mark for some picks, or None if there are more to make."""
    if not isinstance(question.form, PickSeveral):
        return question.mark(*picks)
    return question.mark(picks) if question.form.is_complete(picks) else None


def answers(question, picks=(), start=0):
    """Each set of picks that gets a mark, with that mark."""
    for place in range(start, len(question.options)):
        more = (*picks, question.options[place])
        form = question.form
        if (
            isinstance(form, PickSeveral)
            and form.closer
            and len({*more} - {form.closer}) > form.size
        ):
            continue
        if mark := marked(question, more):
            yield more, mark
        else:
            yield from answers(question, more, place + 1)


def taps(screen, right):
    """What a screen's controls send for one right answer, or one wrong one."""
    picks = next(picks for picks, mark in answers(screen.question) if mark.right == right)
    places = map(screen.question.options.index, picks)
    return [str(place) for place in places if place not in screen.standing]


def answer(screen, right=True):
    for value in taps(screen, right):
        screen.handle("tap", value)
