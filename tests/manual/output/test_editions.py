"""The files of `-t manual`: their sizes, order, inks and bytes."""

import os
import shutil
import subprocess
import sys

import numpy
import pypdfium2
import pytest
from pdfs import opened, page_marks, plates
from PIL import Image
from support import as_png, build, page_images, run

MM = 72 / 25.4


def leaves(count):
    body = "".join(f"## Leaf {n} {{.page}}\n\nBody{n}.\n\n" for n in range(2, count))
    return f"---\ncover: cards\ncontents: false\n---\n{body}## End {{.back}}\n\nBodyEnd."


@pytest.fixture(scope="module")
def colourful(market):
    photo = {"manual/photo.png": as_png(Image.new("RGB", (600, 300), "#100818"))}
    body = "\n\n{{ cards('sun-3', back('moon-1')) }}\n\n::: tip\nA [sun].\n:::\n\n![](photo.png)\n\n{{ suit_table() }}"
    return market(leaves(6).replace("Body3.", "Body3." + body), files=photo).build("-t", "manual")


@pytest.mark.parametrize(
    ("edition", "size", "pages"),
    [
        ("manual-a4", (210 * MM, 297 * MM), 6),
        ("manual-bw-a4", (210 * MM, 297 * MM), 6),
        ("manual-letter", (612, 792), 6),
        ("manual-bw-letter", (612, 792), 6),
        ("booklet-a4", (297 * MM, 210 * MM), 4),
        ("booklet-letter", (792, 612), 4),
        ("booklet-print-rgb", (148 * MM + 18, 210 * MM + 18), 8),
        ("booklet-print-cmyk", (148 * MM + 18, 210 * MM + 18), 8),
    ],
)
def test_each_edition_has_its_size(colourful, edition, size, pages):
    with opened(colourful.file(f"{edition}.pdf")) as pdf:
        assert [list(map(float, p.MediaBox)) for p in pdf.pages] == [
            pytest.approx([0, 0, *size], abs=0.01)
        ] * pages
        assert pdf.docinfo.Title == "Market Day 0.3: Rulebook"


@pytest.mark.parametrize(("count", "padded"), [(2, 4), (4, 4), (5, 8), (7, 8), (9, 12)])
def test_a_booklet_is_padded_with_notes_before_its_back_page(market, count, padded):
    pages = market(leaves(count)).build().pages("booklet-print-rgb.pdf")
    assert [text.split()[0] for text in pages[1:]] == ["Leaf"] * (count - 2) + ["Notes"] * (
        padded - count
    ) + ["End"]


def test_a_booklet_takes_slightly_smaller_type_to_save_a_sheet(market):
    def booklet(lines):
        pages = market("line<br>" * lines).build().pages("booklet-print-rgb.pdf")
        return [count for text in pages if (count := text.count("line"))], len(pages)

    full, total = booklet(200)
    assert total == 8
    just_over = sum(full[:4]) + 3
    fitted, total = booklet(just_over)
    assert (sum(fitted), total) == (just_over, 4)


