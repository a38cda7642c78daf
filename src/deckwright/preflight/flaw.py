"""What a check of one face gives."""

from typing import NamedTuple

from deckwright.findings import Finding


class Flaw(NamedTuple):
    """Flaws with one code, place and topic are reported once, in the words of the highest degree."""

    finding: Finding
    degree: float
    topic: str = ""
    depends_on_ink: bool = False  # so that its finding always names the inks
