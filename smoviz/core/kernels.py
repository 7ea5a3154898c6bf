"""Kernels. Each computes one row K(x, ·) at a time, so the whole matrix never has to exist.

`columns` holds many points, a column each: NumPy is quickest along a row.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Rows, frozen

CACHE_BYTES = 32 * 2**20


class Kernel:
    name: ClassVar[str]

    def row(self, x: Floats, columns: Floats) -> Floats:
        return self.of_dot(x @ columns)

    def diagonal(self, columns: Floats) -> Floats:
        return self.of_dot(np.einsum("ft,ft->t", columns, columns))

    def of_dot(self, dot: Floats) -> Floats:
        """K(x, z) from x·z, for the kernels that depend on nothing else."""
        raise NotImplementedError

    def expand(self, weights: Floats, X: Floats, columns: Floats) -> Floats:
        """Σ weightₜ K(xₜ, z) for each z in columns."""
        total = np.zeros(columns.shape[1], columns.dtype)
        for weight, x in zip(weights, X, strict=True):
            total += weight * self.row(x, columns)
        return total

    def expand_on_grid(self, weights: Floats, X: Floats, across: Floats, down: Floats) -> Floats:
        """The same for every z = (across[c], down[r]) of a plane, indexed [r, c]."""
        columns = np.reshape(np.meshgrid(across, down), (2, -1))
        return self.expand(weights, X, columns).reshape(len(down), len(across))

    def positive_semidefinite(self, columns: Floats) -> bool:
        """Whether K is a dot product in some space. Only then does the primal bound the dual."""
        return True


@dataclass(frozen=True)
class Linear(Kernel):
    name = "linear"

    def of_dot(self, dot: Floats) -> Floats:
        return dot

    def expand(self, weights: Floats, X: Floats, columns: Floats) -> Floats:
        return (weights @ X) @ columns


@dataclass(frozen=True)
class Polynomial(Kernel):
    name = "poly"
    gamma: float
    coef0: float
    degree: int

    def of_dot(self, dot: Floats) -> Floats:
        base, power = self.gamma * dot + self.coef0, np.ones_like(dot)
        for bit in f"{self.degree:b}":  # square and multiply: many times quicker than **
            power *= power
            if bit == "1":
                power *= base
        return power

    def positive_semidefinite(self, columns: Floats) -> bool:
        return self.coef0 >= 0


@dataclass(frozen=True)
class Sigmoid(Kernel):
    name = "sigmoid"
    gamma: float
    coef0: float

    def of_dot(self, dot: Floats) -> Floats:
        return np.tanh(self.gamma * dot + self.coef0)

    def positive_semidefinite(self, columns: Floats) -> bool:
        return False


@dataclass(frozen=True)
class Gaussian(Kernel):
    name = "rbf"
    gamma: float

    def row(self, x: Floats, columns: Floats) -> Floats:
        # Differences, because ‖x‖² + ‖z‖² − 2x·z cancels badly far from the origin.
        exponent = _squared_distances(x, columns)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def diagonal(self, columns: Floats) -> Floats:
        return np.ones(columns.shape[1])

    def expand_on_grid(self, weights: Floats, X: Floats, across: Floats, down: Floats) -> Floats:
        # A Gaussian is one bell across times one bell down, so the sum is a single matrix product.
        bells_across, bells_down = (
            np.exp(np.maximum(-self.gamma * (line - x[:, None]) ** 2, -300))  # any smaller is slow, and still 0
            for line, x in zip((across, down), X.T, strict=True)
        )
        return (bells_down.T * weights) @ bells_across


def _squared_distances(x: Floats, columns: Floats) -> Floats:
    if len(x) != 2:
        apart = columns - x[:, None]
        return np.einsum("ft,ft->t", apart, apart)
    # The plane is the common case, and in place it takes half the time.
    across, down = columns[0] - x.item(0), columns[1] - x.item(1)
    across *= across
    down *= down
    across += down
    return across


class KernelError(ValueError):
    """The user's kernel function failed."""


