"""Every program that is one small slip away from a given one."""

import ast
import copy

COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
CONFUSED_NAMES = [
    ["min", "max", "argmin", "argmax", "sum", "mean"],
    ["minimum", "maximum"],
    ["mean", "std", "var"],
    ["zeros", "ones"],
    ["abs", "sqrt", "square", "sign", "exp"],
    ["norm", "max", "sum"],
    ["up", "low", "free"],
    ["v", "alpha"],
]


def mutants(source):
    """Each is the source with one node of its syntax tree replaced. No two are the same."""
    tree = ast.parse(source)
    variables = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    variables |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    found = {ast.unparse(each) for each in variants(tree, sorted(variables))}
    return sorted(found - {ast.unparse(tree)})


def variants(node, variables):
    """The node with a slip in it, or in one of the nodes below it."""
    if not isinstance(getattr(node, "ctx", None), ast.Store):
        yield from slips(node, variables)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            for child in variants(value, variables):
                yield changed(node, **{field: child})
        elif isinstance(value, list):
            for k, part in enumerate(value):
                for child in variants(part, variables):
                    yield changed(node, **{field: [*value[:k], child, *value[k + 1 :]]})


def changed(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def confused_with(name):
    return [other for group in CONFUSED_NAMES if name in group for other in group]


def slips(node, variables):
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()
    for other in OPERATORS.get(type(node), []):
        yield other()
    match node:
        case ast.cmpop():
            yield from (other() for other in COMPARISONS)
        case ast.Constant(value=int() | float() as number):
            for other in 0, 1, 2, number + 1, number - 1, number / 2, -number:
                yield ast.parse(repr(other), mode="eval").body
        case ast.Name(id=name) if name in variables:
            yield from (ast.Name(other) for other in variables)
            yield from (ast.Constant(0), ast.Constant(1), ast.UnaryOp(ast.USub(), node))
            yield ast.Call(ast.Name("abs"), [node], [])
        case ast.Name(id=name):
            yield from (ast.Name(other) for other in confused_with(name))
        case ast.Attribute():
            yield from (changed(node, attr=other) for other in confused_with(node.attr))
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right, changed(node, left=node.right, right=node.left))
        case ast.BoolOp():
            yield from node.values
        case ast.Compare():
            yield from (ast.Constant(True), ast.Constant(False))
            terms = [node.left, *node.comparators]
            for k, operator in enumerate(node.ops):  # one half of a < b < c
                yield ast.Compare(terms[k], [operator], [terms[k + 1]])
        case ast.Call():
            yield from node.args  # such as one arm of a max
            yield changed(node, keywords=[])
            if isinstance(node.func, ast.Attribute):
                yield node.func.value
        case ast.Tuple() | ast.List():
            parts = node.elts
            for k in range(len(parts)):
                yield changed(node, elts=[*parts[:k], *parts[k + 1 :]])
            yield changed(node, elts=parts[::-1])
        case ast.AugAssign():
            yield ast.Assign([node.target], node.value, lineno=0)
        case ast.While():
            yield ast.If(node.test, node.body, [])
