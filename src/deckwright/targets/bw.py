"""Turns a game into home sheets in one ink, without backs unless they are asked for."""

from deckwright.targets.home import write_sheets
from deckwright.targets.shared.job import Job


def write(job: Job) -> None:
    write_sheets(job, "bw", "none")