@dataclass(frozen=True)
class Custom(Kernel):
    """The user's function: K(A, B)[s, t] is the kernel of row s of A and row t of B, as in scikit-learn."""

    name = "custom"
    block_size: ClassVar[int] = 128  # how many points are tested for symmetry at a time
    function: Callable[[Floats, Floats], Any]

    def values(self, A: Floats, B: Floats) -> Floats:
        shapes = f"arrays of shapes {A.shape} and {B.shape}"
        try:
            K = np.array(self.function(A, B), float)
        except Exception as error:
            raise KernelError(f"The kernel function raised {error!r} on {shapes}, a row a point.") from error
        if K.shape != (len(A), len(B)):
            raise KernelError(f"Given {shapes}, the kernel function must return shape {len(A), len(B)}, not {K.shape}.")
        return K

    def matrix(self, A: Floats, B: Floats) -> Floats:
        K = self.values(np.asarray(A, float), np.asarray(B, float))
        if not np.isfinite(K).all():
            raise KernelError("The kernel function returned NaN or infinity: every value must be finite.")
        return K

    def row(self, x: Floats, columns: Floats) -> Floats:
        return self.matrix(x[None], columns.T)[0]

    def diagonal(self, columns: Floats) -> Floats:
        diagonal = []
        for start in range(0, columns.shape[1], self.block_size):
            block = columns.T[start : start + self.block_size]
            K = self.matrix(block, block)
            if np.abs(K - K.T).max() > 1e-6 * np.abs(K).max():
                raise KernelError("The kernel function isn't symmetric: K(a, b) must equal K(b, a).")
            diagonal.append(K.diagonal().copy())
        return np.concatenate(diagonal)

    def positive_semidefinite(self, columns: Floats) -> bool:
        sample = columns.T[:: 1 + columns.shape[1] // 300]
        eigenvalues = np.linalg.eigvalsh(self.matrix(sample, sample))
        return bool(eigenvalues[0] >= -1e-9 * abs(eigenvalues[-1]))


@dataclass(frozen=True)
class Pairwise(Custom):
    """The user's function of two points, k(x, z). Every value costs a call, so it asks for as few as it can."""

    block_size = 16
    _on_grid: dict[bytes, Floats] = field(default_factory=dict, compare=False, repr=False)

    def values(self, A: Floats, B: Floats) -> Floats:
        K = np.empty((len(A), len(B)))
        for s, x in enumerate(A):
            K[s] = [self.value(x, z) for z in B]
        return K

    def value(self, x: Floats, z: Floats) -> float:
        try:
            value = self.function(x, z)
            if isinstance(value, float):  # the usual case, and much the quickest
                return value
            numbers = np.array(value, float)
        except Exception as error:
            raise KernelError(f"The kernel function raised {error!r} on two points of shape {x.shape}.") from error
        if value is None or numbers.size != 1:
            got = "None" if value is None else f"shape {numbers.shape}"
            raise KernelError(f"Given two points of shape {x.shape}, the kernel must return one number, not {got}.")
        return numbers.item()

    def expand_on_grid(self, weights: Floats, X: Floats, across: Floats, down: Floats) -> Floats:
        # A picture asks for the same points at step after step, so each point's values are kept.
        total = np.zeros((len(down), len(across)))
        for weight, x in zip(weights, X, strict=True):
            key = x.tobytes() + across.tobytes() + down.tobytes()
            if key not in self._on_grid:
                if len(self._on_grid) * total.nbytes > CACHE_BYTES:
                    self._on_grid.clear()
                self._on_grid[key] = super().expand_on_grid(np.ones(1), x[None], across, down)
            total += weight * self._on_grid[key]
        return total


def custom_kernel(function: Callable[[Floats, Floats], Any], X: Floats) -> Custom:
    """Find out whether the function takes two arrays of points or two points, by trying it on a few rows of X."""
    # With three different sizes, np.dot(x, z) and x - z can't work on the arrays by accident.
    size = 5 if X.shape[1] in (3, 4) else 3
    sample = frozen(X[np.linspace(0, len(X) - 1, 2 * size + 1).astype(int)])
    A, B = sample[1::2], sample[::2]
    for_arrays, for_points = Custom(function), Pairwise(function)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):  # the wrong form may well warn
        array_error = _error_of(for_arrays, A, B)
        if array_error is None and _keeps_rows_apart(for_arrays, A, B):
            return for_arrays
        point_error = _error_of(for_points, A, B)
    if point_error is None:
        return for_points
    if array_error is None:
        return for_arrays
    raise KernelError(
        f"A kernel function takes two points, or two arrays of points, and this one fails on both. "
        f"{point_error} {array_error}"
    ) from (point_error.__cause__ or array_error.__cause__)


def _error_of(kernel: Custom, A: Floats, B: Floats) -> KernelError | None:
    try:
        kernel.values(A, B)
    except KernelError as error:
        return error
    return None


def _keeps_rows_apart(kernel: Custom, A: Floats, B: Floats) -> bool:
    """Is each value the same when its two rows are given alone? Not if, say, it takes the norm of a whole array."""
    together = kernel.values(A, B)
    try:
        alone = [[kernel.values(x[None], z[None]).item() for z in B] for x in A]
    except KernelError:
        return False
    return np.allclose(together, alone, rtol=1e-5, atol=1e-6 * np.abs(together).max())


class KernelMatrix:
    """`row(t)` is computed when it is first needed, and recent ones are kept."""

    def __init__(self, kernel: Kernel, columns: Floats, in_float32: bool = False) -> None:
        """LIBSVM keeps its rows in float32, and its diagonal in float64."""
        self.kernel, self.columns, self.in_float32 = kernel, frozen(columns), in_float32
        with np.errstate(over="ignore", invalid="ignore"):
            self.diagonal = frozen(kernel.diagonal(columns))

        def row(t: int) -> Floats:
            values = kernel.row(columns[:, t], columns)
            return frozen(values.astype(np.float32).astype(float) if in_float32 else values)

        self.row: Any = lru_cache(maxsize=max(2, CACHE_BYTES // self.diagonal.nbytes))(row)

    def __reduce__(self) -> tuple[Any, ...]:
        return KernelMatrix, (self.kernel, self.columns, self.in_float32)  # a copy starts with an empty cache

    def part(self, rows: Rows) -> "KernelMatrix":
        """The matrix of only these points, in this order. It shares the cache."""
        part = object.__new__(KernelMatrix)
        part.kernel, part.columns, part.in_float32 = self.kernel, self.columns[:, rows], self.in_float32
        part.diagonal = frozen(self.diagonal[rows])
        part.row = lambda t: frozen(self.row(int(rows[t]))[rows])
        return part

    @cached_property
    def scale(self) -> float:
        """About the largest value in the matrix."""
        return float(np.abs(self.diagonal).max())

    @property
    def rows_computed(self) -> int:
        return int(self.row.cache_info().misses)
