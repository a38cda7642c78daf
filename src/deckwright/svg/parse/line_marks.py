"""Writes its file and line into each tag of an SVG file, and reads them back."""

import re
from html import escape

from deckwright.findings import Location

AT = "_at"  # the attribute that holds `file:line`
_START_TAG = re.compile(r"<[A-Za-z][\w:.-]*(?=[\s/>])")
_AFTER_LINE = re.compile(r"(?<=\n)")
MARK = re.compile(rf' {AT}="([^"]*)"')


def mark_lines(text: str, label: str, first_line: int = 1) -> str:
    """Write its file and line into each start tag, so that they survive loops, macros and includes."""
    lines = _AFTER_LINE.split(text)
    for index, line in enumerate(lines):
        if "<" in line:
            mark = f' {AT}="{escape(label)}:{first_line + index}"'.replace("\\", "\\\\")
            lines[index] = _START_TAG.sub(rf"\g<0>{mark}", line)
    return "".join(lines)


def location(mark: str | None) -> Location | None:
    file, _, line = (mark or "").rpartition(":")
    return Location(file, int(line)) if line.isdecimal() else None
