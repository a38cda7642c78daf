"""The schema and docs/game-file.md hold against the real keys."""

import json
import re
import shutil

import jsonschema
import pytest
import yaml
from support import REPOSITORY, run

from deckwright.game.fields import TOOL_FIELDS
from deckwright.game.spec import keys
from deckwright.game.spec.json_schema import json_schema
from deckwright.units import CARD_SIZES

PAGE = (REPOSITORY / "docs/game-file.md").read_text(encoding="utf-8")
TABLES_PAGE = (REPOSITORY / "docs/tables.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
GAMES = [*REPOSITORY.glob("cards/**/*.yaml"), *REPOSITORY.glob("tests/example/cards/*.yaml")]


def as_json(text):
    return json.loads(json.dumps(yaml.safe_load(text)))


@pytest.fixture(scope="module")
def validator():
    jsonschema.Draft7Validator.check_schema(schema := json_schema())
    return jsonschema.Draft7Validator(schema)


@pytest.mark.parametrize(
    ("heading", "keys"),
    [
        ("Keys", keys.KEYS),
        ("Fields", TOOL_FIELDS),
        ("Tables", keys.TableOptions.model_fields),
        ("Settings", keys.TableSpec.model_fields),
        ("Edits", {*keys.Edit.model_fields} - {"sheet", "decimal", "as_text"}),
        ("Roles", keys.RoleSpec.model_fields),
        ("Decks", keys.DeckSpec.model_fields),
        ("Components", keys.ComponentSpec.model_fields),
        ("Rulings", keys.RulingSpec.model_fields),
        ("Press", keys.PressSpec.model_fields),
    ],
)
def test_the_reference_lists_the_real_keys(heading, keys):
    section = (PAGE + TABLES_PAGE).split(f"# {heading}\n")[1].split("\n#")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == sorted(keys)


def test_the_reference_lists_every_size():
    for name, size in CARD_SIZES.items():
        assert f"`{name}` ({size.width / 72:g} x {size.height / 72:g}" in PAGE


def test_the_examples_of_the_reference_load(load):
    shutil.copytree(REPOSITORY / "tests/example", load.root, dirs_exist_ok=True)
    assert load.game("", {"cards/game.yaml": EXAMPLES[0]}).copies == 31
    assert load.game("", {"cards/market.yaml": EXAMPLES[0], "cards/game.yaml": EXAMPLES[1]}).copies == 26


def test_the_schema_accepts_real_games(validator):
    for text in (*EXAMPLES, *(path.read_text(encoding="utf-8") for path in GAMES)):
        validator.validate(as_json(text))


@pytest.mark.parametrize(
    "text",
    ["plyers: 2", "unassigned: drop", "cards: [{count: two}]", "setup: [{dael: 1}]", "edit: [{sett: {}}]"],
)
def test_the_schema_rejects_slips(validator, text):
    assert not validator.is_valid(as_json(text))


def test_the_command_writes_a_schema_that_describes_every_key(tmp_path):
    schema = json.loads(run(tmp_path, "schema").stdout)
    assert sorted(key for key, value in schema["properties"].items() if value["description"]) == sorted(
        keys.KEYS
    )
    assert run(tmp_path, "schema", "s.json").exit_code == 0
    assert json.loads((tmp_path / "s.json").read_bytes()) == schema
