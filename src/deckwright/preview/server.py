"""Turns a browser's requests into the page, its data and its pictures, and into builds.

No address is looked up on the disk. All that is served is drawn, is the page's own, or has just been built.
"""

import contextlib
import errno
import io
import json
import os
import re
import secrets
import shutil
import socketserver
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

import click

from deckwright.findings import Problem, error
from deckwright.game.design.stock import STYLES
from deckwright.preview import replies
from deckwright.preview.building.builder import Builder
from deckwright.preview.building.choices import choices, read_order
from deckwright.preview.replies import Reply, refusal
from deckwright.preview.scheduler import Scheduler
from deckwright.preview.screen import read_screen

_PICTURE = re.compile(r"/pictures/([0-9a-f]+)-([0-9]{1,4})\.png")
# Any port, since an SSH tunnel or a container may map it: a hostile site cannot bear these names.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_LENGTH = re.compile(r"[0-9]{1,4}")  # of a request's body
_NOT_FOUND = refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
_WRONG_HOST = refusal(HTTPStatus.FORBIDDEN, "The preview answers only to 127.0.0.1 and localhost.")
_STRANGER = refusal(HTTPStatus.FORBIDDEN, "Only the preview's own page may ask for that.")


class Server(socketserver.ThreadingTCPServer):
    """Listens on loopback only."""

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port
    request_queue_size = 64

    def __init__(self, scheduler: Scheduler, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.scheduler, self.builder = scheduler, Builder(scheduler.project)
        self.port = self.server_address[1]
        self.page_files = replies.page_files()
        self.token = secrets.token_urlsafe(16)  # a browser lets only the page itself read it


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
        self._send(self._read() if self._host() else _WRONG_HOST)

    def do_POST(self) -> None:
        self.close_connection = True  # a body that was not read would pass for the next request
        length = self.headers.get("Content-Length", "")
        body = self.rfile.read(int(length)) if _LENGTH.fullmatch(length) else b""
        token = self.headers.get("X-Deckwright-Token", "").encode()
        has_token = secrets.compare_digest(token, self.server.token.encode())
        if not (host := self._host()):
            self._send(_WRONG_HOST)
        elif self.headers.get("Origin") != f"http://{host}" or not has_token:
            self._send(_STRANGER)
        else:
            try:
                self._send(self._act(json.loads(body)))
            except (ValueError, OverflowError) as fault:
                self._send(refusal(HTTPStatus.BAD_REQUEST, str(fault)))

    def _host(self) -> str | None:
        hosts = self.headers.get_all("Host", [])
        return hosts[0] if len(hosts) == 1 and _OWN_HOST.fullmatch(hosts[0]) else None

    def _read(self) -> Reply:
        path, _, rest = self.path.partition("?")
        query, server, scheduler = dict(parse_qsl(rest)), self.server, self.server.scheduler
        game, style = query.get("game", ""), query["style"] if query.get("style") in STYLES else ""
        if path == "/view":
            view = scheduler.view(game, query.get("after", ""), read_screen(query), style)
            self.close_connection |= view is None  # so that a page learns when the preview has stopped
            return replies.as_json(view)
        if (match := _PICTURE.fullmatch(path)) and (png := scheduler.pictures.file(match[1], int(match[2]))):
            return replies.as_picture(png)
        if path in ("/manual", "/balance") and (page := scheduler.page(game, path[1:], style)):
            return replies.as_framed(page)
        if path == "/build":
            return self._build_tab()
        if file := server.builder.file(unquote(path)):
            return replies.built_file(file)
        return server.page_files.get(path, _NOT_FOUND)

    def _act(self, asked: object) -> Reply:
        scheduler, builder = self.server.scheduler, self.server.builder
        if self.path == "/build":
            order = read_order(asked)
            if not (path := scheduler.path(order.game)):
                return refusal(HTTPStatus.NOT_FOUND, "There is no such game.")
            if not builder.start(path, order, scheduler.saves):
                return refusal(HTTPStatus.CONFLICT, "Another build is running.")
        elif self.path == "/build/cancel":
            builder.cancel()
        elif self.path == "/build/folder" and (folder := builder.folder(asked)):
            if click.launch(str(folder)):
                return refusal(HTTPStatus.NOT_IMPLEMENTED, "This computer could not show the folder.")
        else:
            return _NOT_FOUND
        return self._build_tab()

    def _build_tab(self) -> Reply:
        offer = {"token": self.server.token, "choices": choices()}
        return replies.as_json(offer | self.server.builder.state)

    def _send(self, reply: Reply) -> None:
        try:
            body = reply.body.open("rb") if isinstance(reply.body, Path) else io.BytesIO(reply.body)
        except OSError:
            self._send(_NOT_FOUND)
            return
        with body:
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.kind)
            self.send_header("Content-Length", str(body.seek(0, os.SEEK_END)))
            self.send_header("Cache-Control", reply.cache)
            self.send_header("Content-Security-Policy", reply.policy)
            self.send_header("Cross-Origin-Resource-Policy", reply.embedders)
            self.send_header("Referrer-Policy", "same-origin")
            self.send_header("X-Content-Type-Options", "nosniff")
            if self.close_connection:
                self.send_header("Connection", "close")
            self.end_headers()
            body.seek(0)
            shutil.copyfileobj(body, self.wfile)
