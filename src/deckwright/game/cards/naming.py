"""Turns a card's suit and rank into its name, by the game's `naming` template or the default."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from jinja2 import Template

from deckwright import limits
from deckwright.findings import error
from deckwright.game.cards.draft import Draft, Heritage
from deckwright.game.entries import default_name
from deckwright.game.scalars import as_text
from deckwright.game.yaml.nodes import Loading, Node
from deckwright.templating.hints import explain
from deckwright.templating.printing import printed
from deckwright.templating.records import Record, absent
from deckwright.templating.sandbox import Sandbox

DEFAULT = "{{ rank.name }} of {{ suit.name }}"
_NAMES = ("card", "suit", "rank")


class Naming:
    """After its first fault, a template gives way to the default, so that the fault is told once."""

    def __init__(self, loading: Loading, heritage: Heritage, node: Node | None) -> None:
        self.loading, self.kinds, self.node = loading, heritage.kinds, node
        self.template: Template | None = None
        self.letters = 0
        if node and not node.text:
            hint = f'write it in quotes, as in `naming: "{DEFAULT}"`'
            loading.report(error("bad-value", f"`naming` must be text, and is {node.kind}", node.where, hint))
        elif node and node.text != DEFAULT:
            self.blank = {
                kind: frozenset[str]().union(*(entry.fields for entry in entries.entries.values()))
                for kind, entries in self.kinds.items()
            }
            try:
                self.template = Sandbox(finalize=printed).from_string(node.text)
            except Exception as fault:
                loading.report(*explain(fault, node.where, _NAMES))

    def name(self, draft: Draft, axes: Sequence[str]) -> str:
        """`axes` are the fields that tell this card from the others of its product."""
        fields = draft.fields
        entries = {
            kind: self.kinds[kind].entries[fields[kind]] for kind in ("rank", "suit") if kind in fields
        }
        if self.template and self.node:
            context: dict[str, Any] = {"suit": absent("suit"), "rank": absent("rank")}
            context |= {kind: Record(kind, entry.fields, self.blank[kind]) for kind, entry in entries.items()}
            try:
                name = self.template.render(context, card=Record("card", fields)).strip()
                self.letters += len(name)
                if self.letters > limits.TEXT_BYTES:
                    raise OverflowError("this template makes names that are too long")
                return name
            except Exception as fault:
                self.loading.report(*explain(fault, self.node.where, _NAMES))
                self.template = None
        others = [default_name(as_text(fields[key])) for key in axes if key not in entries]
        return " ".join([*others, " of ".join(entry.name for entry in entries.values())]).strip()
