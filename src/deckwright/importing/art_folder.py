"""Finds the pictures on disk that belong to a table's cards."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from deckwright.findings import Problem, error
from deckwright.game.design.pictures import is_picture

_USUAL_FOLDERS = ("art", "artwork", "assets", "illustrations", "images", "img", "pics", "pictures", "svg")
_SAMPLE = 12
_SMALL = 400  # pixels


def pictures_in(folder: Path) -> dict[str, Path]:
    """Every picture under the folder, by its name there."""
    if not folder.is_dir():
        hint = "give `--art` the folder that holds the pictures"
        raise Problem(error("missing-file", f"there is no folder `{folder}`", hint=hint))
    return {path.relative_to(folder).as_posix(): path for path in _walk(folder)}


def pictures_beside(table: Path) -> dict[str, Path]:
    """Those in the table's folder, and in any folder there with a name such as `art`."""
    entries = sorted(table.parent.iterdir())
    found = {path.name: path for path in entries if is_picture(path.name) and path.is_file()}
    for folder in (path for path in entries if path.name.lower() in _USUAL_FOLDERS and path.is_dir()):
        found |= {f"{folder.name}/{name}": path for name, path in pictures_in(folder).items()}
    return found


def are_shown_whole(pictures: Iterable[Path]) -> bool:
    """Whether most are small or have a clear ground, as icons are. Cropping would spoil them."""
    sample = list(pictures)[:_SAMPLE]
    return 2 * sum(map(_is_icon, sample)) > len(sample)


def _is_icon(path: Path) -> bool:
    from PIL import Image, ImageStat

    if path.suffix.lower() == ".svg":
        return True
    try:
        with Image.open(
            io.BytesIO(path.read_bytes()), formats=("PNG", "JPEG", "WEBP", "GIF", "TIFF")
        ) as image:
            if max(image.size) < _SMALL or not image.has_transparency_data:
                return max(image.size) < _SMALL
            return bool(ImageStat.Stat(image.convert("RGBA").getchannel("A")).mean[0] < 0.9 * 255)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # `check` names a bad one
        return False


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from (path for path in paths if is_picture(path.name) and path.is_file())
