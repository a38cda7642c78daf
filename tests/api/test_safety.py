"""A downloaded project reads nothing outside itself, and cannot hang the build."""

import json
import struct
import time
import zlib

import pytest
from PIL import Image
from support import as_png, build, check, make_game, run, svg, write

PLACE = '<image href="{}" x="40" y="40" width="9" height="9"/>'
ART = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">{}</svg>'


@pytest.fixture
def root(tmp_path):
    """A project folder, with files beside it that it must not read."""
    picture = as_png(Image.new("RGB", (99, 99)))
    write(tmp_path, {"secret.png": picture, "secret.svg": svg(""), "secret.csv": "name\nSecret\n"})
    write(tmp_path, {"secret.md": "# Secret", "secret.yaml": "format: 1\ncards: [{name: Secret}]"})
    return tmp_path / "project"


def errors(root):
    return [finding["code"] for finding in check(root)["findings"] if finding["severity"] == "error"]


@pytest.mark.parametrize(
    "name", ["../../secret.png", "..\\..\\secret.png", "%2e%2e/%2e%2e/secret.png", "{}", "file://{}"]
)
def test_art_outside_the_project_is_refused(root, name):
    body = PLACE.format(name.format((root.parent / "secret.png").as_posix()))
    assert errors(make_game(root, layout=svg(body))) == ["outside-project"]


@pytest.mark.parametrize(
    "body",
    [
        PLACE.format("../../secret.png"),
        '<filter id="f"><feImage href="../../secret.png"/></filter><rect width="9" height="9" filter="url(#f)"/>',
        f'<mask id="m">{PLACE.format("../../secret.png")}</mask><rect width="9" height="9" mask="url(#m)"/>',
        PLACE.format("https://example.invalid/a.png"),
    ],
)
def test_art_cannot_reach_outside_through_other_art(root, body):
    make_game(root, layout=svg(PLACE.format("a.svg")), files={"layouts/a.svg": ART.format(body)})
    assert errors(root) == ["outside-project"]


@pytest.mark.parametrize(
    "game",
    [
        "cards: [{name: A, layout: ../../secret.svg}]",
        "cards: [{table: ../../secret.csv}]",
        "extends: ../../secret.yaml",
        "manual: ../../secret.md\ncards: [{name: A}]",
        "icons: {a: ../../secret.svg}\ncards: [{name: A}]",
        "press: {profile: ../../secret.png}\ncards: [{name: A}]",
    ],
)
def test_no_key_of_a_game_file_leaves_the_project(root, game):
    assert errors(make_game(root, game)) == ["outside-project"]


@pytest.mark.parametrize("text", ["![a](../../secret.png)", '{% include "../../secret.md" %}'])
def test_a_manual_cannot_leave_the_project(root, text):
    make_game(root, "manual: a.md\ncards: [{name: A}]", files={"manual/a.md": text})
    assert errors(root) == ["outside-project"]


@pytest.mark.parametrize("body", [PLACE.format("link.svg"), '{% include "link.svg" %}'])
def test_a_link_out_of_the_project_is_refused(root, body):
    make_game(root, layout=svg(body))
    (root / "layouts/link.svg").symlink_to(root.parent / "secret.svg")
    assert errors(root) == ["outside-project"]


@pytest.mark.parametrize("link", ["build", "build/game", "build/game/svg"])
def test_a_link_in_the_output_is_not_followed_out(root, link):
    make_game(root)
    (elsewhere := root.parent / "elsewhere").mkdir()
    (root / link).parent.mkdir(parents=True, exist_ok=True)
    (root / link).symlink_to(elsewhere)
    assert run(root, "build", "-t", "svg").exit_code == 1
    assert list(elsewhere.iterdir()) == []


@pytest.mark.parametrize("name", ["../../../../escaped", "/escaped", "..\\escaped", "C:escaped"])
def test_a_card_id_writes_nothing_outside_its_folder(root, name):
    make_game(root, f"cards: [{{id: {json.dumps(name)}, name: A}}]")
    run(root, "build", "-t", "svg")
    assert all(path.parent == root / "build/game/svg" for path in root.parent.rglob("*escaped*"))


