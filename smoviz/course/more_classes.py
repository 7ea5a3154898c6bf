"""Lesson 8: more than two classes."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..arrays import Floats
from ..data import datasets
from ..runs.multiclass import multiclass
from .checking import Case, FunctionExercise, Number, NumberExercise
from .prediction import Prediction

Scores = dict[tuple[int, int], float]  # f(x) of the machine for each pair of classes


def _cases(strategy: str) -> Iterator[Case]:
    """Every way in which the machines of three or four classes can fall, and smoviz's winner for each."""
    for k in 3, 4:
        model = multiclass(*datasets.blobs(4 * k, k), strategy, kernel="linear")
        for signs in itertools.product([1, -1], repeat=len(model.pairs)):
            scores = np.arange(1, len(signs) + 1) / 2 * signs
            f = dict(zip(model.pairs, scores.tolist(), strict=True))
            yield Case({"f": f, "k": k}, model.winners(scores[None])[0])


def _tally(f: Scores, k: int, weight: Callable[[float], float] = lambda _: 1) -> Floats:
    winners = [q if score >= 0 else p for (p, q), score in f.items()]
    return np.bincount(winners, [weight(score) for score in f.values()], minlength=k).astype(float)


def _reversed(f: Scores) -> Scores:
    return {pair: -score for pair, score in f.items()}


def _knock_out(f: Scores, k: int, rival: int = -1) -> int:
    left = list(range(k))
    while len(left) > 1:
        left.pop(0 if f[left[0], left[rival]] >= 0 else rival)
    return left[0]


predict_middle = Prediction(
    {
        "Nearly all 50": "It has one straight line, and the rest lie on both sides of versicolor.",
        "About half": "Any side of a line that holds many versicolor holds a crowd of the rest too.",
        "None": "No line cuts out the middle of a row, and this machine settles for saying “the rest” to every flower.",
    },
    right="None",
)

check_counts = NumberExercise(
    {
        "ovo_machines": Number(
            45,
            "There is one for each pair of different classes.",
            {
                90: "3 against 7 is the same machine as 7 against 3.",
                100: "No class meets itself, and a pair counts once.",
            },
        ),
        "ovr_machines": Number(10, "There is one for each class.", {9: "The last class needs a score of its own too."}),
        "dag_questions": Number(
            9,
            "Each question puts one class out, until one is left.",
            {
                45: "That many are trained, but one point meets only a few.",
                10: "The last class left needs no question.",
            },
        ),
    },
    "k(k − 1)/2, k and k − 1. One against one has the most machines, but each trains on only two classes.",
)

check_vote = FunctionExercise(
    partial(_cases, "ovo"),
    {"the winner": "Keep a count for each class. For each `(p, q), score` in `f.items()`, add 1 to p's or to q's."},
    {
        "The votes go the wrong way: a positive f is a vote for q.": lambda f, k: _tally(_reversed(f), k).argmax(),
        "Each machine has one vote, however large its f.": lambda f, k: _tally(f, k, abs).argmax(),
        "A tie goes to the lowest class number.": lambda f, k: k - 1 - _tally(f, k)[::-1].argmax(),
        "That is the number of votes. Return the class that got them.": lambda f, k: _tally(f, k).max(),
    },
    "You pick smoviz's winner however the machines fall, ties included.",
)

check_dag = FunctionExercise(
    partial(_cases, "dag"),
    {"the winner": "Keep `first = 0` and `last = k - 1`. Ask `f[first, last]`, and move the loser's end inwards."},
    {
        "You put the winner out. A positive f means that the first class loses.": (
            lambda f, k: _knock_out(_reversed(f), k)
        ),
        "The first class left meets the last one left, not its neighbour.": partial(_knock_out, rival=1),
        "That is the vote. The DAG asks only k − 1 of the machines.": lambda f, k: _tally(f, k).argmax(),
    },
    "There is never a tie, but where the machines go round in a circle the order of the classes decides.",
)
