"""The sandbox in which layouts, manuals and expressions run, and the records that they read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, KeysView, Mapping, ValuesView
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from jinja2 import StrictUndefined, TemplateNotFound, TemplateSyntaxError, Undefined, nodes
from jinja2.exceptions import SecurityError, UndefinedError
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing

from deckwright.findings import Finding, Location, Problem, error, suggest
from deckwright.game import advice
from deckwright.game.allowance import (
    STRETCHING_FILTERS,
    STRETCHING_METHODS,
    WALKING_FILTERS,
    Allowance,
    TooMuch,
)
from deckwright.game.nodes import shortened

if TYPE_CHECKING:
    from deckwright.game.model import Card, Entry, Game

_DECK = ("cards", "copies")
_CHEAP = (nodes.TemplateData, nodes.Const, nodes.Sub, nodes.Div, nodes.Neg, nodes.Call)  # or paid for already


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
            raise _Unknown(f"`{self._kind}` holds several values", _name_one(self))
        return str(self._fields["name"])


_MAPPINGS = (Record, dict, Mapping)  # the first two only to answer quickly


class _GameRecord(Record):
    deck_reads = 0

    def __getitem__(self, key: Any) -> Any:
        self.deck_reads += key in _DECK
        return super().__getitem__(key)


class Missing(StrictUndefined):
    """An unknown name. Using it is an error with a near match; `is defined` and `default` work."""

    __slots__ = ()

    def _fail(self, *_: object, **__: object) -> NoReturn:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint:
            raise _Unknown(self._undefined_hint.replace("'", "`"), "check its spelling")
        if owner is missing:
            raise _Unknown(f"`{name}` is undefined", name=str(name))
        if isinstance(owner, str | int | float):
            hint = "it is one plain value; a suit's or a rank's own fields are read as in `suit.name`"
            raise _Unknown(f"`{shortened(str(owner))}` has no field `{name}`", hint)
        if not isinstance(owner, Mapping):
            raise _Unknown(self._undefined_message.replace("'", "`"), "check its spelling, or its number")
        kind = f"`{owner._kind}`" if isinstance(owner, Record) else "this value"
        known = [*owner, *sorted(owner._blank)] if isinstance(owner, Record) else list(owner)
        hint = suggest(name, dict.fromkeys(known)) or "check its spelling"
        raise _Unknown(f"{kind} has no field `{name}`", hint)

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


class _Unknown(UndefinedError):
    """With its remedy, or else the `name` of a variable, whose remedy depends on the template's others."""

    def __init__(self, message: str, hint: str = "", name: str = "") -> None:
        super().__init__(message)
        self.hint, self.name = hint, name


class Sandbox(ImmutableSandboxedEnvironment):
    """Jinja2's sandbox, where a dot reads a field and no template can run without end.

    Call `restart` before each run of a template, to give it a new allowance of steps.
    """

    weighs_output = False  # true in a subclass that pays for what `{{ }}` writes as it writes it
    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def __init__(self, **options: Any) -> None:
        super().__init__(undefined=Missing, **options)
        self._allowance = allowance = Allowance()
        self.concat = allowance.joined  # type: ignore[method-assign]
        self.filters |= {name: allowance.guarded(name, self.filters[name]) for name in STRETCHING_FILTERS}
        self.filters |= {name: allowance.tolled(self.filters[name]) for name in WALKING_FILTERS}
        self.filters |= {"_counted": allowance.counted, "_weighed": allowance.weighed, "_text": self._text}
        self.filters["_searched"] = allowance.made
        self.filters |= {"default": _default, "d": _default}
        # What a deck prints must not change from one build to the next.
        del self.globals["lipsum"], self.filters["random"]

    def restart(self) -> None:
        self._allowance.steps = 0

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
        allowance = self._allowance
        allowance.spend()
        if isinstance(obj, Missing):
            return obj(*args, **{name: value for name, value in kwargs.items() if name[0] != "_"})
        if type(obj) is not Macro:
            method = getattr(obj, "__wrapped__", obj)
            owner, name = getattr(method, "__self__", None), getattr(method, "__name__", None)
            if isinstance(owner, str) and name in ("format", "format_map"):
                allowance.before_format(owner, args)
            elif isinstance(owner, str | int) and name in STRETCHING_METHODS:
                allowance.before_stretch(owner, args)
        return allowance.made(super().call(context, obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is float or type(right) is float:
            return self.binop_table[operator](left, right)
        self._allowance.before_operator(operator, left, right)
        return self._allowance.made(self.binop_table[operator](left, right))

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
        value = self._allowance.weighed(value)
        return printed(value) if type(value) in (list, tuple, dict) else value

    def _through(self, name: str, value: Any) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno, environment=self)


def printed(value: object) -> str:
    """A value as a reader should see it, and never as Python would show it."""
    if isinstance(value, str):
        return value
    if type(value) is float:
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple | range | Iterator | KeysView | ValuesView):
        return ", ".join(map(printed, value))
    if isinstance(value, dict):
        hint = f'{_name_one(value)}; if it is text with `: ` in it, put it in quotes ("...")'
        raise Problem(error("bad-template", "this value is a mapping, and cannot be printed", hint=hint))
    if callable(value) and not isinstance(value, Undefined):
        raise TypeError("a macro or function is named without its ( )")
    return "" if value is None else str(value)


