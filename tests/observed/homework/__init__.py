"""Right SMOs as students write them, and the slips to plant in each. None of it uses smoviz.

A style's SOURCE defines train(X, y, C, gamma, seed, limit), which returns α and b. A gamma of None means the linear
kernel, and `limit` bounds the outer loop, in sweeps over the points. The comments `# start: ...` and `# step: ...` mark
where the oracle reads α and b. With B_SIGN = -1 the style has f = Σ − b.

PLANTED maps a label to (right text, wrong text, ...), one pair for each replacement. planted.py says which slip a
label should be named as.
"""

from . import cs229, functional, gradient, lists, matrix, notebook, platt

STYLES = {
    "cs229": cs229,
    "platt": platt,
    "matrix": matrix,
    "lists": lists,
    "notebook": notebook,
    "gradient": gradient,
    "functional": functional,
}
