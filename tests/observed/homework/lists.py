"""Plain lists with no NumPy, and names that say nothing. The one called `b` isn't b, and `a` isn't α."""

B_SIGN = 1
SOURCE = """\
import math


def foo(p, q, g):
    if g is None:
        return sum(u * v for u, v in zip(p, q))
    return math.exp(-g * sum((u - v) * (u - v) for u, v in zip(p, q)))


def train(stuff, a, top, g, z, many):
    stuff, a = [[float(v) for v in p] for p in stuff], [int(v) for v in a]
    n = len(a)
    t = [[foo(p, q, g) for q in stuff] for p in stuff]
    zz = [0] * n
    q = 0
    # start: zz
    tmp = [sum(zz[k] * a[k] * t[p][k] for k in range(n)) - a[p] for p in range(n)]
    idle = 0
    for b in range(z, z + many):
        idle += 1
        for p in range(n):
            r = (p + 1 + b % (n - 1)) % n
            e, f = tmp[p] + q, tmp[r] + q
            if abs(e - f) < 0.002:
                continue
            u, v = zz[p], zz[r]
            if a[p] == a[r]:
                x1, x2 = max(0, u + v - top), min(top, u + v)
            else:
                x1, x2 = max(0, v - u), min(top, top + v - u)
            d = t[p][p] + t[r][r] - 2 * t[p][r]
            if d <= 0:
                continue
            w = v + a[r] * (e - f) / d
            w = max(x1, min(x2, w))
            if abs(w - v) < 1e-9:
                continue
            zz[p], zz[r] = u + a[p] * a[r] * (v - w), w
            g1, g2 = a[p] * (zz[p] - u), a[r] * (zz[r] - v)
            h1 = q - e - g1 * t[p][p] - g2 * t[p][r]
            h2 = q - f - g1 * t[p][r] - g2 * t[r][r]
            q = h1 if 1e-9 < zz[p] < top - 1e-9 else h2 if 1e-9 < zz[r] < top - 1e-9 else (h1 + h2) / 2
            tmp = [o + g1 * k1 + g2 * k2 for o, k1, k2 in zip(tmp, t[p], t[r])]
            # step: zz, q
            idle = 0
        if idle >= n:
            break
    return zz, q
"""
CLIP = "max(x1, min(x2, w))"
PLANTED = {
    "no clip": (f"            w = {CLIP}\n", ""),
    "no L": (CLIP, "min(x2, w)"),
    "no H": (CLIP, "max(x1, w)"),
    "box": (CLIP, "max(0, min(top, w))"),
    "L and H swapped": (CLIP, "max(x2, min(x1, w))"),
    "cases swapped": ("a[p] == a[r]", "a[p] != a[r]"),
    "i for j": ("max(0, v - u), min(top, top + v - u)", "max(0, u - v), min(top, top + u - v)"),
    "eta's sign": ("w = v + a[r]", "w = v - a[r]"),
    "plus K_ij": ("- 2 * t", "+ 2 * t"),
    "times eta": ("(e - f) / d", "(e - f) * d"),
    "no y_j": ("a[r] * (e - f)", "(e - f)"),
    "sign(f)": ("tmp[p] + q, tmp[r] + q", "[(tmp[k] + a[k] + q > 0) - (tmp[k] + a[k] + q < 0) - a[k] for k in (p, r)]"),
    "stale errors": ("            tmp = [o + g1 * k1 + g2 * k2 for o, k1, k2 in zip(tmp, t[p], t[r])]\n", ""),
    "old α is a view": (
        "zz[p], zz[r] = u + a[p] * a[r] * (v - w), w",
        "yy = zz\n            zz[r] = w\n            zz[p] = u + a[p] * a[r] * (yy[r] - w)",
    ),
    "no labels": ("a[p] * a[r] * (v - w)", "(v - w)"),
    "i's sign": ("(v - w)", "(w - v)"),
    "b's sign": ("q - e - g1 * t[p][p] -", "q + e + g1 * t[p][p] +", "- f - g1 * t[p][r] -", "+ f + g1 * t[p][r] +"),
    "E's sign in b": ("q - e", "q + e", "q - f", "q + f"),
    "K_ij for K_ii": ("g1 * t[p][p]", "g1 * t[p][r]"),
    "no old b": ("q - e", "-e", "q - f", "-f"),
    "start at 1": ("[0] * n", "[1] * n"),
    "1 added to η": ("(e - f) / d", "(e - f) / (d + 1)"),
    "b rounded": ("            tmp = [o", "            q = round(q)\n            tmp = [o"),
}
