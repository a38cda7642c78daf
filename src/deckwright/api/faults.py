"""Turns a fault of the machine, such as a full disk, into a finding with its cause and remedy."""

import errno

from deckwright.findings import Finding, error

_IN_THE_WAY = "move or rename what has that name, or choose another `--out`"
_FORBIDDEN = "close any program that has it open; if none has, allow writing to it, or choose another `--out`"
_HINTS = {
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EBUSY: _FORBIDDEN,
    errno.EEXIST: _IN_THE_WAY,
    errno.EISDIR: _IN_THE_WAY,
    errno.ENOTDIR: _IN_THE_WAY,
    errno.ENOSPC: "make room on that disk, or choose another `--out`",
    errno.ELOOP: "a link on this path leads back to itself; remove the link",
    errno.ENAMETOOLONG: "shorten the game's name or the card's id, or choose a shorter `--out`",
}


def unwritten(game: str, fault: OSError | UnicodeEncodeError) -> Finding:
    if isinstance(fault, UnicodeEncodeError):
        cause = "this system allows only ASCII in the names of files and folders"
        hint = "set PYTHONUTF8=1, and build again"
        return error("cannot-write", f"`{game}` could not be written: {cause}", hint=hint)
    summary = f"`{fault.filename or game}` could not be written: {fault.strerror or fault}"
    hint = _HINTS.get(fault.errno or 0, "check the free space and the `--out` folder")
    return error("cannot-write", summary, hint=hint)
