"""Turns the text of an expression into its value, or into a finding at its line."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from jinja2 import Template, Undefined, nodes
from jinja2.parser import Parser

from deckwright import limits
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.nodes import shortened
from deckwright.game.scalars import as_text, as_whole, is_number
from deckwright.game.templates import Sandbox, explain

# Each name's value is made only if an expression reads it.
Scope = Mapping[str, Callable[[], Any]]

_SIGNS = {"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<=", "notin": "not in"}
_MATHS = {"min": min, "max": max, "abs": abs, "ceil": math.ceil, "floor": math.floor}


class Expression:
    def __init__(self, sandbox: Sandbox, tree: nodes.Expr) -> None:
        self._sandbox, self._tree = sandbox, tree
        found = (tree, *tree.find_all(nodes.Name))
        self.names = tuple(dict.fromkeys(node.name for node in found if isinstance(node, nodes.Name)))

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
                raise Problem(error("unknown-field", summary, where, _hint(name, scope)))
        try:
            context = {name: scope[name]() for name in self.names if name in scope}
            return _settled(vars(self._template.make_module(context))["result"])
        except Exception as fault:  # an expression can raise whatever Python can
            raise Problem(*explain(fault, where, scope)) from None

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
            for node in (self._tree, *self._tree.find_all(nodes.Getattr))
            if isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name)
            if node.node.name in ("piles", "rules", "given", "supply") and node.attr != "at"
        }
        return list(found.items())


class Calculator:
    """Parses each text once. All that it runs shares one allowance of steps."""

    def __init__(self) -> None:
        self._parsed: dict[str, Expression] = {}

    @cached_property
    def _sandbox(self) -> Sandbox:
        sandbox = Sandbox()
        sandbox.globals.update(_MATHS)
        return sandbox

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
                self._parsed[text] = Expression(self._sandbox, tree)
            except Exception as fault:
                summary = f"`{shortened(text)}` is not an expression: {explain(fault, where)[0].summary}"
                raise Problem(error("bad-expression", summary, where, _syntax_hint(text))) from None
        return self._parsed[text]

    def value(self, text: str, scope: Scope, where: Location) -> Any:
        return self.parse(text, where).value(scope, where)


def as_amount(value: Any, text: object, where: Location) -> int:
    """The value of `text` as a number of cards or components. Raises Problem."""
    number, spelt = as_whole(value), shortened(str(text))
    if number is None or number < 0:
        summary = f"`{spelt}` is {shown(value)}, which is not a whole number, 0 or more"
        hint = "round it: `7 // 2` is 3, and `ceil(7 / 2)` is 4" if number is None else "use `max(0, ...)`"
        raise Problem(error("bad-amount", summary, where, hint if is_number(value) else "give a number"))
    if number > limits.COPIES:
        raise Problem(
            error("limit", f"`{spelt}` is above the limit of {limits.COPIES:,}", where, "use fewer")
        )
    return number


def shown(value: Any) -> str:
    """A value in a message or a table."""
    if isinstance(value, Mapping):
        return shortened(str(value["name"]) if "name" in value else "a mapping")
    if isinstance(value, tuple | list):
        return shortened(f"[{', '.join(map(shown, value[:40]))}]")
    return shortened(f"{value:g}" if type(value) is float else as_text(value))


def _settled(value: Any) -> Any:
    if isinstance(value, Undefined):
        str(value)  # raises, and names what is missing
        raise ValueError("an `if` needs an `else`")
    if isinstance(value, Iterator | list | range):
        return tuple(map(_settled, value))
    if isinstance(value, float):
        if not math.isfinite(value):
            raise OverflowError("this number is too large")
        # Binary fractions miss by a hair: 0.1 * 30 is not quite 3.
        return round(value) if abs(value - round(value)) < 1e-9 else value
    if callable(value) and not isinstance(value, Mapping):
        raise ValueError("it names a function, which needs brackets after it")
    return value


def _hint(name: str, scope: Scope) -> str:
    if name == "piles":
        return "only setup steps and claims can read `piles`"
    if name in ("all", "remaining", "remainder"):
        return "to deal all that is left, write `deal: rest`"
    return suggest(
        name, scope, f"define it under `rules:`; text needs two pairs of quotes, as in \"'{name}'\""
    )


def _syntax_hint(text: str) -> str:
    if "{{" in text:
        return "write it without {{ }}"
    if text.replace(" ", "").isalpha():
        return "a rule that is text needs two pairs of quotes, as in \"'some words'\""
    if " = " in text:
        return "compare with `==`"
    return "write it like `5 if players <= 3 else 4`; inside `{ }`, one with a comma needs quotes"
