import statistics
import time

from sklearn.datasets import make_moons


def moons(n, seed=7):
    return make_moons(n, noise=0.25, random_state=seed)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works, repeats):
    """The median time of each. They take turns, so that a busy position slows them all."""
    return [
        statistics.median(times) for times in zip(*([seconds(w) for w in works] for _ in range(repeats)), strict=True)
    ]


def ms(time_in_seconds):
    return f"{1000 * time_in_seconds:,.{1 if time_in_seconds < 0.1 else 0}f} ms"
