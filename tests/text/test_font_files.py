"""Font files that are damaged, or that may not be embedded."""

import io

import pytest
from fontmaker import bar_font
from fontTools.ttLib import TTCollection, TTFont
from support import REPOSITORY

OWN = '<text x="20" y="40" font-family="Own" font-size="12">a</text>'
PLAIN = '<text x="20" y="40" font-size="12">a</text>'
SOUND = bar_font("Own", {"a": 500})


def saved(font):
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def with_permissions(flags):
    font = TTFont(io.BytesIO(SOUND))
    font["OS/2"].fsType = flags
    return saved(font)


@pytest.mark.parametrize(
    "data", [b"", SOUND[:8], SOUND[:100], SOUND[: len(SOUND) // 2], b"<html>Not found</html>"], ids=len
)
def test_a_damaged_font_is_named_and_is_an_error_only_if_text_needs_it(draw, data):
    files = {"fonts/Own-Regular.ttf": data}
    (unused,) = draw(PLAIN, files=files).findings
    assert (unused["severity"], unused["code"], unused["file"]) == (
        "warning",
        "bad-font",
        "fonts/Own-Regular.ttf",
    )
    (needed,) = [it for it in draw(OWN, files=files).findings if it["severity"] == "error"]
    assert needed["code"] == "bad-font" and "`fonts/Own-Regular.ttf`" in needed["message"]


def test_a_font_that_keeps_its_name_but_loses_its_last_tables_is_not_used(draw):
    whole = next((REPOSITORY / "fonts").rglob("Cinzel*.ttf")).read_bytes()
    (finding,) = draw(PLAIN, files={"fonts/x.ttf": whole[:-2000]}).findings
    assert "`fonts/x.ttf` is cut short" in finding["message"]


def test_a_font_that_loses_only_the_names_of_its_glyphs_prints(draw):
    drawn = draw(OWN, files={"fonts/own.ttf": SOUND[:-8]})
    assert drawn.findings == [] and len(drawn.pdf.bars()) == 1


def test_a_collection_is_read_whole_and_found_out_when_cut(draw):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(data)) for data in (bar_font("First", {"b": 300}), SOUND)]
    data = saved(collection)
    assert draw(OWN, files={"fonts/both.ttc": data}).findings == []
    assert draw(PLAIN, files={"fonts/both.ttc": data[:-150]}).codes == ["bad-font"]


@pytest.mark.parametrize(
    ("flags", "warns"), [(0, False), (2, True), (4, False), (6, False), (8, False), (0x200, True)]
)
def test_a_font_that_forbids_embedding_is_named(draw, flags, warns):
    findings = draw(OWN, files={"fonts/own.ttf": with_permissions(flags)}).findings
    assert [(it["code"], it["file"]) for it in findings] == [("font-embedding", "fonts/own.ttf")] * warns


def test_such_a_font_warns_in_a_manual_but_not_while_it_is_unused(draw):
    files = {"fonts/own.ttf": with_permissions(2), "manual/rules.md": "---\nfont: Own\n---\n\na\n"}
    assert draw(PLAIN, files=files).findings == []
    assert "font-embedding" in draw(PLAIN, "manual: rules.md\ncards: [{name: One}]", files).codes
