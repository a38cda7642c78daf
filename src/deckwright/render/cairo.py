"""Loads cairo, the one system library, or says how to get it."""

from __future__ import annotations

from deckwright.findings import Problem, error

try:
    import cairocffi
except OSError as fault:
    raise Problem(
        error(
            "no-cairo",
            "the cairo graphics library is not installed",
            hint="run `sudo apt install libcairo2` (Debian, Ubuntu), `sudo dnf install cairo` (Fedora) or "
            "`brew install cairo` (macOS); or on any system, Windows too, use `pixi run build`",
        )
    ) from fault

__all__ = ["cairocffi"]
