"""Reads the files under `fonts/`, and finds those that are damaged or may not be embedded."""

import re
import struct
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from deckwright.findings import Finding, Location, error, warning
from deckwright.project import Project
from deckwright.text.font import name_of

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PACKED_SUFFIXES = (".woff", ".woff2", ".zip")
_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_MOST_IN_COLLECTION = 100
# Signatures, hints for screens, and names of glyphs: a font prints the same without these.
_SPARE_TABLES = {
    b"DSIG",
    b"FFTM",
    b"LTSH",
    b"VDMX",
    b"cvt ",
    b"fpgm",
    b"gasp",
    b"hdmx",
    b"meta",
    b"post",
    b"prep",
}
# The bits of `fsType`, in the table `OS/2`.
_PERMISSIONS, _RESTRICTED, _ONLY_BITMAPS = 0x000E, 0x0002, 0x0200
_GET_AGAIN = "download or copy the .ttf or .otf file again"


class FontFile:
    """A font in a file, with the styles that it can take."""

    def __init__(self, face: Any, path: Path, label: str) -> None:
        self.face, self.path = face, path
        self.warnings = (_not_embeddable(label),) if _forbids_embedding(face) else ()
        self.family = name_of(face, 16, 1)
        self.aliases = {name_of(face, number).casefold() for number in (1, 4, 6)}
        self.axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        style = hb.Font(face).get_style_value
        self.weight, self.width = style(hb.StyleTag.WEIGHT), style(hb.StyleTag.WIDTH)
        self.italic = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))

    def nearest(self, axis: str, wanted: float, fixed: float) -> float:
        low, high = self.axes.get(axis, (fixed, fixed))
        return float(min(max(wanted, low), high))

    def slants(self, italic: bool) -> bool:
        return self.italic == italic or "ital" in self.axes or "slnt" in self.axes

    def distance(self, weight: float, italic: bool, width: float) -> tuple[float, bool, float]:
        # Of two weights equally far off, bold text takes the heavier and other text the lighter.
        off = self.nearest("wght", weight, self.weight) - weight
        wrong_way = (off < 0) == (weight > 500) and off != 0
        return (
            abs(self.nearest("wdth", width, self.width) - width),
            not self.slants(italic),
            abs(off) + wrong_way,
        )


class DamagedFile(NamedTuple):
    """A font file that cannot be used."""

    label: str
    fault: str
    names: str  # of the file, and of its family if that can still be read

    def as_warning(self) -> Finding:
        summary = f"`{self.label}` {self.fault}, so it is not used"
        return warning("bad-font", summary, Location(self.label), f"{_GET_AGAIN}, or delete it")

    def as_error(self, family: str, where: Location | None) -> Finding:
        return error("bad-font", f"`{family}` cannot be used: `{self.label}` {self.fault}", where, _GET_AGAIN)


class FontFolder:
    """The project's font files, then the bundled ones."""

    def __init__(self, project: Project) -> None:
        self.fonts: list[FontFile] = []
        self.unread: list[str] = []  # the labels of the files that gave no font
        self._damaged: list[DamagedFile] = []
        for path in project.files("fonts"):
            if path.suffix.lower() in _SUFFIXES:
                self._read(project.read_bytes(path), path, project.label(path))
            elif path.suffix.lower() in _PACKED_SUFFIXES:
                self.unread.append(project.label(path))

    @property
    def warnings(self) -> list[Finding]:
        return [file.as_warning() for file in self._damaged]

    def damaged_file_of(self, family: str) -> DamagedFile | None:
        """The damaged file that seems to have held this family."""
        name = _squeezed(family)
        return next((file for file in self._damaged if name and name in file.names), None)

    def _read(self, data: bytes, path: Path, label: str) -> None:
        blob = hb.Blob(data)
        faces = [hb.Face(blob, index) for index in range(min(hb.Face(blob).count, _MOST_IN_COLLECTION))]
        usable = [face for face in faces if face.glyph_count and name_of(face, 16, 1)]
        cut_short = data.startswith(_SIGNATURES) and _is_cut_short(data)
        if usable and not cut_short:
            self.fonts += [FontFile(face, path, label) for face in usable]
            return
        fault = "is cut short" if cut_short else "is not a readable TrueType or OpenType font"
        names = " ".join(map(_squeezed, [path.stem, *(name_of(face, 16, 1) for face in usable)]))
        self._damaged.append(DamagedFile(label, fault, names))
        self.unread.append(label)


def _is_cut_short(data: bytes) -> bool:
    """Whether the file ends before a table that print needs does. HarfBuzz would draw blanks for the rest."""
    try:
        starts: tuple[int, ...] = (0,)
        if data.startswith(b"ttcf"):
            count = min(struct.unpack_from(">I", data, 8)[0], _MOST_IN_COLLECTION)
            starts = struct.unpack_from(f">{count}I", data, 12)
        for start in starts:
            for number in range(struct.unpack_from(">H", data, start + 4)[0]):
                tag, offset, length = struct.unpack_from(">4s4xII", data, start + 12 + 16 * number)
                if offset + length > len(data) and tag not in _SPARE_TABLES:
                    return True
    except struct.error:
        return True
    return False


def _forbids_embedding(face: Any) -> bool:
    flags = int.from_bytes(face.reference_table("OS/2").data[8:10])
    return flags & _PERMISSIONS == _RESTRICTED or bool(flags & _ONLY_BITMAPS)


def _not_embeddable(label: str) -> Finding:
    summary = f"the maker of `{label}` forbids embedding it, and each PDF embeds the fonts that it uses"
    hint = "choose another font; if your licence does allow it, list `font-embedding` under `waive`"
    return warning("font-embedding", summary, Location(label), hint)


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
