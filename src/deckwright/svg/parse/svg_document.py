"""Turns SVG text into a tree in which every style is an attribute."""

import re
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from deckwright.findings import Location, Problem, error, suggest
from deckwright.svg.parse import inkscape
from deckwright.svg.parse.cascade import Cascade, InheritedStyle
from deckwright.svg.parse.editor_import import EDITORS
from deckwright.svg.parse.line_marks import MARK, location
from deckwright.svg.parse.properties import NOT_DRAWN, XLINK_HREF
from deckwright.svg.parse.values import BadValue, split

_SVG = "http://www.w3.org/2000/svg"
_DEFAULT_NAMESPACE = re.compile(rf"""xmlns\s*=\s*(["']){re.escape(_SVG)}\1""")
_ANY_REMEDY = "close every tag and quote, write & as &amp; and < as &lt;, and keep -- out of comments"
_REMEDIES = {
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "type the character itself, or its number: &#160; for &nbsp;",
    expat.errors.XML_ERROR_UNBOUND_PREFIX: "write `href` for `xlink:href`, or declare the prefix on <svg>",
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "give each attribute once",
    expat.errors.XML_ERROR_NO_ELEMENTS: "start the file with <svg ...>, and end it with </svg>",
}


def href(element: Element) -> str | None:
    return element.get("href", element.get(XLINK_HREF))


def chosen(switch: Element) -> list[Element]:
    """The child of a `<switch>` that is drawn, if there is one."""
    return [child for child in switch if _applies(child)][:1]


def _applies(element: Element) -> bool:
    if element.tag in NOT_DRAWN or element.tag == "foreignObject" or element.tag[0] == "{":
        return False
    languages = split(element.get("systemLanguage", "en"))
    return "requiredExtensions" not in element.attrib and any(name.startswith("en") for name in languages)


class SvgDocument:
    """A layout once its template has run, or an art file."""

    def __init__(self, text: str, path: Path, label: str, cascade: Cascade) -> None:
        self.path, self.cascade = path, cascade
        self.where = Location(label, 1)
        # With no namespace on SVG's own elements, no pass over the tree is needed to remove it.
        text = _DEFAULT_NAMESPACE.sub("", text.lstrip())
        self.root = self._parse(text)
        if _SVG in text:
            for element in self.root.iter():
                element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        if self.root.tag != "svg":
            raise Problem(error("bad-svg", "this is not an SVG file", self.where, "start it with <svg ...>"))
        if "style=" in text or "<style" in text or ":style" in text or "style =" in text:
            cascade.style_sheets.apply(self.root)
        self.from_editor = any(sign in text for sign in EDITORS)
        if inkscape.SIGN in text:
            inkscape.standardise(self.root)

    def find(self, name: str, use: str) -> Element:
        """The element with an id. `use` is the attribute that names it."""
        if name not in self._ids:
            hint = suggest(name, self._ids, "define it in this file; other files are placed with <image>")
            raise BadValue(f"`{use}` names `{name[:60]}`, and nothing in this file has that id", hint)
        return self._ids[name]

    def get(self, name: str) -> Element | None:
        return self._ids.get(name)

    def chain(self, element: Element) -> list[Element]:
        """A gradient or a pattern, and those from which it takes what it does not give itself."""
        chain = [element]
        while (link := href(chain[-1])) and (parent := self.find(link[1:], "href")) not in chain:
            chain.append(parent)
        return chain

    def style_around(self, element: Element, outermost: InheritedStyle) -> InheritedStyle:
        """What a clip, a mask or a pattern inherits: that is from where it is defined, not from its user."""
        ancestors = []
        while element in self._parents:
            ancestors.append(element := self._parents[element])
        for ancestor in reversed(ancestors):
            outermost = self.cascade.styled(ancestor, outermost).style
        return outermost

    @cached_property
    def _parents(self) -> dict[Element, Element]:
        return {child: parent for parent in self.root.iter() if len(parent) for child in parent}

    @cached_property
    def _ids(self) -> dict[str, Element]:
        return {name: element for element in reversed(list(self.root.iter())) if (name := element.get("id"))}

    def _parse(self, text: str) -> Element:
        if "<!ENTITY" in text:
            hint = "export it as plain SVG"
            where = self._locate(text[: text.index("<!ENTITY")])
            raise Problem(
                error("bad-svg", "this file declares an XML entity that is more than plain text", where, hint)
            )
        try:
            return ElementTree.fromstring(text)
        except ElementTree.ParseError as fault:
            line, column = fault.position
            lines = text.split("\n")[:line]
            where = self._locate("\n".join([*lines[:-1], lines[-1][:column]]))
            cause = expat.errors.messages[fault.code]
            summary, hint = f"this is not well-formed SVG: {cause}", _REMEDIES.get(cause, _ANY_REMEDY)
            raise Problem(error("bad-svg", summary, where, hint)) from None

    def _locate(self, before: str) -> Location:
        *_, last = None, *MARK.finditer(before)
        start = (last and location(last[1])) or self.where
        return Location(start.file, (start.line or 1) + before.count("\n", last.end() if last else 0))
