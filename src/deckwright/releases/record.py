"""Turns a release into a text file under `releases/`, and back.

Users keep these files in git for years, so every format must always be read. A line is a word and then
JSON values; the last line counts the entries, so that a file that has lost some is noticed. Format 2 is
format 1 with a serial number and facts. Facts of any kind are read, so a new kind needs no new format.
"""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.findings import Location, Problem, error, listing
from deckwright.game.ids import unsafe
from deckwright.game.model import Game
from deckwright.project import Project
from deckwright.releases.facts import Fact, FactKey, Facts
from deckwright.staging import write_whole
from deckwright.units import Ink

FORMAT = 2
FOLDER = "releases"
HASH = re.compile(r"[0-9a-f]{12}|")

_HEADING = """\
# What this version prints, for `diff` and `build --since`. Keep it in git, and do not edit it.
# A card has its id, name and copies, then hashes of its face and back, in colour and in one ink.
"""
_SHAPES: dict[str, tuple[type, ...]] = {
    "format": (int,),
    "version": (str,),
    "serial": (int,),
    "card": (str, str, int, str, str, str, str),
    "rule": (str, str, str),
    "fact": (str, str, dict),
    "end": (int,),
}
_VALUE = re.compile(r'"(?:[^"\\]|\\.)*"|\{.*|\S+')
_SERIAL = re.compile(r"^serial (\d{1,9})\s*$", re.MULTILINE)
_RESTORE = "restore the file from git or a backup"


class SideHashes(NamedTuple):
    """Hashes of a card's two sides in one ink. `back` is empty if it has none."""

    face: str
    back: str


class ReleasedCard(NamedTuple):
    """A card as a release printed it."""

    name: str
    copies: int
    looks: Mapping[Ink, SideHashes]


@dataclass(frozen=True)
class Release:
    """All that one version of a game prints."""

    version: str
    cards: Mapping[str, ReleasedCard]
    rules: Mapping[tuple[str, str], str]  # by kind and name: all that is not a card
    facts: Facts = field(default_factory=dict)  # none in format 1
    serial: int = 0  # rises with each release of the game; 0 in format 1


def folder(game: Game) -> Path:
    return game.project.root / FOLDER / game.id


def place(game: Game, version: str) -> Path:
    return folder(game) / f"{version}.txt"


def serials(game: Game) -> dict[str, int]:
    """The game's released versions, oldest first. Those of format 1 have no serial, and go by their names."""
    found = {}
    for path in sorted(folder(game).glob("[!.]*.txt"), key=_natural):
        try:
            text = _text(game, path)
        except Problem:
            continue
        if re.search(r"^format \d", text, re.MULTILINE):  # and not a note that is kept beside them
            found[path.stem] = int(serial[1]) if (serial := _SERIAL.search(text)) else 0
    return dict(sorted(found.items(), key=lambda item: item[1]))


def read(game: Game, version: str) -> Release | None:
    """The release of that version, if there is one."""
    path = place(game, version)
    if unsafe(version) or not os.path.lexists(path):
        return None
    return parse(_text(game, path), game.project.label(path), version)


def _text(game: Game, path: Path) -> str:
    """A record is no input of a build, and may be longer than any file that is."""
    project = Project(game.project.root)
    return project.decode(path, project.read_bytes(path))


def require(game: Game, version: str) -> Release:
    if release := read(game, version):
        return release
    known = [f"`{name}`" for name in serials(game)]
    hint = f"choose from {listing(known, last='or')}"
    if not known:
        hint = f"leave out `--since`; once you have printed, record it with `deckwright release {game.id}`"
    raise Problem(error("no-release", f"`{game.id}` has no release `{version}`", game.where("version"), hint))


