"""Turns style sheets and `style` attributes into plain attributes."""

import re
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from deckwright.findings import slip_of
from deckwright.svg.parse.properties import PROPERTIES

_FONT = re.compile(r"(.*?)(?<!\S)(\.?\d[\d.]*(?:[a-z]+|%))(?:\s*/\s*(\S+))?\s+(.+)", re.DOTALL)
_FONT_WORDS = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant"}


class Declaration(NamedTuple):
    """One property of a rule or of a `style` attribute."""

    name: str
    value: str
    important: bool


class StyleSheets:
    """Applies CSS. The cards of a deck repeat their sheets and `style` attributes, so each is parsed once."""

    def __init__(self) -> None:
        self._matcher = lru_cache(maxsize=64)(_matcher)
        self._declarations = lru_cache(maxsize=4096)(_declarations)

    def apply(self, root: Element) -> None:
        ruled: dict[Element, list[Declaration]] = {}
        if sheet := "\n".join("".join(element.itertext()) for element in root.iter("style")):
            matcher = self._matcher(sheet)
            for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
                matches = (found for *_, pseudo, found in matcher.match(wrapper) if not pseudo)
                ruled[wrapper.etree_element] = [declaration for found in matches for declaration in found]
        for element in root.iter():
            if "style" in element.attrib or element in ruled:
                own = self._declarations(element.attrib.pop("style", ""))
                for name, value, _ in sorted([*ruled.get(element, ()), *own], key=lambda it: it.important):
                    element.set(name, value)
        if ground := root.attrib.pop("background-color", None):
            everywhere = {"x": "-100%", "y": "-100%", "width": "300%", "height": "300%"}
            root.insert(0, Element("rect", everywhere, fill=ground, stroke="none"))


def _matcher(sheet: str) -> Any:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as browsers and editors do
            declarations = _declarations(tinycss2.serialize(rule.content))
            for selector in selectors:
                matcher.add_selector(selector, declarations)
    return matcher


def _declarations(block: str) -> tuple[Declaration, ...]:
    found: list[Declaration] = []
    for item in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            for name, value in _longhands(item.lower_name, tinycss2.serialize(item.value).strip()).items():
                # Figma follows each sRGB colour with the same for a wide-gamut screen.
                if not (value.startswith("color(") and any(name == earlier.name for earlier in found)):
                    found.append(Declaration(name, value, item.important))
    return tuple(found)


def _longhands(name: str, value: str) -> dict[str, str]:
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "font" and (match := _FONT.fullmatch(value)):
        words = {_FONT_WORDS.get(word, "font-weight"): word for word in match[1].split() if word != "normal"}
        plain = {"font-style": "normal", "font-weight": "normal", "line-height": match[3] or "normal"}
        return plain | words | {"font-size": match[2], "font-family": match[4]}
    return {name: value} if name in PROPERTIES or slip_of(name, PROPERTIES) else {}  # a slip is warned of
