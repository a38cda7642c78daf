"""Replaces the parts of Jinja2 and Python through which a template could reach a value unmeasured."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView
from typing import Any

from jinja2 import Environment
from jinja2.sandbox import SandboxedFormatter
from jinja2.utils import Namespace

from deckwright.templating.budget import Budget


class OpaqueNamespace(Namespace):
    """Jinja2's `namespace`, which does not spell out what it holds."""

    def __repr__(self) -> str:
        return "<Namespace>"


class FieldWeigher(SandboxedFormatter):
    """A dry run of `text.format(...)`, which pays for each field, however often and deeply it is named."""

    def __init__(self, environment: Environment, budget: Budget) -> None:
        super().__init__(environment)
        self._budget = budget

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return self._budget.weighed(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return ""


class _PayingView:
    """The keys or items of a mapping. Their `-` hashes its other side, and `-` is too common to intercept."""

    def __init__(self, view: Any, budget: Budget) -> None:
        self._view, self._budget = view, budget

    def __len__(self) -> int:
        return len(self._view)

    def __iter__(self) -> Iterator[Any]:
        yield from self._view

    def __reversed__(self) -> Iterator[Any]:
        yield from reversed(list(self._view))

    def __contains__(self, item: object) -> bool:
        return item in self._view

    def __repr__(self) -> str:
        return repr(self._view)

    def __sub__(self, other: Iterable[Any]) -> Any:
        return self._budget.walked(self._view) - self._budget.walked(other)

    def __rsub__(self, other: Iterable[Any]) -> Any:
        return self._budget.walked(other) - self._budget.walked(self._view)


class _PayingKeys(_PayingView, KeysView[Any]):
    pass


class _PayingItems(_PayingView, ItemsView[Any, Any]):
    pass


def paying_view(result: Any, budget: Budget) -> Any:
    """What a mapping's method gives."""
    if isinstance(result, KeysView):
        return _PayingKeys(result, budget)
    return _PayingItems(result, budget) if isinstance(result, ItemsView) else result
