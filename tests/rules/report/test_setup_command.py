"""The tables and deals that `deckwright setup` prints."""

import shutil
from pathlib import Path

import pytest
from support import run, write

FIXTURES = Path(__file__).parents[1] / "games"


@pytest.fixture
def project(tmp_path):
    shutil.copytree(FIXTURES, tmp_path / "cards")
    return write(tmp_path, {"cards/big.yaml": "format: 1\nextends: hanabi\nrules: {hand: 11}\n"})


def lines(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_the_setup_command_shows_counts_steps_and_a_deal(project):
    assert "hands 10 15 16 20" in lines(run(project, "setup", "hanabi"))
    result = run(project, "setup", "hanabi", "--players", 4, "--seed", 3)
    assert result.exit_code == 0
    assert "5. deal 4 x 4 from deck to hands 34 16" in lines(result)
    assert sum(line.startswith("hands.") for line in lines(result)) == 4
    assert result.stdout == run(project, "setup", "hanabi", "--players", 4, "--seed", 3).stdout


def test_the_setup_command_compares_games_and_fails_with_the_setup(project):
    result = run(project, "setup", "hanabi", "big")
    assert result.exit_code == 1
    assert "hands 10 22 15 33 16 44 20 fails" in lines(result)
    assert "error[pile-runs-out]" in result.output
    assert run(project, "setup", "big", "--players", 4).exit_code == 0
    assert run(project, "setup", "big", "--players", 5, "--seed", 1).exit_code == 1
    assert run(project, "setup", "big", "--players", 9).exit_code == 2
    assert run(project, "setup", "nothing").exit_code == 1
