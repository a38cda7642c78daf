"""With the cache, without it and on any number of cores, a build gives the same bytes and findings."""

import io
import itertools
import os
import random
import shutil
import sqlite3

import pytest
from PIL import Image
from support import REPOSITORY, python, svg, write

import deckwright
from deckwright import limits, workers
from deckwright.cache.store import Cache, opened_cache
from deckwright.render.face_drawer import FaceDrawer

TARGETS = ("home", "bw", "drivethru", "manual", "png", "svg")
FONTS = sorted((REPOSITORY / "fonts").glob("alegreya-sans/*.ttf"))[:2]
FACE = """{% from "parts.svg" import badge %}
<rect x="-9" y="-9" width="198" height="270" fill="GROUND"/>
<image href="{{ card.art }}" x="20" y="20" width="40" height="40"/>
<image href="mark.svg" x="120" y="20" width="40" height="40"/>
{{ badge(card.cost) }}
<text x="20" y="150" font-size="SIZE" font-family="Own">{{ card.name }}</text>
{% if card.id == "elm" %}<text x="20" y="180" font-size="9">Draw {{ rules.hand }}</text>{% endif %}
{% if card.id == "oak" %}<text x="20" y="180" font-size="9">One of {{ game.copies }}</text>{% endif %}"""


def picture(seed):
    """Every one has the same length, so that only its content tells it from another."""
    file = io.BytesIO()
    Image.frombytes("RGB", (170, 170), random.Random(seed).randbytes(170 * 170 * 3)).save(file, "BMP")
    return file.getvalue()


def own_font(path):
    from fontTools.ttLib import TTFont

    with TTFont(path) as font:
        for record in font["name"].names:
            if record.nameID in (1, 4, 6, 16):
                record.string = "Own"
        font.save(file := io.BytesIO())
    return file.getvalue()


def game(number):
    return f"""format: 1
name: Wood
layout: face.svg
back: back.svg
manual: rules.md
rules: {{hand: {3 + number}}}
cards: [{{table: cards.csv}}]
"""


def table(number):
    rows = [f"{name},{cost},{'ab'[cost % 2]}.bmp,1" for cost, name in enumerate(["Oak", "Elm", "Ash", "Fir"])]
    return "\n".join(["name,cost,art,count", *rows, f"Yew,{number},a.bmp,{1 + number % 3}"])


VERSIONS = {
    "cards/game.yaml": game,
    "cards/cards.csv": table,
    # Small type brings a warning, which must come and go with it.
    "layouts/face.svg": lambda n: svg(
        FACE.replace("GROUND", f"#f{n % 10}e").replace("SIZE", "49"[n % 2 - 1])
    ),
    "layouts/parts.svg": lambda n: (
        f'{{% macro badge(cost) %}}<text x="{30 + n}" y="99" font-size="12">{{{{ cost }}}}</text>{{% endmacro %}}'
    ),
    "layouts/back.svg": lambda n: svg(f'<circle cx="90" cy="126" r="{20 + n}" fill="teal" opacity=".5"/>'),
    "layouts/mark.svg": lambda n: svg(f'<circle cx="90" cy="126" r="{50 + n}"/>'),
    "layouts/mark.bw.svg": lambda n: svg(f'<rect width="{50 + n}" height="99"/>') if n % 2 else None,
    "layouts/a.bmp": picture,
    "fonts/own.ttf": lambda n: own_font(FONTS[n % 2]),
    "manual/rules.md": lambda n: (
        f"# Play\n\nDraw {{{{ rules.hand }}}}, {n} times.\n\n{{{{ cards('elm', 'ash') }}}}\n"
    ),
}


def save(root, name, number):
    """The file keeps its date."""
    path, content = root / name, VERSIONS[name](number)
    path.unlink(missing_ok=True)
    if content is not None:
        write(root, {name: content})
        os.utime(path, (1_700_000_000, 1_700_000_000))


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 0)
    root = write(tmp_path / "wood", {"layouts/b.bmp": picture(-1)})
    for name in VERSIONS:
        save(root, name, 0)
    return root


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def built(root, targets=TARGETS, **options):
    shutil.rmtree(root / "build", ignore_errors=True)
    report = deckwright.build(
        root=root, targets=targets, options=deckwright.Options(papers=("a4",), **options)
    )
    assert report.ok, report.to_json()
    return files_in(root / "build"), report.to_json()


