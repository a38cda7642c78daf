"""Turns the text of an expression into its value, or into a finding at its line."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from jinja2 import Template, Undefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error, shortened, suggest, warning
from deckwright.game.scalars import as_text, as_whole, is_number
from deckwright.rules.expressions.every_copy import (
    CopiesSandbox,
    PickedCard,
    copies_of,
    giving_single,
    single,
)
from deckwright.templating.budget import TooDeep
from deckwright.templating.hints import explain
from deckwright.templating.rewriting import filtered, flatten_chains

# Each name's value is made only if an expression reads it.
Scope = Mapping[str, Callable[[], Any]]
_Node = TypeVar("_Node", bound=nodes.Node)

_SIGNS = {"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<=", "notin": "not in"}
_MATHS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
}


class Selection(list[Any]):
    """The different cards that match a selector."""


def usage(function: Callable[..., Any], example: str) -> Callable[[], Any]:
    """A scope's entry for a function, which answers arguments of the wrong kind with an example."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except TypeError:
            summary = f"`{example.partition('(')[0]}` cannot use what is in its brackets"
            raise Problem(error("bad-expression", summary, None, f"write it like {example}")) from None

    return lambda: call


def scope_of(values: Mapping[str, Any]) -> Scope:
    """For values that are made already."""
    return {name: partial(values.get, name) for name in values}


class _ExpressionSandbox(CopiesSandbox):
    def __init__(self) -> None:
        super().__init__()
        self.globals.update({name: giving_single(function) for name, function in _MATHS.items()})
        self.filters |= {
            "_position": _position,
            "_listed": _listed,
            "length": self._length,
            "count": self._length,
        }
        self.uncounted: dict[Location, Finding] = {}
        self.where: Location | None = None  # of the expression that is running

    def prepare(self, tree: nodes.Template, name: str | None) -> nodes.Template:
        for comparison in super().prepare(tree, name).find_all(nodes.Compare):
            if all(one.op in ("eq", "ne") for one in comparison.ops):
                sides: list[nodes.Compare | nodes.Operand] = [comparison, *comparison.ops]
                if not any(isinstance(side.expr, nodes.Const) for side in sides):
                    for side in sides:
                        side.expr = filtered(side.expr, "_listed")
        return tree

    def _length(self, items: Any) -> int:
        cards = (
            items if isinstance(items, list | tuple) and items and isinstance(items[0], PickedCard) else ()
        )
        if self.where and (copies := sum(map(copies_of, self.budget.made(cards)))) != len(cards):
            summary = "`length` counts each card once here, however many copies it has"
            hint = (
                "count copies with `| sum(attribute='count')`, "
                "or different cards with `| map(attribute='id') | list | length`"
            )
            detail = f"it gives {len(cards)}, and there are {copies} copies"
            finding = warning("copies-uncounted", summary, self.where, hint, detail=detail)
            self.uncounted.setdefault(self.where, finding)
        return len(items)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "+" and isinstance(left, list | tuple) and isinstance(right, list | tuple):
            left, right = list(left), list(right)
        return super().call_binop(context, operator, left, right)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if is_number(obj):
            hint = "a pile's size is its total; ask for a part with count('hands.1')"
            raise Problem(error("unknown-field", f"the number {obj} has no part `{argument}`", None, hint))
        if isinstance(obj, tuple | list) and type(argument) is int and not -len(obj) <= argument < len(obj):
            raise _no_entry(f"the list {shown(obj)} has no entry {argument}")
        return super().getitem(obj, argument)


def _position(key: Any) -> Any:
    """`table[players - 3]` must not wrap round to the last entry when two play."""
    if type(key) is int and key < 0:
        raise _no_entry(f"this asks for entry {key} of a list")
    return key


def _listed(value: Any) -> Any:
    """A rule's list is kept as a tuple, and must still equal the same list when that is written out."""
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


def _no_entry(summary: str) -> Problem:
    hint = "the first entry is 0; or write the rule as `{2: 7, 3: 6}`, and read it with `[players]`"
    return Problem(error("bad-value", summary, None, hint))


