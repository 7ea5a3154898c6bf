"""Lesson 2: the dual and the KKT conditions."""

import numpy as np

from ..arrays import Floats
from .checking import FunctionExercise, Number, NumberExercise, cases_of
from .prediction import Prediction

_X, _Y = np.array([[2.0, 1], [0, 2], [2, 2], [4, 3]]), np.array([-1, -1, 1, 1])


def _weights(alpha: Floats, X: Floats, y: Floats) -> Floats:
    return (alpha * y) @ X


def _slack(f: Floats, y: Floats) -> Floats:
    return np.maximum(0, 1 - y * f)


predict_outlier = Prediction(
    {
        "Hardly at all": "A hard margin doesn't go by majority. Every constraint must hold, this point's too.",
        "It shrinks to less than half": "One constraint is enough, however many points disagree.",
        "No street is left": "That would happen if it stood among the −1 points. It stops just short of them.",
    },
    right="It shrinks to less than half",
)

predict_smaller_C = Prediction(
    {
        "Fewer": "A smaller C does give a simpler model, but think of who stands inside a wider street.",
        "The same number": "The street changes with C, and so does the set of points that stand in it.",
        "More": "Cheap slack buys a wide street, and every point inside it has α = C.",
    },
    right="More",
)

predict_on_the_margin = Prediction(
    {
        "Yes, always": "Read the cases in the direction they are written: α = 0 needs y·f ≥ 1, which includes 1.",
        "Not always": "A point can touch the kerb without leaning on it.",
    },
    right="Not always",
)

check_weights = FunctionExercise(
    lambda: cases_of(_weights, (np.array([0.25, 0, 0, 0.25]), _X, _Y), (np.array([1, 0.5, 1.5, 0]), 1 - _X, _Y)),
    {"w": "Multiply row t of X by αₜ·yₜ, and add up the rows. w has one entry for each feature."},
    {
        "The labels are missing. A −1 point enters the sum with a minus sign.": lambda alpha, X, y: alpha @ X,
        "The multipliers are missing. A point with α = 0 must add nothing.": lambda alpha, X, y: y @ X,
        "Those are the terms, a row for each point. Now add up the rows.": lambda alpha, X, y: (alpha * y)[:, None] * X,
        "You added up the features as well. Sum over the points only: `axis=0`.": (
            lambda alpha, X, y: _weights(alpha, X, y).sum()
        ),
    },
    "w is a weighted sum of the points, and those with α = 0 play no part.",
    on_array_error="X has a row for each point. For an array c with an entry for each, `c @ X` is Σ cₜxₜ.",
)

check_slack = FunctionExercise(
    lambda: cases_of(_slack, (np.array([-2, 0.5, 0.25, 1]), _Y), (np.array([-0.5, -1, -1.5, 6]), _Y)),
    {"the slack": "Each point's slack is how far y·f falls short of 1. `np.maximum` works entry by entry."},
    {
        "Slack is never negative: a point beyond its margin earns no credit.": lambda f, y: 1 - y * f,
        "The labels are missing. A −1 point wants f ≤ −1, which is y·f ≥ 1.": lambda f, y: np.maximum(0, 1 - f),
        "You measured from the boundary. Slack starts at the margin, y·f = 1.": lambda f, y: np.maximum(0, -y * f),
        "A point beyond its margin needs no slack, so use max(0, ·) and not |·|.": lambda f, y: np.abs(1 - y * f),
    },
    "Slack between 0 and 1 is inside the street, and above 1 is on the wrong side.",
    on_array_error="f and y are whole arrays. `np.maximum` works entry by entry; `max`, `np.max` and `if` don't.",
)

check_cases = NumberExercise(
    {
        "alpha_beyond": Number(0, "Its share of P − W is α(y·f − 1), which must be 0.", {2: "α = C needs y·f ≤ 1."}),
        "alpha_inside": Number(
            2,
            "Its share of P − W is (C − α)(1 − y·f), which must be 0.",
            {
                0: "It is classified correctly, but it is inside the street, and α = 0 needs y·f ≥ 1.",
                0.6: "That is its slack. Its multiplier doesn't depend on how far inside it is.",
                1.2: "That is what its slack costs. Its multiplier doesn't depend on how far inside it is.",
            },
        ),
        "alpha_wrong_side": Number(
            2,
            "It falls short of its margin, like the point before, and no α may pass C.",
            {0: "A misclassified point isn't ignored: α = 0 needs y·f ≥ 1.", 4: "That is its slack. No α may pass C."},
        ),
    },
    "Just inside the street or far on the wrong side, the multiplier is the same: C.",
)
