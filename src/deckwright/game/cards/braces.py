"""Finds fields that are written as templates or sums, and would print just as they are typed."""

import re
from collections.abc import Iterable, Mapping

from deckwright.findings import Location, shortened, warning
from deckwright.game.cards.draft import Draft
from deckwright.game.yaml.nodes import Loading, Node

_RECORD = r"\b(?:card|game|rules|suit|rank)\.[^\W\d]\w*"
_TAG = re.compile(r"\{\{([^{}]*)\}\}")
_SUM = re.compile(rf"[\d\s()*/+-]*(?:{_RECORD}[\d\s()*/+-]*)+")


def check_set(loading: Loading, nodes: Mapping[str, Node]) -> None:
    """The `set` of an edit, where an expression is the likeliest meaning."""
    for field, node in nodes.items():
        if _has_template(node.text) or _TAG.fullmatch(node.text):
            _report(loading, field, node.text, node.where)
        elif _SUM.fullmatch(node.text) and not node.text.lower().endswith((".svg", ".png", ".jpg", ".jpeg")):
            summary = f"`set` gives `{field}` the text `{shortened(node.text)}`, and does not work it out"
            hint = f"write `compute: {{{field}: {node.text}}}`"
            loading.report(warning("ignored-field", summary, node.where, hint))


def check_cards(loading: Loading, drafts: Iterable[Draft]) -> None:
    """Once for each text, which many cards may inherit."""
    seen: set[str] = set()
    for draft in drafts:
        for field, text in draft.fields.items():
            if type(text) is str and "{{" in text and text not in seen:
                seen.add(text)
                if _has_template(text):
                    _report(loading, field, text, draft.where)


def _has_template(text: str) -> bool:
    return any(re.search(_RECORD, inside) for inside in _TAG.findall(text))


def _report(loading: Loading, field: str, text: str, where: Location) -> None:
    # The words lie at even places, and the expressions between them.
    parts = [
        part.strip() if place % 2 else repr(part)
        for place, part in enumerate(_TAG.split(text))
        if part.strip()
    ]
    expression = " ~ ".join(part if part[0] in "'\"" or " " not in part else f"({part})" for part in parts)
    if len(parts) == 1:
        expression = parts[0]
    if len(expression) > 80 or '"' in expression or "\\" in expression:
        expression = "'Deal ' ~ card.cost"
    typed = f'"{expression}"' if re.search(r"[,'\[{:]", expression) else expression
    summary = f"`{field}` is not a template, so its braces print as they are"
    hint = f"work it out in an `edit`, with `compute: {{{field}: {typed}}}`"
    loading.report(warning("ignored-field", summary, where, hint))
