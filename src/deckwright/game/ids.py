"""Turns a name into an id, and an id into a name that a file can have on every system."""

import re
import unicodedata
from collections.abc import Callable

LONGEST = 200  # bytes, which leaves room for a printer's suffix within the usual 255
_LONGEST_MADE = 48  # characters, of up to four bytes each

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
# Brackets are safe on disk, but a printer reads them in a file name as a side and a count.
_SIGN = re.compile(r'[<>:"/\\|?*\[\]\x00-\x1f\x7f-\x9f]|\.\.')


def slug(name: str) -> str:
    """`Rain & Mud` as `rain-mud`. Marks stay with their letters: many scripts write vowels so."""
    if name.isascii():
        return "-".join(re.findall("[a-z0-9]+", name.lower()))
    runs: list[str] = [""]
    for char in unicodedata.normalize("NFC", name.lower()):
        if char.isalnum() or (runs[-1] and unicodedata.category(char).startswith("M")):
            runs[-1] += char
        elif runs[-1]:
            runs.append("")
    return "-".join(filter(None, runs))


def file_key(id: str) -> str:
    """Equal for two ids that macOS or Windows would take for one file."""
    return unicodedata.normalize("NFD", id.upper().casefold())


def unsafe(id: str) -> str | None:
    """Why `id` cannot name a file, if it cannot."""
    if sign := _SIGN.search(id):
        return f"it holds `{sign[0]}`" if sign[0].isprintable() else "it holds a control character"
    if id != id.strip(". "):
        return "it starts or ends with a dot or a space"
    if _DEVICE.fullmatch(id):
        return "Windows keeps that name for a device"
    if len(id.encode()) > LONGEST:
        return f"it is longer than {LONGEST} bytes"
    return None


def safe_name(id: str) -> str:
    """`4/9` as `4-9`, and `con` as `card-con`."""
    name = _SIGN.sub("-", id)[:_LONGEST_MADE].strip(".- ")
    return f"card-{name}".rstrip("-") if not name or unsafe(name) else name


def numbered(is_taken: Callable[[str], bool], joiner: str) -> Callable[[str], str]:
    """A function that gives the first of `elm`, `elm-2`, `elm-3` and so on that is not taken."""
    reached: dict[str, int] = {}  # so that a thousand repeats do not each count from the start

    def spare(stem: str) -> str:
        name = stem
        while is_taken(name):
            reached[stem] = reached.get(stem, 1) + 1
            name = f"{stem}{joiner}{reached[stem]}"
        return name

    return spare
