"""Turns the HTML tags within a line into the styles of its spans."""

from contextlib import suppress
from typing import Any

from deckwright.display.to_svg import hex_colour
from deckwright.manual.source.html_tags import Tag
from deckwright.svg.parse import values

_MEANINGS: dict[str, dict[str, Any]] = {
    **{name: {"bold": True} for name in ("b", "strong", "mark", "h1", "h2", "h3", "h4", "h5", "h6")},
    **{name: {"italic": True} for name in ("i", "em", "cite", "var", "dfn")},
    **{name: {"struck": True} for name in ("s", "del", "strike")},
    **{name: {"code": True} for name in ("code", "kbd", "tt", "samp")},
    **{name: {"underlined": True} for name in ("u", "ins")},
    "sup": {"script": "super"},
    "sub": {"script": "sub"},
    **{
        name: {} for name in ("a", "span", "font", "small", "big", "abbr", "nobr", "picture", "source", "wbr")
    },
}
_STYLES = {
    ("font-weight", "bold"): "bold",
    ("font-weight", "700"): "bold",
    ("font-style", "italic"): "italic",
    ("text-decoration", "underline"): "underlined",
    ("text-decoration", "line-through"): "struck",
}


def is_known(tag: Tag) -> bool:
    """A `<font>` is known for its colour alone."""
    return tag.name in _MEANINGS and not (tag.name == "font" and set(tag.attributes) - {"color"})


def meaning(tag: Tag) -> dict[str, Any]:
    """The fields of a span that the tag sets."""
    styles = tag.styles
    fields = _MEANINGS.get(tag.name, {}) | {_STYLES[it]: True for it in styles.items() if it in _STYLES}
    if given := styles.get("color") or tag.attributes.get("color"):
        with suppress(values.BadValue):  # a browser passes over it too
            fields["colour"] = hex_colour(values.colour("color", given))
    return fields
