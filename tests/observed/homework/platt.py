"""Platt's full algorithm as a class, with a cache of errors. f = Σ − b, and b is written before α."""

B_SIGN = -1
SOURCE = """\
import numpy as np


class SVM:
    def __init__(self, X, y, C, gamma, seed, tol=1e-3, eps=1e-6):
        self.target, self.C, self.tol, self.eps = y, C, tol, eps
        self.K = X @ X.T if gamma is None else np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
        self.rng = np.random.default_rng(seed)
        self.alphas = np.zeros(len(y))
        self.b = 0.0
        self.errors = self.K @ (self.alphas * y) - self.b - y
        # start: self.alphas

    def non_bound(self):
        return np.flatnonzero((self.alphas > 0) & (self.alphas < self.C))

    def take_step(self, i1, i2):
        if i1 == i2:
            return False
        alph1, alph2 = self.alphas[i1], self.alphas[i2]
        y1, y2 = self.target[i1], self.target[i2]
        E1, E2 = self.errors[i1], self.errors[i2]
        s = y1 * y2
        if s < 0:
            L, H = max(0, alph2 - alph1), min(self.C, self.C + alph2 - alph1)
        else:
            L, H = max(0, alph1 + alph2 - self.C), min(self.C, alph1 + alph2)
        if L == H:
            return False
        k11, k12, k22 = self.K[i1, i1], self.K[i1, i2], self.K[i2, i2]
        eta = k11 + k22 - 2 * k12
        if eta > 0:
            a2 = alph2 + y2 * (E1 - E2) / eta
            a2 = min(max(a2, L), H)
        else:
            a2 = H if y2 * (E1 - E2) > 0 else L
        if abs(a2) < 1e-8:
            a2 = 0.0
        elif abs(a2 - self.C) < 1e-8:
            a2 = self.C
        if abs(a2 - alph2) < self.eps * (abs(a2 + alph2) + self.eps):
            return False
        a1 = alph1 + s * (alph2 - a2)
        t1, t2 = y1 * (a1 - alph1), y2 * (a2 - alph2)
        b1 = E1 + t1 * k11 + t2 * k12 + self.b
        b2 = E2 + t1 * k12 + t2 * k22 + self.b
        if 0 < a1 < self.C:
            b_new = b1
        elif 0 < a2 < self.C:
            b_new = b2
        else:
            b_new = (b1 + b2) / 2
        delta_b = b_new - self.b
        self.b = b_new
        self.errors += t1 * self.K[i1] + t2 * self.K[i2] - delta_b
        self.alphas[i1] = a1
        self.alphas[i2] = a2
        # step: self.alphas, self.b
        return True

    def examine_example(self, i2):
        alph2, E2 = self.alphas[i2], self.errors[i2]
        r2 = E2 * self.target[i2]
        if (r2 < -self.tol and alph2 < self.C) or (r2 > self.tol and alph2 > 0):
            free = self.non_bound()
            if len(free) > 1 and self.take_step(free[np.argmax(abs(self.errors[free] - E2))], i2):
                return 1
            for group in free, np.arange(len(self.alphas)):
                for i1 in np.roll(group, self.rng.integers(100)):
                    if self.take_step(i1, i2):
                        return 1
        return 0

    def fit(self, limit):
        num_changed, examine_all = 0, True
        while (num_changed > 0 or examine_all) and limit > 0:
            limit -= 1
            num_changed = 0
            for i in range(len(self.alphas)) if examine_all else self.non_bound():
                num_changed += self.examine_example(i)
            if examine_all:
                examine_all = False
            elif num_changed == 0:
                examine_all = True
        return self


def train(X, y, C, gamma, seed, limit):
    model = SVM(X, y, C, gamma, seed).fit(limit)
    return model.alphas, model.b
"""
CLIP = "min(max(a2, L), H)"
PLANTED = {
    "no clip": (f"            a2 = {CLIP}\n", ""),
    "no L": (CLIP, "min(a2, H)"),
    "box": (CLIP, "min(max(a2, 0), self.C)"),
    "L and H swapped": (CLIP, "max(min(a2, L), H)"),
    "always different": ("if s < 0:", "if True:"),
    "eta's sign": ("alph2 + y2 *", "alph2 - y2 *"),
    "one K_ij": ("- 2 * k12", "- k12"),
    "plus K_ij": ("- 2 * k12", "+ 2 * k12"),
    "y_i for y_j": ("alph2 + y2 *", "alph2 + y1 *"),
    "sign(f)": ("self.errors[i1], self.errors[i2]", "np.sign(self.errors[[i1, i2]] + [y1, y2]) - [y1, y2]"),
    "stale errors": ("        self.errors += t1 * self.K[i1] + t2 * self.K[i2] - delta_b\n", ""),
    "only the pair's errors are renewed": (
        "self.errors += t1 * self.K[i1] + t2 * self.K[i2] - delta_b",
        "self.errors[[i1, i2]] += (t1 * self.K[i1] + t2 * self.K[i2] - delta_b)[[i1, i2]]",
    ),
    "old α is a view": (
        "a1 = alph1 + s * (alph2 - a2)",
        "old = self.alphas\n        self.alphas[i2] = a2\n        a1 = old[i1] + s * (old[i2] - a2)",
    ),
    "no labels": ("s * (alph2 - a2)", "(alph2 - a2)"),
    "i's sign": ("s * (alph2 - a2)", "s * (a2 - alph2)"),
    "i before the clip": ("s * (alph2 - a2)", "s * -y2 * (E1 - E2) / eta"),
    "b's sign": (
        *("E1 + t1 * k11 + t2 * k12 + self.b", "self.b - E1 - t1 * k11 - t2 * k12"),
        *("E2 + t1 * k12 + t2 * k22 + self.b", "self.b - E2 - t1 * k12 - t2 * k22"),
    ),
    "K_ij for K_ii": ("t1 * k11", "t1 * k12"),
    "no old b": ("k12 + self.b", "k12", "k22 + self.b", "k22"),
    "always the mean": ("self.b = b_new", "self.b = (b1 + b2) / 2", "b_new - self.b", "(b1 + b2) / 2 - self.b"),
    "start at 1": ("np.zeros(len(y))", "np.ones(len(y))"),
    "half a move": ("/ eta", "/ eta / 2"),
    "the cache misses b's change": (" - delta_b", ""),
}
