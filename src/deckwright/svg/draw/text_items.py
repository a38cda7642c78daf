"""Turns a `<text>` element into items, and its faults into findings."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.display.face import BLACK, Colour, Glyphs, Group, Item, PrintedText, Shape
from deckwright.display.to_svg import hex_colour
from deckwright.findings import (
    Finding,
    Location,
    Problem,
    counted,
    error,
    listing,
    located,
    shortened,
    warning,
)
from deckwright.geometry import IDENTITY, Box, Matrix, Outline, magnification, transformed, union
from deckwright.svg.draft_marks import overflow_mark
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.draw.paints import Paints, paints
from deckwright.svg.parse.cascade import Cascade, InheritedStyle, StyledElement
from deckwright.svg.parse.svg_lint import IN_TEXT, check_part_of_text
from deckwright.svg.text import boxes, content, on_path, positioning
from deckwright.svg.text.boxes import PlacedRule, TextBox
from deckwright.svg.text.content import ParagraphStart, PositionChange, TextPart
from deckwright.svg.text.font_properties import check_fallback, text_style
from deckwright.svg.text.laid_out import LaidOutText
from deckwright.svg.text.on_path import TextPath
from deckwright.svg.text.overfull_field import overfull_field, text_of
from deckwright.svg.text.unread_markup import check_unread_markup
from deckwright.text.fragments import Icon, MissingGlyphs, TextSpan, TextStyle
from deckwright.text.runs import PlacedIcon, Run
from deckwright.units import MM

_DECORATIONS = {"underline": 0.1, "line-through": -0.3}  # ems below the baseline
_OF_A_BOX = frozenset(("width", "height", "min-font-size", "same-size"))

_StyledPart = TextSpan | PositionChange | ParagraphStart


def draw_text(context: DrawContext, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
    text = _set_text(context, element, node)
    where, scale = node.where or context.document.where, magnification(ctm)
    context.log.findings += located(text.warnings, where)
    if context.in_layout and not context.document.from_editor:
        context.log.findings += _lint_inside(element, node, context.cascade)
    marks: tuple[Item, ...] = ()
    if text.overflow:
        finding = _overflow(text.overflow, scale, where, overfull_field(text.text, context.fields))
        if context.resources.project.draft:
            finding = finding.as_warning()
            marks = overflow_mark(text.overflow.box, text.ink, ctm, context.resources.fonts)
        context.log.findings.append(finding)
    ink = text.ink and text.ink.transformed(ctm)
    # In an editor, text beside the page is a note. In a typed layout it is lost, and preflight says so.
    if ink and (not context.document.from_editor or ink.overlap(context.window)):
        context.log.findings += check_unread_markup(
            element, text.text, context.fields, context.resources.icons, context.resources.vocabulary, where
        )
        context.texts.append(PrintedText(text.text, ink, text.size * scale, where))
    if (items := context.shared.letters.get(text)) is None:
        items = _items(context, text, ctm, where)
        plain = all(isinstance(run, Run) and not run.type.paint.refers for run in text.placed)
        if plain and not any(rule.node.style.refers for rule in text.rules):
            context.shared.letters[text] = items
    return items + marks if marks else items


def text_outline(context: DrawContext, element: Element, node: StyledElement) -> Outline:
    text = _set_text(context, element, node)
    return tuple(
        segment
        for run, pose in zip(text.placed, text.poses, strict=True)
        if isinstance(run, Run)
        for segment in transformed(Glyphs.of(run, BLACK).outline(), pose)
    )


def frame_of(context: DrawContext, element: Element, node: StyledElement) -> Box | None:
    region = element.find("flowRegion/*") if node.tag == "flowRoot" else None
    styled = None if region is None else context.cascade.styled(region, node.style)
    return boxes.frame(node, context.document, styled)


def text_box(
    context: DrawContext, element: Element, node: StyledElement, any_size: bool = False
) -> TextBox | None:
    """The text, to be measured as a box. None if it has nothing to print."""
    styled = _styled(context, _parts(context, element, node, boxed=True), node, [])
    with _glyphs_checked(context, node):
        return _as_box(styled, node, any_size) if styled else None


def in_print(points: float) -> str:
    return f"{points:.1f} pt ({points / MM:.1f} mm)"


def _lint_inside(element: Element, node: StyledElement, cascade: Cascade) -> Iterator[Finding]:
    for child in element:
        if child.tag in IN_TEXT and (inner := cascade.styled(child, node.style)).displayed:
            yield from inner.lint
            yield from check_part_of_text(inner.tag, inner.opacity, inner.where)
            yield from _lint_inside(child, inner, cascade)


def _set_text(context: DrawContext, element: Element, node: StyledElement) -> LaidOutText:
    if node.style.get("writing-mode", "lr").startswith(("tb", "vertical")):
        hint = "set it horizontally, and turn it with `transform`"
        raise Problem(error("unsupported-svg", "vertical writing is not supported", node.where, hint))
    path = on_path.path_of(element, node, context.document, context.shared.outlines)
    box, texts = None if path else frame_of(context, element, node), context.shared.texts
    parts = _parts(context, element, node, box is not None)
    key = (node, parts, box, path)
    return texts.get(key) or texts.setdefault(key, _lay_out(context, node, parts, box, path))


def _parts(context: DrawContext, element: Element, node: StyledElement, boxed: bool) -> tuple[TextPart, ...]:
    def icon(name: str) -> Icon:
        width, height = context.resources.icon(name, context.ink, context.log).size
        return Icon(name, width / height)

    return content.read(element, node, context.cascade, boxed, icon)


def _styled(
    context: DrawContext, parts: Sequence[TextPart], node: StyledElement, warnings: list[Finding]
) -> list[_StyledPart]:
    if sum(len(part) for part, _ in parts) > limits.TEXT_CHARACTERS:
        summary = f"this text has more than {limits.TEXT_CHARACTERS:,} characters"
        raise Problem(error("limit", summary, node.where, "shorten it"))
    return [
        _span(context, part, style, warnings) if isinstance(part, str | Icon) else part
        for part, style in parts
    ]


def _as_box(styled: Sequence[_StyledPart], node: StyledElement, any_size: bool = False) -> TextBox:
    return TextBox([part for part in styled if not isinstance(part, PositionChange)], node, any_size)


@contextmanager
def _glyphs_checked(context: DrawContext, node: StyledElement) -> Iterator[None]:
    try:
        yield
    except MissingGlyphs as fault:
        raise Problem(_missing(fault, context.fields, node.where)) from None


def _lay_out(
    context: DrawContext,
    node: StyledElement,
    parts: Sequence[TextPart],
    box: Box | None,
    path: TextPath | None,
) -> LaidOutText:
    warnings: list[Finding] = []
    if not (box or path or _OF_A_BOX.isdisjoint(node.attributes)):
        summary = "this text is not a box, so it will not wrap or shrink"
        warnings.append(warning("not-a-box", summary, node.where, "give it both `width` and `height`"))
    styled = _styled(context, parts, node, warnings)
    in_line = [part for part in styled if not isinstance(part, ParagraphStart)]
    draft, overflow = context.resources.project.draft, None
    rules: list[PlacedRule] = []
    with _glyphs_checked(context, node):
        if box and styled:
            placed, rules, overflow = _as_box(styled, node).placed(box)
            if overflow and draft:
                placed, rules, _ = _as_box(styled, node, any_size=True).placed(box)
        else:
            placed = positioning.at_positions(on_path.in_line(in_line) if path else in_line, node)
    text, poses = "".join(_words(part) for part, _ in parts), [IDENTITY] * len(placed)
    if path:
        placed, poses, spills = on_path.fitted(placed, path, boxes.least_scale(node))
        if spills:
            field = overfull_field(text, context.fields)
            summary = f"{text_of(field)} does not fit: `{shortened(text)}` is longer than its path allows"
            hint = "shorten the text, lengthen the path, or give the <text> a lower `min-font-size`"
            finding = replace(error("text-overflow", summary, node.where, hint), field=field)
            warnings.append(finding.as_warning() if draft else finding)
    runs = [run for run in placed if isinstance(run, Run)]
    for run in runs:
        warnings += run.font.warnings if run.ink else ()
        if run.font is not run.type.fonts[0]:
            warnings += check_fallback(run, context.resources.fonts)
    ink = union([_ink(it, pose) for it, pose in zip(placed, poses, strict=True) if not it.type.paint.hidden])
    size = min([run.size for run in runs if run.ink], default=node.style.font_size)
    return LaidOutText(placed, poses, rules, overflow, warnings, text, ink, size)


def _ink(part: Run | PlacedIcon, pose: Matrix) -> Box | None:
    box = part.ink if isinstance(part, Run) else part.box
    return box.transformed(pose) if box and pose is not IDENTITY else box


def _words(part: object) -> str:
    if isinstance(part, Icon):
        return f"[{part.name}]"
    return part if isinstance(part, str) else "\n" * isinstance(part, ParagraphStart)


def _span(context: DrawContext, part: str | Icon, style: InheritedStyle, warnings: list[Finding]) -> TextSpan:
    """A space or a line's end prints nothing, so it may name a font that does not exist."""
    if not (isinstance(part, str) and part.isspace()):
        return TextSpan(part, _text_style(context, style, warnings))
    try:
        return TextSpan(part, _text_style(context, style, []))
    except Problem:
        return TextSpan(
            part, _text_style(context, context.cascade.derive(style, {"font-family": "serif"}), [])
        )


