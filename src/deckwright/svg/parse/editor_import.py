"""Turns a layout as a drawing program saved it into the template that was typed there."""

import html
import re
from urllib.parse import unquote

from deckwright.svg.parse import inkscape
from deckwright.svg.parse.doctype import without_doctype

EDITORS = (inkscape.SIGN, "Adobe Illustrator", "www.serif.com")  # what each writes in its files

_SIGNS = (*EDITORS, "<tspan x=")
_TAG = re.compile(r"\{(?:</?tspan[^>]*>)*[{%].*?[}%](?:</?tspan[^>]*>)*\}", re.DOTALL)
_TAG_IN_LINK = re.compile(r"%7B%7B[^\"'<>]*?%7D%7D", re.IGNORECASE)
_TSPAN = re.compile(r"</tspan\s*>|<tspan\b[^>]*(?<!/)>")
_FLOWED = re.compile(r"<text\s[^>]*(?:shape-inside:url|inline-size:)[^>]*(?<!/)>.*?</text>", re.DOTALL)
_ONLY_PLACES = re.compile(r'<tspan(?:\s+(?:x|y|dx|id)="[^"{]*")+\s*>')


def as_typed(source: str, label: str) -> str:
    """Every line keeps its number."""
    source = without_doctype(source, label)
    if not any(sign in source for sign in _SIGNS):
        return source
    source = _TAG_IN_LINK.sub(lambda tag: unquote(tag[0]), _TAG.sub(_whole_tag, source))
    return _FLOWED.sub(_unwrapped, source)


def _whole_tag(tag: re.Match[str]) -> str:
    """An editor escapes the quotes in a typed `{{ ... }}`, and cuts it where a line wraps."""
    text = tag[0]
    cuts = _TSPAN.findall(text)
    # Markup in a string of a hand-written tag opens before it closes; an editor's cut closes first.
    if cuts and cuts[0].startswith("</"):
        text = _TSPAN.sub("", text) + "".join(cuts)
    return re.sub(r"&(quot|apos|#39|lt|gt);", lambda entity: html.unescape(entity[0]), text)


def _unwrapped(text: re.Match[str]) -> str:
    """Each wrapped line is saved in a <tspan>, which an `{% if %}` across lines would leave open."""
    dropped: list[bool] = []

    def kept(tag: re.Match[str]) -> str:
        if tag[0].startswith("</"):
            drop = bool(dropped) and dropped.pop()
        else:
            dropped.append(drop := bool(_ONLY_PLACES.fullmatch(tag[0])))
        return "{# " + "\n" * tag[0].count("\n") + " #}" if drop else tag[0]

    return _TSPAN.sub(kept, text[0])
