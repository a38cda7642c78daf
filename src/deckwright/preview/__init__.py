"""Turns a project into a gallery in the browser that follows every save."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence

from deckwright.api.checking import PathOrName
from deckwright.cache.store import opened_cache
from deckwright.preview.scheduler import Scheduler
from deckwright.preview.server import listen
from deckwright.preview.watching import watch

_PATIENCE = 2.0  # seconds to wait for a thread on the way out


@contextlib.contextmanager
def serve(
    game: PathOrName | None = None, *, root: PathOrName = ".", ports: Sequence[int] = (0,)
) -> Iterator[str]:
    """Serve on the first free one of `ports` until the block ends, and give the address."""
    stop = threading.Event()
    with contextlib.ExitStack() as stack:
        scheduler = Scheduler(game, root, stack.enter_context(opened_cache()))
        server = stack.enter_context(listen(scheduler, ports))
        stack.callback(server.builder.close)

        def start(work: Callable[[], None], end: Callable[[], None]) -> None:
            thread = threading.Thread(target=work, daemon=True)
            thread.start()
            stack.callback(thread.join, _PATIENCE)
            stack.callback(end)

        start(lambda: server.serve_forever(0.1), server.shutdown)
        start(lambda: watch(scheduler, stop), stop.set)
        start(scheduler.run, scheduler.close)
        yield f"http://127.0.0.1:{server.port}/"
