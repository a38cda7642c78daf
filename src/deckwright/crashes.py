"""Turns a fault that no stage expected into a finding, so that no command ends in a traceback."""

import errno
import os
import re
import traceback
from pathlib import Path

from deckwright.findings import Finding, error, out_of_memory

_NO_MEMORY = re.compile(r"failed to map segment|can't start new thread|cannot allocate memory", re.IGNORECASE)
_OURS = "this is a fault of Deckwright's own; please report it, with the files that bring it about"


def of_exception(fault: Exception) -> Finding:
    if os.environ.get("DECKWRIGHT_TRACEBACK"):
        traceback.print_exception(fault)
    if isinstance(fault, MemoryError) or _NO_MEMORY.search(str(fault)):
        return out_of_memory()
    if isinstance(fault, OSError):  # such as output sent to a full disk, or a folder that has been deleted
        summary = f"`{fault.filename}`: {fault.strerror}" if fault.filename else fault.strerror or str(fault)
        is_gone = fault.errno == errno.ENOENT and not fault.filename
        hint = "the current folder has been deleted; `cd` to it again" if is_gone else ""
        return error("stopped", summary, hint=hint or "check the disk, its free space and your permissions")
    place = traceback.extract_tb(fault.__traceback__)[-1]
    detail = f"in {Path(place.filename).name}, line {place.lineno}; DECKWRIGHT_TRACEBACK=1 shows more"
    return error("stopped", f"{type(fault).__name__}: {fault}", hint=_OURS, detail=detail)


def of_status(status: int) -> Finding:
    """For a command that the system or a library ended."""
    how = f"signal {-status}" if status < 0 else f"status {status:#x}"
    summary = f"the command was ended from outside or by a library ({how}), most likely for want of memory"
    return error("stopped", summary, hint=out_of_memory().hint)
