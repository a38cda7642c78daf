"""Turns what a result depends on into a short key."""

import hashlib
import os
import sys
from pathlib import Path


def key_of(*parts: object) -> str:
    """The parts must be plain values, whose `repr` says all of them, down to how they print."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def installation_key() -> str:
    """Stands for the code that makes every result: Deckwright's, Python's and the libraries'."""
    import cairocffi

    source = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=str):
        source.update(path.read_bytes())
    # A library's version is in its folder's name, and importlib.metadata is slow to say the same.
    folders = [folder for folder in sys.path if os.path.isdir(folder) and folder.endswith("-packages")]
    libraries = sorted(name for folder in folders for name in os.listdir(folder) if name.endswith("-info"))
    return key_of(source.hexdigest(), sys.version, libraries, cairocffi.cairo_version())
