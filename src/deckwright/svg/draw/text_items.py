"""Turns a `<text>` element into items, and its faults into findings."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.display.face import Colour, Glyphs, Item, PrintedText, Shape
from deckwright.display.to_svg import hex_colour
from deckwright.findings import Finding, Location, Problem, error, listing, warning
from deckwright.geometry import Box, Matrix, magnification, union
from deckwright.svg.draw.paints import paints
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.text import content, positioning
from deckwright.svg.text.content import ICON, IconName, PositionChange, TextPart
from deckwright.svg.text.font_properties import check_fallback, type_of
from deckwright.text.fragments import Icon, MissingGlyphs, TextSpan, TextStyle
from deckwright.text.line_break import PlacedIcon, Run
from deckwright.units import MM

if TYPE_CHECKING:
    from deckwright.svg.draw.elements import Drawing

_DECORATIONS = {"underline": 0.1, "line-through": -0.3}  # ems below the baseline


class LaidOutText(NamedTuple):
    placed: positioning.Placed
    overflow: positioning.Overflow | None
    warnings: list[Finding]
    text: str
    ink: Box | None
    size: float  # of its smallest type
    items: tuple[Item, ...] | None  # kept where they depend on nothing else


def set_text(drawing: Drawing, element: Element, node: StyledElement) -> LaidOutText:
    if len(element) or "shape-inside" in node.attributes or ICON in node.attributes:
        return _set(drawing, element, node)
    key = ("plain", element.text)  # such text depends on nothing else, and need not be read again
    known: LaidOutText | None = node.drawn.get(key)
    return known or _kept(node, key, _set(drawing, element, node))


def _set(drawing: Drawing, element: Element, node: StyledElement) -> LaidOutText:
    if node.style.get("writing-mode", "lr").startswith(("tb", "vertical")):
        hint = "set it horizontally, and turn it with `transform`"
        raise Problem(error("unsupported-svg", "vertical writing is not supported", node.where, hint))
    region = element.find("flowRegion/*") if node.tag == "flowRoot" else None
    box = positioning.frame(node, drawing.document, None if region is None else node.style.node(region))
    parts = content.read(element, node, boxed=box is not None)
    # An icon's one-ink stand-in may have another shape.
    key = (parts, box, drawing.ink if any(type(content) is IconName for content, _ in parts) else None)
    known: LaidOutText | None = node.drawn.get(key)
    return known or _kept(node, key, _lay_out(drawing, node, parts, box))


def _kept(node: StyledElement, key: object, lettering: LaidOutText) -> LaidOutText:
    node.drawn[key] = lettering
    return lettering


def draw_text(drawing: Drawing, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
    lettering = set_text(drawing, element, node)
    where = node.where or drawing.document.where
    scale = magnification(ctm)
    drawing.findings += lettering.warnings
    if lettering.overflow:
        drawing.findings.append(_overflow(lettering.overflow, scale, where))
    if lettering.ink:
        ink = lettering.ink.transformed(ctm)
        drawing.texts.append(PrintedText(lettering.text, ink, lettering.size * scale, where))
    return _items(drawing, lettering, ctm, where) if lettering.items is None else lettering.items


def glyphs(run: Run, colour: Colour) -> Glyphs:
    return Glyphs(run.font, run.size, run.x, run.y, run.words, colour, run.ink)


def _lay_out(
    drawing: Drawing, node: StyledElement, parts: Sequence[TextPart], box: Box | None
) -> LaidOutText:
    if sum([len(part) for part, _ in parts]) > limits.TEXT_CHARACTERS:
        summary = f"this text has more than {limits.TEXT_CHARACTERS:,} characters"
        raise Problem(error("limit", summary, node.where, "shorten it"))
    warnings: list[Finding] = []
    if box is None and not {"width", "height", "min-font-size"}.isdisjoint(node.attributes):
        summary = "this text is not a box, so it will not wrap or shrink"
        warnings.append(warning("not-a-box", summary, node.where, "give it both `width` and `height`"))
    content: list[TextSpan | PositionChange] = []
    for part, style in parts:
        if isinstance(part, PositionChange):
            content.append(part)
        else:
            icon = Icon(part.name, drawing.icon_aspect(part.name)) if isinstance(part, IconName) else part
            content.append(TextSpan(icon, _type(drawing, style, node.where, warnings)))
    spans = [span for span in content if isinstance(span, TextSpan)]
    _type(drawing, node.style, node.where, [])  # an unknown font is an error even while its text is empty
    try:
        if box and spans:
            placed, overflow = positioning.in_box(spans, node, box)
        else:
            placed, overflow = positioning.at_positions(content, node), None
    except MissingGlyphs as fault:
        raise Problem(_missing(fault, drawing, node.where)) from None

    runs = [run for run in placed if isinstance(run, Run)]
    for run in runs:
        if run.font is not run.type.fonts[0]:
            warnings += check_fallback(run, drawing.assets.fonts, node.where)
    text = "".join([c if isinstance(c, str) else f"[{c.name}]" for c, _ in spans])
    shown = [piece for piece in placed if not piece.type.look.hidden]
    ink = union([piece.ink if isinstance(piece, Run) else piece.box for piece in shown])
    size = min([run.size for run in runs if run.ink], default=node.style.font_size)
    lettering = LaidOutText(placed, overflow, warnings, text, ink, size, None)
    if len(runs) < len(placed) or any(run.type.look.refers for run in runs):
        return lettering
    return LaidOutText(
        placed, overflow, warnings, text, ink, size, _items(drawing, lettering, None, node.where)
    )


def _type(
    drawing: Drawing, style: InheritedStyle, where: Location | None, warnings: list[Finding]
) -> TextStyle:
    if "type" not in style.cache:
        assets = drawing.assets
        style.cache["type"] = type_of(style, assets.fonts, assets.fallback_fonts, where)
    type_, found = style.cache["type"]
    warnings += found
    return cast(TextStyle, type_)


def _items(
    drawing: Drawing, lettering: LaidOutText, ctm: Matrix | None, where: Location | None
) -> tuple[Item, ...]:
    below: list[Item] = []  # outlines drawn first go under all the letters, not only their own
    items: list[Item] = []
    for piece in lettering.placed:
        style: InheritedStyle = piece.type.look
        if style.hidden:
            continue
        if (colour := style.cache.get("plain letters")) and type(piece) is Run:
            items.append(glyphs(piece, colour))
            continue
        paint = paints(style, drawing.document, lambda: lettering.ink)
        if isinstance(piece, PlacedIcon):
            assert ctm
            usual = hex_colour(paint.fill) if isinstance(paint.fill, Colour) else None
            items.append(drawing.icon(piece.icon.name, piece.box, ctm, style.get("color"), usual, where))
            continue
        run = glyphs(piece, paint.fill if isinstance(paint.fill, Colour) else Colour(0, 0, 0))
        if isinstance(paint.fill, Colour):
            items.append(run)
        elif paint.fill and piece.ink:
            items.append(Shape(run.outline(), paint.fill))
        if paint.stroke and piece.ink:
            (below if paint.stroke_first else items).append(Shape(run.outline(), None, paint.stroke))
        if decoration := style.get("text-decoration-line") or style.get("text-decoration"):
            for drop in (drop for name, drop in _DECORATIONS.items() if name in decoration):
                top = piece.y + drop * piece.size
                rule = Box(piece.x, top, piece.x + piece.width, top + piece.size / 18)
                items += paint.shapes(rule.outline())
        elif isinstance(paint.fill, Colour) and not (paint.stroke or style.refers):
            style.cache["plain letters"] = paint.fill
    return (*below, *items)


def _overflow(overflow: positioning.Overflow, scale: float, where: Location) -> Finding:
    def measure(length: float) -> str:
        return f"{length * scale:.1f} pt ({length * scale / MM:.1f} mm)"

    box = overflow.box
    at = f"at {round(overflow.size * scale, 1):g} pt"
    if overflow.height > box.height:
        need = f"{at} it takes {overflow.lines} line{'s' * (overflow.lines > 1)} and needs a height of"
        summary = f"text does not fit: {need} {measure(overflow.height)}; its box has {measure(box.height)}"
    else:
        need = f"{at} `{overflow.widest[:40]}` cannot be broken and needs a width of"
        summary = f"text does not fit: {need} {measure(overflow.width)}; its box has {measure(box.width)}"
    hint = "shorten the text, enlarge the box, or give the box a lower `min-font-size`"
    return error("text-overflow", summary, where, hint)


def _missing(fault: MissingGlyphs, drawing: Drawing, where: Location | None) -> Finding:
    characters = [
        f"{f'`{c}` ' if c.isprintable() else ''}(U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})"
        for c in fault.characters
    ]
    holders = [name for name, value in drawing.fields.items() if fault.characters[0] in str(value)]
    holders = [name for name in holders if name != "id"] or holders
    holder = f"the field `{holders[0]}`" if holders else "this text"
    families = listing([f"`{font.family}`" for font in fault.fonts], last="or")
    summary = f"{holder} has {listing(characters, most=5)}, not found in {families}"
    hint = "change the character, or put a font that has it in `fonts/` and list it under `fallback_fonts`"
    return error("missing-glyph", summary, where, hint)