def test_a_home_booklet_folds_into_reading_order(market):
    file = market(leaves(8)).build().file("booklet-a4.pdf")
    sides = []
    with pypdfium2.PdfDocument(file) as pdf:
        for page in pdf:
            text, half = page.get_textpage(), page.get_width() / 2
            halves = [text.get_text_bounded(left=x, right=x + half).split() for x in (0, half)]
            sides.append([next((word for word in words if "Body" in word), "cover") for words in halves])
    assert sides == [["BodyEnd.", "cover"], ["Body2.", "Body7."], ["Body6.", "Body3."], ["Body4.", "Body5."]]
    with opened(file) as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
    outside = page_images(file)[0]
    assert outside.getpixel((outside.width // 2 - 3, 20)) == (255, 255, 255), "the cover stops at the fold"
    assert outside.getpixel((outside.width // 2 + 3, 20)) == (0x7A, 0x2E, 0x2E)


@pytest.mark.parametrize("space", ["rgb", "cmyk"])
def test_a_printers_booklet_has_a_trim_box_and_a_cover_that_bleeds(colourful, space):
    file = colourful.file(f"booklet-print-{space}.pdf")
    with opened(file) as pdf:
        for page in pdf.pages:
            assert list(map(float, page.TrimBox)) == pytest.approx(
                [9, 9, 9 + 148 * MM, 9 + 210 * MM], abs=0.01
            )
            assert "/Annots" not in page
    cover = page_images(file)[0]
    assert (
        cover.getpixel((1, 1))
        == cover.getpixel((cover.width - 2, cover.height - 2))
        == cover.getpixel((15, 15))
    )
    assert max(cover.getpixel((1, 1))) < 160


def test_lulu_gets_a_cover_of_one_spread_and_the_pages_apart(colourful):
    file = colourful.file("booklet-lulu-cover.pdf")
    with opened(file) as pdf:
        [page] = pdf.pages
        assert list(map(float, page.MediaBox)) == pytest.approx(
            [0, 0, 296 * MM + 18, 210 * MM + 18], abs=0.01
        )
        assert list(map(float, page.TrimBox)) == pytest.approx([9, 9, 9 + 296 * MM, 9 + 210 * MM], abs=0.01)
    [cover] = page_images(file)
    assert {cover.getpixel((x, y)) for x in range(cover.width - 1) for y in (1, cover.height - 2)} == {
        (0x7A, 0x2E, 0x2E)
    }
    with pypdfium2.PdfDocument(file) as pdf:
        text, half = pdf[0].get_textpage(), pdf[0].get_width() / 2
        assert ["Rulebook" in text.get_text_bounded(left=x, right=x + half) for x in (0, half)] == [
            False,
            True,
        ]
    inside = [(text.split()[0], text.split()[-1]) for text in colourful.pages("booklet-lulu-inside.pdf")]
    assert inside == list(zip(["Leaf"] * 4 + ["Notes"] * 3 + ["End"], "12345678", strict=True))


def test_the_cmyk_booklet_holds_only_inks_within_the_limit_and_black_text_on_one_plate(colourful):
    file = colourful.file("booklet-print-cmyk.pdf")
    assert {len(m.colour) for page in page_marks(file, "f", "f*", "S", "text") for m in page} == {4}
    assert (0, 0, 0, 1) in {mark.colour for mark in page_marks(file, "text")[1]}
    assert 200 < max(page.sum(axis=2).max() for page in plates(file, 50)) <= 241.5
    assert colourful.pages("booklet-print-cmyk.pdf") == colourful.pages("booklet-print-rgb.pdf")


def test_one_ink_holds_only_greys_and_no_flood_of_them(colourful):
    file = colourful.file("manual-bw-a4.pdf")
    assert {len(m.colour) for page in page_marks(file, "f", "f*", "S", "text") for m in page} == {1}
    pages = [numpy.asarray(page).astype(int) for page in page_images(file)]
    assert max(numpy.ptp(page, axis=2).max() for page in pages) == 0
    assert pages[0].mean() > 235


def test_a_booklet_of_another_size_with_a_cover_of_its_own(market):
    cover = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="{{ page.width }}pt" height="{{ page.height }}pt" '
        'viewBox="0 0 {{ page.width }} {{ page.height }}">'
        '<rect x="-9" y="-9" width="{{ page.width + 18 }}" height="{{ page.height + 18 }}" fill="#008080"/>'
        '<text x="60" y="99" font-size="30">Own {{ game.name }}</text></svg>'
    )
    game = market(
        "---\nbooklet: 6x9in\ncover: cover.svg\n---\nText.", files={"layouts/cover.svg": cover}
    ).build()
    first = page_images(game.file("booklet-print-rgb.pdf"))[0]
    assert (first.size, first.getpixel((1, 1))) == ((450, 666), (0, 128, 128))
    assert game.pages()[0] == "Own Market Day"


def test_the_game_crafter_gets_an_image_a_page(market):
    game = market(leaves(5)).build("-t", "gamecrafter")
    images = sorted(game.root.glob("build/market/gamecrafter/booklet*/*.png"))
    assert len(images) == 8
    with Image.open(images[0]) as cover:
        assert (cover.size, cover.convert("RGB").getpixel((2, 2))) == ((1575, 2475), (0x7A, 0x2E, 0x2E))


def test_a_manual_too_long_for_the_game_crafter_is_an_error(market):
    result = run(market(leaves(42)).root, "build", "-t", "gamecrafter")
    assert result.exit_code == 1 and "booklet-too-long" in result.output and "44 pages" in result.output


def test_an_empty_manual_is_a_page_with_the_title(market):
    [page] = market("").build().pages()
    assert page.startswith("Market Day")


def test_the_same_input_gives_the_same_bytes_in_another_folder_and_process(market, tmp_path):
    manual = leaves(5) + "\n\n{{ components() }}\n\n{{ setup_picture(3) }}\n\n{{ role_table() }}"
    first, targets = market(manual).root, ("-t", "manual", "-t", "kit", "--paper", "a4")
    second = shutil.copytree(first, tmp_path / "elsewhere")
    build(first, *targets)
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C"}
    subprocess.run(
        [sys.executable, "-m", "deckwright", "build", *targets], cwd=second, env=environment, check=True
    )
    files = sorted(path.relative_to(first) for path in first.glob("build/market/*/market-*"))
    assert len(files) == 9
    assert [file for file in files if (first / file).read_bytes() != (second / file).read_bytes()] == []
