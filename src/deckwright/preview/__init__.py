"""Turns a project into a gallery in the browser that follows every save."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence

from deckwright.api.checking import Place
from deckwright.preview.server import listen
from deckwright.preview.watching import watch
from deckwright.preview.workshop import Workshop

_PATIENCE = 2.0  # seconds to wait for a thread on the way out


@contextlib.contextmanager
def serve(game: Place | None = None, *, root: Place = ".", ports: Sequence[int] = (0,)) -> Iterator[str]:
    """Serve on the first free one of `ports` until the block ends, and give the address."""
    workshop = Workshop(game, root)
    stop = threading.Event()
    with listen(workshop, ports) as server, contextlib.ExitStack() as stack:

        def start(work: Callable[[], None], end: Callable[[], None]) -> None:
            thread = threading.Thread(target=work, daemon=True)
            thread.start()
            stack.callback(thread.join, _PATIENCE)
            stack.callback(end)

        start(lambda: server.serve_forever(0.1), server.shutdown)
        start(lambda: watch(workshop, stop), stop.set)
        start(workshop.run, workshop.close)
        yield f"http://127.0.0.1:{server.port}/"