@pytest.mark.parametrize("in_art", [False, True])
def test_no_entity_is_expanded(root, in_art):
    text = '<!DOCTYPE svg [<!ENTITY a SYSTEM "../../secret.csv">]>' + svg("<text>&a;</text>")
    make_game(root, layout=svg(PLACE.format("a.svg")) if in_art else text, files={"layouts/a.svg": text})
    assert errors(root) == ["bad-svg"]


@pytest.mark.parametrize(
    "expression",
    [
        "card.name.__class__.__mro__",
        "noise.__globals__",
        "card._fields",
        "card.name | attr('__class__')",
        "'{0.__class__}'.format(card.name)",
        "game.cards.append(1)",
        "game.project",
        "self._TemplateReference__context",
    ],
)
def test_a_template_reads_only_the_games_data(root, expression):
    make_game(root, layout=svg(f"<text>{{{{ {expression} }}}}</text>"))
    assert errors(root) in (["bad-template"], ["unknown-field"])


def _bomb(depth):
    groups = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(depth))
    return f'<defs><path id="g0" d="M0 0h1v1z"/>{groups}</defs><use href="#g{depth}"/>'


RUNAWAYS = {
    "loops": "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
    "recursion": "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "include": '{% include "face.svg" %}',
    "power": "{{ 9 ** (9 ** 9) }}",
    "repeat": "{{ 'a' * 10 ** 10 }}",
    "doubling": "{% set n = namespace(s='ab') %}{% for i in range(60) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
    "output": "{% for a in range(99999) %}{{ 'a' * 999999 }}{% endfor %}",
    "center": "{{ 'a' | center(10 ** 11) }}",
    "indent": "{{ 'a\nb' | indent(10 ** 11) }}",
    "ljust": "{{ 'a'.ljust(10 ** 11) }}",
    "percent": "{{ '%99999999999d' % 1 }}",
    "format filter": "{{ '%99999999999d' | format(1) }}",
    "format method": "{{ '{:99999999999}'.format(1) }}",
    "replace": "{{ ('a' * 999999) | replace('a', 'b' * 999999) }}",
    "replace method": "{{ ('a' * 999999).replace('a', 'b' * 999999) }}",
    "join": "{{ range(99999) | join('b' * 999999) }}",
    "batch": "{{ [1] | batch(10 ** 11, 0) | list }}",
    "slice": "{{ [1] | slice(10 ** 11) | list }}",
    "round": "{{ 1 | round(10 ** 11, 'ceil') }}",
    "nested lists": "{% set n = namespace(s=[1]) %}{% for i in range(60) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s }}",
    "search": "{% set many = [0] * 9999999 %}{% for i in range(99999) %}{{ 1 in many }}{% endfor %}",
    "use": _bomb(9),
    "use itself": '<g id="a"><use href="#a"/></g>',
    "nesting": "<g>" * 5000 + "</g>" * 5000,
    "long text": '<text x="0" y="0" width="9" height="9" min-font-size="1">{% for i in range(9) %}{{ "a " * 499999 }}{% endfor %}</text>',
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_layout_is_stopped_quickly(root, name):
    make_game(
        root, "suits: {a: {}}\nranks: {1..50: {}}\ncards: [each: {suit: all, rank: all}]", svg(RUNAWAYS[name])
    )
    start = time.process_time()
    assert errors(root) == ["limit"]
    assert time.process_time() - start < 20


def test_runaway_art_is_stopped(root):
    make_game(root, layout=svg(PLACE.format("a.svg")), files={"layouts/a.svg": ART.format(_bomb(9))})
    assert errors(root) == ["limit"]


def test_a_picture_with_too_many_pixels_is_refused_unread(root):
    picture = as_png(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", 12_000, 12_000) + picture[24:29]
    picture = picture[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture[33:]
    make_game(root, layout=svg(PLACE.format("a.png")), files={"layouts/a.png": picture})
    assert errors(root) == ["limit"]


def test_a_script_in_art_does_not_reach_the_svg_files(root):
    art = ART.format('<script>alert(1)</script><rect width="9" height="9" onclick="alert(1)"/>')
    make_game(root, layout=svg(PLACE.format("a.svg")), files={"layouts/a.svg": art})
    assert b"alert" not in (build(root, "-t", "svg") / "game/svg/one.svg").read_bytes()
