"""Who may start a build, and what it may write and serve."""

import json
import multiprocessing
import os
import time

import pytest
from support import make_game, write

from deckwright.preview import serve
from deckwright.preview.building.choices import TARGET_NAMES
from deckwright.targets import TARGETS

ORDER = {"game": "game", "targets": ["svg"], "paper": "a4", "backs": "", "offset": [0, 0], "draft": False}


def state(site):
    return json.loads(site.get("/build")[1])


def post(site, body=ORDER, path="/build", **changes):
    headers = {"Origin": site.address.rstrip("/"), "X-Deckwright-Token": state(site)["token"]} | changes
    return site.ask("POST", path, json.dumps(body), {name: it for name, it in headers.items() if it})[0]


def ended(site):
    deadline = time.monotonic() + 120
    while (now := state(site))["state"] == "running" and time.monotonic() < deadline:
        time.sleep(0.1)
    return now


def files(root):
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}


def test_every_target_has_plain_words():
    assert set(TARGET_NAMES) == set(TARGETS)


def test_only_the_page_may_ask_and_only_for_what_it_offers(tmp_path, preview):
    site = preview(make_game(tmp_path))
    strangers = [
        {"Origin": it} for it in (None, "null", "http://cards.example", f"http://localhost:{site.port}")
    ]
    strangers += [{"X-Deckwright-Token": it} for it in (None, "guess", "é")]
    strangers += [{"Host": "cards.example", "Origin": "http://cards.example"}]
    for path in ("/build", "/build/cancel", "/build/folder"):
        assert [post(site, path=path, **headers) for headers in strangers] == [403] * len(strangers)
    assert site.get("/build", Host="cards.example")[0] == 403

    odd = [{"out": ".."}, {"targets": []}, {"targets": ["../svg"]}, {"targets": [{}]}, {"paper": "../a4"}]
    odd += [{"backs": "up"}, {"offset": ["1", 0]}, {"offset": [10**400, 0]}, {"draft": "yes"}]
    assert [post(site, ORDER | change) for change in odd] == [400] * len(odd)
    assert post(site, ORDER | {"game": "../cards/game"}) == 404
    assert post(site, "..", "/build/folder") == 404
    assert state(site)["state"] == "idle"
    assert not (tmp_path / "build").exists()


def test_a_build_is_spawned_writes_only_its_output_and_serves_only_that(tmp_path, preview):
    site = preview(make_game(tmp_path, files={"build/game/svg/mine.txt": "private"}))
    before = files(tmp_path)
    assert (post(site), post(site)) == (200, 409)
    while not (children := multiprocessing.active_children()):
        time.sleep(0.01)
    assert [type(child).__name__ for child in children] == ["SpawnProcess"]
    (target,) = ended(site)["targets"]
    assert files(tmp_path) - before == {"build/game/svg/one.svg", "build/game/.deckwright-files.json"}

    link = target["files"][0]["link"]
    status, headers, body = site.ask("GET", link, None, {})
    assert (status, body) == (200, (tmp_path / "build/game/svg/one.svg").read_bytes())
    assert headers["Content-Security-Policy"].startswith("sandbox")
    for other in ("mine.txt", "../../../cards/game.yaml"):
        assert site.get(link.replace("one.svg", other))[0] == 404
    assert site.get("/files/x/game/svg/one.svg")[0] == 404
    (tmp_path / "build/game/svg/one.svg").unlink()
    assert site.get(link)[0] == 404


@pytest.mark.skipif(os.name == "nt", reason="makes a link")
def test_a_build_folder_that_leads_out_of_the_project_is_not_written(tmp_path, preview):
    root = make_game(write(tmp_path, {"elsewhere/mine.txt": "private"}) / "project")
    (root / "build").symlink_to(tmp_path / "elsewhere")
    site = preview(root)
    post(site)
    assert [finding["code"] for finding in ended(site)["findings"]] == ["cannot-write"]
    assert files(tmp_path / "elsewhere") == {"mine.txt"}


def test_a_build_that_dies_says_so_and_one_that_is_running_ends_with_the_preview(tmp_path, site_at):
    with serve(root=make_game(tmp_path)) as address:
        post(site := site_at(address))
        while not (children := multiprocessing.active_children()):
            time.sleep(0.01)
        children[0].kill()
        assert [finding["code"] for finding in ended(site)["findings"]] == ["stopped"]
        assert post(site) == 200
    assert multiprocessing.active_children() == []
    assert not (tmp_path / "build").exists()
