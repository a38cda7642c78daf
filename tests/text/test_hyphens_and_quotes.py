"""Hyphenation and curly quotes, which a layout asks for."""

import pytest
from pytest import approx
from support import REPOSITORY

from deckwright.svg.text.quotes import QuoteCurler
from deckwright.text.hyphenation import LANGUAGES, Hyphenators

LONG = "Extraordinarily complicated administrative responsibilities notwithstanding contradictory recommendations"


def lines(card):
    """A PDF reader gives a hyphen at a line's end as a character of its own."""
    assert card.findings == []
    return card.text.replace("\ufffe", "-\n").replace("\x02", "-\n").splitlines()


@pytest.mark.parametrize(
    ("language", "parted"),
    [
        ("en", "hy-phen-ation"),
        ("en-US", "(As-so-ciate),"),
        ("en", "project"),
        ("en", "example.org/instructions"),
        ("en_GB", "hy-phen-a-tion"),
        ("de-AT", "Sie-ges-punk-te-leiste"),
        ("fr", "l’ad-ver-saire"),
        ("es", "ju-ga-do-res"),
        ("it", "gio-ca-tore"),
        ("pt-BR", "jo-ga-do-res"),
        ("pl", "prze-ciw-nik"),
        ("da", "mod-stan-der"),
    ],
)
def test_where_a_word_breaks(language, parted):
    word = parted.replace("-", "")
    breaks = Hyphenators().of(language).breaks(word)
    assert "".join("-" * (at in breaks) + letter for at, letter in enumerate(word)) == parted


def test_no_pattern_file_is_under_the_gpl():
    files = list((REPOSITORY / "src/deckwright/text/patterns").glob("*.tex"))
    assert {file.stem for file in files} == {f"hyph-{name}" for name in LANGUAGES.values()}
    for file in files:
        licence = file.read_text(encoding="utf-8").partition("% licence:")[2].partition("% hyphenmins:")[0]
        assert licence and "GPL" not in licence, file.name


def test_words_break_on_request_within_the_box_and_lose_no_letter(draw_fields):
    box = 'width="100" height="150"'
    assert not any(line.endswith("-") for line in lines(draw_fields(LONG, box)))
    card = draw_fields(LONG, box + ' hyphens="auto" text-align="justify"')
    ends = "".join("-" if line.endswith("-") else "." for line in lines(card))
    assert "-" in ends and "---" not in ends
    assert LONG.replace(" ", "") in "".join(lines(card)).replace("-", "").replace(" ", "")
    assert card.png.box()[2] == approx(120, abs=0.8)


def test_a_word_wider_than_its_box_breaks_as_often_as_it_must(draw_fields):
    word, box = "Donaudampfschifffahrtsgesellschaftskapitän", 'width="45" height="150" lang="de"'
    assert "text-overflow" in draw_fields(word, box).codes
    assert sum(line.endswith("-") for line in lines(draw_fields(word, box + ' hyphens="auto"'))) >= 3


@pytest.mark.parametrize("text", ["Das letzte noch lebende Tier", "Wir zwei Siegespunkte."])
def test_no_word_breaks_to_fill_a_small_gap_or_at_a_paragraphs_end(draw_fields, text):
    card = draw_fields(text, 'width="78" height="99" hyphens="auto" lang="de"')
    assert not any(line.endswith("-") for line in lines(card))


def test_a_typed_soft_hyphen_is_the_only_break_in_its_word(draw_fields):
    assert draw_fields("re\xadsponsibilities", 'width="40" height="99" hyphens="auto"').codes == [
        "text-overflow"
    ]


def test_a_language_without_patterns_warns(draw_fields):
    assert draw_fields("sana", 'width="99" height="99" hyphens="auto" lang="fi"').codes == ["no-hyphenation"]


@pytest.mark.parametrize(
    ("language", "typed", "curled"),
    [
        ("", """"It's the players' turn," ("so")""", "“It’s the players’ turn,” (“so”)"),
        ("en", """"'Tis 'so'" in the '90s""", "“’Tis ‘so’” in the ’90s"),
        ("en", '''"Wait—" 6" or 5'2", "roll 6"''', """“Wait—” 6" or 5'2", “roll 6”"""),
        ("de", '''"Geht's 'so'?"''', "„Geht’s ‚so‘?“"),
        ("fr", '''"l'as" et l'"or"''', "«\xa0l’as\xa0» et l’«\xa0or\xa0»"),
        ("de-CH", '"so"', "«so»"),
    ],
)
def test_quotes_curl_as_their_language_has_them(language, typed, curled):
    assert QuoteCurler().curled(typed, " ", language) == curled


def test_quotes_curl_across_styles_and_icons_and_only_on_request(draw_fields):
    text, box = '''"**Elm**'s [dot]" and "*oak*"''', 'width="140" height="99"'
    assert "\"Elm's" in draw_fields("{{ card.text | rich }}", box, text=text).text
    printed = draw_fields("{{ card.text | rich }}", box + ' quotes="curly"', text=text).text
    assert "“Elm’s”and“oak”" in "".join(printed.split())
