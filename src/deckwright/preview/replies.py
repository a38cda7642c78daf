"""What the server answers with, and what a browser may do with each kind of answer."""

import json
from http import HTTPStatus
from importlib import resources
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_TEXT = "text/plain; charset=utf-8"
_KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".pdf": "application/pdf",
    ".txt": _TEXT,
}
_OWN = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_FRAMED = (
    "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox; default-src 'none'; "
    "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)
# A built page may run its scripts, but as a site apart, which can ask nothing of the preview.
_BUILT = "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"


class Reply(NamedTuple):
    """An answer. A file is sent from the disk."""

    body: bytes | Path
    kind: str = _TEXT
    status: HTTPStatus = HTTPStatus.OK
    cache: str = "no-store"
    policy: str = _OWN
    embedders: str = "same-origin"


def refusal(status: HTTPStatus, why: str) -> Reply:
    return Reply(f"{why}\n".encode(), status=status)


def as_json(value: object) -> Reply:
    return Reply(json.dumps(value).encode(), "application/json")


def as_picture(png: bytes) -> Reply:
    return Reply(png, "image/png", cache="private, max-age=86400, immutable")


def as_framed(page: str) -> Reply:
    return Reply(page.encode(), _KINDS[".html"], policy=_FRAMED)


def built_file(path: Path) -> Reply:
    """A kind that no browser shows is saved. Chromium shows no PDF in a sandbox."""
    kind = _KINDS.get(path.suffix, "application/octet-stream")
    policy = "base-uri 'none'" if path.suffix == ".pdf" else _BUILT
    return Reply(path, kind, policy=policy, embedders="cross-origin")


def page_files() -> dict[str, Reply]:
    """The page's own, by their addresses."""
    top, files = resources.files(__package__) / "page", {}
    folders = {"/": top} | {f"/{entry.name}/": entry for entry in top.iterdir() if entry.is_dir()}
    for address, folder in folders.items():
        for entry in folder.iterdir():
            if kind := _KINDS.get(PurePosixPath(entry.name).suffix):
                files[address + entry.name] = Reply(entry.read_bytes(), kind)
    return files | {"/": files["/index.html"]}