def _find(tree: nodes.Node, kind: type[_Node]) -> list[_Node]:
    """Jinja's `find_all` leaves out the root."""
    return [node for node in (tree, *tree.find_all(kind)) if isinstance(node, kind)]


class Expression:
    """A parsed expression, to be worked out in any scope."""

    def __init__(self, sandbox: _ExpressionSandbox, tree: nodes.Expr, text: str = "") -> None:
        self._sandbox, self._tree, self.text = sandbox, tree, text
        self.names = tuple(dict.fromkeys(node.name for node in _find(tree, nodes.Name)))

    @cached_property
    def _template(self) -> Template:
        tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), self._tree, lineno=1)], lineno=1)
        tree.set_environment(self._sandbox)
        return self._sandbox.from_string(tree)

    def value(self, scope: Scope, where: Location) -> Any:
        """Raises Problem."""
        for name in self.names:
            if name not in scope and name not in self._sandbox.globals:
                summary = f"there is no rule or value `{name}`"
                raise Problem(error("unknown-field", summary, where, self._hint(name, scope)))
        try:
            context = {name: scope[name]() for name in self.names if name in scope}
            self._sandbox.where = where
            result = vars(self._template.make_module(context))["result"]
            return _plain_value(single(self._sandbox.budget.walked(result)))
        except Exception as fault:  # an expression can raise whatever Python can
            raise Problem(*explain(fault, where, scope)) from None

    def _hint(self, name: str, scope: Scope) -> str:
        if name == "piles":
            return "only setup steps and claims can read `piles`"
        if name in ("all", "remaining", "remainder"):
            return "to deal all that is left, write `deal: rest`"
        if "piles" in scope and name in scope["piles"]():
            return f"that pile's size is `piles.{name}`; a function takes it in quotes, as in count('{name}')"
        calls, bare = _find(self._tree, nodes.Call), nodes.Name(name, "load")
        if any(isinstance(one, nodes.Compare) and one.expr == bare for call in calls for one in call.args):
            return f"select cards with one `=`, as in {name}=3, {name}=at_least(4) or {name}=['a', 'b']"
        if any(one.value == bare for call in calls for one in call.kwargs):
            return f"put text in quotes: '{name}'"
        otherwise = f"define it under `rules:`; text needs two pairs of quotes, as in \"'{name}'\""
        return suggest(name, scope, otherwise)

    @cached_property
    def sides(self) -> list[tuple[str, Expression]]:
        """What a comparison compares, each side after its sign. Empty for any other expression."""
        if not isinstance(self._tree, nodes.Compare):
            return []
        rest = [(f" {_SIGNS.get(one.op, one.op)} ", one.expr) for one in self._tree.ops]
        return [(sign, Expression(self._sandbox, tree)) for sign, tree in [("", self._tree.expr), *rest]]

    @cached_property
    def reads(self) -> list[tuple[str, Expression]]:
        """The piles and rules that it names."""
        found = {
            f"{node.node.name}.{node.attr}": Expression(self._sandbox, node)
            for node in _find(self._tree, nodes.Getattr)
            if isinstance(node.node, nodes.Name)
            if node.node.name in ("piles", "rules", "given", "supply") and node.attr != "at"
        }
        return list(found.items())


