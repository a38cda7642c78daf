"""What a check or a build found and wrote."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.findings import Finding
from deckwright.project import Project


@dataclass
class Report:
    """The findings of a check or a build, and the files that it wrote."""

    strict: bool = False
    findings: list[Finding] = field(default_factory=list)
    waived: list[Finding] = field(default_factory=list)
    games: dict[str, dict[str, Any]] = field(default_factory=dict)  # as in `check --json`
    files: list[Path] = field(default_factory=list)
    _projects: dict[Finding, Project] = field(default_factory=dict, repr=False)

    @property
    def ok(self) -> bool:
        """No errors and, if strict, no warnings."""
        return not fails(self.findings, self.strict)

    def to_json(self) -> dict[str, Any]:
        return {
            "findings": [finding.to_json() for finding in self.findings],
            "waived": [finding.to_json() for finding in self.waived],
            "games": self.games,
        }

    def source_line(self, finding: Finding) -> str | None:
        """The line of the file that a finding points at."""
        project = self._projects.get(finding)
        return project.line(finding.where) if project and finding.where else None

    def add(self, project: Project, findings: list[Finding]) -> None:
        # A fault in a file that several games extend is reported once.
        self.findings += [finding for finding in findings if finding not in self._projects]
        self._projects |= dict.fromkeys(findings, project)


def fails(findings: list[Finding], strict: bool) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(finding.severity in failing for finding in findings)
