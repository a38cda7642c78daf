"""Takes the DOCTYPE out of an SVG file, and writes out the abbreviations that Illustrator declares in it."""

import re

from deckwright import limits
from deckwright.findings import Location, Problem, error

# An entity that names a file, or holds markup or another entity, does not match, and so is refused later.
_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+("[^"<&]*"|'[^'<&]*')\s*>""")
_DOCTYPE = re.compile(rf"<!DOCTYPE\s[^\[<>]*(?:\[(?:\s*{_ENTITY.pattern})*\s*\]\s*)?>")
_REFERENCE = re.compile(r"&([\w.-]+);")


def without_doctype(text: str, label: str) -> str:
    """Every line keeps its number."""
    if not (doctype := _DOCTYPE.search(text)):
        return text
    entities = {
        name: re.sub(r"\s", " ", quoted[1:-1]).replace('"', "&quot;").replace("'", "&apos;")
        for name, quoted in _ENTITY.findall(doctype[0])
    }
    before, after = text[: doctype.start()], text[doctype.end() :]
    if sum(len(entities.get(name, "")) for name in _REFERENCE.findall(after)) > limits.TEXT_BYTES:
        summary = f"the entities in `{label}` stand for more than {limits.TEXT_BYTES:,} bytes"
        raise Problem(error("limit", summary, Location(label, 1), "export it as plain SVG"))
    return (
        before + "\n" * doctype[0].count("\n") + _REFERENCE.sub(lambda it: entities.get(it[1], it[0]), after)
    )
