"""The rules by name, and the making of a fresh one for each run."""

from typing import Any

import numpy as np

from . import platt, rules
from .picks import Rule, RuleFactory
from .problem import Problem
from .shrinking import ActiveSet

RULES: dict[str, Rule | RuleFactory] = {
    "second_order": rules.second_order,
    "max_violating": rules.max_violating,
    "platt": platt.platt,
    "first_violator": platt.first_violator,
    "first_violator_strict": platt.first_violator_strict,
    "random": platt.random,
}


def look_up(rule: Any) -> Rule | RuleFactory:
    if callable(rule) or isinstance(rule, RuleFactory):
        return rule
    if isinstance(rule, str) and rule in RULES:
        return RULES[rule]
    raise ValueError(f"rule must be one of {', '.join(RULES)}, or a function rule(state) -> (i, j); got {rule!r}.")


def rule_name(rule: Any) -> str:
    return rule if isinstance(rule, str) else getattr(getattr(rule, "make", rule), "__name__", "your rule")


def make_rule(problem: Problem, rule: Any) -> Rule:
    settings, found = problem.settings, look_up(rule)
    seed = None if settings.random_state is None else int(settings.random_state)
    fresh = found.make(np.random.default_rng(seed)) if isinstance(found, RuleFactory) else found
    if problem.like_libsvm:
        # scikit-learn puts the class that sorts first in front, and calls it +1.
        return ActiveSet(fresh, problem, np.argsort(problem.y, kind="stable"), -1, settings.shrinking)
    return ActiveSet(fresh, problem, np.arange(len(problem))) if settings.shrinking else fresh
