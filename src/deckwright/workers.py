"""Shares a list of steps between this process and further ones, one for each core."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from deckwright.findings import Problem, error

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from deckwright.cache.store import Cache

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Progress = Callable[[str, int, int], None]  # what is being done, steps done, steps in all

_MOST_CORES = 8  # each process holds the game, and a few pictures
# Seconds of work left that repay starting a process. A forked one starts at once; any other must import.
_WORTH_A_PROCESS = 0.2 if sys.platform == "linux" else 3.0


class Work(Protocol[T_co]):
    """Steps that may run in any process. It is pickled for those that cannot be forked."""

    @property
    def cache(self) -> Cache: ...

    def steps(self) -> Sequence[Callable[[Progress], T_co]]:
        """The same in every process."""


def no_progress(doing: str, done: int, total: int) -> None:
    """The progress bar of a caller who wants none."""


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, _MOST_CORES)


def tune_for_building() -> None:
    """For a process of our own. A caller's process is left as it is."""
    gc.set_threshold(1_000_000, 50, 100)  # a build makes many small objects and few cycles
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # finding them means reading every installed package's list


def end_with_parent() -> None:
    """Have this process end as soon as the one that started it does, however that ends."""
    import multiprocessing

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def share(work: Work[T], cores: int, progress: Progress) -> list[T]:
    """Each step's result, in order. The work starts in this process, and ends here too if it is short."""
    steps, began = work.steps(), time.monotonic()
    results: dict[int, T] = {}
    for number, step in enumerate(steps):
        left = len(steps) - number
        is_long = number > 0 and (time.monotonic() - began) / number * left > _WORTH_A_PROCESS
        if is_long and min(cores, left) > 1:
            results |= _in_processes(work, steps, number, min(cores, left) - 1, progress)
            break
        results[number] = step(progress)
    return [results[number] for number in range(len(steps))]


def _in_processes(
    work: Work[T], steps: Sequence[Callable[[Progress], T]], first: int, others: int, progress: Progress
) -> dict[int, T]:
    import multiprocessing

    work.cache.close()
    next_step = multiprocessing.Value("i", first + 1)
    processes, pipes = [], []
    try:
        for _ in range(others):
            receiver, sender = multiprocessing.Pipe(duplex=False)
            pipes.append(receiver)
            with sender:
                process = multiprocessing.Process(target=_serve, args=(work, next_step, sender))
                process.start()
                processes.append(process)
        results = {first: steps[first](progress)}
        for number in _claimed(next_step, len(steps)):
            work.cache.flush()
            results[number] = steps[number](progress)
        for pipe in pipes:
            results |= _received(pipe)
        return results
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join(0.5)
            process.kill()
            process.join()
        for pipe in pipes:
            pipe.close()


def _claimed(next_step: Any, count: int) -> Iterator[int]:
    """The numbers of steps that no other process has taken."""
    while True:
        with next_step.get_lock():
            number = next_step.value
            next_step.value += 1
        if number >= count:
            return
        yield number


def _received(pipe: Connection) -> dict[int, Any]:
    try:
        answer: dict[int, Any] | Exception = pipe.recv()
    except EOFError:
        summary = "one of Deckwright's processes was stopped, perhaps for want of memory"
        raise Problem(error("limit", summary, hint="close other programs, or try `--jobs 1`")) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve(work: Work[Any], next_step: Any, pipe: Connection) -> None:
    """The whole life of a further process."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # at once, even in a library's long call
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.SIG_DFL)
    tune_for_building()
    gc.freeze()  # to look through what a fork inherits would copy all its memory
    end_with_parent()
    results = {}
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            steps = work.steps()
            for number in _claimed(next_step, len(steps)):
                results[number] = steps[number](no_progress)
                work.cache.flush()
            work.cache.close()
        except Exception as fault:
            pipe.send(fault)
        else:
            pipe.send(results)
