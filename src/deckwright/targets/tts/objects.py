"""What all of the simulator's objects share: a name, a size, a place on the table and the files they show."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from deckwright import printers
from deckwright.targets.shared.job import Job

State = dict[str, Any]
_GAP, _LONGEST_ROW = 1.0, 36.0  # in the simulator's units


class SavedPiece(NamedTuple):
    """An object, and about how much of the table it covers."""

    state: State
    width: float
    depth: float


class LinkedFiles:
    """Writes the files that objects point to."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._addresses: dict[bytes, str] = {}

    def add(self, stem: str, data: bytes, suffix: str = "png") -> str:
        """Its address. That changes with its content, since the simulator keeps what it has fetched."""
        job, digest = self._job, hashlib.sha256(data).digest()
        if digest not in self._addresses:
            name, base = f"{job.game.id}-{stem}-{digest.hex()[:8]}.{suffix}", job.options.base_url
            job.write(name, data)
            local = f"file:///{(job.destination / name).as_posix().removeprefix('/')}"
            self._addresses[digest] = f"{base.rstrip('/')}/{quote(name)}" if base else local
        return self._addresses[digest]


def unit(job: Job) -> float:
    """The simulator's units to the point, such that the main deck has its usual size there."""
    return printers.TTS_CARD_HEIGHT / job.renderer.inventory.card_cut.size.height


def thing(kind: str, nickname: str, scale: float = 1, face_down: bool = False, **more: object) -> State:
    """Only its width and depth are scaled."""
    place = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180 * face_down}
    size = {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}
    return {"Name": kind, "Transform": place | size, "Nickname": nickname, **more}


def spread_out(pieces: Sequence[SavedPiece]) -> list[State]:
    """In rows, so that nothing lands on anything else. The first is where the player points."""
    states, left, top, deepest = [], 0.0, 0.0, 0.0
    for state, width, depth in pieces:
        if left and left + width > _LONGEST_ROW:
            left, top, deepest = 0.0, top + deepest + _GAP, 0.0
        x, z = left + (width - pieces[0].width) / 2, (pieces[0].depth - depth) / 2 - top
        states.append(state | {"Transform": state["Transform"] | {"posX": round(x, 2), "posZ": round(z, 2)}})
        left, deepest = left + width + _GAP, max(deepest, depth)
    return states
