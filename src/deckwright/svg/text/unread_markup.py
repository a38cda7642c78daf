"""Finds a field whose line breaks, stars or icons reach a `<text>` without passing through `rich`."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from deckwright.findings import Finding, Location, warning
from deckwright.game.vocabulary import Vocabulary
from deckwright.text import rich_text

_SIGNS = re.compile(r"[*\[\\<\n]")
_EFFECTS = {
    "break": "a line break, which prints as a space",
    "typed": "`\\n` or `<br>`, which prints as typed",
    "stars": "stars for bold or italic, which print as typed",
    "style": "a style's name in braces, which prints as typed",
    "icon": "an icon's name in brackets, which prints as typed",
}


def check_unread_markup(
    element: Element,
    printed: str,
    fields: Mapping[str, Any],
    icons: Container[str],
    vocabulary: Vocabulary,
    where: Location,
) -> list[Finding]:
    """`printed` is the element's text as it was set. What `rich` has read no longer matches its field."""
    found = []
    for written in element.itertext():
        if not _SIGNS.search(written.strip()):
            continue
        for name, value in fields.items():
            for text in _texts(value):
                if text.casefold() in written.casefold():
                    lost = _markup(text, icons, vocabulary) & _markup(written, icons, vocabulary)
                    if printed.count("\n") >= text.count("\n"):  # `white-space` has kept them
                        lost.discard("break")
                    found += [_warning(name, kind, where) for kind in _EFFECTS if kind in lost][:1]
    return found


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        if _SIGNS.search(text := value.replace("\r\n", "\n").strip()):
            yield text
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)


def _markup(text: str, icons: Container[str], vocabulary: Vocabulary) -> set[str]:
    """The keys of `_EFFECTS` that apply to it."""
    tokens = rich_text.parse(text, icons, vocabulary)
    held = {
        "break": "\n" in text,
        "typed": any(token.kind == "break" for token in rich_text.parse(" ".join(text.split()), ())),
        "stars": any(token.bold or token.italic for token in tokens),
        "style": any(f"]{{{name}}}" in text for name in vocabulary.styles),
        "icon": any(token.kind == "icon" for token in tokens),
    }
    return {kind for kind, is_held in held.items() if is_held}


def _warning(field: str, kind: str, where: Location) -> Finding:
    summary = f"the field `{field}` is printed without `rich`, and has {_EFFECTS[kind]}"
    read = f"card.{field}" if field.isidentifier() else f'card["{field}"]'
    hint = f"write {{{{ {read} | rich }}}}"
    if kind == "break":
        hint += f', or {{{{ {read} | replace("\\n", " ") }}}} to run its lines together'
    return warning("needs-rich", summary, where, hint)
