"""Turns a mapping of the file into the fields of a card, suit, rank or role, and finds misspelt names."""

import re
from collections.abc import Collection
from typing import Any

from deckwright.findings import Location, error, shortened, slip_of, warning
from deckwright.game.yaml.lookalikes import check_indent
from deckwright.game.yaml.nodes import Loading, Node

TOOL_FIELDS = ("id", "name", "suit", "rank", "role", "value", "count", "layout", "back", "symbol")
TEXT_FIELDS = frozenset(("id", "name", "suit", "role", "layout", "back", "symbol"))
_SYNONYMS = {"qty": "count", "quantity": "count", "copies": "count", "template": "layout"}
# Words in their own right that are one slip away from a field that the tool reads.
_WORDS = frozenset((
    "aid", "bid", "idx", "ids", "uid", "black", "county", "counts", "suite", "suits", "sit", "ran", "frank",
    "crank", "prank", "ranks", "roles", "vale", "values", "names", "symbols", "payout", "amen", "d", "i",
))  # fmt: skip


def read_fields(
    loading: Loading, nodes: dict[str, Node], reserved: Collection[str] = (), removing: bool = False
) -> dict[str, Any]:
    """`reserved` fields are refused. Where `removing`, a field may be `null`, and is None."""
    fields: dict[str, Any] = {}
    check_indent(loading, nodes)
    for key, node in nodes.items():
        if not check_name(loading, key, node.where, "field"):
            continue
        if key in reserved:
            hint = "set it on the cards themselves, or choose another name"
            if "role" in reserved:
                hint = f"a role picks its cards under `cards`, as in `cards: {{{key}: ...}}`"
            loading.report(error("bad-name", f"`{key}` cannot be given here", node.where, hint))
        elif node.value is None and not removing:
            hint = f'for the word, write "{node.text}"; for empty text, write ""'
            loading.report(error("no-value", f"`{key}` has no value", node.where, hint))
        elif key in TOOL_FIELDS and key != "value" and isinstance(node.value, dict | list):
            summary = f"`{key}` must be one value, and is {node.kind}"
            hint = 'text that starts with `[` or `{` needs quotes ("..."); for many cards, use `each`'
            loading.fail(error("bad-value", summary, node.where, hint))
        else:
            fields[key] = node.text if key in TEXT_FIELDS and node.value is not None else node.as_field()
            check_spelling(loading, key, nodes, node.where)
    return fields


def check_name(loading: Loading, name: str, where: Location, kind: str) -> bool:
    """Whether a template could read `name` after a dot."""
    if not name.isidentifier():
        better = re.sub(r"\W+", "_", name).strip("_")
        hint = f"write `{better}`" if better.isidentifier() else "start with a letter"
        summary = f"`{shortened(name)}` cannot name a {kind}: a name has only letters, digits and `_`"
        loading.report(error("bad-name", summary, where, hint))
    elif kind == "field" and name.startswith("_"):
        summary = f"`{name}` starts with `_`, which is kept for fields that Deckwright may come to read"
        loading.report(warning("reserved-field", summary, where, f"call it `{name.lstrip('_') or 'notes'}`"))
    return name.isidentifier()


def check_spelling(loading: Loading, name: str, beside: Collection[str], where: Location) -> None:
    """Warn of `cout: 3`, which would be a free field and leave the count at 1."""
    if (meant := likely_meant(loading, name)) and meant not in beside:
        loading.misspelt.add(name)
        summary = f"`{name}` is read as a field of your own, and does not set `{meant}`"
        loading.report(warning("misspelt-field", summary, where, f"did you mean `{meant}`?"))


def likely_meant(loading: Loading, name: str) -> str | None:
    """The field that Deckwright reads for which `name` may be a slip, or another word."""
    if name in TOOL_FIELDS or name in _WORDS:
        return None
    if name not in loading.meanings:
        loading.meanings[name] = _SYNONYMS.get(name.lower()) or slip_of(name, TOOL_FIELDS)
    return loading.meanings[name]
