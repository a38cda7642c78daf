"""The `preview` and `open` commands."""

import contextlib
import gc
import os
import sys
import time
from pathlib import Path

import click

_USUAL_PORT = 8352
_port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help=f"[default: {_USUAL_PORT}, or any free one if that is busy]"
)
_browse_option = click.option(
    "--open/--no-open", "browse", default=None, help="Open a browser. [default: in a terminal]"
)


@click.command()
@click.argument("game", required=False)
@_port_option
@_browse_option
def preview(game: str | None, port: int | None, browse: bool | None) -> None:
    """Show a gallery in the browser that follows every save."""
    _serve(game, port, browse)


@click.command("open")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@_port_option
@_browse_option
def open_path(path: Path, port: int | None, browse: bool | None) -> None:
    """Preview a project's folder. For a spreadsheet, first make a project beside it."""
    from deckwright.api.opening import project_for
    from deckwright.cli import terminal
    from deckwright.cli.new import show_decision

    with terminal.exit_on_problem():
        root, game = project_for(path, show_decision)
    os.chdir(root)
    _serve(game, port, browse)


def _serve(game: str | None, port: int | None, browse: bool | None) -> None:
    from deckwright.cli import terminal
    from deckwright.preview import serve

    sys.setswitchinterval(0.0005)  # requests are answered promptly while the cards are being drawn
    gc.set_threshold(20_000, 1, 500)  # many short pauses, since one long one would hold up a save
    ports = (_USUAL_PORT, 0) if port is None else (port,)
    with (
        terminal.exit_on_problem(),
        contextlib.suppress(KeyboardInterrupt),
        serve(game, ports=ports) as address,
    ):
        click.echo(f"Preview at {address}\nSave a file to see the change. Press Ctrl-C to stop.")
        if sys.stdout.isatty() if browse is None else browse:
            click.launch(address)
        while True:
            time.sleep(3600)
