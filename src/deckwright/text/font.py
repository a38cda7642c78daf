"""Turns a font file into shaped words and glyph outlines, with HarfBuzz."""

import hashlib
import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from deckwright.findings import Finding
from deckwright.geometry import Box, Outline, Segment, union

Features = tuple[tuple[str, int], ...]

_UNUSED_IN_PDF = (b"GSUB", b"GPOS", b"GDEF", b"MATH", b"STAT", b"kern", b"gasp")


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    """Shaped glyphs, left to right, in the font's units with y up. Equal words are one object."""

    glyphs: tuple[int, ...]
    advances: tuple[float, ...]
    offsets: tuple[tuple[float, float], ...] | None  # None where no glyph is displaced
    texts: tuple[str, ...]  # what each glyph says; empty for all but the first of a cluster
    width: float
    ink: Box | None  # with y down


def name_of(face: Any, *numbers: int) -> str:
    """The first of these entries that the font's name table has."""
    return next(filter(None, (face.get_name(hb.OTNameIdPredefined(number)) for number in numbers)), "")


class Font:
    """One style of a family: a static font, or a variable one with its axes set."""

    def __init__(
        self, face: Any, path: Path, axes: Mapping[str, float], warnings: tuple[Finding, ...] = ()
    ) -> None:
        self.path = path
        self.warnings = warnings  # for whoever prints in it
        self.axes = dict(axes)
        self._face = face
        self._font = hb.Font(face)
        if axes:
            self._font.set_variations(self.axes)
        self.units: int = face.upem
        self.family = name_of(face, 16, 1)
        settings = "".join(f"-{tag}{value:g}" for tag, value in self.axes.items())
        self.name = re.sub(r"[^A-Za-z0-9-]", "", name_of(face, 6, 4) + settings) or "Font"
        extents = self._font.get_font_extents("ltr")
        self.ascent: int = extents.ascender
        self.descent: int = extents.descender  # below zero
        self.cap_height: int = self._font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
        self.x_height: int = self._font.get_metric_position_with_fallback(hb.OTMetricsTag.X_HEIGHT)
        self._words: dict[tuple[str, bool, Features, float, str], Word] = {}
        self._outlines: dict[int, Outline] = {}
        self._inks: dict[int, Box | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._face.blob.data, self._face.index, self.path, self.axes)

    def glyph(self, character: str) -> int | None:
        glyph: int | None = self._font.get_nominal_glyph(ord(character))
        # A colour emoji with no outline would print as nothing.
        if glyph and self._has_colour and not character.isspace() and not self.outline(glyph):
            return None
        return glyph or None

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def outline(self, glyph: int) -> Outline:
        """In the font's units, with y down."""
        if glyph not in self._outlines:
            pen = _OutlinePen()
            self.draw(glyph, pen)
            self._outlines[glyph] = tuple(pen.segments)
        return self._outlines[glyph]

    def draw(self, glyph: int, pen: object) -> None:
        """Draw a glyph with a fontTools pen."""
        self._font.draw_glyph_with_pen(glyph, pen)

    def shape(
        self, text: str, rtl: bool = False, features: Features = (), spacing: float = 0.0, language: str = ""
    ) -> Word:
        """Kern and join a word. `spacing`, in the font's units, follows each letter."""
        key = (text, rtl, features, spacing, language)
        if key not in self._words:
            self._words[key] = self._shape(*key)
        return self._words[key]

    def supports(self, feature: str) -> bool:
        return feature in self._face.get_language_feature_tags("GSUB")

    def subset(self, glyphs: set[int]) -> bytes | None:
        """A TrueType font that keeps these glyphs under the same ids, if this is a static one."""
        if "glyf" not in self._face.table_tags or self._face.has_var_data:
            return None
        plan = hb.SubsetInput()
        plan.glyph_set.update(glyphs)
        plan.drop_table_tag_set.update(int.from_bytes(tag) for tag in _UNUSED_IN_PDF)
        plan.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
        return bytes(hb.subset(self._face, plan).blob.data)

    def for_web(self, characters: Iterable[str]) -> bytes:
        """A static font of these characters that keeps its kerning, ligatures and small capitals."""
        plan = hb.SubsetInput()
        plan.unicode_set.update(map(ord, characters))
        plan.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"smcp", b"lnum"))
        plan.flags = hb.SubsetFlags.NO_HINTING
        for axis in self._face.axis_infos:
            plan.pin_axis_location(self._face, axis.tag, self.axes.get(axis.tag, axis.default_value))
        return bytes(hb.subset(self._face, plan).blob.data)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._face.blob.data + self.name.encode()).hexdigest()

    @cached_property
    def _has_colour(self) -> bool:
        return bool({"COLR", "CBDT", "sbix", "SVG "}.intersection(self._face.table_tags))

    def _shape(self, text: str, rtl: bool, features: Features, spacing: float, language: str) -> Word:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language or "en"  # left unset, it would follow the machine's locale
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, dict(features))
        infos, positions = buffer.glyph_infos, buffer.glyph_positions or []
        glyphs = tuple(info.codepoint for info in infos)
        clusters = [info.cluster for info in infos]
        starts = sorted(set(clusters))
        says = {start: text[start:end] for start, end in itertools.pairwise([*starts, len(text)])}
        advances = [position.x_advance for position in positions]
        if spacing:
            for index, cluster in enumerate(clusters):
                advances[index] += spacing if clusters[index + 1 : index + 2] != [cluster] else 0
        offsets = tuple((position.x_offset, position.y_offset) for position in positions)
        boxes, x = [], 0.0
        for glyph, (dx, dy), advance in zip(glyphs, offsets, advances, strict=True):
            if box := self._ink(glyph):
                boxes.append(Box(box[0] + x + dx, box[1] - dy, box[2] + x + dx, box[3] - dy))
            x += advance
        displaced = any(offset != (0, 0) for offset in offsets)
        texts = tuple(says.pop(cluster, "") for cluster in clusters)
        return Word(glyphs, tuple(advances), offsets if displaced else None, texts, x, union(boxes))

    def _ink(self, glyph: int) -> Box | None:
        if glyph not in self._inks:
            left, top, width, height = self._font.get_glyph_extents(glyph) or (0, 0, 0, 0)
            self._inks[glyph] = Box(left, -top, left + width, -top - height) if width else None
        return self._inks[glyph]


def _restored(data: bytes, index: int, path: Path, axes: Mapping[str, float]) -> Font:
    return Font(hb.Face(hb.Blob(data), index), path, axes)


Point = tuple[float, float]


class _OutlinePen:
    """The methods are named as HarfBuzz calls them."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self.segments.append(("M", (point[0], -point[1])))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("L", (point[0], -point[1])))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.segments.append(("C", (first[0], -first[1], second[0], -second[1], end[0], -end[1])))

    def qCurveTo(self, control: Point, end: Point) -> None:
        x, y = self.segments[-1][1][-2:]
        cx, cy = 2 * control[0], 2 * control[1]
        self.curveTo(((x + cx) / 3, (cy - y) / 3), ((end[0] + cx) / 3, (end[1] + cy) / 3), end)

    def closePath(self) -> None:
        self.segments.append(("Z", ()))
