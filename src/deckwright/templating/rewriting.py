"""Rewrites a parsed template, where Jinja2 has no hook for what the sandbox must do."""

from collections.abc import Iterable
from typing import Any

from jinja2 import nodes

from deckwright import limits
from deckwright.templating.budget import TooDeep

_LONG = 20  # operations in a row; Jinja2 and Python each spend stack on every one
_SCALAR = (nodes.Const, nodes.Sub, nodes.Div, nodes.FloorDiv, nodes.Pow, nodes.UnaryExpr, nodes.Compare)
_LOADING = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)


def filtered(value: Any, name: str, arguments: Iterable[nodes.Expr] = ()) -> nodes.Filter:
    place = {"lineno": value.lineno, "environment": value.environment}
    return nodes.Filter(value, name, list(arguments), [], None, None, **place)


def flatten_chains(tree: nodes.Node) -> None:
    """`a + b + c + ...` is parsed one level deeper for each term. Long ones are made shallow, in place.

    Raises TooDeep for any other long chain, which Jinja2 would take minutes to compile.
    """
    waiting = [(tree, 0)]
    while waiting:
        parent, depth = waiting.pop()
        if depth > limits.NESTING:
            raise TooDeep
        depth += isinstance(parent, nodes.Expr) and not isinstance(parent, nodes.CondExpr)
        for name, child in list(parent.iter_fields()):
            if isinstance(child, nodes.BinExpr):
                setattr(parent, name, _flattened(child))
            elif isinstance(child, list):
                child[:] = [_flattened(one) if isinstance(one, nodes.BinExpr) else one for one in child]
        waiting += [(child, depth) for child in parent.iter_child_nodes()]


def _flattened(last: nodes.BinExpr) -> nodes.Expr:
    logical = (nodes.And, nodes.Or)
    links: list[nodes.BinExpr] = []
    first: nodes.Expr = last
    while isinstance(first, nodes.BinExpr):
        if type(first) is not type(last) and (isinstance(first, logical) or isinstance(last, logical)):
            break
        links.append(first)
        first = first.left
    if len(links) <= _LONG:
        return last
    terms = [link.right for link in reversed(links)]
    if isinstance(last, logical):
        return _balanced(last, [first, *terms])
    signs = tuple(link.operator for link in reversed(links))
    return filtered(first, "_chained", [nodes.Const(signs, environment=last.environment), *terms])


def _balanced(like: nodes.BinExpr, terms: list[nodes.Expr]) -> nodes.Expr:
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    left, right = _balanced(like, terms[:half]), _balanced(like, terms[half:])
    return type(like)(left, right, lineno=like.lineno, environment=like.environment)


def add_tolls(tree: nodes.Node) -> None:
    """Gives a filter that pays for it to each loop, `~`, comparison, key and included file."""
    kinds = (nodes.For, nodes.Concat, nodes.Compare, nodes.Pair, nodes.Slice, *_LOADING)
    node: nodes.Node
    for node in list(tree.find_all(kinds)):
        if isinstance(node, nodes.For):
            node.iter = filtered(node.iter, "_counted")
        elif isinstance(node, nodes.Concat):
            node.nodes = [filtered(part, "_joined") for part in node.nodes]
        elif isinstance(node, nodes.Compare):
            _toll_comparison(node)
        elif isinstance(node, nodes.Pair):
            node.key = _walked(node.key)
        elif isinstance(node, nodes.Slice):
            node.start, node.stop, node.step = map(_walked, (node.start, node.stop, node.step))
        elif isinstance(node, _LOADING):
            node.template = filtered(node.template, "_loaded")


def _toll_comparison(comparison: nodes.Compare) -> None:
    """Two values are compared only as far as the smaller goes, so one side pays."""
    before: nodes.Compare | nodes.Operand = comparison
    for operand in comparison.ops:
        plain = isinstance(before.expr, _SCALAR)
        if operand.op in ("in", "notin"):
            before.expr = _walked(before.expr)
            if not isinstance(operand.expr, nodes.Const):
                operand.expr = filtered(operand.expr, "_scanned" if plain else "_searched")
        elif not plain:
            operand.expr = _walked(operand.expr)
        before = operand


def _walked(value: Any) -> Any:
    return value if value is None or isinstance(value, _SCALAR) else filtered(value, "_walked")
