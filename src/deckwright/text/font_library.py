"""Turns a family and a style into a font of the project or the package. System fonts are never used."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from deckwright.findings import Location, Problem, error, listing, suggest
from deckwright.project import Project
from deckwright.text.font import Font, name_of

GENERIC = {"serif": "Alegreya", "sans-serif": "Alegreya Sans"}
_OTHER_GENERICS = ("monospace", "cursive", "fantasy", "system-ui")
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class _FontFile:
    """A font in a file, with the styles that it can take."""

    def __init__(self, face: Any, path: Path) -> None:
        self.face, self.path = face, path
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


class FontLibrary:
    """The fonts under `fonts/`, by family and style."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._fonts: dict[tuple[_FontFile, tuple[tuple[str, float], ...]], Font] = {}
        self._unreadable: list[str] = []

    @property
    def families(self) -> list[str]:
        return sorted({file.family for file in self._files})

    @cached_property
    def digest(self) -> str:
        """Of all the files together, since any of them may be the nearest to a style."""
        digest = hashlib.sha256()
        for file in self._files:
            digest.update(self._project.label(file.path).encode(errors="replace") + file.face.blob.data)
        return digest.hexdigest()

    def select(
        self,
        families: Sequence[str],
        weight: float = 400,
        italic: bool = False,
        where: Location | None = None,
    ) -> Font:
        """The first family's font. All the families must exist."""
        return self.chain(families, weight, italic, where)[0]

    def chain(
        self,
        families: Sequence[str],
        weight: float = 400,
        italic: bool = False,
        where: Location | None = None,
        width: float = 100,
        axes: Mapping[str, float] | None = None,
    ) -> tuple[Font, ...]:
        """A font from each family, in the style nearest to that asked for."""
        fonts = []
        for index, family in enumerate(families):
            if index and family in _OTHER_GENERICS:
                continue
            file = min(self._family(family, where), key=lambda file: file.distance(weight, italic, width))
            wanted = {"wght": weight, "wdth": width, "ital": float(italic), "slnt": -12.0 * italic}
            settings = {
                tag: file.nearest(tag, value, value)
                for tag, value in (wanted | dict(axes or {})).items()
                if tag in file.axes
            }
            key = (file, tuple(settings.items()))
            if key not in self._fonts:
                self._fonts[key] = Font(file.face, file.path, settings)
            fonts.append(self._fonts[key])
        return tuple(dict.fromkeys(fonts))

    def lacks(self, family: str, weight: float, italic: bool) -> str:
        """The style that the family cannot give, such as `bold italic`, or else nothing."""
        files = [file for file in self._family(family, None) if file.slants(italic) or not italic]
        bold = weight >= 600
        if files and (not bold or any(file.nearest("wght", weight, file.weight) > 500 for file in files)):
            return ""
        return " ".join(word for word, wanted in (("bold", bold), ("italic", italic)) if wanted)

    def _family(self, family: str, where: Location | None) -> list[_FontFile]:
        name = GENERIC.get(family.casefold(), family).casefold()
        # Illustrator names a style by its PostScript name, and Inkscape sometimes by its full name.
        files = [file for file in self._files if file.family.casefold() == name]
        files = files or [file for file in self._files if name in file.aliases]
        if files:
            return files
        known = listing([f"`{name}`" for name in self.families], most=12, last="or")
        hint = suggest(
            family, [*self.families, *GENERIC], f"put its .ttf or .otf file in `fonts/`, or use {known}"
        )
        detail = f"not readable as .ttf or .otf: {listing(self._unreadable)}" if self._unreadable else ""
        raise Problem(error("unknown-font", f"there is no font `{family}`", where, hint, detail=detail))

    @cached_property
    def _files(self) -> list[_FontFile]:
        files = []
        for path in self._project.files("fonts"):
            if path.suffix.lower() in _SUFFIXES:
                blob = hb.Blob(self._project.read_bytes(path))
                faces = [hb.Face(blob, index) for index in range(min(hb.Face(blob).count, 100))]
                usable = [
                    _FontFile(face, path) for face in faces if face.glyph_count and name_of(face, 16, 1)
                ]
                files += usable
                if not usable:
                    self._unreadable.append(self._project.label(path))
            elif path.suffix.lower() in (".woff", ".woff2", ".zip"):
                self._unreadable.append(self._project.label(path))
        return files
