"""docs/setup.md and docs/odds.md show what the commands really print."""

import re
import shlex

import pytest
from support import REPOSITORY, run, write

PAGES = {name: (REPOSITORY / "docs" / name).read_text(encoding="utf-8") for name in ("setup.md", "odds.md")}
FILES = {
    name: text
    for page in PAGES.values()
    for text, name in re.findall(r"```yaml\n(# (\S+)\n.*?)```", page, re.DOTALL)
}
SESSIONS = [
    session
    for page in PAGES.values()
    for session in re.findall(r"^\$ deckwright (.*?)\n(.*?)(?=^\$|^```)", page, re.DOTALL | re.MULTILINE)
]


def test_every_example_is_run():
    assert len(FILES) == sum(page.count("```yaml") for page in PAGES.values())
    named = {word for command, _ in SESSIONS for word in command.split()}
    assert {name.removeprefix("cards/").removesuffix(".yaml") for name in FILES} <= named


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_the_output_is_as_shown(tmp_path, command, shown):
    output = run(write(tmp_path, FILES), *shlex.split(command)).output
    pattern = ".*".join(map(re.escape, shown.strip().split("...")))
    assert re.fullmatch(pattern, output.strip(), re.DOTALL), output
