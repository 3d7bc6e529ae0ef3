"""Trying every answer to a level."""


def answers(puzzle, picks=(), start=0):
    """Each set of picks that gets a reply, with that reply."""
    for place in range(start, len(puzzle.targets)):
        more = (*picks, puzzle.targets[place])
        if reply := puzzle.judge(more):
            yield more, reply
        else:
            yield from answers(puzzle, more, place + 1)


def taps(screen, right):
    """What a screen's controls send for one right answer, or one wrong one."""
    picks = next(picks for picks, reply in answers(screen.puzzle) if reply.right == right)
    return [str(screen.puzzle.targets.index(it)) for it in picks if it not in screen.standing]


def answer(screen, right=True):
    for value in taps(screen, right):
        screen.handle("tap", value)
