"""Saves each table that has a `source` beside its game file, or leaves the earlier copy whole."""

import posixpath
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from deckwright.findings import Finding, Location, Problem, error, note
from deckwright.game.spreadsheets.delimited import read_delimited
from deckwright.game.spreadsheets.settings import same_file
from deckwright.game.yaml.extends import read_source
from deckwright.game.yaml.nodes import Loading, Node
from deckwright.importing.download import download
from deckwright.importing.worksheets import TABLE_SUFFIXES, WORKBOOKS
from deckwright.project import Project
from deckwright.staging import write_whole


def sources(project: Project, game: Path) -> Iterator[tuple[Path, Node]]:
    """Each table's file, which need not exist yet, with its `source`."""
    loading = Loading(project)
    root = read_source(loading, game).root
    if faults := [finding for finding in loading.findings if finding.severity == "error"]:
        raise Problem(*faults)
    uses = [item.section("table") for key in ("cards", "edit") for item in root.section(key).sequence]
    for name, settings in root.section("tables").mapping.items():
        if source := settings.mapping.get("source"):
            use = next((it for it in uses if same_file(name, it.text)), Node(name, settings.where, name))
            if posixpath.splitext(use.text)[1].lower() not in TABLE_SUFFIXES:
                summary = f"`{use.text}` is not a kind of table that can be read"
                raise Problem(error("bad-table", summary, use.where, "end its name with .xlsx or .csv"))
            yield next(project.candidates(loading.folder_of(use.where), use.text, use.where)), source


def pull_table(project: Project, path: Path, source: Node) -> list[Finding]:
    """Raises Problem, having changed nothing."""
    label = project.label(path)
    try:
        data = download(source.text, path.suffix, source.where).data
        _check_readable(path.name, data, source)
    except Problem as problem:
        kept = f"`{label}` is as it was" if path.exists() else ""
        raise Problem(*(replace(finding, detail=kept) for finding in problem.findings)) from None
    try:
        if path.exists() and path.read_bytes() == data:
            return [note("table-unchanged", f"`{label}` is the same as its source")]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as fault:
        summary = f"`{label}` cannot be written: {fault.strerror}"
        raise Problem(error("cannot-write", summary, hint="close it in your spreadsheet")) from fault
    return []


def _check_readable(name: str, data: bytes, source: Node) -> None:
    from deckwright.game.spreadsheets.workbook import read_workbook

    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder)
        path = project.root / name
        path.write_bytes(data)
        try:
            if path.suffix.lower() in WORKBOOKS:
                read_workbook(project, path, Location(name))
            else:
                read_delimited(project.read_text(path), name)
        except Problem as problem:
            summary = f"`{source.text}` gives a file that cannot be used: {problem.findings[0].summary}"
            hint = f"check that the link leads to a {path.suffix} file"
            raise Problem(error("download-failed", summary, source.where, hint)) from None
