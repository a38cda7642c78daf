"""What `rich` reads, and the warning where a layout leaves it out."""

import pytest
from pytest import approx

from deckwright.text import rich_text


def marked(source):
    """Bold as <b:...>, italic as <i:...>, an icon as @."""
    parts = []
    for token in rich_text.parse(source, ["dot"]):
        style = "b" * token.bold + "i" * token.italic
        parts.append("@" if token.kind == "icon" else f"<{style}:{token.text}>" if style else token.text)
    return "".join(parts)


@pytest.mark.parametrize(
    "text",
    [
        "Make a */* token. Deal 2*X, then 3*X.",
        "1+*/1+*, +*/+* or *+1/*+1",
        "X*Y and A*B, 2*X*Y, a*b*c, 2**X and 3**X",
        "(a+b)*2 or (c)*3, level*2 or cost*3",
        "Gain gold*. Lose one*, or two**; then three**.",
        "Deal 2*level damage*",
        "Gain 2*\n*Only at night\n**Only by day",
        "A 5*-rated or 4*-rated hero",
        '(*) and (*), "*" or "*"',
        "Rating: **** or *****",
        "攻撃力*2、防御力*3",
    ],
)
def test_stars_that_multiply_stand_for_a_value_or_mark_a_footnote_are_text(text):
    assert marked(text) == text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("*Deal 2*X damage*", "<i:Deal 2><i:*><i:X damage>"),
        ("*+1 Action*, *Range 4+*", "<i:+1 Action>, <i:Range 4+>"),
        ("*Might*/*Wit*", "<i:Might>/<i:Wit>"),
        ("**+1**/**-1** or **+**", "<b:+1>/<b:-1> or <b:+>"),
        ("un*believ*able 1*st* *n*th", "un<i:believ>able 1<i:st> <i:n>th"),
        ("two *Fire Giant*s", "two <i:Fire Giant>s"),
        ("Haste*(may attack)*", "Haste<i:(may attack)>"),
        ("Fly**: gain** *...and so*", "Fly<b:: gain> <i:...and so>"),
        ("[dot]**2**[dot]*Gain two*", "@<b:2>@<i:Gain two>"),
        ("[dot]*2 and [dot]*3", "@*2 and @*3"),
        ("コストは*2*で**「重要」**です", "コストは<i:2>で<b:「重要」>です"),
        ("***a** b*", "<bi:a><i: b>"),
        ("*a\nb*", "<i:a>\n<i:b>"),
    ],
)
def test_stars_around_words_set_them_off(text, meant):
    assert marked(text) == meant


@pytest.mark.parametrize("typed", ["\\n", "\\r\\n", "<br>", "<BR/>", "<br />", "<br>\n", "\r\n"])
def test_a_line_break_may_be_typed(typed):
    assert marked(f"a{typed}b") == "a\nb"


def test_a_backslash_keeps_a_typed_break_as_text():
    assert marked(r"a\\nb \<br> \<c") == r"a\nb <br> \<c"


def baselines(drawn):
    assert drawn.findings == []
    return [round((bottom - 49) / 12) for _, bottom in drawn.pdf.bands()]


@pytest.mark.parametrize(
    ("content", "a", "rows"),
    [
        ('{{ card.a | rich }}{{ "\\n" | rich }}{{ card.b | rich }}', "x", [0, 1]),
        ('{{ card.a | rich }}\n {{ "\\n\\n" | rich }}\n {{ card.b | rich }}', "x", [0, 2]),
        ('{{ card.a | rich }}{{ "\\n" | rich }}{{ card.b | rich }}', "x\n", [0, 1]),
        ('{{ card.a | rich }}{{ "\\n" | rich }}{{ card.b | rich }}', "", [0]),
        ('{{ card.a | rich }}{{ ("\\n" ~ card.b) | rich }}', "x", [0, 1]),
        ('{{ (card.a ~ "\\n") | rich }}{{ card.b | rich }}', "x", [0, 1]),
        ("{{ card.a | rich }}", "x<br>x\\nx", [0, 1, 2]),
        ("{{ card.a | rich }} {{ card.b }}", "\nx\n", [0]),
        ("{{ card.a | rich }}.", "x\n", [0]),
    ],
)
def test_breaks_at_the_edge_of_a_value(draw_fields, content, a, rows):
    assert baselines(draw_fields(content, a=a, b="z")) == rows


def test_a_break_after_the_last_text_takes_no_room(draw_fields):
    drawn = draw_fields('x{{ "\\n" | rich }}', 'width="140" height="100" vertical-align="bottom"')
    assert drawn.pdf.box()[3] == approx(137, abs=0.6)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("a\nb", "line break"),
        ("a<br>b", "`<br>`"),
        ("a\\nb", "`\\n`"),
        ("**a** & b", "stars"),
        ("2 [dot]", "icon"),
    ],
)
def test_markup_printed_without_rich_names_the_field_and_the_remedy(draw_fields, text, named):
    (finding,) = draw_fields("Effect: {{ card.effect }}", effect=text).findings
    assert (finding["code"], finding["line"], finding["cards"]) == ("needs-rich", 2, ["one"])
    assert "`effect`" in finding["message"] and named in finding["message"]
    assert "{{ card.effect | rich }}" in finding["hint"]


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("{{ card.a | upper }}", "*a*"),
        ("{% for it in card.a %}<tspan>{{ it }}</tspan>{% endfor %}", ["b", "*a*"]),
    ],
)
def test_markup_is_found_through_a_filter_and_in_a_list(draw_fields, content, value):
    assert draw_fields(content, a=value).codes == ["needs-rich"]


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("{{ card.a }}", "A */* token, 2*X [x] <b>"),
        ("{{ card.a }}", "Folded by YAML\n"),
        ("{{ card.a | rich }}", "**a**\n[dot] \\*b\\* \\\\n"),
        ("{% macro m() %}{{ card.a }}{% endmacro %}{{ m() | rich }}", "**a**\nb"),
        ('{{ card.a | replace("\\n", " ") }}', "a\nb"),
        ('<tspan style="white-space:pre-line">{{ card.a }}</tspan>', "a\nb"),
        ('{% if "[dot]" in card.a %}x{% endif %}', "[dot]"),
    ],
)
def test_there_is_no_warning_where_nothing_is_lost(draw_fields, content, value):
    assert draw_fields(content, a=value).findings == []
