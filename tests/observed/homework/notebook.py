"""A bare loop inside the with-block, as in a notebook's cell. It has no train(): its arguments are globals."""

B_SIGN = 1
SOURCE = """\
import numpy as np

with watch() as run:
    n = len(y)
    G = X @ X.T if gamma is None else np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    lam = np.zeros(n)
    w0 = 0
    # start: lam
    history = []
    for it in range(limit * n // 4):
        scores = G @ (lam * y) + w0
        err = scores - y
        can_rise = np.where(y > 0, lam < C - 1e-10, lam > 1e-10)
        can_fall = np.where(y > 0, lam > 1e-10, lam < C - 1e-10)
        p = np.where(can_rise, err, np.inf).argmin()
        q = np.where(can_fall, err, -np.inf).argmax()
        if err[q] - err[p] < 1e-3:
            break
        prev = lam.copy()
        if y[p] == y[q]:
            lo, hi = max(0, lam[p] + lam[q] - C), min(C, lam[p] + lam[q])
        else:
            lo, hi = max(0, lam[q] - lam[p]), min(C, C + lam[q] - lam[p])
        curv = G[p, p] + G[q, q] - 2 * G[p, q]
        target = lam[q] + y[q] * (err[p] - err[q]) / curv
        lam[q] = np.clip(target, lo, hi)
        lam[p] = prev[p] + y[p] * y[q] * (prev[q] - lam[q])
        dp, dq = y[p] * (lam[p] - prev[p]), y[q] * (lam[q] - prev[q])
        from_p = w0 - err[p] - dp * G[p, p] - dq * G[p, q]
        from_q = w0 - err[q] - dp * G[p, q] - dq * G[q, q]
        if 1e-10 < lam[p] < C - 1e-10:
            w0 = from_p
        elif 1e-10 < lam[q] < C - 1e-10:
            w0 = from_q
        else:
            w0 = (from_p + from_q) / 2
        # step: lam, w0
        history.append(lam.sum() - (lam * y) @ G @ (lam * y) / 2)

result = lam, w0
"""
CLIP = "np.clip(target, lo, hi)"
PLANTED = {
    "no clip": (CLIP, "target"),
    "no L": (CLIP, "min(target, hi)"),
    "no H": (CLIP, "max(target, lo)"),
    "box": (CLIP, "np.clip(target, 0, C)"),
    "L and H swapped": (CLIP, "np.clip(target, hi, lo)"),
    "always different": ("if y[p] == y[q]:", "if False:"),
    "eta's sign": ("G[p, p] + G[q, q] - 2 * G[p, q]", "2 * G[p, q] - G[p, p] - G[q, q]"),
    "one K_ij": ("- 2 * G", "- G"),
    "plus K_ij": ("- 2 * G", "+ 2 * G"),
    "times eta": ("/ curv", "* curv"),
    "sign(f)": ("err = scores", "err = np.sign(scores)"),
    "no b in E": ("(lam * y) + w0", "(lam * y)"),
    "stale errors": ("        scores = G", "        if it % 4 == 0:\n            scores = G"),
    "old α is a view": ("lam.copy()", "lam[:]"),
    "no labels": ("y[p] * y[q] * (prev", "(prev"),
    "i's sign": ("prev[p] + y[p]", "prev[p] - y[p]"),
    "i before the clip": ("(prev[q] - lam[q])", "(prev[q] - target)"),
    "b's sign": ("(lam * y) + w0", "(lam * y) - w0"),
    "E's sign in b": ("w0 - err[p]", "w0 + err[p]", "w0 - err[q]", "w0 + err[q]"),
    "K_ij for K_ii": ("dp * G[p, p]", "dp * G[p, q]"),
    "no changes in b": (" - dp * G[p, p] - dq * G[p, q]", "", " - dp * G[p, q] - dq * G[q, q]", ""),
    "always the mean": ("w0 = from_p", "w0 = (from_p + from_q) / 2", "w0 = from_q", "w0 = (from_p + from_q) / 2"),
    "start at 1": ("np.zeros(n)", "np.ones(n)"),
    "a learning rate": ("/ curv", "* 0.1"),
    "1 added to η": ("/ curv", "/ (curv + 1)"),
}