def _name_one(fields: Iterable[object]) -> str:
    return "name one of its keys after a dot" + "".join(f", such as `{key}`" for key in list(fields)[:1])


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """Jinja2's filter, for which an empty field is missing too."""
    empty = isinstance(value, Undefined) or (isinstance(value, str) and not value)
    return default_value if empty or (boolean and not value) else value


def explain(fault: Exception, where: Location, names: Iterable[str] = ()) -> list[Finding]:
    """Whatever a template raised, as findings at the template's own line.

    A template loaded with a `filename` (its project label) is located by its traceback; one made
    from a string is located at `where`. `names` are the variables that it was given.
    """
    if isinstance(fault, TemplateSyntaxError) and fault.filename:
        where = Location(fault.filename, fault.lineno)
    trace = fault.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if "__jinja_exception__" in trace.tb_frame.f_globals and not file.startswith(("<temp", "<unk")):
            where = Location(file, trace.tb_lineno)
        trace = trace.tb_next

    match fault:
        case Problem():
            return fault.located(where)
        case _Unknown():
            return [
                error("unknown-field", str(fault), where, fault.hint or advice.on_name(fault.name, names))
            ]
        case UndefinedError():
            hint = "give the card that field, or test for it with {% if ... %}"
            return [error("unknown-field", str(fault), where, hint)]
        case TemplateNotFound():
            return [error("missing-file", f"there is no file `{fault.name}`", where, "check its name")]
        case TemplateSyntaxError():
            return [error("bad-template", str(fault.message), where, advice.on_syntax(str(fault.message)))]
        case SecurityError():
            return [error("bad-template", str(fault), where, "a template may only read the game's data")]
        case TooMuch() | RecursionError() | OverflowError() | MemoryError():
            summary = (
                "this template calls itself without end" if type(fault) is RecursionError else str(fault)
            )
            return [error("limit", summary, where, "look for a loop or a number that is far too large")]
    return [
        error("bad-template", f"this cannot be worked out: {fault}", where, advice.on_working(str(fault)))
    ]


class Records:
    """A game as templates see it."""

    def __init__(self, game: Game) -> None:
        every = (*game.cards, *game.omitted)
        self._blank = frozenset(("suit", "rank", "role")).union(*(card.fields for card in every))
        self.suits = _entries("suit", game.suits)
        self.ranks = _entries("rank", game.ranks)
        self.roles = _entries("role", game.roles)
        self.cards = [self.card(card) for card in game.cards]
        facts = {
            "id": game.id,
            "name": game.name,
            "version": game.version,
            "about": Record("game.about", game.about),
            "players": game.players,
            "min_players": min(game.players, default=None),
            "max_players": max(game.players, default=None),
            "width": game.size.width,
            "height": game.size.height,
            "cards": self.cards,
            "copies": game.copies,
        }
        self.game = _GameRecord("game", facts)

    @property
    def deck_reads(self) -> int:
        """How often templates have read the list of cards, or its length."""
        return self.game.deck_reads

    def setting(self) -> str:
        """All that a template can read here but the cards themselves, to compare two games by."""
        facts = {name: value for name, value in self.game._fields.items() if name not in _DECK}
        return repr((facts, self.suits, self.ranks, self.roles, sorted(self._blank)))

    def card(self, card: Card) -> Record:
        return Record("card", card.fields, self._blank)

    def of_game(self) -> dict[str, Any]:
        return {"game": self.game, "suits": self.suits, "ranks": self.ranks, "roles": self.roles}

    def of_card(self, card: Card) -> dict[str, Any]:
        return {
            "card": self.card(card),
            "suit": absent("suit") if card.suit is None else self.suits[card.suit],
            "rank": absent("rank") if card.rank is None else self.ranks[card.rank],
            "role": absent("role") if card.role is None else self.roles[card.role],
        }


@lru_cache
def absent(kind: str) -> Undefined:
    return Absent(hint=f"it has no {kind}")


def _entries(kind: str, entries: Mapping[Any, Entry]) -> Record:
    blank = frozenset[str]().union(*(entry.fields for entry in entries.values()))
    return Record(f"{kind}s", {key: Record(kind, entry.fields, blank) for key, entry in entries.items()})
