"""The wheel holds all that a user needs."""

import os
import subprocess
import sys
import tomllib
import venv

from packaging.requirements import Requirement
from support import REPOSITORY, page_texts


def test_the_wheel_starts_and_builds_a_game_in_a_clean_environment(tmp_path):
    def run(*command, cwd=tmp_path):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stdout + result.stderr

    run(sys.executable, "-m", "build", "--outdir", tmp_path, REPOSITORY)  # by way of the source archive
    venv.create(tmp_path / "env", symlinks=os.name == "posix")
    scripts = tmp_path / "env" / ("bin" if os.name == "posix" else "Scripts")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        tmp_path / "env",
        "install",
        "--no-compile",
        *tmp_path.glob("*.whl"),
    )

    run(scripts / "deckwright", "new", "x", "--from", "renown")
    run(scripts / "deckwright", "build", "--paper", "a4", cwd=tmp_path / "x")
    assert "Renown" in page_texts(tmp_path / "x/build/renown/manual/renown-manual-a4.pdf")[0].title()
    assert (tmp_path / "x/build/renown/drivethru/renown-drivethru.pdf").is_file()
    run(scripts / "deckwright", "new", "y")
    run(scripts / "deckwright", "build", "-t", "all", "--strict", cwd=tmp_path / "y")


def test_the_tested_versions_cover_every_dependency():
    """If this fails, run `make versions`."""
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (REPOSITORY / "packaging/tested-versions.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        versions = [it.version for pin in pins if pin.name == wanted.name for it in pin.specifier]
        assert versions and all(version in wanted.specifier for version in versions), wanted
