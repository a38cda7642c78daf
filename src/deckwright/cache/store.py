"""The cache itself: one SQLite file that processes and threads share.

A big deck has thousands of small results, and a file for each would be slow, above all on Windows.
Whatever goes wrong here is a miss, and never an error.
"""

import contextlib
import pickle
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from zlib_ng import zlib_ng

from deckwright import limits
from deckwright.cache.keys import installation_key, key_of

T = TypeVar("T")

_FILE = "results.sqlite"
_SETUP = """
    PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, day INTEGER, checksum INTEGER, value BLOB);
"""
_BATCH = 4_000_000  # bytes that may wait to be written together
_DAY = 24 * 60 * 60


class Cache:
    """Results by key. With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self._waiting: dict[str, bytes] = {}
        self._waiting_bytes = 0
        self._used: list[str] = []  # for the first time today
        self._today = int(time.time() // _DAY)

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, (self._folder,)

    def get(self, key: str, make: Callable[[], T]) -> T:
        """The result under this key, made now if there is none."""
        value: T | None = self.read(key)
        if value is None:
            value = make()
            self.write(key, value)
        return value

    def fill(self, key: str, make: Callable[[], object]) -> None:
        """As `get`, for a result that is wanted only later."""
        if self._folder and self._full(key) not in self._waiting and not self._row("day", self._full(key)):
            self.write(key, make())

    def read(self, key: str) -> Any:
        """The result under this key, or None."""
        if not self._folder:
            return None
        key = self._full(key)
        if data := self._waiting.get(key):
            return pickle.loads(data)
        day, checksum, data = self._row("day, checksum, value", key) or (None, None, None)
        if not isinstance(data, bytes) or checksum != _checksum(key, data):
            return None
        if day != self._today:
            self._used.append(key)
        return pickle.loads(data)

    def write(self, key: str, value: object) -> None:
        if self._folder:
            data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            with self._lock:
                self._waiting[self._full(key)] = data
                self._waiting_bytes += len(data)
                if self._waiting_bytes > _BATCH:
                    self.flush()

    def flush(self) -> None:
        """Let other processes see what was written."""
        with self._lock, self._mending():
            waiting, used = self._waiting, self._used
            self._waiting, self._waiting_bytes, self._used = {}, 0, []
            if waiting or used:
                rows = [(key, self._today, _checksum(key, data), data) for key, data in waiting.items()]
                with self._connected() as connection:
                    connection.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
                    days = [(self._today, key) for key in used]
                    connection.executemany("UPDATE results SET day = ? WHERE key = ?", days)
                    _keep_within_limit(connection)

    def close(self) -> None:
        """It opens again when it is next used. A new process must not inherit it open."""
        with self._lock:
            self.flush()
            self._disconnect()

    def can_write(self) -> bool:
        for _ in range(2):  # a damaged file is removed by the first try
            with self._lock, self._mending():
                self._connected().executescript("BEGIN IMMEDIATE; DELETE FROM results WHERE 0; COMMIT")
                return True
        return False

    @cached_property
    def _installation(self) -> str:
        return key_of(installation_key())[:12]

    def _full(self, key: str) -> str:
        return self._installation + key

    def _row(self, columns: str, key: str) -> Any:
        with self._lock, self._mending():
            return self._connected().execute(f"SELECT {columns} FROM results WHERE key = ?", [key]).fetchone()

    def _connected(self) -> sqlite3.Connection:
        if not self._connection:
            assert self._folder
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._folder / _FILE, timeout=1, check_same_thread=False)
            self._connection.executescript(_SETUP)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextlib.contextmanager
    def _mending(self) -> Iterator[None]:
        """Passes over a file that is busy, full or read-only, and removes one that is damaged."""
        try:
            yield
        except (OSError, UnicodeError, sqlite3.Error) as fault:
            self._disconnect()
            damage = getattr(fault, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
            if damage and self._folder:
                with contextlib.suppress(OSError):
                    for file in self._folder.glob(f"{_FILE}*"):
                        file.unlink()


@contextlib.contextmanager
def opened_cache(lasting: bool = True) -> Iterator[Cache]:
    """The user's cache. If that is not wanted or cannot be written, one that ends with this run.

    It lies outside the project, so that a downloaded project cannot bring its own.
    """
    from platformdirs import user_cache_path

    with contextlib.ExitStack() as stack:
        cache = Cache(user_cache_path("deckwright", appauthor=False))
        if not (lasting and cache.can_write()):
            scratch = tempfile.TemporaryDirectory(prefix="deckwright-", ignore_cleanup_errors=True)
            cache = Cache(Path(stack.enter_context(scratch)))
        stack.callback(cache.close)
        yield cache


def _checksum(key: str, data: bytes) -> int:
    return zlib_ng.crc32(data, zlib_ng.crc32(key.encode()))


def _keep_within_limit(connection: sqlite3.Connection) -> None:
    """Drop the results that were used longest ago. SQLite fills their room again."""
    size = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count"
    excess = connection.execute(f"{size}, pragma_page_size").fetchone()[0] - limits.CACHE_BYTES
    if excess > 0:
        connection.execute(
            """DELETE FROM results WHERE rowid IN (SELECT id FROM (
                SELECT rowid AS id, sum(length(value)) OVER (ORDER BY day, rowid) - length(value) AS older
                FROM results
            ) WHERE older < ?)""",
            [excess + limits.CACHE_BYTES // 4],
        )
