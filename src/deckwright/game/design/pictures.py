"""Finds a card's picture among files: by a column, or by its name or id, whatever the case and extension."""

import difflib
import re
import unicodedata
import warnings
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")  # best first
_EXTRAS = re.compile(
    r"^\d+[-_. ]+|^(card|art|img)[-_ ]+|([-_ ]+(card|art|copy|final ?\d*|v\d+))+$", re.IGNORECASE
)


class PictureIndex:
    """Picture files, named with `/`, by the names that each would answer to."""

    def __init__(self, files: Iterable[str], cards: Iterable[str] = ()) -> None:
        """`cards` are names and ids. `5 gold.png` is not offered to Gold, if a card is called 5 Gold."""
        taken = set(map(_key, cards))
        paths = [PurePosixPath(file) for file in files if is_picture(file)]
        paths.sort(key=lambda path: (len(path.parts), PICTURE_SUFFIXES.index(path.suffix.lower()), path))
        self.files = [str(path) for path in paths]
        self._exact: dict[str, list[PurePosixPath]] = {}
        self._loose: dict[str, list[PurePosixPath]] = {}  # `03_goblin_final.png` as `goblin`
        for path in paths:
            self._exact.setdefault(_key(path.stem), []).append(path)
            if _key(path.stem) not in taken:
                self._loose.setdefault(_key(_EXTRAS.sub("", path.stem)), []).append(path)

    def named(self, cell: str) -> str:
        """The file that a cell names. Of several with that name, the one whose folders agree best."""
        wanted = PurePosixPath((unquote(cell) if "://" in cell else cell).replace("\\", "/"))
        stem = wanted.stem if is_picture(wanted.name) or _key(wanted.name) not in self._exact else wanted.name

        def agreement(path: PurePosixPath) -> tuple[int, bool, bool]:
            pairs = zip(reversed(path.parent.parts), reversed(wanted.parent.parts), strict=False)
            folders = sum(_key(one) == _key(other) for one, other in pairs)
            return folders, path.stem == stem, path.suffix.lower() == wanted.suffix.lower()

        return str(max(self._exact.get(_key(stem), ()), key=agreement, default=""))

    def for_card(self, name: str, id: str) -> str:
        """The id comes first: it tells apart two cards of one name."""
        for index in (self._exact, self._loose):
            for key in (_key(id), _key(name)):
                if key and key in index:
                    return str(next((path for path in index[key] if path.stem in (id, name)), index[key][0]))
        return ""


def near_misses(files: Iterable[str], names: Iterable[str]) -> dict[str, str]:
    """The file that seems meant for each name that has one. `Goblin 3` is no slip for `Goblin 4`."""
    by_key = {_key(name): name for name in names}
    digits = {key: _digits(key) for key in by_key}
    found = {}
    for file in files:
        own = _key(PurePosixPath(file).stem)
        own_digits = _digits(own)
        alike = [key for key in by_key if not digits[key] or digits[key] == own_digits]
        within = [key for key in alike if len(key) > 3 and own.startswith(key)]
        for key in difflib.get_close_matches(own, alike, n=1, cutoff=0.8) or within[:1]:
            found[by_key[key]] = file
    return found


def _digits(key: str) -> list[str]:
    return re.findall(r"\d+", key)


def is_picture(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in PICTURE_SUFFIXES


def is_wide(path: Path) -> bool:
    """Whether a bitmap is clearly wider than high. Only its header is read."""
    from PIL import ExifTags, Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP")) as image,
        ):
            turned = image.format != "PNG" and image.getexif().get(ExifTags.Base.Orientation, 1) > 4
            width, height = image.size[:: -1 if turned else 1]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # drawing names a bad one
        return False
    return width > 1.1 * height


def _key(name: str) -> str:
    """`Éclair_07` and `eclair 7` are one name, but `1-12` and `11-2` are two, and so are `+1` and `-1`."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    text = re.sub(r"(?<=[-_ ])and(?=[-_ ])", "", text)  # as `&` is dropped below
    text = re.sub(r"\d+", lambda digits: digits[0].lstrip("0") + "\0", text)
    sign = name[0] if re.match(r"[-+]\d", name) else ""
    return sign + "".join(char for char in text if unicodedata.category(char)[0] in "LMN" or char == "\0")
