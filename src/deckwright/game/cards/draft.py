"""Cards while they can still be edited, and how each comes by its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from deckwright.findings import Location
from deckwright.game.entries import Entries, FieldSet, locations_of, make_field_set
from deckwright.game.model import Card, Deck, Reference
from deckwright.game.selectors import ENTRY_FIELDS
from deckwright.game.spreadsheets.card_table import CardTable
from deckwright.game.yaml.nodes import Loading, Node


@dataclass(slots=True, eq=False)
class Draft:
    """A card that edits and roles may still change."""

    own: FieldSet
    where: Location
    id_where: Location
    fields: dict[str, Any] = field(default_factory=dict)  # with those that it inherits
    files: dict[str, Reference | None] = field(default_factory=dict)
    table: CardTable | None = None  # of which it is a row
    id_from: Literal["game file", "cell", "name", "place"] = "game file"  # the last three are for rows
    file_name: str = ""
    deck: Deck | None = None
    typed: dict[str, Location] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return str(self.fields["id"])

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    def freeze(self) -> Card:
        fields = self.fields
        suit, rank, role = fields.get("suit"), fields.get("rank"), fields.get("role")
        layout, back = self.files.get("layout"), self.files.get("back")
        about = fields, self.where, self.file_name, self.deck, self.typed
        return Card(self.id, self.name, suit, rank, role, fields["count"], layout, back, *about)


class Inheritance:
    """All that a card can inherit from: the game, then its deck, its suit, its rank and its role."""

    def __init__(self, loading: Loading, root: Node) -> None:
        self.loading = loading
        self.kinds = {kind: Entries(loading, kind, root.section(kind + "s")) for kind in ENTRY_FIELDS}
        nodes = root.only("layout", "back").mapping
        fields = {"id": "", "name": "", "count": 1} | {key: node.text for key, node in nodes.items()}
        self.game = make_field_set(loading, fields, locations_of(nodes))
        self.decks: dict[str, FieldSet] = {}
        for kind in ("suit", "rank"):
            for id, field_set in self.kinds[kind].field_sets.items():
                self._resolve(field_set.fields, {"role": root.section(kind + "s").section(str(id)).where})

    def field_set(self, fields: dict[str, Any], locations: Mapping[str, Location]) -> FieldSet:
        """Fields for a card, with its suit, rank, role, count and files checked."""
        self._resolve(fields, locations)
        return make_field_set(self.loading, fields, locations)

    def _resolve(self, fields: dict[str, Any], locations: Mapping[str, Location]) -> None:
        for kind, entries in self.kinds.items():
            if (value := fields.get(kind)) is not None:
                fields[kind] = None if value == "" else entries.resolve(value, locations[kind])

    def inherit(self, draft: Draft, role: str | None = None) -> None:
        """Work out the card's fields, leaving out any that is None. Only `role` brings a role's fields."""
        ids = (("suit", draft.own.fields.get("suit")), ("rank", draft.own.fields.get("rank")), ("role", role))
        inherited = [self.kinds[kind].field_sets[id] for kind, id in ids if id is not None]
        deck = [self.decks[draft.deck.id]] if draft.deck else []
        merged = self.game.overlaid(*deck, *inherited, draft.own)
        fields, files = merged.fields, merged.files
        if role is not None:
            fields["role"] = role
        if None in fields.values():
            files = {key: file for key, file in files.items() if fields[key] is not None}
            fields = {key: value for key, value in fields.items() if value is not None}
            fields = {"id": "", "name": ""} | fields | {"count": fields.get("count", 1)}
        draft.fields, draft.files, draft.typed = fields, files, merged.typed
