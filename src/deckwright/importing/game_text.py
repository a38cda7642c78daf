"""Writes a proposal down as a game file that a person can read and change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from deckwright.game.design.parts import PLACES
from deckwright.game.design.stock import STYLES
from deckwright.importing.placing import SHEET_FIELD, TableColumn
from deckwright.importing.proposal import Proposal
from deckwright.importing.worksheets import Worksheet
from deckwright.importing.yaml_text import as_yaml

_WIDTH = 100


def game_text(proposal: Proposal, source: str | None) -> str:
    head = [
        "format: 1",
        f"name: {as_yaml(proposal.name)}",
        'version: "0.1"',
        f"size: {proposal.size}",
        "manual: rules.md",
        "fallback_fonts: [Noto Emoji, DejaVu Sans Mono]",
    ]
    style = [f"# The styles are {', '.join(STYLES)}.", f"style: {proposal.style}"]
    icons = ["icons:", *(f"  {as_yaml(name)}: {file}" for name, file in proposal.icons.items())]
    sections: list[Iterable[str]] = [
        head,
        style,
        _cards(proposal),
        _tables(proposal, source),
        _design(proposal),
    ]
    if proposal.icons:
        sections.append(icons)
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections))) + "\n"


def _cards(proposal: Proposal) -> Iterator[str]:
    yield "cards:"
    by_sheet = any(column.field == SHEET_FIELD and not column.header for column in proposal.columns)
    for sheet in proposal.sheets:
        item: dict[str, object] = {"table": proposal.file, "sheet": sheet.name, "as_text": sheet.as_text}
        item[SHEET_FIELD] = sheet.name if by_sheet else ""
        yield f"  - {as_yaml({key: value for key, value in item.items() if value})}"
    for name in proposal.other_sheets:
        yield f"  # - {as_yaml({'table': proposal.file, 'sheet': name})}"


def _tables(proposal: Proposal, source: str | None) -> Iterator[str]:
    own = {sheet.name: _settings(sheet) for sheet in proposal.sheets if _settings(sheet)}
    lines = [f"source: {as_yaml(source)}  # `deckwright pull` fetches it again"] if source else []
    first = _settings(proposal.sheets[0])
    if all(_settings(sheet) == first for sheet in proposal.sheets):
        lines += [f"{key}: {as_yaml(value)}" for key, value in first.items()]
    else:
        lines += ["sheets:", *(f"  {as_yaml(name)}: {as_yaml(settings)}" for name, settings in own.items())]
    if lines:
        yield from ("tables:", f"  {as_yaml(proposal.file)}:", *(f"    {line}" for line in lines))


def _settings(sheet: Worksheet) -> dict[str, object]:
    settings: dict[str, object] = {"header": sheet.header, "columns": sheet.columns}
    return {key: value for key, value in settings.items() if value}


def _design(proposal: Proposal) -> Iterator[str]:
    yield '# Where each column goes. Move a field to another line, or label it: {power: "[sword] Power"}.'
    yield "design:"
    for place in ("title", "kind", *PLACES, "picture", "colour"):
        if columns := proposal.placed(place):
            yield from _place(place, columns)
        elif place == "title":
            yield "  title: none"
    if left_off := proposal.placed("left_off"):
        yield f"  left_off: {as_yaml([column.field for column in left_off])}"
    if proposal.marks:
        yield from _block("read_as", proposal.marks)
    if proposal.text_alone:
        yield "  art: none"
    if proposal.shown_whole:
        yield "  fit: whole  # or fill, to crop each picture to its frame"
    if proposal.kinds:
        yield "\n  kinds:"
        yield from (
            f"    {as_yaml(kind)}: {as_yaml(look._asdict())}" for kind, look in proposal.kinds.items()
        )
    yield "\n  # The back and the box."
    yield f"  emblem: {proposal.emblem}"
    yield '  accent: "#24466b"'


def _place(place: str, columns: list[TableColumn]) -> Iterator[str]:
    if place == "stats" or any(column.label for column in columns):
        yield from _block(place, {column.field: column.label for column in columns})
    else:
        fields = [column.field for column in columns]
        yield f"  {place}: {as_yaml(fields if len(fields) > 1 else fields[0])}"


def _block(key: str, entries: Mapping[str, str]) -> Iterator[str]:
    if len(line := f"  {key}: {as_yaml(entries)}") <= _WIDTH:
        yield line
    else:
        yield from (
            f"  {key}:",
            *(f"    {as_yaml(name)}: {as_yaml(value)}" for name, value in entries.items()),
        )
