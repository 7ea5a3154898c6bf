"""How much `watch` slows homework down, in each style that has a function to call."""

import statistics
from functools import partial

import smoviz
from tests.observed.homework import STYLES

from .timing import moons, ms, seconds

SIZES = 100, 500
PASSES = 50


def rows():
    for n in SIZES:
        X, labels = moons(n)
        y = 2.0 * labels - 1
        for name, style in STYLES.items():
            if "def train" in style.SOURCE:
                exec(style.SOURCE, names := {})
                train = partial(names["train"], X, y, 1.0, 0.5, 0, PASSES)
                times = zip(*([seconds(train), *watched(train, X, y)] for _ in range(3)), strict=True)
                alone, inside, whole = map(statistics.median, times)
                yield f"{name}, {n} points", ms(alone), f"{inside / alone:.1f}× slower", f"{ms(whole)} with the verdict"


def watched(train, X, y):
    inside = []

    def whole():
        with smoviz.watch(X, y, gamma=0.5, seconds=600, quiet=True):
            inside.append(seconds(train))

    total = seconds(whole)
    return inside[0], total