def _text_style(context: DrawContext, style: InheritedStyle, warnings: list[Finding]) -> TextStyle:
    known = context.shared.text_styles
    if style not in known:
        resources = context.resources
        known[style] = text_style(
            style, resources.fonts, resources.fallback_fonts, context.shared.hyphenators
        )
    made, found = known[style]
    warnings += found
    return made


def _items(context: DrawContext, text: LaidOutText, ctm: Matrix, where: Location) -> tuple[Item, ...]:
    below: list[Item] = []  # outlines drawn first go under all the letters, not only their own
    items: list[Item] = []
    for run, pose in zip(text.placed, text.poses, strict=True):
        style: InheritedStyle = run.type.paint
        if style.hidden:
            continue
        paint = paints(style, context.document, lambda: text.ink, context.shared.paints)
        if isinstance(run, PlacedIcon):
            art = context.resources.icon(run.icon.name, context.ink, context.log)
            own = hex_colour(paint.fill) if isinstance(paint.fill, Colour) else None
            tint = style.get("color") or art.colour or own
            under: list[Item] = []
            over = [art.placed(run.box, "xMidYMid", ctm, tint, context.log, where)]
        else:
            under, over = _painted(run, paint if pose is IDENTITY else paint.under(pose))
        for layer, drawn in ((below, under), (items, over)):
            layer += [Group(tuple(drawn), pose)] if drawn and pose is not IDENTITY else drawn
    return (*below, *items, *(shape for rule in text.rules for shape in _rule(context, text, rule)))


