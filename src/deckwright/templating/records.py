"""The records that a template reads, and what it gets for a name that they lack."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Undefined
from jinja2.exceptions import UndefinedError
from jinja2.utils import missing

from deckwright.findings import Problem, error, shortened, suggest


class Record(Mapping[Any, Any]):
    """Fields for a template. A field that only its siblings have is empty; any other is unknown."""

    __slots__ = ("_blank", "_fields", "_kind")

    def __init__(self, kind: str, fields: Mapping[Any, Any], blank: frozenset[str] = frozenset()) -> None:
        self._kind, self._fields, self._blank = kind, fields, blank

    def __getitem__(self, key: Any) -> Any:
        value = self._fields.get(key)
        if value is None and key not in self._fields and key not in self._blank:
            raise KeyError(key)
        return "" if value is None else value

    def __contains__(self, key: object) -> bool:
        return key in self._fields

    def __iter__(self) -> Iterator[Any]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __eq__(self, other: object) -> bool:
        if other and isinstance(other, str | int) and self._kind in ("suit", "rank", "role"):
            summary = f"`{self._kind}` is a whole record, and never equals `{other}`"
            raise Problem(
                error("bad-template", summary, hint=f"compare `card.{self._kind}`, which is its id")
            )
        return super().__eq__(other)

    def __repr__(self) -> str:
        return repr(dict(self._fields))

    def __str__(self) -> str:
        if "name" not in self._fields:
            raise UnknownName(f"`{self._kind}` holds several values", name_one_key(self))
        return str(self._fields["name"])


class Missing(StrictUndefined):
    """An unknown name. Using it is an error with a near match; `is defined` and `default` work."""

    __slots__ = ()

    def _fail(self, *_: object, **__: object) -> NoReturn:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint:
            raise UnknownName(self._undefined_hint.replace("'", "`"), "check its spelling")
        if owner is missing:
            raise UnknownName(f"`{name}` is undefined", name=str(name))
        if isinstance(owner, str | int | float):
            hint = "it is one plain value; a suit's or a rank's own fields are read as in `suit.name`"
            raise UnknownName(f"`{shortened(str(owner))}` has no field `{name}`", hint)
        if not isinstance(owner, Mapping):
            raise UnknownName(self._undefined_message.replace("'", "`"), "check its spelling, or its number")
        kind = f"`{owner._kind}`" if isinstance(owner, Record) else "this value"
        known = [*owner, *sorted(owner._blank)] if isinstance(owner, Record) else list(owner)
        hint = suggest(name, dict.fromkeys(known)) or "check its spelling"
        raise UnknownName(f"{kind} has no field `{name}`", hint)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # A dot reads a field, so `suits.items` is unknown, but `suits.items()` can mean only one thing.
        owner, name = self._undefined_obj, self._undefined_name
        if not isinstance(owner, Mapping) or name not in ("items", "keys", "values", "get"):
            self._fail()
        return getattr(owner, name)(*arguments, **keywords)

    __str__ = __iter__ = __len__ = __bool__ = __eq__ = __ne__ = __contains__ = __hash__ = _fail
    __int__ = __float__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _fail
    __lt__ = __le__ = __gt__ = __ge__ = __getitem__ = _fail_with_undefined_error = _fail


class Absent(StrictUndefined):
    """The suit, rank or role of a card that has none: false in a test, and an error to read from."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class UnknownName(UndefinedError):
    """With its remedy, or else the `name` of a variable, whose remedy depends on the template's others."""

    def __init__(self, message: str, hint: str = "", name: str = "") -> None:
        super().__init__(message)
        self.hint, self.name = hint, name


def name_one_key(fields: Iterable[object]) -> str:
    return "name one of its keys after a dot" + "".join(f", such as `{key}`" for key in list(fields)[:1])


def absent(kind: str) -> Undefined:
    return Absent(hint=f"it has no {kind}")
