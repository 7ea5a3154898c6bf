"""Columns of np.matrix, kept in a structure that is handed from function to function."""

B_SIGN = 1
SOURCE = """\
import random

import numpy as np


class Options:
    def __init__(self, data, labels, C, gamma):
        self.labels = np.matrix(labels, dtype=float).T
        self.C = C
        self.m = len(labels)
        self.lagrange = np.matrix(np.zeros((self.m, 1)))
        self.bias = 0
        self.gram = np.matrix(data) * np.matrix(data).T
        if gamma is not None:
            squares = np.matrix(np.diag(self.gram))
            self.gram = np.exp(-gamma * (squares + squares.T - 2 * self.gram))


def allErrors(opt):
    fX = opt.gram * np.multiply(opt.lagrange, opt.labels) + opt.bias
    return fX - opt.labels


def clipValue(value, high, low):
    if value > high:
        return high
    if value < low:
        return low
    return value


def updatePair(opt, i, j, errors):
    Ei, Ej = errors[i, 0], errors[j, 0]
    yi, yj = opt.labels[i, 0], opt.labels[j, 0]
    iOld = opt.lagrange[i].copy()
    jOld = opt.lagrange[j].copy()
    if yi != yj:
        low = max(0, (jOld - iOld).item())
        high = min(opt.C, opt.C + (jOld - iOld).item())
    else:
        low = max(0, (jOld + iOld).item() - opt.C)
        high = min(opt.C, (jOld + iOld).item())
    eta = 2.0 * opt.gram[i, j] - opt.gram[i, i] - opt.gram[j, j]
    if low == high or eta >= 0:
        return 0
    opt.lagrange[j] -= yj * (Ei - Ej) / eta
    opt.lagrange[j] = clipValue(opt.lagrange[j], high, low)
    if abs(opt.lagrange[j] - jOld) < 1e-7:
        # step: opt.lagrange, None
        return 0
    opt.lagrange[i] += yi * yj * (jOld - opt.lagrange[j])
    di, dj = yi * (opt.lagrange[i] - iOld), yj * (opt.lagrange[j] - jOld)
    b1 = opt.bias - Ei - di * opt.gram[i, i] - dj * opt.gram[i, j]
    b2 = opt.bias - Ej - di * opt.gram[i, j] - dj * opt.gram[j, j]
    if 0 < opt.lagrange[i] < opt.C:
        opt.bias = b1
    elif 0 < opt.lagrange[j] < opt.C:
        opt.bias = b2
    else:
        opt.bias = (b1 + b2) / 2.0
    # step: opt.lagrange, opt.bias
    return 1


def train(X, y, C, gamma, seed, limit, toler=1e-3):
    opt = Options(X, y, C, gamma)
    # start: opt.lagrange
    rng = random.Random(seed)
    errors = allErrors(opt)
    for _ in range(limit):
        pairsChanged = 0
        for i in rng.sample(range(opt.m), opt.m):
            r = opt.labels[i, 0] * errors[i, 0]
            if (r < -toler and opt.lagrange[i, 0] < C - 1e-9) or (r > toler and opt.lagrange[i, 0] > 1e-9):
                up = opt.labels[i, 0] * r < 0
                room = np.where((opt.labels.A1 > 0) == up, opt.lagrange.A1, C - opt.lagrange.A1)
                apart = (errors.A1 - errors[i, 0]) * (1 if up else -1) * (room > 1e-6)
                j = int(apart.argmax())
                if j != i and updatePair(opt, i, j, errors):
                    pairsChanged += 1
                    errors = allErrors(opt)
        if pairsChanged == 0:
            break
    return opt.lagrange, opt.bias
"""
CLIP = "clipValue(opt.lagrange[j], high, low)"
PLANTED = {
    "no clip": (f"    opt.lagrange[j] = {CLIP}\n", ""),
    "no L": ("    if value < low:\n        return low\n", ""),
    "no H": ("    if value > high:\n        return high\n", ""),
    "box": (CLIP, "clipValue(opt.lagrange[j], opt.C, 0)"),
    "L and H swapped": (CLIP, "clipValue(opt.lagrange[j], low, high)"),
    "always different": ("if yi != yj:", "if True:"),
    "eta's sign": ("(Ei - Ej)", "(Ej - Ei)"),
    "one K_ij": ("2.0 * opt.gram", "opt.gram"),
    "times eta": ("/ eta", "* eta"),
    "y_i for y_j": ("-= yj *", "-= yi *"),
    "sign(f)": ("return fX -", "return np.sign(fX) -"),
    "no b in E": ("opt.labels) + opt.bias", "opt.labels)"),
    "stale errors": ("                    errors = allErrors(opt)", "        errors = allErrors(opt)"),
    "old α is a view": ("opt.lagrange[j].copy()", "opt.lagrange[j]"),
    "no changes in b": ("opt.lagrange[i].copy()", "opt.lagrange[i]"),
    "no labels": ("+= yi * yj *", "+="),
    "b's sign": ("- Ei - di", "+ Ei + di", "- Ej - di", "+ Ej + di", "i] - dj", "i] + dj", "j] - dj", "j] + dj"),
    "changes' sign in b": ("(opt.lagrange[i] - iOld), yj * (", "(iOld - opt.lagrange[i]), -yj * ("),
    "K_ij for K_ii": ("di * opt.gram[i, i]", "di * opt.gram[i, j]"),
    "start at 1": ("np.zeros(", "np.ones("),
    "half a move": ("/ eta", "/ eta * 0.5"),
    "b₁ and b₂ exchanged": ("b1 = opt.bias - Ei", "b2 = opt.bias - Ei", "b2 = opt.bias - Ej", "b1 = opt.bias - Ej"),
}
