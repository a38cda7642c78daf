"""What the two programs in the Windows zip run."""

import contextlib
import subprocess
import sys
from pathlib import Path

from deckwright.cli import run

STARTER = Path(sys.executable).parents[1] / "My first game"


def command() -> None:
    """deckwright.exe, for a terminal."""
    run()


def open_dropped() -> None:
    """Open what was dropped on the program, or the starter after a double click."""
    dropped = sys.argv[1:]
    with contextlib.suppress(KeyboardInterrupt):
        has_project = dropped or STARTER.exists() or _succeeds("new", STARTER)
        if not (has_project and _succeeds("open", *(dropped or [STARTER]))):
            with contextlib.suppress(EOFError):  # or the window would close, and take the message with it
                input("\nPress Enter to close this window.")
            sys.exit(1)


def _succeeds(*arguments: str | Path) -> bool:
    return subprocess.call([sys.executable, "-I", "-X", "utf8", "-m", "deckwright", *arguments]) == 0
