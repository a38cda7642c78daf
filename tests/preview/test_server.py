import io
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from PIL import Image, ImageChops, ImageStat
from support import build, check, make_game, page_images, run, svg, write

from deckwright.preview.scheduler import Scheduler
from deckwright.preview.server import listen

TWO = "cards: [{id: a, name: Ant}, {id: b, name: Bee}]"


def faces(view, side="face-colour"):
    return {piece["id"]: piece["sides"].get(side) for piece in view["pieces"]}


def picture(site, name, side=400):
    return Image.open(io.BytesIO(site.get(f"/pictures/{name}-{side}.png")[1])).convert("RGB")


def art(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>'


def test_a_save_draws_only_the_card_that_changed(tmp_path, preview, save):
    drawn = []

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_name == "of_card":
            drawn.append(frame.f_locals["fields"]["id"])

    threading.setprofile(note)
    try:
        site = preview(make_game(tmp_path, TWO))
    finally:
        threading.setprofile(None)
    before = faces(site.view())
    drawn.clear()
    save(tmp_path, "cards/game.yaml", (tmp_path / "cards/game.yaml").read_text().replace("Bee", "Wasp"))
    after = faces(site.view(lambda view: faces(view) != before))
    assert after["a"] == before["a"]
    assert set(drawn) == {"b"}


def test_art_that_is_saved_by_renaming_or_appears_later_is_drawn(tmp_path, preview):
    layout = svg('<image href="art/dot.svg" x="-9" y="-9" width="270" height="270"/>')
    site = preview(make_game(tmp_path, TWO, layout))
    assert "missing-file" in [finding["code"] for finding in site.view()["findings"]]
    for fill, pixel in (("red", (255, 0, 0)), ("blue", (0, 0, 255))):
        before = faces(site.view())
        write(tmp_path, {"layouts/art/.new": art(f'<rect width="10" height="10" fill="{fill}"/>')})
        (tmp_path / "layouts/art/.new").replace(tmp_path / "layouts/art/dot.svg")
        view = site.view(lambda view, before=before: faces(view) != before)
        assert picture(site, faces(view)["a"]).getpixel((100, 100)) == pixel


@pytest.mark.parametrize(
    ("name", "broken"),
    [("cards/game.yaml", "format: 1\ncards: [{"), ("layouts/face.svg", svg("{{ card.nmae }}"))],
)
def test_a_broken_save_shows_its_error_and_keeps_the_last_good_cards(tmp_path, preview, save, name, broken):
    site = preview(make_game(tmp_path, TWO))
    good, text = faces(site.view()), (tmp_path / name).read_text()
    save(tmp_path, name, broken)
    view = site.view(lambda view: view["broken"])
    assert (view["findings"][0]["file"], view["findings"][0]["line"]) == (name, 2)
    assert faces(view) == good
    assert picture(site, good["a"]).convert("L").getextrema()[0] < 100
    save(tmp_path, name, text)
    assert site.view(lambda view: not view["broken"])["findings"] == []


def test_findings_are_those_of_check(tmp_path, preview):
    root = make_game(tmp_path, TWO, svg('<text x="1" y="99" font-size="3">{{ card.name }}</text>'))
    expected = sorted(finding["message"] for finding in check(root)["findings"])
    assert expected
    assert sorted(finding["message"] for finding in preview(root).view()["findings"]) == expected


def test_a_token_shows_the_count_that_its_expression_gives(tmp_path, preview):
    coin = "components: {coin: {count: 3 * game.max_players, size: 1in, layout: face.svg}}"
    view = preview(make_game(tmp_path, f"{TWO}\nplayers: 2..4\n{coin}")).view()
    assert [(piece["id"], piece["count"]) for piece in view["pieces"]] == [("a", 1), ("b", 1), ("coin", 12)]


def test_every_game_is_offered_even_one_added_later(tmp_path, preview, save):
    site = preview(make_game(tmp_path, TWO))
    site.view()
    save(tmp_path, "cards/other.yaml", "format: 1\nextends: game\nname: Other\n")
    site.view(lambda view: view["games"] == ["game", "other"])
    assert site.view(game="other")["name"] == "Other"


def test_a_page_on_the_manual_and_one_on_the_cards_come_to_rest(tmp_path, preview, save):
    site = preview(
        make_game(tmp_path, f"manual: game.md\n{TWO}", files={"manual/game.md": "# Rules\n\nWin.\n"})
    )
    site.view(lambda view: view["manual"], tab="manual")
    save(tmp_path, "manual/game.md", "# Rules\n\nLose.\n")
    site.view(lambda view: view["manualDue"], tab="cards")
    revision = site.view(lambda view: not view["manualDue"], tab="manual")["revision"]
    assert b"Lose." in site.get("/manual?game=game")[1]
    for tab in ("cards", "manual") * 3:
        time.sleep(0.2)
        assert site.view(tab=tab)["revision"] == revision


def test_a_table_in_another_encoding_is_named_and_the_cards_stay(tmp_path, preview, save):
    rows = "name\r\nÉpée\r\n"
    site = preview(
        make_game(tmp_path, "cards: [{table: t.csv}]", files={"cards/t.csv": rows.encode("utf-8-sig")})
    )
    assert [piece["name"] for piece in site.view()["pieces"]] == ["Épée"]
    save(tmp_path, "cards/t.csv", rows.encode("cp1252"))
    view = site.view(lambda view: view["findings"])
    assert "Windows-1252" in view["findings"][0]["message"]
    assert [piece["name"] for piece in view["pieces"]] == ["Épée"]


def test_blurred_art_and_clashing_ids_look_as_in_the_pdf(tmp_path, preview):
    def shaded(colour):
        stops = f'<stop stop-color="{colour}"/><stop offset="1" stop-color="white"/>'
        return art(
            f'<linearGradient id="a">{stops}</linearGradient><rect width="10" height="10" fill="url(#a)"/>'
        )

    blur = '<filter id="a"><feGaussianBlur stdDeviation=".4"/></filter>'
    files = {
        "layouts/0.svg": art(f'{blur}<circle cx="5" cy="5" r="4" filter="url(#a)"/>'),
        "layouts/1.svg": shaded("red"),
        "layouts/2.svg": shaded("blue"),
    }
    images = "".join(
        f'<image href="{n}.svg" x="50" y="{14 + 76 * n}" width="72" height="72"/>' for n in range(3)
    )
    layout = svg(f'<rect x="40" y="10" width="92" height="232" fill="lime"/>{images}')
    site = preview(make_game(tmp_path, layout=layout, files=files))
    view = site.view()
    assert any("bitmap" in finding["message"] for finding in view["findings"])

    def on_the_green(image):
        away = ImageChops.difference(image, Image.new("RGB", image.size, "lime")).convert("L")
        return image.crop(away.point(lambda level: level == 0).getbbox()).resize(
            (92, 232), Image.Resampling.BOX
        )

    sheets = build(tmp_path, "-t", "home", "--paper", "a4") / "game/home/game-home-a4.pdf"
    printed = on_the_green(page_images(sheets, 216)[0])
    shown = on_the_green(picture(site, faces(view)["one"], 800))
    assert max(ImageStat.Stat(ImageChops.difference(shown, printed)).mean) < 3
    assert shown.getpixel((12, 116)) == pytest.approx((255, 0, 0), abs=20)
    assert shown.getpixel((12, 192)) == pytest.approx((0, 0, 255), abs=20)
    assert 60 < shown.getpixel((17, 40))[1] < 200, "the blurred edge is soft"


def test_it_answers_only_to_its_own_names_and_serves_no_file(tmp_path, preview):
    write(tmp_path, {"outside.txt": "private"})
    site = preview(make_game(tmp_path / "project"))
    for host in (f"127.0.0.1:{site.port}", f"localhost:{site.port}"):
        assert site.get("/", Host=host)[0] == 200
    for host in ("cards.example", f"127.0.0.1.cards.example:{site.port}", ""):
        assert [site.get(path, Host=host)[0] for path in ("/", "/view")] == [403, 403]
    for path in ("/../outside.txt", "/%2e%2e/outside.txt", "/cards/game.yaml", "/pictures/abc-400.png"):
        assert site.get(path)[0] == 404
    assert site.get("/manual?game=../../outside.txt")[0] == 404
    assert site.get(f"/pictures/{faces(site.view())['one']}-9999.png")[0] == 404


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(tmp_path, preview):
    busy = preview(make_game(tmp_path)).port
    with listen(Scheduler(None, tmp_path), (busy, 0)) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert server.port != busy
    result = run(tmp_path, "preview", "--port", busy)
    assert result.exit_code == 1
    assert f"port {busy} cannot be used: another program is using it" in result.output


def test_a_missing_game_is_an_error(tmp_path):
    assert "error[no-games]" in run(tmp_path, "preview", "--port", 0).output
    result = run(make_game(tmp_path), "preview", "gmae", "--port", 0)
    assert (result.exit_code, "did you mean `game`?" in result.output) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_ends_it_quietly(tmp_path):
    command = [sys.executable, "-m", "deckwright", "preview", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=make_game(tmp_path), preexec_fn=as_in_a_terminal, **pipes) as process:
        try:
            assert process.stdout.readline().startswith("Preview at http://127.0.0.1:")
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=20)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


@pytest.mark.parametrize("game", [None, "game"])
def test_a_renamed_game_is_found_by_its_old_name_and_a_deleted_one_is_an_error(tmp_path, preview, game):
    site = preview(make_game(tmp_path, TWO, files={"cards/aside.yaml": "extends: nothing"}), game)
    site.view(game="game")
    for old, new in (("game", "second"), ("second", "third")):
        (tmp_path / f"cards/{old}.yaml").rename(tmp_path / f"cards/{new}.yaml")
        view = site.view(lambda view, new=new: view["id"] == new, game="game")
        assert (view["findings"], view["games"]) == ([], [new] if game else ["aside", new])
    (tmp_path / "cards/third.yaml").unlink()
    assert site.view(lambda view: view["broken"], game="third")["id"] == "third"


def test_the_released_addresses_still_answer(tmp_path, preview):
    site = preview(make_game(tmp_path))
    assert [site.get(path)[0] for path in ("/", "/gallery.js", "/gallery.css", "/icon.svg")] == [200] * 4
