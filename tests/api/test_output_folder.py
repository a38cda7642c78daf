"""What a build leaves in the output folder, whether it ends well or not."""

import errno
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support import REPOSITORY, as_png, build, make_game, python, run, svg, write

import deckwright
from deckwright.api.output_folder import staging
from deckwright.staging import write_whole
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


@pytest.mark.parametrize("moves", range(6))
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


def test_swapping_the_names_of_two_pictures_makes_the_other_paper_stale(tmp_path):
    red, blue = (as_png(Image.new("RGB", (300, 300), colour)) for colour in ("red", "blue"))
    layout = svg("".join(f'<image href="{x}.png" x="{x}" y="30" width="40" height="40"/>' for x in (30, 90)))
    make_game(tmp_path, layout=layout, files={"layouts/30.png": red, "layouts/90.png": blue})
    letter = build(tmp_path, "-t", "home") / "game/home/game-home-letter.pdf"
    assert letter.exists()
    write(tmp_path, {"layouts/30.png": blue, "layouts/90.png": red})
    build(tmp_path, "-t", "home", "--paper", "a4")
    assert not letter.exists()


def test_a_manual_that_the_game_has_dropped_is_stale(tmp_path):
    make_game(tmp_path, f"{TWO}\nmanual: rules.md", files={"manual/rules.md": "# Rules\n\nDraw.\n"})
    manual = build(tmp_path, "--paper", "a4") / "game/manual"
    assert contents(manual)
    build(make_game(tmp_path, TWO), "--paper", "a4")
    assert not manual.exists()


KILLED = """
import deckwright, os
real, left = os.replace, iter(range({moves}, -100, -1))
os.replace = lambda *paths: real(*paths) if next(left) else os._exit(9)
deckwright.build(targets=["svg"])
"""


@pytest.mark.parametrize("moves", range(5))
def test_a_build_that_is_killed_at_any_move_mixes_nothing_and_the_next_clears_up(built, moves):
    root, _ = built
    folder = write(root / "build/game/svg", {"mine/notes.txt": "mine"})
    old = contents(folder)
    assert python(root, KILLED.format(moves=moves)).returncode == 9
    left = contents(folder)
    assert left in (old, {}) or set(left) == {"two.svg", "three.svg", "mine/notes.txt"}
    build(make_game(root, "cards: [{name: Four}]"), "-t", "svg")
    assert set(contents(folder)) == {"four.svg", "mine/notes.txt"}
    assert set(os.listdir(folder.parent)) == {".deckwright-files.json", "home", "svg"}


def test_a_build_leaves_alone_the_staging_of_one_that_is_running(built):
    root, _ = built
    with staging(root / "build", "game") as staged:
        write(staged, {"png/one.png": "half"})
        build(root, "-t", "svg")
        assert (staged / "png/one.png").exists()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_nothing_is_staged_in_a_folder_that_only_its_owner_may_read(built):
    """On Windows a file keeps such a folder's permissions when it is moved out."""
    out = built[0] / "build"
    with staging(out, "game") as staged:
        assert (staged.parent, staged.stat().st_mode) == (out / "game", out.stat().st_mode)


def test_a_new_file_that_a_virus_scanner_holds_for_a_moment_is_written(tmp_path, monkeypatch):
    real = os.replace

    def refuse_once(source, destination):
        monkeypatch.setattr(os, "replace", real)
        raise PermissionError(errno.EACCES, "Access is denied", str(source))

    monkeypatch.setattr(os, "replace", refuse_once)
    write_whole(tmp_path / "record.json", b"{}")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("record.json", b"{}")]


def test_a_file_that_a_viewer_holds_open_is_named(built, monkeypatch):
    root, before = built
    held, real = Path("build/game/home/game-home-a4.pdf"), os.replace

    def replace_as_on_windows(source, destination):
        if held.is_relative_to(source):
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        real(source, destination)

    monkeypatch.setattr(os, "replace", replace_as_on_windows)
    output = run(root, "build", "-t", "svg", "-t", "home").output
    assert f"`{held}` could not be written" in output and "close any program" in output
    assert contents(root / "build") == before


@pytest.mark.skipif(os.name == "posix" and os.geteuid() == 0, reason="root may write to any file")
@pytest.mark.parametrize("name", ["build/game/svg/two.svg"] + ["build/game/svg"] * (os.name == "posix"))
def test_a_file_that_may_not_be_written_is_named(built, name):
    root, before = built
    (root / name).chmod(0o555)
    assert f"`{Path(name)}` could not be" in run(root, "build", "-t", "svg").output
    assert contents(root / "build") == before


@pytest.mark.parametrize("name", ["build", "build/game", "build/game/svg"])
def test_a_link_to_itself_is_named(tmp_path, name):
    link = make_game(tmp_path) / name
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(link.name)
    [finding] = deckwright.build(root=tmp_path, targets=["svg"]).findings
    assert finding.code == "cannot-write" and "remove the link" in finding.hint
    assert name.removeprefix("build/") in finding.summary


@pytest.mark.parametrize("mine", ["build/game", "build/game/svg", "build/game/svg/one.svg/inner"])
def test_what_is_in_the_way_is_named_and_kept(tmp_path, mine):
    output = run(make_game(tmp_path, files={mine: "mine"}), "build", "-t", "svg").output
    assert f"`{Path(mine.removesuffix('/inner'))}` could not be written" in output and "rename" in output
    assert contents(tmp_path / "build") == {mine.removeprefix("build/"): b"mine"}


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
