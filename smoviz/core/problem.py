"""What the solver is given: minimise ½αᵀQα + pᵀα, with Qₛₜ = yₛyₜKₛₜ, keeping 0 ≤ αₜ ≤ Cₜ and Σ αₜyₜ = 0.

With p = −1 that is the same as maximising the dual W.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data.points import Points
from .kernels import Kernel, KernelMatrix


@dataclass(frozen=True, eq=False)
class Problem:
    K: KernelMatrix
    y: Floats  # −1 or +1
    C: Floats  # the upper bound of each α
    p: Floats
    tol: float
    points: Points  # where all this came from; the solver never looks at them
    centre: Floats  # taken off every point before the kernel sees it; nearly always 0
    like_libsvm: bool = False  # repeat LIBSVM's round-off instead of guarding against it

    def __len__(self) -> int:
        return len(self.y)

    @property
    def kernel(self) -> Kernel:
        return self.K.kernel

    @cached_property
    def hard_margin(self) -> bool:
        return bool(np.isinf(self.C).all())

    @cached_property
    def is_centred(self) -> bool:
        return bool(self.centre.any())

    @cached_property
    def has_primal(self) -> bool:
        return self.kernel.positive_semidefinite(self.K.columns)

    def columns_of(self, X: Any) -> Floats:
        """New points, as the kernel takes them."""
        return np.ascontiguousarray((self.points.matrix_like(X) - self.centre).T)
