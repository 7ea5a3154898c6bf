"""Nothing is changed in place: each step makes a new α, in a new dict."""

B_SIGN = 1
SOURCE = """\
import numpy as np


def residuals(state, K, y):
    outputs = K @ (state["weights"] * y) + state["offset"]
    return outputs - y


def bounds(a1, a2, same, C):
    return (max(0, a1 + a2 - C), min(C, a1 + a2)) if same else (max(0, a2 - a1), min(C, C + a2 - a1))


def replaced(array, changes):
    result = array.copy()
    result[list(changes)] = list(changes.values())
    return result


def choose(state, E, y, C, rng):
    a = state["weights"]
    rise, fall = np.where(y > 0, a < C - 1e-9, a > 1e-9), np.where(y > 0, a > 1e-9, a < C - 1e-9)
    pairs = np.argwhere(rise[:, None] & fall & (E - E[:, None] > 2e-3))
    if len(pairs) == 0:
        return None
    drawn = pairs[rng.integers(len(pairs), size=8)]
    return rng.permutation(drawn[(E[drawn[:, 1]] - E[drawn[:, 0]]).argmax()]).tolist()


def advance(state, E, m, n, K, y, C):
    a, b = state["weights"], state["offset"]
    lower, upper = bounds(a[m], a[n], y[m] == y[n], C)
    best = a[n] + y[n] * (E[m] - E[n]) / (K[m, m] + K[n, n] - 2 * K[m, n])
    second = min(upper, max(lower, best))
    first = a[m] + y[m] * y[n] * (a[n] - second)
    new = replaced(a, {m: first, n: second})
    shift = K[[m, n]] @ ((new - a) * y)
    b1, b2 = b - E[m] - shift[0], b - E[n] - shift[1]
    offset = b1 if 1e-9 < first < C - 1e-9 else b2 if 1e-9 < second < C - 1e-9 else (b1 + b2) / 2
    return {"weights": new, "offset": offset, "count": state["count"] + 1}


def train(X, y, C, gamma, seed, limit):
    K = X @ X.T if gamma is None else np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    rng = np.random.default_rng(seed)
    state = {"weights": np.zeros(len(y)), "offset": 0.0, "count": 0}
    # start: state["weights"]
    while state["count"] < limit * len(y) // 4:
        E = residuals(state, K, y)
        pair = choose(state, E, y, C, rng)
        if pair is None:
            break
        state = advance(state, E, *pair, K, y, C)
        # step: state["weights"], state["offset"]
    return state["weights"], state["offset"]
"""
CLIP = "min(upper, max(lower, best))"
PLANTED = {
    "no clip": (CLIP, "best"),
    "no L": (CLIP, "min(upper, best)"),
    "no H": (CLIP, "max(lower, best)"),
    "box": (CLIP, "min(C, max(0, best))"),
    "L and H swapped": (CLIP, "max(upper, min(lower, best))"),
    "i for j": ("bounds(a[m], a[n],", "bounds(a[n], a[m],"),
    "eta's sign": ("(K[m, m] + K[n, n] - 2 * K[m, n])", "(2 * K[m, n] - K[m, m] - K[n, n])"),
    "one K_ij": ("- 2 * K", "- K"),
    "no y_j": ("y[n] * (E[m]", "(E[m]"),
    "y_i for y_j": ("y[n] * (E[m]", "y[m] * (E[m]"),
    "sign(f)": ("return outputs", "return np.sign(outputs)"),
    "no b in E": (' * y) + state["offset"]', " * y)"),
    "stale errors": ("        E = residuals", '        if state["count"] % 5 == 0:\n            E = residuals'),
    "no changes in b": ("array.copy()", "array"),
    "no labels": ("y[m] * y[n] * (a[n]", "(a[n]"),
    "i's sign": ("(a[n] - second)", "(second - a[n])"),
    "i before the clip": ("(a[n] - second)", "(a[n] - best)"),
    "b's sign": ("b - E[m] - shift[0], b - E[n] - shift[1]", "b + E[m] + shift[0], b + E[n] + shift[1]"),
    "changes' sign in b": ("(new - a)", "(a - new)"),
    "K_ij for K_ii": ("shift[0],", "shift[0] + (K[m, m] - K[m, n]) * y[m] * (first - a[m]),"),
    "always b1": ('"offset": offset', '"offset": b1'),
    "start at 1": ("np.zeros(len(y))", "np.ones(len(y))"),
    "half a move": ("(E[m] - E[n]) /", "(E[m] - E[n]) / 2 /"),
    "b's changes without their labels": ("((new - a) * y)", "(new - a)"),
}
