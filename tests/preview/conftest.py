import contextlib
import http.client
import json
import time
from urllib.parse import urlencode, urlsplit

import pytest
from support import write

from deckwright.preview import serve


class Site:
    """A running preview, as its page talks to it."""

    def __init__(self, address):
        self.address, self.port = address, urlsplit(address).port

    def get(self, path, **headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read()

    def view(self, wanted=lambda view: True, **query):
        """The first fully checked view that is as wanted."""
        after, deadline = "", time.monotonic() + 90
        while time.monotonic() < deadline:
            if view := json.loads(self.get("/view?" + urlencode({"after": after, **query}))[1]):
                if not view["busy"] and wanted(view):
                    return view
                after = view["revision"]
        raise AssertionError("the preview never showed it")


@pytest.fixture
def save():
    """Write a file in one step, so that a preview on a slow machine never reads half of it."""

    def save(root, name, text):
        draft = write(root, {".draft": text}) / ".draft"
        draft.replace(root / name)

    return save


@pytest.fixture
def preview():
    with contextlib.ExitStack() as stack:
        yield lambda root, game=None: Site(stack.enter_context(serve(game, root=root)))
