"""Which variables each line of a function assigns to. It is read from the bytecode, as there may be no source."""

import dis
from collections import defaultdict
from types import CodeType
from typing import NamedTuple

LOADS = ("LOAD_FAST", "LOAD_NAME", "LOAD_GLOBAL", "LOAD_DEREF")
STORES = ("STORE_FAST", "STORE_NAME", "STORE_GLOBAL", "STORE_DEREF")

Path = tuple[str, ...]  # a variable, then attributes or keys: self.alpha is ("self", "alpha")


class Target(NamedTuple):
    path: Path
    is_item: bool = False  # as in alpha[j] = …
    is_local: bool = False


def targets_by_line(code: CodeType) -> dict[int, list[Target]]:
    targets: dict[int, list[Target]] = defaultdict(list)
    # A store to `self.alpha[j]` is matched to the load of `self`, which begins at the same line and column.
    loaded: dict[tuple[int, int | None], list[str]] = {}
    path: list[str] = []  # that is being loaded
    for instruction in dis.get_instructions(code):
        name, argument, position = instruction.opname, instruction.argval, instruction.positions
        if position is None or position.lineno is None or name == "EXTENDED_ARG":
            continue
        line, start = position.lineno, (position.lineno, position.col_offset)
        variables = argument if isinstance(argument, tuple) else (argument,)  # Python 3.13 joins two instructions
        if name.startswith(STORES):
            stored = variables[:1] if "LOAD" in name else variables
            targets[line] += [Target((each,), is_local=name.startswith("STORE_FAST")) for each in stored]
        if name.startswith(LOADS) or name == "STORE_FAST_LOAD_FAST":
            if len(variables) == 2:  # the second has no position of its own
                loaded[start] = [variables[0]]
                start = line, None
            path = loaded[start] = [variables[-1]]
        elif name == "LOAD_ATTR" or (name == "LOAD_CONST" and isinstance(argument, str)):
            path.append(argument)
        elif name in ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE"):
            owner = tuple(loaded.get(start) or loaded.get((line, None), ()))
            if owner:
                targets[line].append(
                    Target((*owner, argument)) if name == "STORE_ATTR" else Target(owner, is_item=True)
                )
            path = []
        elif name != "BINARY_SUBSCR" and instruction.argrepr != "[]":
            path = []
    return targets


def spinning_lines(code: CodeType) -> set[int | None]:
    """`while True: pass` jumps to itself, and Python 3.11 reports no line for that."""
    jumps = [each for each in dis.get_instructions(code) if each.opname == "JUMP_BACKWARD"]
    return {jump.positions.lineno for jump in jumps if jump.positions and jump.argval == jump.offset}


def has_while_loop(code: CodeType) -> bool:
    instructions = {instruction.offset: instruction for instruction in dis.get_instructions(code)}
    jumps_back = (each for each in instructions.values() if "BACKWARD" in each.opname)
    return any(instructions[jump.argval].opname != "FOR_ITER" for jump in jumps_back)
