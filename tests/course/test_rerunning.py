"""Any cell is safe to run again: it shows what it showed the first time, and it spoils no other cell."""

import ast
import dis
import random
from collections import Counter

import pytest

from smoviz.observed import ObservedRun

from .lessons import NAMES, run, solved


def outline(trace):
    trace.extend()
    return trace.problem.points.X.tolist(), [(record.i, record.j) for record in trace.records], trace.final.b


def seen(ran):
    """What a cell printed, and the data behind what it showed."""
    value = ran.value
    if ran.source.startswith("lesson.predict_"):  # it reads no variable but `lesson`
        return None
    if hasattr(value, "traces"):  # a race
        return ran.printed, [outline(trace) for trace in value.traces]
    if isinstance(getattr(value, "run", None), ObservedRun):  # an explorer of someone's own code
        return ran.printed, value.run.report, value.run.log.end().tolist(), value.step
    if hasattr(value, "trace"):  # an explorer
        traces = value.model.traces if value.model else [value.trace] if value.trace is not None else []
        return ran.printed, value.X.tolist(), list(value.y), [outline(trace) for trace in traces], value.step
    if hasattr(value, "_repr_png_"):
        return ran.printed, value._repr_png_()
    return ran.printed, repr(value)


@pytest.mark.parametrize("name", NAMES)
def test_cells_show_the_same_when_run_again_backwards_and_shuffled(name):
    sources, names = [ran.source for ran in solved(name)], {}
    first = {source: seen(run(source, names)) for source in sources}
    again = sources[::-1] + random.Random(0).sample(sources, len(sources))
    assert [source for source in again if seen(run(source, names)) != first[source]] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_variable_that_passes_between_cells_is_set_by_one_cell_only(name):
    """Then no order of running can give a cell another value than it had the first time."""
    setters, passed = Counter(), set()
    for ran in solved(name):
        own = set()
        for instruction in dis.get_instructions(ran.source):
            if instruction.opname == "STORE_NAME":
                own.add(instruction.argval)
            elif instruction.opname == "LOAD_NAME" and instruction.argval not in own:
                passed.add(instruction.argval)
        setters.update(own)
        # Functions and comprehensions read the notebook's variables by other instructions.
        nodes = list(ast.walk(ast.parse(ran.source)))
        local = {node.arg for node in nodes if isinstance(node, ast.arg)}
        local |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        passed |= {node.id for node in nodes if isinstance(node, ast.Name)} - local - own
    assert [variable for variable in passed if setters[variable] > 1] == []
