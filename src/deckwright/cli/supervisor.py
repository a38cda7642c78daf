"""Runs a command in a second process, so that it can always be stopped and cleared up after.

Python acts on Ctrl-C only between its own steps, and never during a library's long call. Nor can a process
report that the system ended it for want of memory. So the first process only waits.
"""

import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal

from deckwright import staging
from deckwright.workers import end_with_parent

Announce = Callable[[Path], None]  # tells the supervisor of an output folder, before it is written to

EXIT_STATUSES = (0, 1, 2)  # those that a command gives by choice
_START: Literal["fork", "spawn"] = "fork" if sys.platform == "linux" else "spawn"
_GRACE = 1.0  # seconds that a command has to stop by itself
_GLANCE = 0.05  # seconds between looks at the clock
_STOPS = (signal.SIGINT, signal.SIGTERM)


def supervise(command: Callable[[Announce], None]) -> int:
    """The command's exit status, negative for a signal. Raises KeyboardInterrupt if it had to be killed."""
    context = multiprocessing.get_context(_START)
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(command, sender))  # type: ignore[attr-defined]
    stops: list[float] = []
    _on_stop(lambda: stops.append(time.monotonic()))
    process.start()
    while process.is_alive() and not stops:
        process.join(_GLANCE)
    if process.is_alive():
        _stop(process, stops[0] + _GRACE)
    while receiver.poll():
        staging.clear_up(receiver.recv())
    if stops and process.exitcode not in EXIT_STATUSES:
        raise KeyboardInterrupt
    return int(process.exitcode)


def _stop(process: BaseProcess, deadline: float) -> None:
    if sys.platform != "win32":  # there this would kill it, and the console has told it already
        process.terminate()
    while process.is_alive() and time.monotonic() < deadline:
        process.join(_GLANCE)
    process.kill()
    process.join()


def _on_stop(act: Callable[[], None]) -> None:
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as for a job in the background of a script
            signal.signal(number, lambda *_: act())


def _work(command: Callable[[Announce], None], supervisor: Connection) -> None:
    """The whole life of the second process."""
    stopping = threading.Event()

    def interrupt() -> None:
        if not stopping.is_set():  # a second one would cut the clearing up short
            stopping.set()
            raise KeyboardInterrupt

    try:
        _on_stop(interrupt)
        end_with_parent()
        command(supervisor.send)
    except KeyboardInterrupt:
        raise SystemExit(1) from None
    finally:
        stopping.set()
