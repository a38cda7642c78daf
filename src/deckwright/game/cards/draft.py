"""Cards while they can still be edited, and how each comes by its fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from deckwright.findings import Location
from deckwright.game.entries import Entries, Layer, make_layer
from deckwright.game.model import Card, Reference
from deckwright.game.yaml.nodes import Loading, Node


@dataclass(slots=True, eq=False)
class Draft:
    own: Layer
    where: Location
    id_where: Location
    fields: dict[str, Any] = field(default_factory=dict)  # with those that it inherits
    files: dict[str, Reference | None] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return str(self.fields["id"])

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    def freeze(self) -> Card:
        fields, files = self.fields, self.files
        return Card(
            *(self.id, self.name, fields.get("suit"), fields.get("rank"), fields.get("role")),
            *(fields["count"], files.get("layout"), files.get("back"), fields, self.where),
        )


class Heritage:
    """All that a card can inherit from: the game, then its suit, its rank and its role."""

    def __init__(self, loading: Loading, root: Node) -> None:
        self.loading = loading
        self.kinds = {
            kind: Entries(loading, kind, root.section(kind + "s")) for kind in ("suit", "rank", "role")
        }
        nodes = {key: root.mapping[key] for key in ("layout", "back") if key in root.mapping}
        fields = {"count": 1} | {key: node.text for key, node in nodes.items()}
        self.game = make_layer(loading, fields, {key: node.where for key, node in nodes.items()})
        for kind in ("suit", "rank"):
            for id, layer in self.kinds[kind].layers.items():
                self._resolve(layer.fields, {"role": root.section(kind + "s").section(str(id)).where})

    def layer(self, fields: dict[str, Any], wheres: Mapping[str, Location]) -> Layer:
        """Fields for a card, with its suit, rank, role, count and files checked."""
        self._resolve(fields, wheres)
        return make_layer(self.loading, fields, wheres)

    def _resolve(self, fields: dict[str, Any], wheres: Mapping[str, Location]) -> None:
        for kind, entries in self.kinds.items():
            if (value := fields.get(kind)) is not None:
                fields[kind] = None if value == "" else entries.resolve(value, wheres[kind])

    def amend(self, draft: Draft, change: Layer) -> None:
        """Lay `change` over the card's own fields. A field that is None is taken away."""
        draft.own = Layer(draft.own.fields | change.fields, draft.own.files | change.files)
        self.inherit(draft)

    def inherit(self, draft: Draft, role: str | None = None) -> None:
        """Work out the card's fields. Until it is given `role`, it has none of a role's."""
        own = draft.own
        ids = (("suit", own.fields.get("suit")), ("rank", own.fields.get("rank")), ("role", role))
        layers = [self.game, *(self.kinds[kind].layers[id] for kind, id in ids if id is not None), own]
        fields: dict[str, Any] = {"id": "", "name": ""}
        files: dict[str, Reference | None] = {}
        for layer in layers:
            fields |= layer.fields
            files |= layer.files
        if role is not None:
            fields["role"] = role
        if None in fields.values():
            gone = [key for key, value in fields.items() if value is None]
            fields = {key: value for key, value in fields.items() if key not in gone}
            files = {key: value for key, value in files.items() if key not in gone}
            fields = {"id": "", "name": ""} | fields | {"count": fields.get("count", 1)}
        draft.fields, draft.files = fields, files
