"""Turns a link into the bytes of a table. Nothing else in Deckwright touches the network."""

import http.client
import re
import time
import urllib.error
import urllib.request
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

from deckwright import limits
from deckwright.findings import Location, Problem, error

_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<key>[\w-]+)(?P<page>/.*)?")
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)*<(!doctype|html|head|body|meta|\?xml)\b", re.I | re.S
)
_SHARE = 'in Google Sheets, choose Share, and let "Anyone with the link" view it'


class DownloadedTable(NamedTuple):
    """A table as the server sent it."""

    data: bytes
    name: str  # of the file, as the server or the link has it


def is_link(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def export_link(link: str, suffix: str | None) -> str:
    """For a link to a Google sheet, the one that gives it as a file of that kind. Any other stays.

    With no `suffix`, a link that names a format keeps it, and any other gives the whole workbook.
    """
    parts = urlsplit(link.strip())
    if not (sheet := _SHEET.fullmatch(parts.path)) or "gviz" in (sheet["page"] or ""):
        return link.strip()
    given = {key: values[0] for key, values in (parse_qs(parts.query) | parse_qs(parts.fragment)).items()}
    kind = (suffix or given.get("format") or given.get("output") or "xlsx").lstrip(".").lower()
    kind = {"tab": "tsv", "txt": "csv"}.get(kind, kind if kind in ("csv", "tsv", "ods") else "xlsx")
    query = {"output" if sheet["published"] else "format": kind}
    kept = ("resourcekey", "gid", "single") if kind in ("csv", "tsv") else ("resourcekey",)
    query |= {key: given[key] for key in kept if key in given}
    path = f"e/{sheet['key']}/pub" if sheet["published"] else f"{sheet['key']}/export"
    return f"{parts.scheme}://{parts.netloc}/spreadsheets/d/{path}?{urlencode(query)}"


def download(link: str, suffix: str | None, where: Location | None) -> DownloadedTable:
    """Raises Problem for anything but a whole file that is no web page."""

    def failure(why: str, hint: str) -> Problem:
        return Problem(error("download-failed", f"`{link}` {why}", where, hint))

    if not is_link(link):
        raise failure("is not a web address", "copy the whole link, from `https://`")
    try:
        address = quote(export_link(link, suffix), safe="%/:=&?~#+!$,;'@()*[]")
        with _opener().open(address, timeout=limits.DOWNLOAD_SECONDS) as reply:
            data = _body(reply)
            name = reply.headers.get_filename() or unquote(PurePosixPath(urlsplit(link).path).name)
    except urllib.error.HTTPError as fault:
        with fault:
            if fault.code in (401, 403):
                raise failure(f"asks for a sign-in (HTTP {fault.code})", _SHARE) from None
            hint = "try again later" if fault.code >= 429 else "open the link in a browser, to check it"
            raise failure(f"answers with the error HTTP {fault.code}", hint) from None
    except (OSError, ValueError, http.client.HTTPException) as fault:
        cause = fault.reason if isinstance(fault, urllib.error.URLError) else fault
        if isinstance(cause, TimeoutError):
            why = f"timed out after {limits.DOWNLOAD_SECONDS} seconds"
        elif isinstance(cause, http.client.IncompleteRead):
            why = "broke off before its end"
        else:
            why = f"cannot be reached: {getattr(cause, 'strerror', None) or cause}"
        raise failure(why, "check the link and your connection, and try again") from None
    if len(data) > limits.TEXT_BYTES:
        why = f"is larger than the limit of {limits.TEXT_BYTES // 1_000_000} MB"
        raise failure(why, "check that it is the table, and take any pictures out of it")
    if _WEB_PAGE.match(data[:2000]):
        raise failure("gives a web page, most likely one to sign in, and not a table", _SHARE)
    if not data.strip():
        raise failure("gives an empty file", "check that the link leads to the worksheet with the cards")
    return DownloadedTable(data, name)


def _opener() -> urllib.request.OpenerDirector:
    """Without the handlers for files and FTP, so that a redirect can lead only to the web."""
    opener, request = urllib.request.OpenerDirector(), urllib.request
    handlers = (request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler, request.UnknownHandler)
    replies = (request.HTTPRedirectHandler, request.HTTPDefaultErrorHandler, request.HTTPErrorProcessor)
    for handler in (*handlers, *replies):
        opener.add_handler(handler())
    return opener


def _body(reply: http.client.HTTPResponse) -> bytes:
    """It stops just past the limit."""
    data, deadline = bytearray(), time.monotonic() + limits.DOWNLOAD_SECONDS
    while len(data) <= limits.TEXT_BYTES and (more := reply.read1(1 << 16)):
        data += more
        if time.monotonic() > deadline:
            raise TimeoutError
    if reply.length and len(data) <= limits.TEXT_BYTES:
        raise http.client.IncompleteRead(b"")
    return bytes(data)
