"""Rewrites what only Inkscape reads as the standard SVG that looks the same."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from deckwright.svg.parse import values
from deckwright.svg.parse.properties import INHERITED, LEAST_LINE, TEXTS, XLINK_HREF

SIGN = "inkscape.org/namespaces"

_COLLECT = "{http://www.inkscape.org/namespaces/inkscape}collect"
_VERSION = "{http://www.inkscape.org/namespaces/inkscape}version"
_MEDIUM = "12"  # Inkscape's default size of type; a browser's is 16
_OWN_ID = re.compile(
    r"[A-Za-z]+\d{3,}[\d-]*|(clipPath|mask|filter|(linear|radial)Gradient)\d[\d-]*"
    r"|(SVG|XML)ID_\d+_[\d_-]*"  # in art that came from Illustrator
)
_REFERRING = ("fill", "stroke", "clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end")


def standardise(root: Element) -> None:
    """Styles must be attributes already."""
    ids = {element.get("id") for element in root.iter()}
    blends = _take_blends(root)
    # From version 0.92, as in CSS, no line is closer to the next than the whole text's spacing.
    spaced_as_css = not re.match(r"0\.([1-8]|9[01])", root.get(_VERSION, "0.1"))
    root.attrib.setdefault("font-size", _MEDIUM)
    for element in list(root.iter()):
        if element.get("font-size") == "medium":
            element.set("font-size", _MEDIUM)
        if element.tag in TEXTS and spaced_as_css:
            element.set(LEAST_LINE, "yes")
        if element.tag == "clipPath":
            element[:] = list(_ungrouped(element))
        elif element.tag == "flowRoot":
            for line in element.findall("flowLine"):
                line.tag = "flowPara"
        elif element.find("textPath") is not None:
            element.attrib.pop("x", None)  # from before it was put on the path
        elif element.tag == "path":
            element.attrib.setdefault("d", "")  # all that is left once its nodes are deleted
        _forget_deleted(element, ids)
        if (reference := values.url(element.get("filter", ""))) and reference[0] in blends:
            mode, blurs = blends[reference[0]]
            element.attrib.update({"mix-blend-mode": mode} | ({} if blurs else {"filter": "none"}))


def _take_blends(root: Element) -> dict[str, tuple[str, bool]]:
    """Before version 1, a blend mode was a filter's last step. Gives each mode, and whether steps remain."""
    blends = {}
    for filter_ in root.iter("filter"):
        if _COLLECT in filter_.attrib and len(filter_):
            last = filter_[-1]
            if last.tag == "feBlend" and last.get("in2") == "BackgroundImage":
                filter_.remove(last)
                blends[filter_.get("id", "")] = last.get("mode", "normal"), len(filter_) > 0
    return blends


def _ungrouped(parent: Element) -> Iterator[Element]:
    """Inkscape clips with a group, where the standard allows only shapes."""
    for child in parent:
        if child.tag != "g" or child.get("clip-path", "none") != "none":
            yield child
        elif child.get("display") != "none":
            for part in _ungrouped(child):
                part.attrib = {
                    name: value for name, value in child.items() if name in INHERITED
                } | part.attrib
                part.set("transform", f"{child.get('transform', '')} {part.get('transform', '')}")
                yield part


def _forget_deleted(element: Element, ids: set[str | None]) -> None:
    """A deleted object leaves its id in others. An id that a person chose may be a slip, and stays."""

    def deleted(name: str) -> bool:
        return name not in ids and bool(_OWN_ID.fullmatch(name))

    for name in _REFERRING:
        if (reference := values.url(element.get(name, ""))) and deleted(reference[0]):
            element.set(name, reference[1] or "none")
    if (link := element.get(XLINK_HREF, "")).startswith("#") and deleted(link[1:]):
        del element.attrib[XLINK_HREF]
        if element.tag == "use":
            element.set("display", "none")
