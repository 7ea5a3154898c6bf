"""Each formula of slow motion checks on a calculator, and ends in the value that α alone gives."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import smoviz
from smoviz.data.datasets import EXAMPLES
from smoviz.explain.narration import caption_of
from smoviz.explain.position import Phase, Position
from tests.reference import KERNELS, RULES, awkward, gram, reads_as, sample, solve_quietly, truth

FUNCTIONS = {"max": max, "min": min, "clip": lambda a, L, H: min(max(a, L), H), "inf": float("inf"), "F": Fraction}
NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"


def formulas_of(step):
    position = Position.of(step)
    return [formula for phase in Phase for formula in caption_of(replace(position, phase=phase)).formulas]


def sides(formula):
    """What stands between its signs, as it would be typed."""
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", formula).replace(r"\infty", "inf").replace(r"\cdot", "*")
    text = re.sub(rf"\{{({NUMBER}|-?inf)\}}", r"(\1)", text.replace(r"\frac{", r"\frac{ ").replace("}{", "}/{ "))
    text = re.sub(r"\\text\{(.*?)\}", r"\1", text).replace(r"\frac", "").replace("{", "(").replace("}", ")")
    text = text.replace(") (", ")*(").replace("^", "**")
    return [side.replace("\\", "").strip() for side in re.split(r" = | \\leftarrow | \\approx | \\[gl]e ", text)]


def calculate(side):
    return eval(re.sub(NUMBER.removeprefix("-?"), r"F('\g<0>')", side), FUNCTIONS)


def is_numbers(side):
    return not re.search("[a-zA-Z]", re.sub(rf"{NUMBER}|max|min|clip|inf", "", side))


def sums(step):
    """Each sum that is printed, with the result that is printed beside it."""
    for formula in formulas_of(step):
        parts = sides(formula)
        for left, right in zip(parts, parts[1:], strict=False):
            if is_numbers(left) and re.fullmatch(rf"\({NUMBER}\)", right) and not re.fullmatch(rf"\({NUMBER}\)", left):
                yield left, right.strip("()"), r"\approx" not in formula


def checks(left, result):
    mantissa, _, exponent = result.partition("e")
    last_digit = Fraction(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return abs(calculate(left) - Fraction(result)) <= min(last_digit / 2, abs(Fraction(result)) / 2000)


@pytest.mark.parametrize("rule", ["second_order", "platt"])
@pytest.mark.parametrize("name", ["circles", "moons", "five_points", "overlapping", "imbalanced"])
def test_every_sum_of_a_built_in_set_checks_on_a_calculator(name, rule):
    trace = smoviz.solve(*EXAMPLES[name].make(), **EXAMPLES[name].options, rule=rule)
    for step in trace[:20] + trace[-60:]:
        printed = list(sums(step))
        assert len(printed) >= 11
        for left, result, claims_to_be_equal in printed:
            assert checks(left, result) or not claims_to_be_equal, (left, result)
            assert claims_to_be_equal or abs(calculate(left) - Fraction(result)) < (1e-3 if result == "0" else 1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_no_equals_sign_is_false_on_awkward_data(seed):
    X, y, options = awkward(seed)
    trace = solve_quietly(X, y, **options | {"kernel": ["linear", "rbf"][seed % 2], "max_iter": 30})
    for step in trace:
        for left, result, claims_to_be_equal in sums(step):
            assert checks(left, result) or not claims_to_be_equal, (left, result)


def results(step, K, y, C):
    """For the start of each formula, the value that it must end in."""
    i, j, old, new = step.i, step.j, step.before.alpha, step.after.alpha
    before, after = truth(old, K, y, C), truth(new, K, y, C)
    eta, v = K[i, i] + K[j, j] - 2 * K[i, j], before.v
    L, H = (old[j] - old[i], C + old[j] - old[i]) if y[i] != y[j] else (old[i] + old[j] - C, old[i] + old[j])
    free = [after.v[t] for t in (i, j) if 0 < new[t] < C]
    return {
        "gap": before.gap,
        "v_i": v[i],
        "v_j": v[j],
        "E_i": step.before.b_platt - v[i],
        "E_j": step.before.b_platt - v[j],
        "eta": eta,
        "obj_diff": -((v[i] - v[j]) ** 2) / (eta if eta > 0 else 1e-12),
        "alpha_j +": old[j] + y[j] * (v[j] - v[i]) / eta,
        "L": max(0, L),
        "H": min(C, H),
        "alpha_j": new[j],
        "alpha_i": new[i],
        "delta": y[i] * (new[i] - old[i]),
        "b_1": after.v[i],
        "b_2": after.v[j],
        "b_(Platt)": free[0] if free else (after.v[i] + after.v[j]) / 2,
        "b": after.b,
    }


@pytest.mark.parametrize("kernel", ["rbf", "sigmoid"])
@pytest.mark.parametrize("rule", RULES)
def test_every_formula_ends_in_the_steps_own_value(rule, kernel):
    X, y = sample(1, n=30)
    trace, K = smoviz.solve(X, y, C=3, kernel=kernel, rule=rule, **KERNELS[kernel]), gram(X, kernel)
    for step in trace[:60] + trace[-10:]:
        with np.errstate(divide="ignore"):
            expected = results(step, K, y, 3)
        for formula in formulas_of(step):
            name, *rest = sides(formula.partition(r" \ge ")[0].partition(r" \le ")[0])
            assert reads_as(rest[-1].strip("()"), expected["alpha_j +" if "+" in name else name]), formula
