"""What a build leaves in the output folder, whether it ends well or not."""

import errno
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY, build, make_game, run, write

import deckwright
from deckwright.targets.shared.job import Job

TWO = "cards: [{name: One}, {name: Two}]"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def built(tmp_path):
    """A project that was built, and then changed."""
    out = build(make_game(tmp_path, TWO), "-t", "svg", "-t", "home")
    make_game(tmp_path, "cards: [{name: Two, count: 2}, {name: Three}]")
    return tmp_path, contents(out)


def test_a_stale_card_goes_and_the_users_files_stay(built):
    root, _ = built
    write(root, {"build/game/svg/notes.txt": "mine", "build/other.txt": "mine"})
    names = set(contents(build(root, "-t", "svg")))
    assert {name for name in names if "/svg/" in name} == {
        f"game/svg/{name}" for name in ("two.svg", "three.svg", "notes.txt")
    }
    assert {"other.txt", "game/home/game-home-a4.pdf"} <= names


def test_a_file_that_the_user_edited_is_not_deleted(built):
    root, _ = built
    write(root, {"build/game/svg/one.svg": "retouched"})
    assert (build(root, "-t", "svg") / "game/svg/one.svg").read_bytes() == b"retouched"


def test_sheets_for_the_other_paper_stay_only_while_they_are_current(built):
    root, _ = built
    home = build(root, "-t", "home", "--paper", "a4") / "game/home"
    assert not (home / "game-home-letter.pdf").exists()
    build(root, "-t", "home", "--paper", "letter")
    assert (home / "game-home-a4.pdf").exists()


def test_a_game_with_an_error_writes_nothing(built):
    root, before = built
    make_game(root, "cards: [{name: 龍}]")
    assert run(root, "build", "-t", "svg").exit_code == 1
    assert contents(root / "build") == before


def test_a_full_disk_leaves_the_earlier_output_whole(built, monkeypatch):
    root, before = built
    real = Job.write

    def write_until_full(job, name, data):
        if job.target == "svg":
            raise OSError(errno.ENOSPC, "No space left on device")
        real(job, name, data)

    monkeypatch.setattr(Job, "write", write_until_full)
    result = run(root, "build", "-t", "svg", "-t", "home")
    assert result.exit_code == 1 and "No space left" in result.output
    assert contents(root / "build") == before


@pytest.mark.parametrize("moves", range(8))
def test_an_interrupt_at_any_move_leaves_the_earlier_output_whole(built, monkeypatch, moves):
    root, before = built
    real, left = os.replace, iter(range(moves, -100, -1))

    def replace(source, destination):
        if next(left) == 0:
            raise KeyboardInterrupt
        real(source, destination)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        deckwright.build(root=root, targets=["svg", "home"])
    assert contents(root / "build") == before


def test_a_forged_list_of_files_deletes_nothing_outside(built):
    root, before = built
    manifest = root / "build/game/.deckwright-files.json"
    (root / "kept.svg").write_bytes(before["game/svg/one.svg"])
    manifest.write_bytes(manifest.read_bytes().replace(b'"one.svg"', b'"../../../kept.svg"'))
    build(root, "-t", "svg")
    assert (root / "kept.svg").exists()


def build_example(folder, *arguments, **environment):
    root = shutil.copytree(REPOSITORY / "tests/example", folder)
    command = [sys.executable, "-m", "deckwright", "build", *arguments]
    return subprocess.run(
        command, cwd=root, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )


def test_the_same_input_gives_the_same_bytes_anywhere(tmp_path):
    def built_in(folder, **environment):
        options = "-t", "all", "--base-url", "https://example.org/"
        result = build_example(tmp_path / folder, *options, SOURCE_DATE_EPOCH="1700000000", **environment)
        assert result.returncode == 0, result.stderr
        assert not re.search(r"src/deckwright/.*EncodingWarning", result.stderr)
        return contents(tmp_path / folder / "build")

    first = built_in("a", PYTHONHASHSEED="1", TZ="UTC", LC_ALL="C.UTF-8")
    second = built_in(
        "b/other place", PYTHONHASHSEED="2", TZ="Asia/Tokyo", LC_ALL="C", PYTHONWARNDEFAULTENCODING="1"
    )
    assert len(first) > 100
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_system_with_ascii_file_names_gets_the_remedy(tmp_path):
    result = build_example(tmp_path / "x", "-t", "svg", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert result.returncode == 1
    assert "PYTHONUTF8=1" in result.stderr
    assert "Traceback" not in result.stderr
