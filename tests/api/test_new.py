"""`deckwright new` gives a project that builds, and overwrites nothing."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import build, check, page_texts, run, write

import deckwright
from deckwright.project import BUNDLED


def contents(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


def test_the_starter_builds_with_no_finding(tmp_path):
    assert run(tmp_path, "new", "my game").exit_code == 0
    root = tmp_path / "my game"
    assert check(root)["findings"] == []
    out = build(root, "--paper", "a4", "--strict") / "game"
    assert sorted(path.name for path in out.glob("[!.]*")) == ["bw", "drivethru", "home", "manual"]
    assert "Falling Star" in "".join(page_texts(out / "home/game-home-a4.pdf"))
    assert "Walk from dawn" in "".join(page_texts(out / "manual/game-manual-a4.pdf"))


def test_the_starter_names_a_schema_that_accepts_it(tmp_path):
    deckwright.new(tmp_path)
    text = (tmp_path / "cards/game.yaml").read_text(encoding="utf-8")
    schema = tmp_path / "cards" / text.splitlines()[0].partition("$schema=")[2]
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(text))), json.loads(schema.read_bytes()))


def test_nothing_is_overwritten_or_half_written(tmp_path):
    for name, code in (("manual/rules.md", "file-exists"), ("manual", "cannot-write")):
        root = write(tmp_path / code, {name: "mine"})
        result = run(root, "new", ".")
        assert (result.exit_code, code in result.output) == (1, True)
        assert contents(root) == {name: b"mine"}
        assert not (root / "cards").exists()


def test_other_files_may_be_there_already(tmp_path):
    mine = {".gitignore": b"*.tmp\n", "notes.txt": b"ideas"}
    assert run(write(tmp_path, mine), "new", ".").exit_code == 0
    assert mine.items() < contents(tmp_path).items()


def test_an_unknown_game_has_a_suggestion(tmp_path):
    result = run(tmp_path, "new", "x", "--from", "renwon")
    assert (result.exit_code, "did you mean `renown`?" in result.output) == (1, True)
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(("game", "games"), [("renown", ["renown"]), ("scions", ["badger", "scions"])])
def test_a_copy_needs_only_the_bundled_fonts(tmp_path, game, games):
    from deckwright.api.checking import examine, locate

    assert run(tmp_path, "new", "x", "--from", game).exit_code == 0
    root = tmp_path.resolve() / "x"
    assert sorted(path.stem for path in root.glob("cards/*.yaml")) == games
    assert sorted(path.name for path in root.glob("layouts/*")) == games
    examined = examine(*locate(game, root))
    assert [one for one in examined.findings if one.code in ("missing-file", "outside-project")] == []
    outside = {path for path in examined.project.files_read if not path.is_relative_to(root)}
    assert {path.relative_to(BUNDLED).parts[0] for path in outside} == {"fonts"}
    assert Path(root, "manual", f"{game}.md") in examined.project.files_read
