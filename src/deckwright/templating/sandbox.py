"""The sandbox in which layouts, manuals and expressions run."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Any

from jinja2 import Environment, Undefined, nodes, pass_context, pass_environment
from jinja2.environment import TemplateModule
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deckwright.templating import names
from deckwright.templating.budget import (
    SHALLOW_FILTERS,
    STRETCHING_FILTERS,
    STRETCHING_METHODS,
    WALKING_FILTERS,
    Budget,
    TooDeep,
)
from deckwright.templating.extent import SIMPLE, TEXTS
from deckwright.templating.jinja_internals import hidden_arguments
from deckwright.templating.printing import printed, printed_if_several
from deckwright.templating.records import Missing, Record
from deckwright.templating.rewriting import add_tolls, flatten_chains
from deckwright.templating.stand_ins import FieldWeigher, OpaqueNamespace, paying_view

_MAPPINGS = (Record, dict, Mapping)  # the first two only to answer quickly
_NO_MAPPINGS = frozenset((LoopContext, OpaqueNamespace, TemplateModule))  # likewise
_TEXT_FILTERS = ("capitalize", "lower", "replace", "string", "title", "trim", "upper")
_NAMED_FIELD = re.compile(r"\{[^:!{}]")  # in a format
_STRETCHING_OWNERS = (*TEXTS, int, list, tuple)
_JINJAS_KEYWORDS = ("_loop_vars", "_block_vars")  # which it adds to a call within a loop or a block
_FILE_STEPS = 10  # what it costs to include or import a file


class Sandbox(ImmutableSandboxedEnvironment):
    """Jinja2's sandbox, where a dot reads a field and no template can run without end.

    Call `restart` before each run of a template, to give it a new budget of steps.
    """

    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def __init__(self, finalize: Callable[[str], str] = lambda text: text, **options: Any) -> None:
        """`finalize` is given each value once it is text."""
        super().__init__(undefined=Missing, **options)
        self.budget = budget = Budget()
        self._finalize, self.finalize = finalize, self.print_value
        self.concat = budget.joined  # type: ignore[method-assign]
        self.filters |= {name: _of_text(self.filters[name]) for name in _TEXT_FILTERS}
        self.filters |= names.FILTERS
        self.filters["join"] = _of_texts(self.filters["join"])
        self.filters["sum"], self.filters["attr"] = self._sum, self._weighing_result(self.filters["attr"])
        self.filters |= {name: budget.guarded(name, self.filters[name]) for name in STRETCHING_FILTERS}
        self.filters |= {name: budget.tolled(self.filters[name]) for name in WALKING_FILTERS}
        self.filters |= {"default": _default, "d": _default}
        self.filters |= {"_counted": budget.counted, "_walked": budget.walked, "_joined": self._joined}
        self.filters |= {"_scanned": budget.made, "_searched": budget.searched}
        self.filters |= {"_loaded": self._loaded_file, "_chained": self._chained}
        self.globals["namespace"] = OpaqueNamespace
        # What a deck prints must not change from one build to the next.
        del self.globals["lipsum"], self.filters["random"]
        # The filters and tests that pay for what they are given, or need not.
        self._paying = {self.filters[name] for name in (*STRETCHING_FILTERS, *SHALLOW_FILTERS)}
        self._paying |= {function for name, function in self.filters.items() if name.startswith("_")}
        comparing = {"in", "eq", "ne", "lt", "le", "gt", "ge", "lower", "upper", "filter", "test"}
        comparing |= {"divisibleby", "odd", "even"}  # for text, `%` is a format
        self._paying |= set(self.tests.values()) - {self.tests[name] for name in comparing}

    def restart(self) -> None:
        self.budget.steps = 0

    def print_value(self, value: Any) -> str:
        """What `{{ value }}` writes."""
        return self._finalize(printed(self.budget.weighed(value)))

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) not in _NO_MAPPINGS and isinstance(obj, _MAPPINGS):
            return self._entry(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if type(argument) is int and type(obj) in (list, tuple, str):
            return super().getitem(obj, argument)
        if type(argument) is not str:
            self.budget.walked(argument)
        if isinstance(obj, _MAPPINGS):
            return self._entry(obj, argument)
        # This is how a filter's `attribute` reaches into a namespace, which hid what it holds.
        return self.budget.walked(super().getitem(obj, argument))

    def _entry(self, mapping: Any, key: Any) -> Any:
        try:
            return mapping[key]
        except KeyError:
            return self.undefined(obj=mapping, name=key)

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        budget = self.budget
        budget.spend()
        if type(obj) is Macro:
            return budget.made(super().call(context, obj, *args, **kwargs))
        named = {name: kwargs[name] for name in kwargs if name not in _JINJAS_KEYWORDS} if kwargs else {}
        for value in (*args, *named.values()) if named else args:
            if type(value) not in SIMPLE:
                budget.walked(value)
        if isinstance(obj, Missing):
            return paying_view(obj(*args, **named), budget)
        method = getattr(obj, "__wrapped__", obj)
        owner, name = getattr(method, "__self__", None), getattr(method, "__name__", None)
        if isinstance(owner, _STRETCHING_OWNERS):
            args = tuple(budget.walked(list(it)) if isinstance(it, Iterator) else it for it in args)
            self._before_method(owner, name, args, named)
        result = super().call(context, obj, *args, **kwargs)
        return paying_view(result, budget) if isinstance(owner, dict) else budget.made(result)

    def _before_method(self, owner: Any, name: Any, args: tuple[Any, ...], named: dict[str, Any]) -> None:
        if name in ("format", "format_map"):
            self.budget.before_format(owner, [*args, *named.values()])
            if _NAMED_FIELD.search(owner):
                fields = args[0] if name == "format_map" and args else named
                FieldWeigher(self, self.budget).vformat(owner, args, fields)
        elif name == "translate" and args and isinstance(args[0], dict):
            self.budget.before_stretch(owner, [it for it in args[0].values() if isinstance(it, str)])
        elif name in STRETCHING_METHODS:
            self.budget.before_stretch(owner, [*args, *named.values()])
        elif name in ("count", "index"):
            self.budget.walked(owner)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is float or type(right) is float or (operator == "+" and type(left) is int):
            return self.binop_table[operator](left, right)
        self.budget.before_operator(operator, left, right)
        return self.budget.made(self.binop_table[operator](left, right))

    def parse(self, source: str, name: str | None = None, filename: str | None = None) -> nodes.Template:
        try:
            tree = super().parse(source, name, filename)
        except RecursionError:
            raise TooDeep from None
        flatten_chains(tree)
        return tree

    def compile(self, source: Any, name: Any = None, filename: Any = None, *args: Any, **kwargs: Any) -> Any:
        tables: list[dict[str, Any]] = [self.filters, self.tests]
        for table in tables:  # here, so that it covers those that others have added
            for key, function in list(table.items()):
                if function not in self._paying:
                    table[key] = self.budget.inspected(function)
                    self._paying.add(table[key])
        tree = self.parse(source, name, filename) if isinstance(source, str) else source
        try:
            return super().compile(self.prepare(tree, name), name, filename, *args, **kwargs)
        except (RecursionError, MemoryError):
            raise TooDeep from None
        except SyntaxError as fault:  # Python's own, about the code that Jinja2 wrote
            if str(fault).startswith("too many"):
                raise TooDeep from None
            raise

    def prepare(self, tree: nodes.Template, name: str | None) -> nodes.Template:
        """The tree that is compiled."""
        add_tolls(tree)
        return tree

    def _joined(self, value: Any) -> Any:
        """One side of a `~`."""
        return printed_if_several(self.budget.weighed(value))

    @pass_context
    def _loaded_file(self, _: Context, name: Any) -> Any:
        """The name of a file to include. Taking the context keeps Jinja2 from running this only once."""
        self.budget.spend(_FILE_STEPS)
        return self.budget.walked(name)

    @pass_context
    def _chained(self, context: Context, value: Any, signs: tuple[str, ...], *terms: Any) -> Any:
        for sign, term in zip(signs, terms, strict=True):
            value = self.call_binop(context, sign, value, term)
        return value

    @pass_environment
    def _sum(self, _: Environment, iterable: Any, attribute: Any = None, start: Any = 0) -> Any:
        terms = list(iterable if attribute is None else map(make_attrgetter(self, attribute), iterable))
        if not isinstance(start, int | float):
            self.budget.before_sum(terms)
        return self.add_up(terms, start)

    def add_up(self, terms: list[Any], start: Any) -> Any:
        """What the filter `sum` gives."""
        return sum(terms, start)

    def _weighing_result(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return wraps(function)(lambda *given, **named: self.budget.walked(function(*given, **named)))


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
