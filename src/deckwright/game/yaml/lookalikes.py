"""Finds YAML that is valid and reads as something else than its author meant."""

import re
from collections.abc import Mapping

from deckwright.findings import Location, shortened, warning
from deckwright.game.scalars import range_hint
from deckwright.game.yaml.nodes import Loading, Node

_SECTIONS = ("suits", "ranks", "cards", "edit", "roles", "setup", "components", "claims")


def check_single(loading: Loading, kind: str, text: str, where: Location, alone: bool = False) -> None:
    """Warn of `1-12` or `sun, moon` as one suit, rank or value. One that stands `alone` is in no list."""
    hint = range_hint(text)
    if "," in text or (alone and not hint and re.search("[^. ] +[^. ]", text)):
        words = re.split(", *" if "," in text else " +", text)
        hint = f"several go in brackets, as in `[{', '.join(word.lstrip('-') for word in words[:4])}]`"
    if hint:
        loading.report(warning("read-as-one", f"`{shortened(text)}` is read as one {kind}", where, hint))


def check_entries(loading: Loading, name: str, section: Node) -> None:
    """`name` is `suits` or `ranks`."""
    kind = name.removesuffix("s")
    if section.text.isdecimal():
        summary = f"`{name}: {section.text}` is read as one {kind}, which is named {section.text}"
        hint = f"list them, or write the range `1..{section.text}`"
        loading.report(warning("read-as-one", summary, section.where, hint))
    elif section.text:
        check_single(loading, kind, section.text, section.where, alone=True)
    for item in section.sequence:
        check_single(loading, kind, item.text, item.where)
    for key, node in section.mapping.items():
        if "name" not in node.mapping:  # which shows that it is meant as one
            check_single(loading, kind, key, node.where)


def check_indent(loading: Loading, fields: Mapping[str, Node]) -> None:
    """Warn of a section of the game that is indented into a card, suit or rank."""
    for key in _SECTIONS:
        if (node := fields.get(key)) and any(child.mapping for _, child in node.children()):
            summary = f"`{key}` is read as a field here, and not as the game's `{key}`"
            hint = "if it is the game's, move it to the left margin; if not, give it another name"
            loading.report(warning("misspelt-field", summary, node.where, hint))
