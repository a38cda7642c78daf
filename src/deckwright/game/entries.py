"""Turns `suits`, `ranks` and `roles` into entries, whose fields their cards inherit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from deckwright.findings import Location, error, nearest, shortened, suggest
from deckwright.game.fields import read_fields
from deckwright.game.model import Entry, Reference
from deckwright.game.scalars import as_text, as_whole, is_number, read_key, read_scalar
from deckwright.game.yaml.nodes import Loading, Node

FILE_FIELDS = {"layout": "layout", "back": "layout", "symbol": "symbol"}  # and what each names


@dataclass(slots=True)
class FieldSet:
    """Fields from one source (the game, a suit, a rank, a role or a card), and the files they name."""

    fields: dict[str, Any]
    files: dict[str, Reference | None]
    typed: dict[str, Location] = field(default_factory=dict)  # where each field was written

    def overlaid(self, *others: FieldSet) -> FieldSet:
        """A copy with the others laid over it in turn."""
        merged = FieldSet(dict(self.fields), dict(self.files), dict(self.typed))
        for other in others:
            merged.fields |= other.fields
            merged.files |= other.files
            merged.typed |= other.typed
        return merged


def make_field_set(loading: Loading, fields: dict[str, Any], locations: Mapping[str, Location]) -> FieldSet:
    """Check the count among `fields`, and find their files."""
    if (count := fields.get("count")) is not None and (type(count) is not int or count < 0):
        fields["count"] = number = as_whole(count)
        if number is None or number < 0:
            summary = f"`{shortened(as_text(count))}` is not a number of copies"
            loading.fail(error("bad-value", summary, locations["count"], "write a whole number, 0 or more"))
            fields["count"] = 1
    files = {
        key: loading.refer(fields[key], locations[key], kind)
        for key, kind in FILE_FIELDS.items()
        if fields.get(key) is not None
    }
    return FieldSet(fields, files, dict(locations))


def locations_of(nodes: Mapping[str, Node]) -> dict[str, Location]:
    return {key: node.where for key, node in nodes.items()}


class Entries:
    """A game's suits, ranks or roles. If it declares none, cards may bring their own."""

    def __init__(self, loading: Loading, kind: str, section: Node) -> None:
        self.loading, self.kind = loading, kind
        self.declared = bool(section.mapping)
        self.lenient = False
        self.entries: dict[Any, Entry] = {}
        self.field_sets: dict[Any, FieldSet] = {}
        self._guesses: dict[Any, tuple[Any, str]] = {}
        for key, node in section.mapping.items():
            self._add(self._id(key), node)

    def resolve(self, value: Any, where: Location) -> Any:
        """The id that a card's field stands for. An unknown one is reported, and gives the nearest."""
        if type(value) is str and value in self.entries:
            return value
        id = self._id(as_text(value))
        if id in self.entries:
            return id
        if self.kind == "rank" and as_whole(value) in self.entries:
            return as_whole(value)
        if self.lenient or not self.declared:
            self._add(id, Node({}, where))
            return id
        if id not in self._guesses:
            self._guesses[id] = self._guess(id)
        guess, hint = self._guesses[id]
        summary = f"there is no {self.kind} `{shortened(str(id))}`"
        if self.kind == "suit":
            self.loading.report(error("unknown-suit", summary, where, hint))
        elif self.kind == "rank":
            self.loading.report(error("unknown-rank", summary, where, hint))
        else:
            self.loading.report(error("unknown-role", summary, where, hint))
        self.loading.broken |= guess is None
        return guess

    def _guess(self, id: Any) -> tuple[Any, str]:
        add = f"add it to `{self.kind}s`, or "
        if len(self._guesses) > 100:  # the wrong column, most likely, and near matches are slow to find
            return None, add + "correct it"
        names = {entry.name: key for key, entry in self.entries.items()}
        names |= {str(key): key for key in self.entries}
        if not isinstance(id, int) and (match := nearest(id, names)):
            return names[match], f"did you mean `{names[match]}`?"
        return None, add + suggest("", self.entries)

    def _id(self, text: str) -> str | int:
        return read_key(text) if self.kind == "rank" else text

    def _add(self, id: str | int, node: Node) -> None:
        nodes, reserved = node.mapping, ["id", "suit", "rank"]
        if self.kind == "role":
            reserved.append("role")
            nodes = node.without("cards", "total").mapping
        fields = read_fields(self.loading, nodes, reserved)
        name = fields.pop("name", default_name(id))
        if self.kind == "rank" and is_number(number := read_scalar(str(id))):
            fields.setdefault("value", number)
        self.field_sets[id] = make_field_set(self.loading, fields, locations_of(nodes))
        self.entries[id] = Entry(id, name, {"id": id, "name": name, **fields}, node.where)


def default_name(id: str | int) -> str:
    """`dark_elf` as `Dark elf`."""
    text = str(id).replace("_", " ")
    return text[:1].upper() + text[1:]
