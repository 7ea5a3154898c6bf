"""CS229's simplified SMO: αⱼ is written before it is clipped, and a tiny change is skipped but not undone."""

B_SIGN = 1
SOURCE = """\
import random

import numpy as np


def train(X, y, C, gamma, seed, limit, tol=1e-3, max_passes=30):
    rng = random.Random(seed)
    m = len(y)
    K = X @ X.T if gamma is None else np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    alpha = np.zeros(m)
    b = 0.0
    # start: alpha
    passes = sweeps = 0
    while passes < max_passes and sweeps < limit:
        sweeps += 1
        num_changed_alphas = 0
        for i in range(m):
            E_i = np.dot(alpha * y, K[i]) + b - y[i]
            if (y[i] * E_i < -tol and alpha[i] < C) or (y[i] * E_i > tol and alpha[i] > 0):
                j = (i + rng.randrange(1, m)) % m
                E_j = np.dot(alpha * y, K[j]) + b - y[j]
                old_i, old_j = alpha[i], alpha[j]
                if y[i] != y[j]:
                    L, H = max(0, old_j - old_i), min(C, C + old_j - old_i)
                else:
                    L, H = max(0, old_i + old_j - C), min(C, old_i + old_j)
                if L == H:
                    continue
                eta = 2 * K[i, j] - K[i, i] - K[j, j]
                if eta >= 0:
                    continue
                alpha[j] -= y[j] * (E_i - E_j) / eta
                if alpha[j] > H:
                    alpha[j] = H
                elif alpha[j] < L:
                    alpha[j] = L
                if abs(alpha[j] - old_j) < 1e-5:
                    # step: alpha, None
                    continue
                alpha[i] += y[i] * y[j] * (old_j - alpha[j])
                b1 = b - E_i - y[i] * (alpha[i] - old_i) * K[i, i] - y[j] * (alpha[j] - old_j) * K[i, j]
                b2 = b - E_j - y[i] * (alpha[i] - old_i) * K[i, j] - y[j] * (alpha[j] - old_j) * K[j, j]
                if 0 < alpha[i] < C:
                    b = b1
                elif 0 < alpha[j] < C:
                    b = b2
                else:
                    b = (b1 + b2) / 2
                # step: alpha, b
                num_changed_alphas += 1
        passes = passes + 1 if num_changed_alphas == 0 else 0
    return alpha, b
"""
F_I, F_J = "np.dot(alpha * y, K[i]) + b", "np.dot(alpha * y, K[j]) + b"
PLANTED = {
    "no clip": ("if alpha[j] > H:", "if False:", "elif alpha[j] < L:", "elif False:"),
    "no L": ("elif alpha[j] < L:", "elif False:"),
    "no H": ("if alpha[j] > H:", "if False:"),
    "box": ("> H:", "> C:", "alpha[j] = H", "alpha[j] = C", "< L:", "< 0:", "alpha[j] = L", "alpha[j] = 0"),
    "L and H swapped": ("L, H = max(0, old_j", "H, L = max(0, old_j", "L, H = max(0, old_i", "H, L = max(0, old_i"),
    "i for j": ("max(0, old_j - old_i), min(C, C + old_j - old_i)", "max(0, old_i - old_j), min(C, C + old_i - old_j)"),
    "eta's sign": ("alpha[j] -= y[j]", "alpha[j] += y[j]"),
    "one K_ij": ("2 * K[i, j] - K", "K[i, j] - K"),
    "times eta": ("/ eta", "* eta"),
    "no y_j": ("y[j] * (E_i - E_j)", "(E_i - E_j)"),
    "sign(f)": (F_I, f"np.sign({F_I})", F_J, f"np.sign({F_J})"),
    "no b in E": ("K[i]) + b", "K[i])", "K[j]) + b", "K[j])"),
    "stale errors": ("        for i in", "        f = K @ (alpha * y) + b\n        for i in", F_I, "f[i]", F_J, "f[j]"),
    "old α is a view": (
        *("old_i, old_j = alpha[i], alpha[j]", "old_i, old_j, old = alpha[i], alpha[j], alpha"),
        *("(old_j - alpha[j])", "(old[j] - alpha[j])"),
    ),
    "no labels": ("+= y[i] * y[j] * (old_j", "+= (old_j"),
    "i's sign": ("alpha[i] += y[i]", "alpha[i] -= y[i]"),
    "b's sign": ("b = b1", "b = 2 * b - b1", "b = b2", "b = 2 * b - b2", "b = (b1 + b2)", "b = 2 * b - (b1 + b2)"),
    "E's sign in b": ("b - E_i", "b + E_i", "b - E_j", "b + E_j"),
    "K_ij for K_ii": ("old_i) * K[i, i]", "old_i) * K[i, j]"),
    "no old b": ("b - E_i", "-E_i", "b - E_j", "-E_j"),
    "always b1": ("if 0 < alpha[i] < C", "if 0 <= alpha[i] <= C"),
    "start at 1": ("np.zeros(m)", "np.ones(m)"),
    "half a move": ("/ eta", "/ (2 * eta)"),
    "old αⱼ for old αᵢ in b₁": ("(alpha[i] - old_i) * K[i, i]", "(alpha[i] - old_j) * K[i, i]"),
}
