"""Turns a PostScript-flavoured or variable font into static TrueType, which PDF 1.4 can hold."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from deckwright.text.font import Font


def rebuild(font: Font, glyphs: set[int]) -> bytes:
    """Glyphs keep their ids; those not asked for are left empty."""
    names = [".notdef", *(f"g{glyph}" for glyph in range(1, max(glyphs, default=0) + 1))]
    outlines = {}
    for glyph, name in enumerate(names):
        pen = TTGlyphPen(None)
        if glyph in glyphs:
            font.draw(glyph, Cu2QuPen(pen, max_err=font.units / 2000))
        outlines[name] = pen.glyph()

    builder = FontBuilder(font.units, isTTF=True)
    builder.font.recalcTimestamp = False
    builder.setupHead(unitsPerEm=font.units, created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {
            name: (font.advance(glyph) if glyph in glyphs else 0, getattr(outlines[name], "xMin", 0))
            for glyph, name in enumerate(names)
        }
    )
    builder.setupHorizontalHeader(ascent=font.ascent, descent=font.descent)
    builder.setupNameTable(
        {"familyName": font.family, "styleName": "Regular", "fullName": font.name, "psName": font.name}
    )
    builder.setupOS2(
        sTypoAscender=font.ascent, sTypoDescender=font.descent, sCapHeight=font.cap_height, fsType=0
    )
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()
