"""Small fonts for tests. Every glyph is a bar, whose height tells which character it is."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

ADVANCE, BAR = 1000, 200  # of a 1000-unit em


def _bar(pen, height):
    if height:
        pen.moveTo((100, 0))
        for point in ((100, height), (100 + BAR, height), (100 + BAR, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen


def bar_font(family, heights, kind="ttf"):
    """`heights` maps characters to their bars. `kind` is ttf, otf, or variable: thrice as wide at 900."""
    heights = {" ": 0, **heights}
    bars = {".notdef": 0} | {f"u{ord(character):04X}": height for character, height in heights.items()}
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(list(bars))
    builder.setupCharacterMap({ord(character): f"u{ord(character):04X}" for character in heights})
    if kind == "otf":
        glyphs = {name: _bar(T2CharStringPen(ADVANCE, None), h).getCharString() for name, h in bars.items()}
        builder.setupCFF(family.replace(" ", ""), {}, glyphs, {})
    else:
        builder.setupGlyf({name: _bar(TTGlyphPen(None), height).glyph() for name, height in bars.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(bars, (ADVANCE, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200, usWeightClass=400)
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        wider = [(0, 0), (0, 0), (2 * BAR, 0), (2 * BAR, 0), *[(0, 0)] * 4]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, wider)] for name in bars if bars[name]})
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()
