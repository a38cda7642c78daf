"""`pull`, and links in `new`, against a server on loopback."""

import contextlib
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import pytest
from support import check, run, write

import deckwright
from deckwright import limits
from deckwright.importing.download import export_link

OLD, NEW = b"name\nOld\n", b"name\nNew\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.replies.get(self.path, (404, {}, b""))
        if status is None:
            self.server.done.wait()
            return
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.replies, server.done = [], {}, threading.Event()
        server.link = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.done.set()
        server.shutdown()


def project(root, link, name="cards.csv"):
    game = f"style: prototype\ncards: [{{table: {name}}}]\ntables:\n  {name}:\n    source: {link}\n"
    return write(root, {"cards/game.yaml": game, f"cards/{name}": OLD})


def test_pull_follows_a_sheets_link_and_nothing_else_asks(tmp_path, server):
    server.replies["/spreadsheets/d/KEY/export?format=csv&gid=7"] = 307, {"Location": "/file"}, b""
    server.replies["/file"] = 200, {}, NEW
    project(tmp_path, server.link + "/spreadsheets/d/KEY/edit?usp=sharing#gid=7")
    assert (check(tmp_path)["findings"], server.asked) == ([], [])
    (tmp_path / "cards/cards.csv").unlink()
    assert "cards.csv" in run(tmp_path, "pull").stdout
    assert (tmp_path / "cards/cards.csv").read_bytes() == NEW
    assert [finding.code for finding in deckwright.pull(root=tmp_path).findings] == ["table-unchanged"]


@pytest.mark.parametrize(
    ("name", "reply", "words"),
    [
        ("cards.csv", (200, {}, b"\n<!DOCTYPE html><title>Sign in</title>"), "Anyone with the link"),
        ("cards.csv", (401, {}, b""), "asks for a sign-in"),
        ("cards.csv", (404, {}, b""), "HTTP 404"),
        ("cards.csv", (503, {}, b""), "try again later"),
        ("cards.csv", (None, {}, b""), "timed out"),
        ("cards.csv", (200, {}, NEW * 1000), "larger than the limit"),
        ("cards.csv", (200, {"Content-Length": 900}, NEW), "broke off"),
        ("cards.csv", (200, {}, b""), "empty file"),
        ("cards.csv", (200, {}, b"PK\x03\x04\xff\xfe"), "not UTF-8"),
        ("cards.csv", (302, {"Location": "/table"}, b""), "HTTP 302"),
        ("cards.xlsx", (200, {}, NEW), "not a workbook"),
    ],
)
def test_a_failure_is_explained_and_leaves_the_earlier_copy(
    tmp_path, server, monkeypatch, name, reply, words
):
    monkeypatch.setattr(limits, "TEXT_BYTES", 5000)
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 30 if reply[0] else 0.2)
    server.replies["/table"] = reply
    result = run(project(tmp_path, server.link + "/table", name), "pull")
    assert (result.exit_code, words in result.stderr) == (1, True), result.stderr
    assert "cards/game.yaml:5" in result.stderr
    assert {path.name for path in (tmp_path / "cards").iterdir()} == {"game.yaml", name}
    assert (tmp_path / "cards" / name).read_bytes() == OLD


@pytest.mark.parametrize(
    ("name", "code"), [("../../out.csv", "outside-project"), ("other.yaml", "bad-table")]
)
def test_a_source_can_write_only_a_table_in_the_project(tmp_path, server, name, code):
    write(tmp_path / "in", {"cards/game.yaml": f"tables: {{{name}: {{source: '{server.link}/table'}}}}"})
    assert ([it.code for it in deckwright.pull(root=tmp_path / "in").findings], server.asked) == ([code], [])


def test_a_source_must_be_a_web_address(tmp_path):
    write(tmp_path, {"other.csv": NEW})
    assert "not a web address" in run(project(tmp_path, (tmp_path / "other.csv").as_uri()), "pull").stderr


def test_new_takes_a_link_and_keeps_it(tmp_path, server):
    def serve(name):
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.active.append(["Name", "Text"])
        book.active.append([name, "Draw a card."])
        book.save(file)
        server.replies["/spreadsheets/d/KEY/export?format=xlsx"] = 200, {}, file.getvalue()

    link = server.link + "/spreadsheets/d/KEY/edit#gid=0"
    assert "HTTP 404" in run(tmp_path, "new", "deck", "--table", link).stderr
    assert list(tmp_path.iterdir()) == []
    serve("First")
    deckwright.new(tmp_path / "deck", table=link)
    serve("Second")
    assert deckwright.pull(root=tmp_path / "deck").ok
    assert deckwright.load("game", root=tmp_path / "deck").cards[0].name == "Second"


@pytest.mark.parametrize(
    ("path", "suffix", "expected"),
    [
        ("u/1/d/K-y_/edit?gid=5#gid=5", ".tsv", "d/K-y_/export?format=tsv&gid=5"),
        ("d/KEY", ".ods", "d/KEY/export?format=ods"),
        ("d/e/2PACX/pubhtml", None, "d/e/2PACX/pub?output=xlsx"),
        ("d/e/2PACX/pub?gid=3&single=true&output=csv", None, "d/e/2PACX/pub?output=csv&gid=3&single=true"),
    ],
)
def test_each_kind_of_google_link_becomes_its_export(path, suffix, expected):
    top = "https://docs.google.com/spreadsheets/"
    assert export_link(top + path, suffix) == top + expected