def assert_same(one, other):
    assert [name for name in one[0] | other[0] if one[0].get(name) != other[0].get(name)] == []
    assert one[1] == other[1]


@pytest.fixture
def drawn(monkeypatch):
    """The ids of the pieces whose faces are drawn."""
    ids, side = [], FaceDrawer.side

    def watched(drawer, piece, which, ink):
        ids.extend([piece.id] * (which == "face"))
        return side(drawer, piece, which, ink)

    monkeypatch.setattr(FaceDrawer, "side", watched)
    return ids


def test_after_each_random_edit_a_cached_build_equals_a_cold_one(root):
    chance, numbers = random.Random(13), dict.fromkeys(VERSIONS, 0)
    before, warned = built(root), set()
    for name in chance.sample(list(VERSIONS), len(VERSIONS)) + chance.choices(list(VERSIONS), k=3):
        numbers[name] += 1
        save(root, name, numbers[name])
        cached = built(root, jobs=chance.choice([1, 2, 3]))
        assert_same(cached, built(root, cache=False))
        assert cached[0] != before[0], name
        warned.add(any(finding["severity"] == "warning" for finding in cached[1]["findings"]))
        before = cached
    assert warned == {False, True}


def test_a_second_build_draws_only_the_faces_that_changed(root, drawn):
    targets = [name for name in TARGETS if name != "manual"]
    (root / "manual/rules.md").write_text("# Play\n")
    built(root, targets)
    for name, redrawn in (
        (None, set()),
        ("cards/game.yaml", {"elm"}),
        ("layouts/a.bmp", {"oak", "ash", "yew"}),
    ):
        drawn.clear()
        if name:
            save(root, name, 1)
        built(root, targets)
        assert set(drawn) == redrawn


def test_an_unchanged_manual_draws_its_cards_for_the_web_page_alone(root, drawn):
    built(root, ["manual"])
    drawn.clear()
    built(root, ["manual"])
    assert sorted(drawn) == ["ash", "elm"]


def test_processes_that_are_not_forked_give_the_same(root, tmp_path):
    """As on Windows and macOS, where the game is sent to each. The example has some of everything."""
    root = shutil.copytree(REPOSITORY / "tests/example", tmp_path / "example")
    program = """
import multiprocessing, deckwright, deckwright.workers
multiprocessing.set_start_method("spawn")
deckwright.workers._WORTH_A_PROCESS = 0
assert deckwright.build(targets="all", options=deckwright.Options(papers=("a4",), jobs=2)).ok
"""
    result = python(root, program)
    assert (result.returncode, result.stderr) == (0, "")
    assert_same((files_in(root / "build"), None), (built(root, "all", cache=False)[0], None))


@pytest.mark.parametrize("damage", ["some lost", "some changed", "cut short", "a file in its place"])
def test_a_damaged_cache_changes_nothing(root, tmp_path, damage):
    before, file = built(root), tmp_path / "cache/deckwright/results.sqlite"
    if damage == "cut short":
        file.write_bytes(file.read_bytes()[:50_000])
    elif damage == "a file in its place":
        shutil.rmtree(file.parent)
        file.parent.write_text("mine")
    else:
        change = "DELETE FROM results" if damage == "some lost" else "UPDATE results SET value = zeroblob(9)"
        connection = sqlite3.connect(file)
        with connection:
            assert connection.execute(f"{change} WHERE rowid % 3 = 0").rowcount > 20
        connection.close()
    assert_same(built(root), before)


def test_with_no_cache_none_is_written(root, tmp_path):
    built(root, ["png"], cache=False)
    assert not (tmp_path / "cache").exists()


def test_a_full_cache_drops_its_oldest_results(root, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 1_000_000)
    with opened_cache() as cache:
        for number in range(40):
            cache.write(str(number), bytes(100_000))
            cache.flush()
    again = Cache(tmp_path / "cache/deckwright")
    kept = [again.read(str(number)) is not None for number in range(40)]
    again.close()
    assert [is_kept for is_kept, _ in itertools.groupby(kept)] == [False, True]
    assert (tmp_path / "cache/deckwright/results.sqlite").stat().st_size < 1_500_000
