"""As LIBSVM does it: a gradient, second-order selection, no L or H, and ρ = −b worked out only at the end."""

B_SIGN = -1
SOURCE = """\
import numpy as np


def select_working_set(A, G, K, y, C, eps):
    v = -y * G
    up = np.where(y > 0, A < C, A > 0)
    low = np.where(y > 0, A > 0, A < C)
    i = np.where(up, v, -np.inf).argmax()
    gain = np.where(low, v[i] - v, 0)
    if not gain.max() > eps:
        return None
    return i, (np.maximum(gain, 0) ** 2 / np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)).argmax()


def calculate_rho(A, G, y, C):
    free = (A > 0) & (A < C)
    if free.any():
        return (y * G)[free].mean()
    up = np.where(y > 0, A < C, A > 0)
    return ((y * G)[up].min(initial=1e9) + (y * G)[~up].max(initial=-1e9)) / 2


def train(X, y, C, gamma, seed, limit, eps=1e-3):
    K = X @ X.T if gamma is None else np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    Q = np.outer(y, y) * K
    A = np.zeros(len(y))
    # start: A
    G = Q @ A - 1
    for _ in range(limit * len(y) // 4):
        pair = select_working_set(A, G, K, y, C, eps)
        if pair is None:
            break
        i, j = pair
        quad = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        delta = (y[j] * G[j] - y[i] * G[i]) / quad
        old = A.copy()
        total = y[i] * A[i] + y[j] * A[j]
        A[i] += y[i] * delta
        A[j] -= y[j] * delta
        A[i] = min(max(A[i], 0), C)
        A[j] = y[j] * (total - y[i] * A[i])
        A[j] = min(max(A[j], 0), C)
        A[i] = y[i] * (total - y[j] * A[j])
        for t in i, j:
            if abs(A[t]) < 1e-12 or abs(A[t] - C) < 1e-12:
                A[t] = C * round(A[t] / C)
        G += Q[i] * (A[i] - old[i]) + Q[j] * (A[j] - old[j])
        # step: A, None
    rho = calculate_rho(A, G, y, C)
    return A, rho
"""
CLIP_I, CLIP_J = "        A[i] = min(max(A[i], 0), C)\n", "        A[j] = min(max(A[j], 0), C)\n"
FOLLOW_I = "y[i] * (total - y[j] * A[j])"
UPDATE = "G += Q[i] * (A[i] - old[i]) + Q[j] * (A[j] - old[j])"
PLANTED = {
    "no clip": (CLIP_I, "", CLIP_J, ""),
    "box": (CLIP_I, ""),
    "only αᵢ is clipped": (CLIP_J, ""),
    "L and H swapped": ("min(max(A[j], 0), C)", "max(min(A[j], 0), C)"),
    "eta's sign": ("(y[j] * G[j] - y[i] * G[i])", "(y[i] * G[i] - y[j] * G[j])"),
    "one K_ij": ("- 2 * K[i, j]", "- K[i, j]"),
    "plus K_ij": ("- 2 * K[i, j]", "+ 2 * K[i, j]"),
    "Q for K in η": ("- 2 * K[i, j]", "- 2 * Q[i, j]"),
    "times eta": ("/ quad", "* quad"),
    "no y_j": ("A[i] += y[i] * delta", "A[i] += delta"),
    "stale errors": (f"        {UPDATE}\n", ""),
    "only the pair's errors are renewed": (UPDATE, "G[[i, j]] = Q[[i, j]] @ A - 1"),
    "the gradient's old α is a view": ("A.copy()", "A"),
    "i stays": (FOLLOW_I, "old[i]"),
    "no labels": (FOLLOW_I, "old[i] + old[j] - A[j]"),
    "i's sign": (FOLLOW_I, "old[i] + y[i] * y[j] * (A[j] - old[j])"),
    "i before the clip": (FOLLOW_I, "old[i] + y[i] * delta"),
    "mean of all": ("free = (A > 0) & (A < C)", "free = A > 0"),
    "start at 1": ("np.zeros(len(y))", "np.ones(len(y))"),
    "half a move": ("/ quad", "/ (2 * quad)"),
    "K for Q in the gradient": (UPDATE, UPDATE.replace("Q", "K")),
}
