"""Prints tables of plain text."""

import re
import shutil
import textwrap

import click

from deckwright.cli.terminal import harmless
from deckwright.rules.report.ledger_tables import TextTable

_FIGURE = re.compile(r"[-\d.,%]*|fails|about .*")


def screen_width() -> int:
    return max(shutil.get_terminal_size((120, 24)).columns, 60)


def column_widths(table: TextTable) -> list[int]:
    return [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]


def show_table(table: TextTable) -> None:
    """Figures are set to the right. A last column of words wraps."""
    widths = column_widths(table)
    wordy = not all(_FIGURE.fullmatch(row[-1]) for row in table.rows) and (
        len(widths) <= 3 or not table.header[-1]
    )
    indent = sum(width + 2 for width in widths[:-1])
    widths[-1] = min(widths[-1], max(screen_width() - indent, 30)) if wordy else widths[-1]

    def line(row: tuple[str, ...]) -> str:
        cells = [harmless(cell) for cell in row]
        laid = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
        if wordy:
            laid[-1] = ("\n" + " " * indent).join(
                textwrap.wrap(cells[-1], widths[-1], break_on_hyphens=False)
            )
        return "  ".join(laid).rstrip()

    rules = tuple("-" * width * bool(head) for head, width in zip(table.header, widths, strict=True))
    click.secho(harmless(table.title), bold=True)
    click.echo("\n".join(map(line, [table.header, rules, *table.rows])) + "\n")
