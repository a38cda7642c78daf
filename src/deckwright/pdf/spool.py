"""Holds a file's objects on disk as they are made, since ReportLab would keep them all in memory."""

import re
import shutil
import tempfile
import weakref
from typing import BinaryIO

_IN_MEMORY = 4_000_000  # bytes; most files are smaller, and never touch the disk


class Spool:
    """ReportLab is given an empty stand-in for each object here, and `merge` puts the real one in."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._close = weakref.finalize(self, self._file.close)
        self._offsets: dict[int, int] = {}

    def add(self, number: int, body: bytes) -> None:
        self._offsets[number] = self._file.tell()
        self._file.writelines((b"%d 0 obj\n" % number, body, b"\nendobj\n"))

    def merge(self, frame: bytes, file: BinaryIO) -> None:
        """Write a PDF with these objects in place of their stand-ins in `frame`, whose own come in order."""
        table = int(frame[frame.rindex(b"startxref") :].split()[1])
        starts = [int(start) for start in re.findall(rb"(\d{10}) 00000 n", frame[table:])]
        header = file.write(frame[: starts[0]])
        self._file.seek(0)
        shutil.copyfileobj(self._file, file, 1 << 20)
        self._close()
        offsets = []
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], table], strict=True), 1):
            if number in self._offsets:
                offsets.append(header + self._offsets[number])
            else:
                offsets.append(file.tell())
                file.write(frame[start:end])
        end_of_objects = file.tell()
        file.write(b"xref\n0 %d\n0000000000 65535 f \n" % (len(offsets) + 1))
        file.writelines(b"%010d 00000 n \n" % offset for offset in offsets)
        file.write(frame[frame.index(b"trailer", table) : frame.rindex(b"startxref")])
        file.write(b"startxref\n%d\n%%%%EOF\n" % end_of_objects)
