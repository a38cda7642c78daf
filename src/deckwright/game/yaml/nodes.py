"""The tree of a game file, whose values know their lines, and the state of loading one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.findings import Finding, Location, Problem, error, shortened
from deckwright.game.model import KeyPath, Reference
from deckwright.game.scalars import PastLimit, read_key, read_range, written
from deckwright.project import Project


@dataclass(slots=True)
class Node:
    """One value of a YAML file, and where it was written."""

    value: Any  # a scalar, None, a list of nodes, or a dict of nodes by the text of their keys
    where: Location  # in a mapping, the line of its key
    text: str = ""  # a scalar as it was typed

    @property
    def blank(self) -> bool:
        """Whether nothing was typed, not even `null`."""
        return self.value is None and not self.text

    @property
    def mapping(self) -> dict[str, Node]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def sequence(self) -> list[Node]:
        return self.value if isinstance(self.value, list) else []

    @property
    def kind(self) -> str:
        """What it is, for a message."""
        if isinstance(self.value, dict | list):
            return "a mapping" if isinstance(self.value, dict) else "a list"
        return f"`{shortened(self.text)}`" if self.text else "empty"

    def children(self) -> Iterator[tuple[str | int, Node]]:
        yield from self.mapping.items()
        yield from enumerate(self.sequence)

    def section(self, key: str) -> Node:
        """The value of `key`, or an empty node."""
        return self.mapping.get(key) or Node(None, self.where)

    def only(self, *keys: str) -> Node:
        """The mapping with only these keys, in this order."""
        return Node({key: self.mapping[key] for key in keys if key in self.mapping}, self.where)

    def without(self, *keys: str) -> Node:
        return self.only(*(key for key in self.mapping if key not in keys))

    def copy(self) -> Node:
        value = self.value
        if isinstance(value, dict):
            value = {key: child.copy() for key, child in value.items()}
        elif isinstance(value, list):
            value = [child.copy() for child in value]
        return Node(value, self.where, self.text)

    def plain(self) -> Any:
        """As dicts and lists, for a model to validate."""
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        return [child.plain() for child in self.value] if isinstance(self.value, list) else self.value

    def as_field(self) -> Any:
        """As a template will read it."""
        if isinstance(self.value, dict):
            return {read_key(key): child.as_field() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return tuple(child.as_field() for child in self.value)
        return written(self.value, self.text) if isinstance(self.value, bool) else self.value

    def locations(self, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Location]]:
        for key, child in self.children():
            yield (*path, key), child.where
            yield from child.locations((*path, key))


@dataclass
class Loading:
    """What the steps of loading one game share."""

    project: Project
    findings: list[Finding] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # of the game files, by label; each is read once
    extended: list[str] = field(default_factory=list)  # the labels of those that the game builds on
    broken: bool = False  # cards or definitions were lost, so checks of the whole would mislead
    misspelt: set[str] = field(default_factory=set)  # fields that have had their warning
    blank_fields: list[str] = field(default_factory=list)  # columns in which no cell is filled
    meanings: dict[str, str | None] = field(default_factory=dict)  # what each field's name may misspell
    _found: dict[tuple[str, str], Reference | Problem] = field(default_factory=dict)

    def report(self, *findings: Finding) -> None:
        self.findings += findings

    def fail(self, *findings: Finding) -> None:
        self.findings += findings
        self.broken = True

    def take_findings(self, start: int) -> list[Finding]:
        """Withdraw all but the first `start` findings, to reword them or to try another way."""
        taken, self.findings[start:] = self.findings[start:], []
        return taken

    def folder_of(self, where: Location) -> Path:
        """The folder of the game file that wrote a key."""
        return self.project.path_of(where.file).parent

    def refer(self, name: str, where: Location, kind: str, folder: str = "layouts") -> Reference | None:
        """The file that the game names, or None: for `none`, or after reporting that it is missing."""
        if name.lower() in ("none", ""):
            return None
        if name.lower() in ("no", "false", "off", "-"):
            hint = "for none, write `none`"
            self.report(error("missing-file", f"there is no {kind} `{name}`", where, hint))
            return None
        if (folder, name) not in self._found:
            try:
                if kind in ("icon", "symbol"):
                    path, missing = self.project.find_picture(folder, name, where, kind)
                    self.report(*missing)
                else:
                    path = self.project.find(folder, name, where, kind)
                self._found[folder, name] = Reference(path, where)
            except Problem as problem:
                self._found[folder, name] = problem
        found = self._found[folder, name]
        if isinstance(found, Problem):
            self.report(*(replace(finding, where=where) for finding in found.findings))
            return None
        return found if found.where == where else Reference(found.path, where)


def range_of(value: Any, where: Location) -> range | None:
    """The range that a key or value is, if any. Raises Problem for a bad one."""
    try:
        return read_range(value)
    except ValueError as fault:
        summary, _, hint = str(fault).partition("; ")
        if isinstance(fault, PastLimit):
            raise Problem(error("limit", summary, where, "use a shorter range")) from fault
        raise Problem(error("bad-range", summary, where, hint)) from fault
