"""SMO in NumPy. `solver.py` is the algorithm, and can be read alone. The other files are for when you want more:

state       what follows from α: up and low, the gap, b, the violators, w and W
rules       other ways to choose the pair
shrinking   how LIBSVM looks at fewer points
kernels     K, a row at a time
problem     what the solver is given
step        what it yields
numerics    what floating-point arithmetic adds to the mathematics
centring    the same, for points far from the origin
"""

from .problem import Problem
from .state import State
from .step import Step

__all__ = ["Problem", "State", "Step"]