def write(project: Project, path: Path, data: bytes) -> None:
    """The file appears whole or not at all."""
    if not Path(os.path.realpath(path)).is_relative_to(project.root):
        summary = f"`{project.label(path.parent)}` is a link that leaves the project"
        raise Problem(error("cannot-write", summary, hint="replace the link with a folder"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as fault:
        summary = f"`{project.label(path)}` could not be written: {fault.strerror}"
        hint = f"check the free space, and that `{FOLDER}` is a folder that you may write to"
        raise Problem(error("cannot-write", summary, hint=hint)) from fault


def to_text(release: Release) -> str:
    rows: list[tuple[Any, ...]] = [
        ("format", FORMAT),
        ("version", release.version),
        ("serial", release.serial),
    ]
    for id, card in release.cards.items():
        rows.append(("card", id, card.name, card.copies, *card.looks["colour"], *card.looks["bw"]))
    rows += [("rule", *key, value) for key, value in release.rules.items()]
    rows += [("fact", *key, fact) for key, fact in release.facts.items()]
    rows.append(("end", len(release.cards) + len(release.rules) + len(release.facts)))
    lines = (" ".join([word, *(json.dumps(v, ensure_ascii=False) for v in values)]) for word, *values in rows)
    return _HEADING + "\n".join(lines) + "\n"


def parse(text: str, file: str, version: str) -> Release:
    lines = [(Location(file, number), line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(where, line) for where, line in lines if line and not line.startswith("#")]
    for where, line in lines:
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            hint = "keep the side that was printed, as with `git checkout --ours` or `--theirs`"
            raise Problem(error("bad-release", "this record holds an unresolved merge conflict", where, hint))

    cards: dict[str, ReleasedCard] = {}
    rules: dict[tuple[str, str], str] = {}
    facts: dict[FactKey, Fact] = {}
    serial = 0
    for index, (where, line) in enumerate(lines):
        word, values = _row(line, where)
        last = index == len(lines) - 1
        match (index, word):
            case (0, "format") if values[0] > FORMAT:
                summary = f"this record has format {values[0]}, which only a later Deckwright reads"
                raise Problem(error("bad-release", summary, where, "upgrade Deckwright"))
            case (0, "format") if values[0] >= 1:
                pass
            case (1, "version") if values[0] != version:
                summary = f"this is the record of version `{values[0]}`, not of `{version}`"
                raise Problem(error("bad-release", summary, where, f"it must be named `{values[0]}.txt`"))
            case (1, "version"):
                pass
            case (0 | 1, _):
                raise _damaged("it must begin with its `format` and `version`", where)
            case (2, "serial"):
                serial = values[0]
            case (_, "fact") if (values[0], values[1]) not in facts:
                facts[values[0], values[1]] = values[2]
            case (_, "card") if values[0] not in cards:
                if values[2] < 1 or not all(map(HASH.fullmatch, values[3:])):
                    raise _damaged("this card's copies or hashes are wrong", where)
                looks: dict[Ink, SideHashes] = {
                    "colour": SideHashes(*values[3:5]),
                    "bw": SideHashes(*values[5:]),
                }
                cards[values[0]] = ReleasedCard(values[1], values[2], looks)
            case (_, "rule") if (values[0], values[1]) not in rules:
                rules[values[0], values[1]] = values[2]
            case (_, "end") if last:
                if values[0] != (found := len(cards) + len(rules) + len(facts)):
                    raise _damaged(f"it has {found} of its {values[0]} entries", where)
                return Release(version, cards, rules, facts, serial)
            case _:
                raise _damaged("this line is repeated or out of place", where)
    raise _damaged("its end is missing", lines[-1][0] if lines else Location(file, 1))


def _row(line: str, where: Location) -> tuple[str, list[Any]]:
    word, *texts = _VALUE.findall(line)
    try:
        values = [json.loads(text) for text in texts]
        json.dumps(values, ensure_ascii=False).encode()  # half of a surrogate pair could not be shown
    except (ValueError, RecursionError):
        values = []
    if tuple(map(type, values)) != _SHAPES.get(word):
        raise _damaged("this line cannot be read", where)
    return word, values


def _damaged(how: str, where: Location) -> Problem:
    return Problem(error("bad-release", f"this record is damaged: {how}", where, _RESTORE))


def _natural(path: Path) -> str:
    """`0.9` comes before `0.10`, and `1.0-beta` before `1.0`."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem)
    return re.sub(r"[- ]", "\0", padded) + "\1"
