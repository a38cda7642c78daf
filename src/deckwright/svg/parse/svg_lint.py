"""Finds what a layout's SVG holds that no renderer would draw, and that none would mention."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from deckwright.findings import Finding, Location, error, nearest, shortened, suggest, warning
from deckwright.svg.parse.properties import ATTRIBUTES, NOT_DRAWN, SHAPES, STACKS

# As HTML and other card tools name them.
_MEANT = {"font": "font-family", "size": "font-size", "bold": "font-weight", "italic": "font-style"}
_MEANT |= {"align": "text-anchor", "valign": "vertical-align", "src": "href", "colour": "fill"}
_MEANT |= {"w": "width", "h": "height", "radius": "r", "left": "x", "top": "y"}
_KEYWORDS = {
    "text-align": ("start", "left", "center", "right", "end", "justify"),
    "text-transform": ("none", "uppercase", "lowercase", "capitalize"),
    "hyphens": ("none", "manual", "auto"),
    "quotes": ("curly", "straight", "none", "auto"),
    "direction": ("ltr", "rtl"),
    "visibility": ("visible", "hidden", "collapse"),
    "display": ("none", "inline", "block", "inline-block"),
    "font-variant": ("normal", "none", "small-caps", "all-small-caps"),
}
_DRAWN = ("g", "a", "svg", "switch", "use", "image", "text", "flowRoot", "column", "row")
IN_TEXT = ("tspan", "p", "hr", "textPath")
_NEEDED = {"rect": ("width", "height"), "circle": ("r",), "path": ("d",)}


def check_attributes(tag: str, attributes: Mapping[str, str], where: Location | None) -> Iterator[Finding]:
    """Names and keywords that mean nothing, and shapes without the size that would show them."""
    unknown = False
    for name, value in attributes.items():
        if name in _KEYWORDS and value not in _KEYWORDS[name]:
            # `font-variant` has many more keywords, which the font decides on.
            if name != "font-variant" or value.replace(" ", "").lower().endswith("smallcaps"):
                hint = suggest(value, _KEYWORDS[name])
                yield warning("unknown-attribute", f'`{name}="{value}"` means nothing', where, hint)
        elif name not in ATTRIBUTES and (meant := _meant(name)):
            unknown = True
            summary = f"<{tag}> has no attribute `{name}`"
            yield warning("unknown-attribute", summary, where, f"did you mean `{meant}`?")
    yield from check_background(tag, attributes, where)
    for name in () if unknown else _NEEDED.get(tag, ()):
        if name not in attributes:
            yield warning("not-drawn", f"this <{tag}> has no `{name}`, so it is not drawn", where, "add one")


def check_background(tag: str, attributes: Mapping[str, str], where: Location | None) -> Iterator[Finding]:
    """The one background that is drawn, the root's colour, has become a rectangle by now."""
    for name in ("background", "background-color", "background-image"):
        if attributes.get(name, "none").lower() not in ("none", "transparent"):
            summary = f"the `{name}` of this <{tag}> is not drawn"
            hint = "delete it, draw a <rect>, or give the outermost <svg> a `background-color` in its `style`"
            yield warning("not-drawn", summary, where, hint)


def check_part_of_text(tag: str, opacity: float, where: Location | None) -> Iterator[Finding]:
    if opacity < 1 and tag != "hr":
        summary = f"`opacity` does not fade a <{tag}>, which is only a part of its text"
        yield warning("unknown-attribute", summary, where, "write `fill-opacity`")


def cannot_draw(tag: str, where: Location | None) -> Finding:
    hint = suggest(tag, [*sorted(SHAPES), *_DRAWN], "remove it, or export that part as a PNG")
    hint = "put it, or the `rich` text that it comes from, inside a <text>" if tag in IN_TEXT else hint
    hint = "put it directly inside a <column> or a <row>" if tag == "backdrop" else hint
    hint = "it works in a layout, and not in a picture that one places" if tag in STACKS else hint
    return error("unsupported-svg", f"<{tag}> cannot be drawn", where, hint)


def loose_words(text: str, where: Location | None) -> Finding:
    summary = f"`{shortened(text)}` lies outside any <text>, so it is not drawn"
    return warning("not-drawn", summary, where, 'put it between <text x="..." y="..."> and </text>')


def check_inside(element: Element, where: Location | None) -> Iterator[Finding]:
    """What stands between the tags of a shape or a picture."""
    for child in element:
        if child.tag not in NOT_DRAWN and child.tag[0] != "{":
            summary = f"a <{child.tag}> inside this <{element.tag}> is not drawn"
            yield warning("not-drawn", summary, where, f"end the <{element.tag}> with /> before it")


def _meant(name: str) -> str | None:
    if name.startswith(("_", "{", "data-", "aria-")):
        return None
    match = nearest(name, sorted(ATTRIBUTES))
    return _MEANT.get(name) or (match if match and abs(len(name) - len(match)) < 3 else None)
