"""Turns a family and a style into a font of the project or the package. System fonts are never used."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property

from deckwright.findings import Finding, Location, Problem, error, listing, suggest
from deckwright.project import Project
from deckwright.text.font import Font
from deckwright.text.font_files import FontFile, FontFolder

GENERIC = {"serif": "Alegreya", "sans-serif": "Alegreya Sans"}
_OTHER_GENERICS = ("monospace", "cursive", "fantasy", "system-ui")


class FontLibrary:
    """The fonts under `fonts/`, by family and style."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._fonts: dict[tuple[FontFile, tuple[tuple[str, float], ...]], Font] = {}

    @property
    def families(self) -> list[str]:
        return sorted({file.family for file in self._files})

    @property
    def warnings(self) -> list[Finding]:
        """Of damaged files, whether or not any text asks for them."""
        return self._folder.warnings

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
                self._fonts[key] = Font(file.face, file.path, settings, file.warnings)
            fonts.append(self._fonts[key])
        return tuple(dict.fromkeys(fonts))

    def lacks(self, family: str, weight: float, italic: bool) -> str:
        """The style that the family cannot give, such as `bold italic`, or else nothing."""
        files = [file for file in self._family(family, None) if file.slants(italic) or not italic]
        bold = weight >= 600
        if files and (not bold or any(file.nearest("wght", weight, file.weight) > 500 for file in files)):
            return ""
        return " ".join(word for word, wanted in (("bold", bold), ("italic", italic)) if wanted)

    def _family(self, family: str, where: Location | None) -> list[FontFile]:
        name = GENERIC.get(family.casefold(), family).casefold()
        # Illustrator names a style by its PostScript name, and Inkscape sometimes by its full name.
        files = [file for file in self._files if file.family.casefold() == name]
        files = files or [file for file in self._files if name in file.aliases]
        if files:
            return files
        if damaged := self._folder.damaged_file_of(family):
            raise Problem(damaged.as_error(family, where))
        known = listing([f"`{name}`" for name in self.families], most=12, last="or")
        hint = suggest(
            family, [*self.families, *GENERIC], f"put its .ttf or .otf file in `fonts/`, or use {known}"
        )
        unread = self._folder.unread
        detail = f"not readable as .ttf or .otf: {listing(unread)}" if unread else ""
        raise Problem(error("unknown-font", f"there is no font `{family}`", where, hint, detail=detail))

    @property
    def _files(self) -> list[FontFile]:
        return self._folder.fonts

    @cached_property
    def _folder(self) -> FontFolder:
        return FontFolder(self._project)
