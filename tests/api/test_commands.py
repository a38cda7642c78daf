"""The command line and the Python API, from the outside."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY, build, check, make_game, page_texts, python, run, write

import deckwright


def test_the_example_checks_and_builds_the_default_targets(tmp_path):
    root = shutil.copytree(REPOSITORY / "tests/example", tmp_path / "example")
    report = check(root)
    assert [finding for finding in report["findings"] if finding["severity"] == "error"] == []
    assert report["games"]["market"]["cards"] == 2 * 13 + 3
    result = run(root, "build")
    for name in ("home-a4", "home-letter", "bw-a4", "bw-letter", "drivethru", "manual-a4", "manual-letter"):
        assert (root / f"build/market/{name.split('-')[0]}/market-{name}.pdf").is_file()
        assert f"market-{name}.pdf" in result.stdout


def test_a_finding_shows_its_line_and_remedy(tmp_path):
    make_game(tmp_path, "cards:\n  - {name: A, layout: spel.svg}", files={"layouts/spell.svg": ""})
    result = run(tmp_path, "build")
    assert result.exit_code == 1 and not (tmp_path / "build").exists()
    assert result.output.startswith(
        "error[missing-file]: there is no layout `spel.svg`\n"
        "  --> cards/game.yaml:5\n"
        "5 |   - {name: A, layout: spel.svg}\n"
        "  hint: did you mean `spell.svg`?\n"
    )


def test_faults_of_every_stage_are_reported_together(tmp_path):
    layout = '<svg width="2.5in" height="3.5in"><text font-family="Nope">a</text><image href="no.png"/></svg>'
    make_game(tmp_path, "playrs: 2\ncards: [{name: A}]", layout)
    assert {f["code"] for f in check(tmp_path)["findings"]} == {"unknown-key", "unknown-font", "missing-file"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["-t", "hom"],
        ["--paper", "a5"],
        ["--backs", "up"],
        ["--back-offset", "2"],
        ["--only", "sun"],
        ["--nope"],
    ],
)
def test_wrong_usage_exits_with_2(tmp_path, arguments):
    assert run(make_game(tmp_path), "build", *arguments).exit_code == 2


def test_a_broken_game_does_not_hold_back_a_sound_one(tmp_path):
    write(make_game(tmp_path), {"cards/bad.yaml": "format: 1\ncards: [{name: A, suit: x}]"})
    assert run(tmp_path, "build", "-t", "svg").exit_code == 1
    assert [path.name for path in (tmp_path / "build").iterdir()] == ["game"]


def test_a_game_is_found_by_name_or_path_and_written_where_asked(tmp_path):
    root = make_game(tmp_path / "project")
    build(tmp_path, "project/cards/game.yaml", "-t", "svg", "--out", "elsewhere")
    assert (tmp_path / "elsewhere/game/svg/one.svg").is_file()
    assert "`game`" in check(root, "gmae")["findings"][0]["hint"]
    assert check(tmp_path)["findings"][0]["code"] == "no-games"


def test_help_loads_none_of_the_engine(tmp_path):
    loaded = python(tmp_path, "import sys, deckwright.cli; print(*sys.modules)").stdout.split()
    assert "click" in loaded and not {"PIL", "jinja2", "pydantic", "yaml", "reportlab", "rich"} & set(loaded)


def test_without_cairo_the_message_says_how_to_get_it(tmp_path):
    result = python(
        make_game(tmp_path),
        "import cffi, deckwright.cli, sys\n"
        "def missing(*arguments): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = missing\n"
        "sys.argv[1:] = ['build']; deckwright.cli.run()",
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "apt install libcairo2" in result.stderr and "pixi" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_long_build_shows_progress_only_in_a_terminal(tmp_path):
    import pty

    make_game(tmp_path, "suits: {a: {}}\nranks: {1..150: {}}\ncards: [each: {suit: all, rank: all}]")
    code = (
        "import sys, deckwright.cli.terminal as terminal, deckwright.cli; terminal._LONG_BUILD = 0\n"
        "sys.argv[1:] = ['build', '-t', 'png']; deckwright.cli.run()"
    )
    assert python(tmp_path, code).stderr == ""
    reader, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        with pytest.raises(OSError), open(reader, "rb", buffering=0) as screen:
            while chunk := screen.read(4096):
                shown += chunk
            raise OSError  # where the end reads as empty, not as an error
    assert b"game: png" in shown and b"/150" in shown


def test_the_python_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    (sheet,) = tmp_path.glob("*/build/*/home/*-home-a4.pdf")
    assert "sheet 1" in page_texts(sheet)[0].lower()
    assert sheet.name in capsys.readouterr().out
    assert all(re.search(rf"`{name}[`(]", page) for name in deckwright.__all__)


def test_load_raises_a_problem_that_carries_its_findings(tmp_path):
    with pytest.raises(deckwright.Problem, match=r"cards/game\.yaml:4") as raised:
        deckwright.load("game", root=make_game(tmp_path, "crads: [{name: A}]"))
    assert raised.value.findings[0].severity == "error"


@pytest.mark.parametrize(
    ("press", "code"),
    [
        ("{cmyk: {'#102030': [100, 100, 100, 100]}}", "ink-limit"),
        ("{condition: CGATS TR 001}", "bad-profile"),
    ],
)
def test_check_finds_faults_in_the_press_settings(tmp_path, press, code):
    (finding,) = check(make_game(tmp_path, f"cards: [{{name: A}}]\npress: {press}"))["findings"]
    assert (finding["code"], finding["line"]) == (code, 5)


def test_a_command_in_the_cards_folder_finds_the_project_or_the_way_to_it(tmp_path):
    make_game(tmp_path)
    assert check(tmp_path / "cards", "game")["findings"] == []
    assert "`cd ..`" in check(tmp_path / "cards")["findings"][0]["hint"]


def test_a_game_file_that_an_editor_saved_as_text_is_named(tmp_path):
    (make_game(tmp_path) / "cards/game.yaml").rename(tmp_path / "cards/game.yaml.txt")
    (tmp_path / "cards/old.yaml").mkdir()
    assert check(tmp_path)["findings"][0]["hint"] == "rename `game.yaml.txt` to `game.yaml`"


def test_a_target_given_as_a_game_is_sent_to_its_option(tmp_path):
    assert "`deckwright build -t png`" in run(make_game(tmp_path), "build", "png").output
