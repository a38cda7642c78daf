"""The sandbox in which layouts, manuals and expressions run, and the records that they read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from jinja2 import Undefined, nodes
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deckwright.templating.budget import STRETCHING_FILTERS, STRETCHING_METHODS, WALKING_FILTERS, Budget
from deckwright.templating.printing import printed
from deckwright.templating.records import Missing, Record

if TYPE_CHECKING:
    pass

_CHEAP = (nodes.TemplateData, nodes.Const, nodes.Sub, nodes.Div, nodes.Neg, nodes.Call)  # or paid for already


_MAPPINGS = (Record, dict, Mapping)  # the first two only to answer quickly


class Sandbox(ImmutableSandboxedEnvironment):
    """Jinja2's sandbox, where a dot reads a field and no template can run without end.

    Call `restart` before each run of a template, to give it a new allowance of steps.
    """

    weighs_output = False  # true in a subclass that pays for what `{{ }}` writes as it writes it
    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def __init__(self, **options: Any) -> None:
        super().__init__(undefined=Missing, **options)
        self._budget = budget = Budget()
        self.concat = budget.joined  # type: ignore[method-assign]
        self.filters |= {name: budget.guarded(name, self.filters[name]) for name in STRETCHING_FILTERS}
        self.filters |= {name: budget.tolled(self.filters[name]) for name in WALKING_FILTERS}
        self.filters |= {"_counted": budget.counted, "_weighed": budget.weighed, "_text": self._text}
        self.filters["_searched"] = budget.made
        self.filters |= {"default": _default, "d": _default}
        # What a deck prints must not change from one build to the next.
        del self.globals["lipsum"], self.filters["random"]

    def restart(self) -> None:
        self._budget.steps = 0

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is Record and (value := obj._fields.get(attribute)) is not None:
            return value  # most reads, answered without three more calls
        if isinstance(obj, _MAPPINGS):
            return self.getitem(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, _MAPPINGS):
            return super().getitem(obj, argument)
        try:
            return obj[argument]
        except KeyError:
            return self.undefined(obj=obj, name=argument)

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        budget = self._budget
        budget.spend()
        if isinstance(obj, Missing):
            return obj(*args, **{name: value for name, value in kwargs.items() if name[0] != "_"})
        if type(obj) is not Macro:
            method = getattr(obj, "__wrapped__", obj)
            owner, name = getattr(method, "__self__", None), getattr(method, "__name__", None)
            if isinstance(owner, str) and name in ("format", "format_map"):
                budget.before_format(owner, args)
            elif isinstance(owner, str | int) and name in STRETCHING_METHODS:
                budget.before_stretch(owner, args)
        return budget.made(super().call(context, obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is float or type(right) is float:
            return self.binop_table[operator](left, right)
        self._budget.before_operator(operator, left, right)
        return self._budget.made(self.binop_table[operator](left, right))

    def _generate(self, source: nodes.Template, *args: Any, **kwargs: Any) -> str:
        for loop in list(source.find_all(nodes.For)):
            loop.iter = self._through("_counted", loop.iter)
        for operand in list(source.find_all(nodes.Operand)):
            if operand.op in ("in", "notin") and not isinstance(operand.expr, nodes.Const):
                operand.expr = self._through("_searched", operand.expr)
        for writing in list(
            source.find_all(nodes.Concat if self.weighs_output else (nodes.Output, nodes.Concat))
        ):
            assert isinstance(writing, nodes.Output | nodes.Concat)
            name = "_text" if isinstance(writing, nodes.Concat) else "_weighed"
            writing.nodes = [
                part if isinstance(part, _CHEAP) else self._through(name, part) for part in writing.nodes
            ]
        return super()._generate(source, *args, **kwargs)

    def _text(self, value: Any) -> Any:
        """One side of a `~`."""
        value = self._budget.weighed(value)
        return printed(value) if type(value) in (list, tuple, dict) else value

    def _through(self, name: str, value: Any) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno, environment=self)


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """Jinja2's filter, for which an empty field is missing too."""
    empty = isinstance(value, Undefined) or (isinstance(value, str) and not value)
    return default_value if empty or (boolean and not value) else value
