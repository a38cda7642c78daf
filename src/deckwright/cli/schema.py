"""The `schema` command."""

from pathlib import Path

import click


@click.command()
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def schema(file: Path) -> None:
    """Write the JSON Schema of game files, for editors.

    It goes to FILE, or else to standard output.
    """
    from deckwright.game.spec.json_schema import schema_text

    data = schema_text().encode()  # first, so that Ctrl-C leaves no empty file
    try:
        with click.open_file(file, "wb") as out:
            out.write(data)
    except OSError as fault:
        raise click.FileError(str(file), fault.strerror) from fault
