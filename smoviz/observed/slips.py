"""The catalogue of known slips. Findings are named from it, and the lessons' checks take their wrong answers from it.

A Recipe is a step as homework writes it, in parts. A slip is the recipe with one part changed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Pair(NamedTuple):
    """All that a step reads. Eₜ is f(xₜ) − yₜ, with the b from before the step."""

    alpha_i: float = 0
    alpha_j: float = 0
    y_i: float = 1
    y_j: float = 1
    E_i: float = 0
    E_j: float = 0
    K_ii: float = 1
    K_jj: float = 1
    K_ij: float = 0
    C: float = 1
    b: float = 0


Two = tuple[float, float]


def limits(p: Pair, same_label: bool) -> Two:
    if same_label:
        return max(0, p.alpha_i + p.alpha_j - p.C), min(p.C, p.alpha_i + p.alpha_j)
    return max(0, p.alpha_j - p.alpha_i), min(p.C, p.C + p.alpha_j - p.alpha_i)


def b1_and_b2(p: Pair, d_i: float, d_j: float) -> Two:
    """dₜ is yₜ times the change of αₜ."""
    return p.b - p.E_i - d_i * p.K_ii - d_j * p.K_ij, p.b - p.E_j - d_i * p.K_ij - d_j * p.K_jj


def choose_b(b1: float, b2: float, i_is_free: bool, j_is_free: bool) -> float:
    if i_is_free:
        return b1
    return b2 if j_is_free else (b1 + b2) / 2


@dataclass(frozen=True)
class Recipe:
    errors: Callable[[Pair], Two] = lambda p: (p.E_i, p.E_j)
    eta: Callable[[Pair], float] = lambda p: p.K_ii + p.K_jj - 2 * p.K_ij
    unclipped: Callable[[Pair, float], float] = lambda p, eta: p.alpha_j + p.y_j * (p.E_i - p.E_j) / eta
    limits: Callable[[Pair], Two] = lambda p: limits(p, p.y_i == p.y_j)
    clip: Callable[[float, float, float], float] = lambda alpha, L, H: min(max(alpha, L), H)
    new_i: Callable[[Pair, float], float] = lambda p, new_j: p.alpha_i + p.y_i * p.y_j * (p.alpha_j - new_j)
    b1_and_b2: Callable[[Pair, float, float], Two] = b1_and_b2
    choose_b: Callable[[float, float, bool, bool], float] = choose_b

    def move(self, p: Pair) -> Two:
        """The new αᵢ and αⱼ."""
        p = self._with_errors(p)
        new_j = self.clip(self.unclipped(p, self.eta(p)), *self.limits(p))
        return self.new_i(p, new_j), new_j

    def new_b(self, p: Pair, new_i: float, new_j: float) -> float:
        b1, b2 = self.b1_and_b2(self._with_errors(p), p.y_i * (new_i - p.alpha_i), p.y_j * (new_j - p.alpha_j))
        return self.choose_b(b1, b2, 0 < new_i < p.C, 0 < new_j < p.C)

    def _with_errors(self, p: Pair) -> Pair:
        E_i, E_j = self.errors(p)
        return p._replace(E_i=E_i, E_j=E_j)


RIGHT = Recipe()


@dataclass(frozen=True)
class Slip:
    name: str
    advice: str
    recipe: Recipe = RIGHT  # a slip that lies outside the step itself has the right one
    other_forms: tuple[Recipe, ...] = ()

    @property
    def recipes(self) -> tuple[Recipe, ...]:
        return () if self.recipe is RIGHT else (self.recipe, *self.other_forms)

    def __reduce__(self) -> tuple[Callable[[str], "Slip"], tuple[str]]:
        return _named, (self.name,)  # its recipe holds lambdas, which can't be pickled


def _named(name: str) -> Slip:
    return next(slip for slip in SLIPS.values() if slip.name == name)


def _errors_of_labels(at_zero: int) -> Recipe:
    def error(E: float, y: float) -> float:
        f = E + y
        return (at_zero if f == 0 else math.copysign(1, f)) - y

    return Recipe(errors=lambda p: (error(p.E_i, p.y_i), error(p.E_j, p.y_j)))


SLIPS = {
    # ---- The clip
    "no clip": Slip(
        "a missing clip",
        "Raise αⱼ to L if it is below, and lower it to H if it is above, before αᵢ is worked out.",
        Recipe(clip=lambda alpha, L, H: alpha),
    ),
    "no L": Slip(
        "a clip that ignores L", "αⱼ must also be raised to L if it is below.", Recipe(clip=lambda a, L, H: min(a, H))
    ),
    "no H": Slip(
        "a clip that ignores H", "αⱼ must also be lowered to H if it is above.", Recipe(clip=lambda a, L, H: max(a, L))
    ),
    "box": Slip(
        "a clip to [0, C] in place of [L, H]",
        "[0, C] keeps αⱼ in the box, but αᵢ moves with it and must stay in too.",
        Recipe(limits=lambda p: (0, p.C)),
    ),
    "always L": Slip(
        "L and H swapped in the clip",
        "The clip is min(max(αⱼ, L), H). With the two exchanged, it always gives L.",
        Recipe(clip=lambda alpha, L, H: L),
    ),
    "always H": Slip(
        "L and H swapped, so the clip always gives H",
        "The clip is min(max(αⱼ, L), H).",
        Recipe(clip=lambda alpha, L, H: H),
    ),
    "far end": Slip(
        "L and H swapped in the clip's tests",
        "Test for αⱼ > H and αⱼ < L, and leave any value between them as it is.",
        Recipe(clip=lambda alpha, L, H: L if alpha > L else H),
    ),
    "cases swapped": Slip(
        "the two cases of L and H swapped",
        "Equal labels keep the sum αᵢ + αⱼ, and different labels keep the difference.",
        Recipe(limits=lambda p: limits(p, p.y_i != p.y_j)),
    ),
    "always different": Slip(
        "the L and H of different labels used for every pair",
        "Equal labels need their own L and H, since they keep the sum.",
        Recipe(limits=lambda p: limits(p, False)),
    ),
    "always equal": Slip(
        "the L and H of equal labels used for every pair",
        "Different labels need their own L and H, since they keep the difference.",
        Recipe(limits=lambda p: limits(p, True)),
    ),
    "i for j": Slip(
        "αᵢ − αⱼ in L and H",
        "These are limits for αⱼ, so they use αⱼ − αᵢ.",
        Recipe(limits=lambda p: RIGHT.limits(p._replace(alpha_i=p.alpha_j, alpha_j=p.alpha_i))),
    ),
    # ---- The move of αⱼ
    "eta's sign": Slip(
        "η's sign, or that of Eᵢ − Eⱼ",
        "With η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, add yⱼ(Eᵢ − Eⱼ)/η. Some sources negate η and subtract; half of each goes downhill.",
        Recipe(eta=lambda p: -RIGHT.eta(p)),
    ),
    "one K_ij": Slip(
        "η with Kᵢⱼ taken off only once", "η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.", Recipe(eta=lambda p: p.K_ii + p.K_jj - p.K_ij)
    ),
    "plus K_ij": Slip(
        "the sign of 2Kᵢⱼ in η", "η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.", Recipe(eta=lambda p: p.K_ii + p.K_jj + 2 * p.K_ij)
    ),
    "times eta": Slip(
        "multiplying by η",
        "The move is yⱼ(Eᵢ − Eⱼ) divided by η.",
        Recipe(unclipped=lambda p, eta: RIGHT.unclipped(p, 1 / eta)),
    ),
    "no y_j": Slip(
        "a move without its yⱼ",
        "αⱼ moves by yⱼ(Eᵢ − Eⱼ)/η.",
        Recipe(unclipped=lambda p, eta: RIGHT.unclipped(p._replace(y_j=1), eta)),
    ),
    "y_i for y_j": Slip(
        "yᵢ for yⱼ in the move",
        "αⱼ moves by yⱼ(Eᵢ − Eⱼ)/η.",
        Recipe(unclipped=lambda p, eta: RIGHT.unclipped(p._replace(y_j=p.y_i), eta)),
    ),
    # ---- The errors
    "stale errors": Slip(
        "a stale cache of errors",
        "A step moves the boundary, so every point's error changes.",
        Recipe(errors=lambda p: (-p.y_i, -p.y_j)),  # never renewed; naming.py looks for the other ways
    ),
    "sign(f)": Slip(
        "sign(f) in place of f",
        "An error is f(x) − y with f itself, not the predicted label.",
        _errors_of_labels(at_zero=0),
        (_errors_of_labels(at_zero=1), _errors_of_labels(at_zero=-1)),
    ),
    "no y in E": Slip(
        "errors without their − y", "An error is f(x) − y.", Recipe(errors=lambda p: (p.E_i + p.y_i, p.E_j + p.y_j))
    ),
    "no b in E": Slip(
        "errors that leave out b",
        "b₁ and b₂ start from the old b, so f must include it.",
        Recipe(errors=lambda p: (p.E_i - p.b, p.E_j - p.b)),
    ),
    # ---- The move of αᵢ
    "i stays": Slip(
        "an old αⱼ that is a view, or is read after αⱼ is overwritten",
        "Its change then looks like 0, so αᵢ stays. Take a copy of the old value first.",
        Recipe(new_i=lambda p, new_j: p.alpha_i),
    ),
    "no labels": Slip(
        "αᵢ's change without the factor yᵢyⱼ",
        "αᵢ gains yᵢyⱼ(old αⱼ − new αⱼ), or Σαy won't stay 0.",
        Recipe(new_i=lambda p, new_j: p.alpha_i + p.alpha_j - new_j),
    ),
    "i's sign": Slip(
        "the sign of αᵢ's change",
        "αᵢ gains yᵢyⱼ(old αⱼ − new αⱼ): old minus new.",
        Recipe(new_i=lambda p, new_j: p.alpha_i - p.y_i * p.y_j * (p.alpha_j - new_j)),
    ),
    "i before the clip": Slip(
        "αᵢ worked out from the unclipped αⱼ",
        "Clip αⱼ first, and let αᵢ follow the clipped value.",
        Recipe(new_i=lambda p, new_j: RIGHT.new_i(p, RIGHT.unclipped(p, RIGHT.eta(p)))),
    ),
    # ---- b
    "b's sign": Slip(
        "b's sign",
        "f = Σ… + b goes with b₁ = b − Eᵢ − …, and Platt's f = Σ… − b with b₁ = b + Eᵢ + …. Don't mix the two.",
        Recipe(
            b1_and_b2=lambda p, d_i, d_j: (2 * p.b - b1_and_b2(p, d_i, d_j)[0], 2 * p.b - b1_and_b2(p, d_i, d_j)[1])
        ),
    ),
    "E's sign in b": Slip(
        "the sign of the error in b₁ and b₂",
        "b₁ = b − Eᵢ − yᵢΔαᵢKᵢᵢ − yⱼΔαⱼKᵢⱼ.",
        Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p._replace(E_i=-p.E_i, E_j=-p.E_j), d_i, d_j)),
    ),
    "changes' sign in b": Slip(
        "the sign of the changes of α in b₁ and b₂",
        "b₁ = b − Eᵢ − yᵢΔαᵢKᵢᵢ − yⱼΔαⱼKᵢⱼ, where Δ is new minus old.",
        Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p, -d_i, -d_j)),
    ),
    "K_ij for K_ii": Slip(
        "Kᵢⱼ for Kᵢᵢ in b₁, or for Kⱼⱼ in b₂",
        "b₁ = b − Eᵢ − yᵢΔαᵢKᵢᵢ − yⱼΔαⱼKᵢⱼ, and b₂ = b − Eⱼ − yᵢΔαᵢKᵢⱼ − yⱼΔαⱼKⱼⱼ.",
        Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p._replace(K_ii=p.K_ij), d_i, d_j)),
        (Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p._replace(K_jj=p.K_ij), d_i, d_j)),),
    ),
    "no changes in b": Slip(
        "b₁ and b₂ worked out as if α hadn't changed",
        "They need the old values of α. If those are views, or are read too late, take copies first.",
        Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p, 0, 0)),
        (
            Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p, 0, d_j)),
            Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p, d_i, 0)),
        ),
    ),
    "no old b": Slip(
        "b₁ and b₂ without the old b",
        "The errors include the old b, so b₁ = b − Eᵢ − … starts from it.",
        Recipe(b1_and_b2=lambda p, d_i, d_j: b1_and_b2(p._replace(b=0), d_i, d_j)),
    ),
    "always b1": Slip(
        "b₁ or b₂ taken for a point that isn't free",
        "b₁ is only for 0 < αᵢ < C, with strict inequalities, and b₂ likewise.",
        Recipe(choose_b=lambda b1, b2, i_is_free, j_is_free: b1),
    ),
    "always the mean": Slip(
        "the mean of b₁ and b₂ taken although a point is free",
        "A free point must be exactly on its margin. The mean is for when neither is free.",
        Recipe(choose_b=lambda b1, b2, i_is_free, j_is_free: (b1 + b2) / 2),
    ),
    "never the mean": Slip(
        "b₂ taken although neither point is free",
        "When neither multiplier is free, take the mean of b₁ and b₂.",
        Recipe(choose_b=lambda b1, b2, i_is_free, j_is_free: b1 if i_is_free else b2),
    ),
    "mean of all": Slip(
        "b averaged over all the support vectors", "Only the free ones, with 0 < α < C, are exactly on their margins."
    ),
    # ---- The start
    "start at 1": Slip(
        "a start at α = 1", "Start at α = 0. Steps keep Σαy as it is, so a start that breaks Σαy = 0 is never mended."
    ),
}
