"""`--draft` prints an unfinished game with its faults marked, and never for a shop."""

import numpy
import pytest
from PIL import Image
from support import as_png, build, make_game, page_texts, run, svg, write

import deckwright

LONG = "Draw a card, then discard a card. " * 12 + "Finis."
GAME = f"""
icons: {{coin: icons/coin.svg}}
manual: rules.md
cards:
  - {{name: Oak, art: art/oak.png, text: "{LONG}"}}
  - {{name: Elm, art: "", text: "Gain 2 [coin]."}}
"""
LAYOUT = svg(
    '<text x="20" y="30" font-size="14">{{ card.name }}</text>\n'
    '<image href="{{ card.art }}" x="20" y="40" width="140" height="100"/>\n'
    '<text x="20" y="150" width="140" height="60" font-size="10">{{ card.text | rich }}</text>'
)
SHEETS = "game/home/game-home-a4.pdf"


@pytest.fixture
def root(tmp_path):
    return make_game(tmp_path, GAME, LAYOUT, {"manual/rules.md": "# Play\n\n![The table](table.png)\n"})


def drafted(root, *targets, **options):
    options = deckwright.Options(papers=("a4",), draft=True, **options)
    return deckwright.build(root=root, targets=targets, options=options)


def test_a_draft_prints_every_word_and_names_each_missing_picture(root):
    assert run(root, "build", "-t", "home").exit_code == 1
    report = drafted(root, "home", "manual")
    assert report.ok
    marked = [(it.code, it.where.file, it.where.line) for it in report.findings if it.code != "small-text"]
    assert sorted(marked) == [
        ("missing-file", "cards/game.yaml", 4),
        ("missing-file", "layouts/face.svg", 3),
        ("missing-file", "layouts/face.svg", 3),
        ("missing-file", "manual/rules.md", 3),
        ("text-overflow", "cards/game.yaml", 7),
    ]
    (page,) = page_texts(root / "build" / SHEETS)
    assert [
        words for words in ("oak.png", "no picture", "too long", "Finis.", "draft") if words not in page
    ] == []
    assert "table.png" in "".join(page_texts(root / "build/game/manual/game-manual-a4.pdf"))
    assert not list(root.glob("build/game/manual/*booklet-print*"))


def test_long_text_stays_inside_its_box(root):
    assert drafted(root, "png").ok
    with Image.open(root / "build/game/png/oak.png") as card:
        below = numpy.asarray(card.convert("L"))[round((9 + 219) * 300 / 72) :]
    assert below.min() == 255


def test_a_draft_leaves_no_mark_on_the_next_build(root):
    assert drafted(root, "home").ok
    assert run(root, "build", "-t", "home").exit_code == 1
    game = root / "cards/game.yaml"
    game.write_text(game.read_text().replace(LONG, "Short.").replace('art: ""', "art: art/oak.png"))
    picture = as_png(Image.new("RGB", (600, 600), "green"))
    files = {"layouts/art/oak.png": picture, "manual/table.png": picture, "layouts/icons/coin.svg": svg("")}
    assert drafted(write(root, files), "home").findings == []
    assert "oak.png" not in page_texts(root / "build" / SHEETS)[0]
    assert "draft" not in page_texts(build(root, "-t", "home") / SHEETS)[0]


@pytest.mark.parametrize("target", ["drivethru", "proof", "gamecrafter", "mpc"])
def test_a_shop_refuses_a_draft(root, target):
    result = run(root, "build", "--draft", "-t", target)
    assert (result.exit_code, "a draft is not for a shop" in result.output) == (1, True)
    assert not (root / "build").exists()


def test_by_default_a_draft_skips_the_press_file_and_keeps_the_earlier_one(tmp_path):
    press = build(make_game(tmp_path), "-t", "drivethru") / "game/drivethru/game-drivethru.pdf"
    before = press.read_bytes()
    assert "target-skipped" in [finding.code for finding in drafted(tmp_path).findings]
    assert press.read_bytes() == before


def test_other_errors_and_strict_still_stop_a_draft(root):
    assert not drafted(root, "home", strict=True).ok
    assert not drafted(write(root, {"layouts/face.svg": svg("{{ card.nothing }}")}), "home").ok
