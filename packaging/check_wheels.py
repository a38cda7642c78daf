"""Shows that nothing has to be compiled: every dependency has a wheel for each system and Python.

Usage: python packaging/check_wheels.py
"""

import os
import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
OLDEST_MACOS = "12.0"
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, Arm": "aarch64-manylinux_2_28",
}


def pins(platform: str, python: str, *options: str) -> set[str]:
    """The versions that would be installed. It ends the program if there are none."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PYPROJECT), "--quiet", "--no-header"]
    command += ["--no-annotate", "--python-platform", platform, "--python-version", python, *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    result = subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
    if result.returncode:
        sys.exit(f"no wheels for {platform} with Python {python}")
    return set(result.stdout.split())


def main() -> None:
    """A plain `pip install` takes the newest version even if it has no wheel, so that counts as a failure."""
    failed = False
    for system, platform in SYSTEMS.items():
        for python in PYTHONS:
            wheels = pins(platform, python, "--only-binary", ":all:")
            compiled = sorted(pins(platform, python) - wheels)
            failed |= bool(compiled)
            verdict = f"would compile {', '.join(compiled)}" if compiled else f"{len(wheels)} wheels"
            print(f"{system:<22}Python {python}  {verdict}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
