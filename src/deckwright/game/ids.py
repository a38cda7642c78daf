"""Turns a name into an id, and says whether an id can name a file on every system."""

import re
import unicodedata

LONGEST = 200  # bytes, which leaves room for a printer's suffix within the usual 255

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