def _painted(run: Run, paint: Paints) -> tuple[list[Item], list[Item]]:
    """What of a run lies under all the text's letters, and the rest."""
    under: list[Item] = []
    over: list[Item] = []
    colour = paint.fill if isinstance(paint.fill, Colour) else None
    glyphs = Glyphs.of(run, colour or BLACK)
    if colour:
        over.append(glyphs)
    elif paint.fill and run.ink:
        over.append(Shape(glyphs.outline(), paint.fill, letters=glyphs))
    if paint.stroke and run.ink:
        (under if paint.stroke_first else over).append(
            Shape(glyphs.outline(), None, paint.stroke, letters=glyphs)
        )
    style: InheritedStyle = run.type.paint
    if decoration := style.get("text-decoration-line") or style.get("text-decoration"):
        for drop in (drop for name, drop in _DECORATIONS.items() if name in decoration):
            top = run.y + drop * run.size
            over += paint.shapes(Box(run.x, top, run.x + run.width, top + run.size / 18).outline())
    return under, over


def _rule(context: DrawContext, text: LaidOutText, rule: PlacedRule) -> tuple[Item, ...]:
    """It has the colour of the letters, unless it is given a `stroke`."""
    node, style = rule.node, rule.node.style
    changes = {"fill": node.get("stroke", style.get("fill", "black")), "stroke": "none"}
    changes |= {"fill-opacity": repr(node.opacity)} if node.opacity < 1 else {}
    paint = paints(
        context.cascade.derive(style, changes), context.document, lambda: text.ink, context.shared.paints
    )
    return () if style.hidden else paint.shapes(rule.box.outline())


def _overflow(overflow: positioning.Overflow, scale: float, where: Location, field: str) -> Finding:
    def measure(length: float) -> str:
        return in_print(length * scale)

    box = overflow.box
    at = f"at {round(overflow.size * scale, 1):g} pt"
    if overflow.height > box.height:
        need = f"{at} it takes {counted(overflow.lines, 'line')} and needs a height of"
        cause = f"{need} {measure(overflow.height)}; its box has {measure(box.height)}"
    else:
        need = f"{at} `{overflow.widest[:40]}` cannot be broken and needs a width of"
        cause = f"{need} {measure(overflow.width)}; its box has {measure(box.width)}"
    hint = "shorten the text, enlarge the box, or give the box a lower `min-font-size`"
    return replace(
        error("text-overflow", f"{text_of(field)} does not fit: {cause}", where, hint), field=field
    )


def _missing(fault: MissingGlyphs, fields: Mapping[str, Any], where: Location | None) -> Finding:
    characters = [
        f"{f'`{c}` ' if c.isprintable() else ''}(U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})"
        for c in fault.characters
    ]
    holders = [name for name, value in fields.items() if fault.characters[0] in str(value)]
    holders = [name for name in holders if name != "id"] or holders
    holder = f"the field `{holders[0]}`" if holders else "this text"
    families = listing([f"`{font.family}`" for font in fault.fonts], last="or")
    summary = f"{holder} has {listing(characters, most=5)}, not found in {families}"
    hint = "change the character, or put a font that has it in `fonts/` and list it under `fallback_fonts`"
    return error("missing-glyph", summary, where, hint)
