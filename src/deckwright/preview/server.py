"""Turns a browser's requests into the page, its data and its pictures.

No address names a file of the project: all that is served is drawn, or is one of the page's own files.
"""

import contextlib
import errno
import json
import os
import re
import socketserver
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib import resources
from typing import Any
from urllib.parse import parse_qsl

from deckwright.findings import Problem, error
from deckwright.preview.gallery import Screen
from deckwright.preview.scheduler import Scheduler

_PAGE = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/gallery.css": ("gallery.css", "text/css; charset=utf-8"),
    "/gallery.js": ("gallery.js", "text/javascript; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_PICTURE = re.compile(r"/pictures/([0-9a-f]+)-([0-9]{1,4})\.png")
# Any port, since an SSH tunnel or a container may map it: a hostile site cannot bear these names.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_MANUAL_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


class Server(socketserver.ThreadingTCPServer):
    """Listens on loopback only."""

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port
    request_queue_size = 64

    def __init__(self, scheduler: Scheduler, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.scheduler = scheduler
        self.port = self.server_address[1]


def listen(scheduler: Scheduler, ports: Sequence[int]) -> Server:
    for port in ports[:-1]:
        with contextlib.suppress(OSError):
            return Server(scheduler, port)
    try:
        return Server(scheduler, ports[-1])
    except OSError as fault:
        why = "another program is using it" if fault.errno == errno.EADDRINUSE else fault.strerror
        hint = "leave out `--port` to take any free one, or stop the other preview"
        raise Problem(error("port-busy", f"port {ports[-1]} cannot be used: {why}", hint=hint)) from fault


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a page drops requests that it no longer needs
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is left quiet."""

    def do_GET(self) -> None:
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or not _OWN_HOST.fullmatch(hosts[0]):
            self._send(b"The preview answers only to 127.0.0.1 and localhost.\n", status=HTTPStatus.FORBIDDEN)
            return
        path, _, rest = self.path.partition("?")
        query, scheduler = dict(parse_qsl(rest)), self.server.scheduler
        game = query.get("game", "")
        if path in _PAGE:
            name, kind = _PAGE[path]
            self._send((resources.files(__package__) / "page" / name).read_bytes(), kind)
        elif path == "/view":
            ids = frozenset(query.get("ids", "").split("/"))
            screen = Screen(query.get("tab", ""), "bw" if query.get("ink") == "bw" else "colour", ids)
            view = scheduler.view(game, query.get("after", ""), screen)
            self.close_connection |= view is None  # so that a page learns when the preview has stopped
            self._send(json.dumps(view).encode(), "application/json")
        elif (match := _PICTURE.fullmatch(path)) and (
            data := scheduler.pictures.file(match[1], int(match[2]))
        ):
            self._send(data, "image/png", cache="private, max-age=86400, immutable")
        elif path == "/manual" and (page := scheduler.manual(game)):
            self._send(page.encode(), "text/html; charset=utf-8", policy=_MANUAL_POLICY)
        else:
            self._send(b"There is no such page.\n", status=HTTPStatus.NOT_FOUND)

    def _send(
        self,
        body: bytes,
        kind: str = "text/plain; charset=utf-8",
        status: HTTPStatus = HTTPStatus.OK,
        cache: str = "no-store",
        policy: str = _POLICY,
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", cache)
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)
