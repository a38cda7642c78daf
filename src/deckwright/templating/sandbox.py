"""The sandbox in which layouts, manuals and expressions run."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from jinja2 import Undefined, nodes
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deckwright.templating.budget import STRETCHING_FILTERS, STRETCHING_METHODS, WALKING_FILTERS, Budget
from deckwright.templating.jinja_internals import hidden_arguments
from deckwright.templating.printing import printed, printed_if_several
from deckwright.templating.records import Missing, Record

_MAPPINGS = (Record, dict, Mapping)  # the first two only to answer quickly
_TEXT_FILTERS = ("capitalize", "lower", "replace", "string", "title", "trim", "upper")


class Sandbox(ImmutableSandboxedEnvironment):
    """Jinja2's sandbox, where a dot reads a field and no template can run without end.

    Call `restart` before each run of a template, to give it a new budget of steps.
    """

    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def __init__(self, finalize: Callable[[str], str] = lambda text: text, **options: Any) -> None:
        """`finalize` is given each value once it is text."""
        super().__init__(undefined=Missing, **options)
        self._budget = budget = Budget()
        self._finalize, self.finalize = finalize, self.print_value
        self.concat = budget.joined  # type: ignore[method-assign]
        self.filters |= {name: _of_text(self.filters[name]) for name in _TEXT_FILTERS}
        self.filters["join"] = _of_texts(self.filters["join"])
        self.filters |= {name: budget.guarded(name, self.filters[name]) for name in STRETCHING_FILTERS}
        self.filters |= {name: budget.tolled(self.filters[name]) for name in WALKING_FILTERS}
        self.filters |= {"_counted": budget.counted, "_searched": budget.made, "_joined": self._joined}
        self.filters |= {"default": _default, "d": _default}
        # What a deck prints must not change from one build to the next.
        del self.globals["lipsum"], self.filters["random"]

    def restart(self) -> None:
        self._budget.steps = 0

    def print_value(self, value: Any) -> str:
        """What `{{ value }}` writes."""
        return self._finalize(printed(self._budget.weighed(value)))

    def getattr(self, obj: Any, attribute: str) -> Any:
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

    def compile(self, source: Any, name: Any = None, filename: Any = None, *args: Any, **kwargs: Any) -> Any:
        tree = self.parse(source, name, filename) if isinstance(source, str) else source
        return super().compile(self.prepare(tree, name), name, filename, *args, **kwargs)

    def prepare(self, tree: nodes.Template, name: str | None) -> nodes.Template:
        """Loops, `in` and `~` have no hook of their own, so each is given a filter that pays for it."""
        for loop in list(tree.find_all(nodes.For)):
            loop.iter = self._filtered(loop.iter, "_counted")
        for operand in list(tree.find_all(nodes.Operand)):
            if operand.op in ("in", "notin") and not isinstance(operand.expr, nodes.Const):
                operand.expr = self._filtered(operand.expr, "_searched")
        for concat in list(tree.find_all(nodes.Concat)):
            concat.nodes = [self._filtered(part, "_joined") for part in concat.nodes]
        return tree

    def _joined(self, value: Any) -> Any:
        """One side of a `~`."""
        return printed_if_several(self._budget.weighed(value))

    def _filtered(self, value: Any, name: str) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno, environment=self)


def _of_text(function: Callable[..., Any]) -> Callable[..., Any]:
    """A filter of text, which takes a list as it prints."""
    first = hidden_arguments(function)

    @wraps(function)
    def of_text(*given: Any, **named: Any) -> Any:
        return function(*given[:first], printed_if_several(given[first]), *given[first + 1 :], **named)

    return of_text


def _of_texts(join: Callable[..., Any]) -> Callable[..., Any]:
    """The filter `join`, likewise for each item."""

    @wraps(join)
    def of_texts(context: Any, items: Any, d: Any = "", attribute: Any = None) -> Any:
        return join(context, map(printed_if_several, items) if attribute is None else items, d, attribute)

    return of_texts


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """Jinja2's filter, for which an empty field is missing too."""
    empty = isinstance(value, Undefined) or (isinstance(value, str) and not value)
    return default_value if empty or (boolean and not value) else value
