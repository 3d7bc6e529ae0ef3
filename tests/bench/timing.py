"""Fair timing of our code beside a peer's."""

from time import process_time


def race(*jobs, rounds=5):
    """Each job's best CPU time. They take turns, so that a busy spell slows them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            start = process_time()
            job()
            best[number] = min(best[number], process_time() - start)
    return best
