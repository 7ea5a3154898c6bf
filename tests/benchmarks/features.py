"""Everything else that a user waits for, at four sizes."""

import contextlib
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from matplotlib.animation import FuncAnimation, PillowWriter
from sklearn.svm import SVC

import smoviz

from .timing import moons, ms, seconds, side_by_side

SIZES = 20, 200, 2000, 20_000
FRAMES = 10


def rows():
    for code in "import smoviz", "import smoviz; smoviz.explore":
        (took,) = side_by_side(lambda code=code: subprocess.run([sys.executable, "-c", code], check=True), repeats=3)
        yield f"`{code}`, with Python's start", ms(took)
    with tempfile.TemporaryDirectory() as folder:
        times(20, Path(folder))  # so that no figure includes an import
        columns = [times(n, Path(folder)) for n in SIZES]
        yield "points", *(f"{n:,}" for n in SIZES)
        for name in columns[0]:
            yield name, *(ms(column[name]) for column in columns)
        yield gif_against_matplotlib(Path(folder))


def times(n, folder):
    (X, y), three = moons(n), smoviz.datasets.blobs(n)
    trace, svc = smoviz.solve(X, y), SVC().fit(X, y)
    pd.DataFrame(X).assign(label=y).to_csv(folder / "points.csv", index=False)
    works = {
        "replay": lambda: smoviz.replay(svc, X, y),
        "multiclass, 3 classes": lambda: smoviz.multiclass(*three),
        "load, CSV": lambda: smoviz.load(folder / "points.csv"),
    }
    for suffix in "png", "svg", "pdf", "csv":
        works[f"save .{suffix}"] = lambda suffix=suffix: trace.save(folder / f"run.{suffix}")
    for suffix in "html", "gif", "mp4":
        works[f"save .{suffix}, {FRAMES} frames"] = lambda s=suffix: trace.save(folder / f"run.{s}", frames=FRAMES)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return {name: seconds(work) for name, work in works.items()}


def gif_against_matplotlib(folder):
    trace = smoviz.solve(*moons(200))
    board, frames = smoviz.plots.dashboard(trace, 0), len(trace) + 1
    with contextlib.redirect_stderr(io.StringIO()):
        ours = seconds(lambda: trace.save(folder / "ours.gif", frames=frames))
    theirs = seconds(lambda: FuncAnimation(board.figure, board.update, frames).save(folder / "x.gif", PillowWriter(2)))
    return f"GIF, 200 points, {frames} frames", ms(ours), f"FuncAnimation {ms(theirs)}", f"{theirs / ours:.1f}× quicker"
