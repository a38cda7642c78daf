"""Turns a font and the words set in it into an embedded PDF font.

A file numbers its glyphs as it meets them. Operators that belong to no file spell each out instead, with
its text, and hold their words in braces: `{/F1 word|word}`.
"""

import hashlib
import re
import struct
from collections.abc import Callable

from deckwright.pdf.syntax import number, numbers, stream
from deckwright.text.font import Font, Word

RUN = re.compile(r"\{(/F\d+) ([^}]*)\}")

_SPELT_GLYPH = re.compile(r"<(\d+):([0-9a-f]*)>")
_SILENT = "\u200b"  # what a glyph says when the others of its cluster have said it all
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""


class EmbeddedFont:
    """A font in one document.

    A code stands for a glyph together with its text, so ligatures and small capitals can be searched.
    """

    def __init__(self, font: Font) -> None:
        self._font = font
        self._codes: dict[tuple[int, str], int] = {}  # by glyph, and text in hexadecimal
        self._arrays: dict[str, str] = {}

    def array(self, words: str) -> str:
        """The content of a `TJ` array that sets these spelt words at size 1."""
        return "".join([self._arrays.get(word) or self._learn(word) for word in words.split("|")]).replace(
            "><", ""
        )

    def _learn(self, word: str) -> str:
        def code(glyph: re.Match[str]) -> str:
            return f"<{self._codes.setdefault((int(glyph[1]), glyph[2]), len(self._codes) + 1):04x}>"

        return self._arrays.setdefault(word, _SPELT_GLYPH.sub(code, word))

    def embedded(self, add: Callable[[bytes | str], int]) -> str:
        """Its dictionary. `add` is given each further object, and numbers it."""
        font = self._font
        per_unit = 1000 / font.units
        glyphs = [glyph for glyph, _ in self._codes]
        program = font.subset(set(glyphs)) or _rebuilt(font, set(glyphs))
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{font.name}"
        ascent, descent, cap = (
            number(side * per_unit) for side in (font.ascent, font.descent, font.cap_height)
        )
        descriptor = add(
            f"<</Type/FontDescriptor/FontName{name}/Flags 4/ItalicAngle 0/StemV 80"
            f"/FontBBox[{numbers(side * per_unit for side in _bounds(program))}]"
            f"/Ascent {ascent}/Descent {descent}/CapHeight {cap}"
            f"/FontFile2 {add(stream(f'/Length1 {len(program)}', program))} 0 R>>"
        )
        glyph_map = add(stream("", struct.pack(f">{len(glyphs) + 1}H", 0, *glyphs)))
        descendant = add(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor} 0 R"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/W[1[{numbers(font.advance(glyph) * per_unit for glyph in glyphs)}]]"
            f"/CIDToGIDMap {glyph_map} 0 R>>"
        )
        return (
            f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {add(stream('', self._to_unicode()))} 0 R>>"
        )

    def _to_unicode(self) -> bytes:
        lines = [f"<{code:04x}><{text}>\n" for (_, text), code in self._codes.items()]
        blocks = (lines[start : start + 100] for start in range(0, len(lines), 100))  # a CMap's limit
        return _CMAP.format(
            "".join(f"{len(b)} beginbfchar\n{''.join(b)}endbfchar\n" for b in blocks)
        ).encode()


def spelt(font: Font, word: Word) -> str:
    """A word's part of a `TJ` array, before its glyphs have their codes."""
    per_unit = 1000 / font.units
    parts, owed = [], 0.0
    for index, (glyph, text) in enumerate(zip(word.glyphs, _spread(word.texts), strict=True)):
        dx, dy = word.offsets[index] if word.offsets else (0.0, 0.0)
        if shift := owed + dx:
            parts.append(number(-shift * per_unit))
        code = f"<{glyph}:{text.encode('utf-16-be').hex()}>"
        parts.append(f"]TJ {dy / font.units:.4f} Ts[{code}]TJ 0 Ts[" if dy else code)
        owed = word.advances[index] - font.advance(glyph) - dx
    if owed:
        parts.append(number(-owed * per_unit) + " ")
    return "".join(parts)


def _rebuilt(font: Font, glyphs: set[int]) -> bytes:
    from deckwright.text.truetype import rebuild  # fontTools is slow to import, and few fonts need it

    return rebuild(font, glyphs)


def _spread(texts: tuple[str, ...]) -> list[str]:
    """Share a cluster's text among its glyphs: readers show rubbish for a glyph that has none."""
    spread = list(texts)
    for index in range(1, len(spread)):
        if not spread[index]:
            spread[index - 1], spread[index] = spread[index - 1][:1], spread[index - 1][1:]
    return [text or _SILENT for text in spread]


def _bounds(program: bytes) -> tuple[int, ...]:
    """The box around all glyphs, from a TrueType file's `head` table."""
    (head,) = struct.unpack_from(">I", program, program.index(b"head", 12) + 8)
    return struct.unpack_from(">4h", program, head + 36)
