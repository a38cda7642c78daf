"""What a macro prints is ordinary text to a template, and Markdown to the page."""

import re

MACROS = """\
{% macro id() %}{{ "sun" }}-3{% endmacro %}
{% macro number() %} {{ 4 }}1 {% endmacro %}
{% macro nothing() %}{{ "" }}{% endmacro %}
{% macro coin() %}{{ icon("coin") }}{% endmacro %}
{% macro loud(word) %} **very {{ word }}** {% endmacro %}
{% macro wrap() %}{{ caller() }}{% endmacro %}
{% set block %}sun-{{ 3 }}{% endset %}
"""


def printed(market, sources):
    game = market(MACROS + "".join(f"\nis {{{{ {source} }}}};\n" for source in sources)).build()
    return [text.strip() for text in re.findall(r"\bis (.*?);", game.web.text)], game.web.source


def test_it_behaves_as_the_same_text(market):
    expected = {
        "id() == 'sun-3'": "True",
        "block == id()": "True",
        "id() in ['sun-3']": "True",
        "'n-3' in id()": "True",
        "id() | length": "5",
        "id()[:3]": "sun",
        "id() | first": "s",
        "id() | reverse": "3-nus",
        "id().split('-') | last": "3",
        "id().startswith('sun')": "True",
        "{'sun-3': 'found'}[id()]": "found",
        "{id(): 'found'}['sun-3']": "found",
        "[id(), 'sun-3', block] | unique | list | length": "1",
        "['sun-4', id(), 'sun-2'] | sort": "sun-2, sun-3, sun-4",
        "game.cards | selectattr('id', 'eq', id()) | list": "3 of Sun",
        "select(id=id())": "3 of Sun",
        "number() | int + 1": "42",
        "'full' if nothing() else 'empty'": "empty",
        "id() ~ '!' == 'sun-3!'": "True",
        "id() + '!' == 'sun-3!'": "True",
        "number() | trim == '41'": "True",
        "id() | replace('n-3', 'm')": "sum",
        "('%7s' % id()) | length": "7",
        "coin() == coin()": "True",
        "('x' | markdown) == 'x'": "True",
    }
    assert dict(zip(expected, printed(market, expected)[0], strict=True)) == expected


def test_its_markdown_survives_and_its_values_stay_text(market):
    expected = {
        "loud('*a*') ~ '*b*'": "<strong>very *a*</strong> *b*",
        "'*c*' + loud('c')": "*c* <strong>very c</strong>",
        "[loud('d'), '*e*'] | join": "<strong>very d</strong> *e*",
        "[loud('f'), 'g'] | listing": "<strong>very f</strong>",
        "[loud('h')]": "<strong>very h</strong>",
        "'(%s)' | format(loud('i') | trim)": "(<strong>very i</strong>)",
        "'(%s)' % loud('j') | trim": "(<strong>very j</strong>)",
        "loud('k') | replace('very', '*so*')": "<strong>*so* k</strong>",
        "loud('l') | upper": "<strong>VERY L</strong>",
        "loud('ß') | upper": "<strong>VERY SS</strong>",
        "loud('m') | title": "<strong>very M</strong>",
        "loud('n') | indent": "<strong>very n</strong>",
        "coin() | replace('0', '9')": 'aria-label="coin"',
    }
    page = re.sub("</strong><strong>", "", printed(market, expected)[1])
    assert [source for source, html in expected.items() if html not in page] == []


def test_blocks_keep_their_markdown_and_their_lines(market):
    manual = MACROS + "{% filter upper %}*one*{% endfilter %} {% call wrap() %}*two*{% endcall %}\n"
    assert "<em>ONE</em> <em>two</em>" in market(manual).build().web.source
    steps = "{% macro steps() %}\n- *a*\n\n- b\n{% endmacro %}\n- list\n\n  {{ steps() | indent(2) }}"
    page = market(steps).build().web.source
    assert "<em>a</em>" in page and page.index("</ul>") > page.rindex('<ul class="bullets"')
    assert page.count('<ul class="bullets"') == 2
    [found] = market(MACROS + "{% macro bad() %}\n\n:::\n{% endmacro %}\n{{ bad() | trim ~ '.' }}").check()
    assert (found["code"], found["line"]) == ("bad-markdown", 10)