class Calculator:
    """A parser that reads each text once. Its expressions share one budget of steps."""

    def __init__(self) -> None:
        self._parsed: dict[str, Expression] = {}

    @cached_property
    def _sandbox(self) -> _ExpressionSandbox:
        return _ExpressionSandbox()

    @property
    def warnings(self) -> list[Finding]:
        """About the expressions that have been worked out."""
        return list(self._sandbox.uncounted.values()) if self._parsed else []

    @contextmanager
    def budget_of_its_own(self) -> Iterator[None]:
        """For an expression that is run many times over."""
        budget = self._sandbox.budget
        spent, budget.steps = budget.steps, 0
        try:
            yield
        finally:
            budget.steps = spent

    def parse(self, text: str, where: Location) -> Expression:
        """Raises Problem."""
        if text not in self._parsed:
            if len(text) > limits.EXPRESSION:
                summary = f"this expression is longer than the limit of {limits.EXPRESSION:,} characters"
                raise Problem(error("limit", summary, where, "split it into several rules"))
            try:
                parser = Parser(self._sandbox, text, state="variable")
                tree = parser.parse_expression()
                if not parser.stream.eos:
                    parser.fail(f"`{parser.stream.current.value}` is unexpected")
                flatten_chains(holder := nodes.ExprStmt(tree))
                for node in _find(holder, nodes.Getitem):
                    if isinstance(node.arg, nodes.Sub | nodes.Name):
                        node.arg = filtered(node.arg, "_position")
                self._parsed[text] = Expression(self._sandbox, cast(nodes.Expr, holder.node), text)
            except (RecursionError, TooDeep):
                raise Problem(*explain(TooDeep(), where)) from None
            except Exception as fault:
                summary = f"`{shortened(text)}` is not an expression: {explain(fault, where)[0].summary}"
                raise Problem(error("bad-expression", summary, where, _syntax_hint(text))) from None
        return self._parsed[text]


def as_amount(value: Any, text: object, where: Location) -> int:
    """The value of `text` as a number of cards or components. Raises Problem."""
    number, spelt = as_whole(value), shortened(str(text))
    if number is None or number < 0:
        summary = f"`{spelt}` is {shown(value)}, which is not a whole number, 0 or more"
        hint = "round it: `7 // 2` is 3, and `ceil(7 / 2)` is 4" if number is None else "use `max(0, ...)`"
        if isinstance(value, Mapping):
            hint = f"pick an entry, as in `{spelt}[players]`"
        elif not is_number(value):
            hint = "give a number"
        raise Problem(error("bad-amount", summary, where, hint))
    if number > limits.COPIES:
        summary = f"`{spelt}` is above the limit of {limits.COPIES:,}"
        raise Problem(error("limit", summary, where, "use fewer"))
    return number


def as_truth(value: Any, where: Location) -> bool:
    """A sum that was never compared with anything must not pass as true. Raises Problem."""
    if value not in (True, False):
        summary = f"this comes to `{shown(value)}`, which is neither true nor false"
        hint = "compare it with something, using `==` or `>=`"
        raise Problem(error("bad-expression", summary, where, hint))
    return bool(value)


def shown(value: Any) -> str:
    """A value in a message or a table."""
    value = single(value)
    if isinstance(value, Mapping):
        return shortened(str(value["name"]) if "name" in value else "a mapping")
    if isinstance(value, tuple | list):
        return shortened(f"[{', '.join(map(shown, value[:40]))}]")
    return shortened(f"{value:g}" if type(value) is float else as_text(value))


def _plain_value(value: Any) -> Any:
    if isinstance(value, Undefined):
        str(value)  # raises, and names what is missing
        raise ValueError("an `if` needs an `else`")
    if isinstance(value, Iterator | list | range) and not isinstance(value, Selection):
        return tuple(map(_plain_value, value))
    if isinstance(value, float) and copies_of(value) == 1:
        if not math.isfinite(value):
            raise OverflowError("this number is too large")
        # A root cannot be exact, so its square may miss a whole number by a hair.
        return round(value) if math.isclose(value, round(value), rel_tol=1e-14) else value
    if callable(value) and not isinstance(value, Mapping):
        raise ValueError("it names a function, which needs brackets after it")
    return value


def _syntax_hint(text: str) -> str:
    if "{{" in text:
        return "write it without {{ }}"
    if text.replace(" ", "").isalpha():
        return "a rule that is text needs two pairs of quotes, as in \"'some words'\""
    if " = " in text:
        return "compare with `==`"
    return "write it like `5 if players <= 3 else 4`; inside `{ }`, one with a comma needs quotes"
