"""Turns a `font-family`, as browsers and editors write it, into the fonts that the project has."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deckwright.findings import Finding, Problem, shortened, suggest, warning
from deckwright.text.font import Font
from deckwright.text.font_library import FontLibrary

_SYNONYMS = {
    "sans": "sans-serif",
    "sans serif": "sans-serif",
    "ui-sans-serif": "sans-serif",
    "ui-serif": "serif",
}
_WEIGHTS = {"thin": 100, "extralight": 200, "light": 300, "": 400, "regular": 400, "roman": 400}
_WEIGHTS |= {"medium": 500, "semibold": 600, "bold": 700, "extrabold": 800, "black": 900}
_STYLE = re.compile(rf"(?:roman)??({'|'.join(_WEIGHTS)})(italic|it|oblique)?")
_NAME = re.compile(r"""\s*(?:"([^"]+)"|'([^']+)'|([^,]+))\s*,?""")


class FontRequest(NamedTuple):
    """A family, and the style that is asked of it."""

    family: str
    weight: float
    italic: bool
    width: float
    axes: Mapping[str, float]

    def font(self, library: FontLibrary) -> Font:
        return library.chain([self.family], self.weight, self.italic, None, self.width, self.axes)[0]


def available(wanted: FontRequest, library: FontLibrary) -> tuple[list[FontRequest], list[Finding]]:
    """Of a list of families, those that exist, and a warning if the first does not. One of them must."""
    names = ["".join(parts).strip() for parts in _NAME.findall(wanted.family)] or [""]
    found = [_find(wanted._replace(family=name), library) for name in names]
    requests = [request for request, _ in found if request]
    if not requests:
        wanted._replace(family=names[0]).font(library)  # raises, with the nearest name
    if found[0][1]:
        return requests, []
    used = requests[0].font(library).family
    summary = f"there is no font `{shortened(names[0])}`, so this text is set in `{used}`"
    hint = suggest(
        names[0], library.families, "put its .ttf or .otf file in `fonts/`, or take it off the list"
    )
    return requests, [warning("font-stand-in", summary, hint=hint)]


def _find(wanted: FontRequest, library: FontLibrary) -> tuple[FontRequest | None, bool]:
    """What to ask the library for, and whether that gives the very font that was named."""
    named = _existing(wanted, library)
    if not named and (synonym := _SYNONYMS.get(wanted.family.casefold())):
        return wanted._replace(family=synonym), True
    styled = _family_and_style(wanted, library)
    # A variable font's file bears the name of just one of its styles.
    if named and not (styled and (named.axes or library.lacks(*wanted[:3]))):
        return wanted, True
    if not styled:
        return None, False
    weight = styled.font(library).axes.get("wght")
    return styled, bool(named) or (styled.weight in (400, 700) if weight is None else weight == styled.weight)


def _existing(request: FontRequest, library: FontLibrary) -> Font | None:
    try:
        return request.font(library)
    except Problem:
        return None


def _family_and_style(wanted: FontRequest, library: FontLibrary) -> FontRequest | None:
    """Illustrator and Affinity write one name for both, as in `AlegreyaSans-BoldItalic`."""
    name = _squeezed(wanted.family)
    if any(wanted.family.casefold() == family.casefold() for family in library.families):
        return None
    for family in sorted(library.families, key=len, reverse=True):
        if name.startswith(stem := _squeezed(family)) and (style := _STYLE.fullmatch(name[len(stem) :])):
            own = _WEIGHTS[style[1]] if style[1] else wanted.weight
            weight = max(own, wanted.weight) if wanted.weight >= 600 else own
            return wanted._replace(family=family, weight=weight, italic=wanted.italic or bool(style[2]))
    return None


def _squeezed(name: str) -> str:
    return re.sub(r"[ _-]", "", name).casefold()
