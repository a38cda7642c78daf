"""docs/setup.md shows what the commands really print."""

import re

import pytest
from support import REPOSITORY, run, write

PAGE = (REPOSITORY / "docs/setup.md").read_text(encoding="utf-8")
FILES = {name: text for text, name in re.findall(r"```yaml\n(# (\S+)\n.*?)```", PAGE, re.DOTALL)}
SESSIONS = re.findall(r"^\$ deckwright (.*?)\n(.*?)(?=^\$|^```)", PAGE, re.DOTALL | re.MULTILINE)


def test_every_example_is_run():
    assert len(FILES) == PAGE.count("```yaml")
    named = {word for command, _ in SESSIONS for word in command.split()}
    assert {name.removeprefix("cards/").removesuffix(".yaml") for name in FILES} <= named


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_the_output_is_as_shown(tmp_path, command, shown):
    output = run(write(tmp_path, FILES), *command.split()).output
    pattern = ".*".join(map(re.escape, shown.strip().split("...")))
    assert re.fullmatch(pattern, output.strip(), re.DOTALL), output
