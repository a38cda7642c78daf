"""No template can make Python compare, hash or print a value of runaway size."""

import time

import pytest
from jinja2 import TemplateError

from deckwright.findings import Location
from deckwright.templating.decimals import DecimalSandbox
from deckwright.templating.hints import explain
from deckwright.templating.printing import printed
from deckwright.templating.sandbox import Sandbox


def doubled(step, start="(1,)"):
    """Sets `a` and `b` to equal values that share nothing, and keeps them in `n` too."""
    return (
        f"{{% set n = namespace(a={start}, b={start}) %}}{{% for i in range(60) %}}"
        f"{{% set n.a = {step.replace('X', 'n.a')} %}}{{% set n.b = {step.replace('X', 'n.b')} %}}"
        "{% endfor %}{% set a, b = n.a, n.b %}"
    )


def render(text, kind=Sandbox):
    sandbox = kind()
    sandbox.filters["added"] = printed
    return sandbox.from_string(text).render()


def assert_limit(text, kind=Sandbox):
    start = time.process_time()
    with pytest.raises(Exception) as caught:
        render(text, kind)
    assert [finding.code for finding in explain(caught.value, Location("layout", 1))] == ["limit"]
    assert time.process_time() - start < 10


@pytest.fixture(autouse=True)
def smaller_limits(monkeypatch):
    monkeypatch.setattr("deckwright.limits.NESTED_ITEMS", 50_000)
    monkeypatch.setattr("deckwright.limits.TEMPLATE_STEPS", 50_000)


@pytest.mark.parametrize(
    "use",
    [
        *("a == b", "a != b", "a < b", "() < a <= b", "a in [b]", "a not in {1: 2}", "a in [b] | reverse"),
        *("a is eq b", "a is in [b]", "a is lower", "a is filter", "'%s' is divisibleby([a])"),
        *("{a: 1}", "{1: 2}[a]", "[1][a]", "{1: 2}[a:]", "{1: 2}.get(a)", "dict([(a, 1)])"),
        *("{1: 2}.keys() - [a]", "[a] - {1: 2}.keys()", "{1: a}.items() - []", "{1: a}.values()"),
        *("[a].count(b)", "[a].index(b)", "[a, b] | sort", "[a, b] | max", "[a] | unique | list"),
        *("[a] | select('eq', b) | list", "[[a], [b]] | groupby(0)", "{1: a, 2: b} | dictsort(by='value')"),
        *("a", "a ~ ''", "a | e", "a | safe", "a | upper", "a | tojson", "a | pprint", "a | urlencode"),
        *("{'k': a} | xmlattr", "a | added", "[a] | map('added') | first", "[[a] | reverse]", "1 | attr(a)"),
        *(
            "'%s' % [a]",
            "'{}'.format(a)",
            "'{k}'.format(k=a)",
            "'{0.a}'.format(n)",
            "'{k.a}'.format_map({'k': n})",
        ),
        *("[n] | map(attribute='a')", "[n] | map('attr', 'a')", "[n, n] | sort(attribute='a')"),
    ],
)
def test_no_use_of_a_doubled_value_runs_away(use):
    assert_limit(doubled("(X, X)") + "{{ " + use + " }}")


@pytest.mark.parametrize("step", ["[X, X]", "[X] * 2", "{1: X, 2: X}", "[X] + [X]", "dict(p=X, q=X)"])
@pytest.mark.parametrize("kind", [Sandbox, DecimalSandbox])
def test_any_way_of_doubling_is_stopped(step, kind):
    assert_limit(doubled(step) + "{{ a == b }}", kind)


RUNAWAYS = {
    "include": doubled("(X, X)") + "{% include a %}",
    "changed": doubled("(X, X)") + "{% for x in [a, b] %}{{ loop.changed(x) }}{% endfor %}",
    "varargs": "{% macro m(d) %}{{ m(d - 1, varargs, varargs) if d else {varargs: 1} }}{% endmacro %}{{ m(60) }}",
    "bytes": doubled("X + X", "'a'.encode()"),
    "many bytes": "{{ 'a'.encode() * 10 ** 11 }}",
    "long texts": "{{ ['a' * 999999] * 99999 == ['a' * 999999] * 99999 }}",
    "ranges": "{{ [range(99999)] * 9999 }}",
    "deep": "{% set n = namespace(a=()) %}{% for i in range(9999) %}{% set n.a = (n.a,) %}{% endfor %}{{ {n.a: 1} }}",
    "often": "{% set a, b = [0] * 999999, [0] * 999999 %}{% for i in range(9999) %}{{ a == b }}{% endfor %}",
    "filling": "{{ [1] | batch(40000, [[0] * 99] * 99) }}",
    "sum of lists": "{{ ([[0]] * 40000) | sum(start=[]) | length }}",
    "fields": "{{ ('{0}' * 99999).format('a' * 999999) }}",
    "named fields": "{{ ('%(k)s' * 99999) % {'k': 'a' * 999999} }}",
    "join": "{{ ('a' * 999999).join(range(9999) | map('string')) }}",
    "translate": "{{ ('a' * 999999).translate({97: 'b' * 999999}) }}",
    "keyword": "{{ '\t'.expandtabs(tabsize=10 ** 9) }}",
    "brackets": "{{ " + "(" * 500 + "x" + ")" * 500 + " }}",
    "filters": "{{ x" + " | abs" * 300 + " }}",
    "fields of fields": "{{ x" + ".a" * 300 + " }}",
    "loops": "{% for a in [1] %}" * 30 + "{% endfor %}" * 30,
    "conditions": "{% if x %}" * 110 + "{% endif %}" * 110,
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped(name):
    assert_limit(RUNAWAYS[name])


def test_a_file_that_includes_itself_twice_is_stopped():
    sandbox = Sandbox()
    text = (
        "{% if depth %}{% with depth = depth - 1 %}{% include own %}{% include own %}{% endwith %}{% endif %}"
    )
    template = sandbox.from_string(text)
    with pytest.raises(TemplateError, match="steps"):
        template.render(own=template, depth=60)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (doubled("(X, X)") + "{{ a | length }} {{ a == 1 }}", "2 False"),
        (doubled("namespace(p=X, q=X)") + "{{ a ~ '' }}", "<Namespace>"),
        ("{{ [(1, 2), (0, 3)] | sort | first == (0, 3) }} {{ {(1, 2): 'a'}[1, 2] }}", "True a"),
        ("{{ ({'a': 1, 'b': 2}.keys() - ['a']) | list }} {{ {'a': 1, 'b': 2}.items() | last }}", "b b, 2"),
        ("{{ '{0.real:{1}}|{k}'.format(7, 3, k='x') }} {{ [[1], [2]] | sum(start=[]) }}", "  7|x 1, 2"),
        ("{% set x = 1 %}{{ " + " + ".join(["x"] * 450) + " }}", "450"),
    ],
    ids=["unopened", "namespaces", "tuples", "views", "format", "long sum"],
)
def test_what_is_cheap_still_works(text, result):
    assert render(text) == result
