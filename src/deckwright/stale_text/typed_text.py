"""Turns the source of a template into the stretches of it that were typed for a reader.

All else is blanked and nothing is moved, so an offset in the result is an offset in the source.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

VALUE = "\ufffc"  # stands for what `{{ }}` prints
Stretch = tuple[int, str]  # its offset, and its text

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_OPENING = re.compile(r"\{#(?![\w-]+(?: +\.[\w-]+)* *\})|\{[{%]")
_IN_CODE = re.compile(_STRING + r"|%\}|[][(){}]", re.DOTALL)
_CALL = re.compile(r"(\w*)\s*$")
# What these are given is an id or a message, and is not printed.
_LOOKUPS = re.compile(
    r"card|select|copies|count\w*|total|best|worst|see|icon|ruling|require|exists|replace|split|startswith"
    r"|endswith|index|get|map|sort|groupby|(select|reject)(attr)?|by_players|odds|chance"
)
_COMPARED = re.compile(r"(==|!=|\b(import|from|include|extends)|\bin\s*[\[(]?)\s*$")
_KEY_OR_COMPARED = re.compile(r"\s*(:|==|!=|(not +)?in\b)")
_WORDY = re.compile(r"\b[A-Z][a-z]|[a-z]{2}[.,;:!?](\s|$)|[a-z]{2} +(%s|\d)|(%s|\d) +[a-z]{2}|[^\x00-\u02ff]")
_FILE = re.compile(r"[\w./ -]+\.[a-z]{2,5}")
_NOT_PROSE = re.compile(
    r"<!--.*?-->|</?[a-zA-Z][^<>\n]*>|(?<=\])\([^()\n]*\)|\{[.#][^{}\n]*\}|https?://\S+|&\w+;"
    r"|^[ \t]*(\d+[.)](?=\s)|::: *[\w-]*|\[[^]\n]+\]: +\S+$)",
    re.DOTALL | re.MULTILINE,
)
_BLOCK_START = re.compile(r"\n[ \t]*\n|\n(?=[ \t]*(?:[-*+>] |\d+[.)] |[#|]|:::))|(?<=\|)\n")
_HEADING = re.compile(r"\s*(#|:::).*\n")
_UNSHOWN = re.compile(r"<!--.*?-->|<(style|title|desc|metadata|script)\b.*?</\1>", re.DOTALL)
_TEXT_ELEMENT = re.compile(r"<(text|flowRoot)\b[^>]*(?<!/)>(.*?)</\1>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>|&#?\w+;")
_BETWEEN_TAGS = re.compile(r"[^<>]+(?=<|\Z)")


def of_markdown(source: str) -> Iterator[Stretch]:
    """Each paragraph, list item, heading and row of a table, and each printed string of its code."""
    typed, strings = without_code(source)
    prose = _NOT_PROSE.sub(_blank, typed)
    cuts = {0, len(source)}
    for found in _BLOCK_START.finditer(source):
        cuts.add(found.end())
        if heading := _HEADING.match(source, found.end()):
            cuts.add(heading.end())
    if heading := _HEADING.match(source):
        cuts.add(heading.end())
    for start, end in pairwise(sorted(cuts)):
        yield start, prose[start:end]
    yield from (string for string in strings if " " in string[1].strip() or _WORDY.search(string[1]))


def of_svg(source: str) -> Iterator[Stretch]:
    """Each `<text>`, the words of macros and `set` blocks, and each string that looks like words."""
    typed, strings = without_code(source)
    typed = _UNSHOWN.sub(_blank, typed)
    for element in _TEXT_ELEMENT.finditer(typed):
        yield element.start(2), _TAG.sub(_blank, element[2])
    outside = _TEXT_ELEMENT.sub(lambda element: "<" + _blank(element)[2:] + ">", typed)
    outside = _TAG.sub(lambda tag: "<" * len(tag[0]), outside)
    yield from ((it.start(), it[0]) for it in _BETWEEN_TAGS.finditer(outside) if _WORDY.search(it[0]))
    in_tag = _TAG.sub(lambda tag: "<" * len(tag[0]), typed)
    yield from (string for string in strings if in_tag[string[0]] != "<" and _WORDY.search(string[1]))


def without_code(source: str) -> tuple[str, list[Stretch]]:
    """The source with its Jinja blanked, and the strings in that Jinja which may be printed."""
    parts, strings, done = [], list[Stretch](), 0
    while opening := _OPENING.search(source, done):
        if opening[0] == "{#":
            close = source.find("#}", opening.end())
            end = len(source) if close < 0 else close + 2
        else:
            end = _end_of_code(source, opening.end(), strings)
        blank = re.sub(r"[^\n]", " ", source[opening.start() : end])
        parts += [source[done : opening.start()], VALUE + blank[1:] if opening[0] == "{{" else blank]
        done = end
    return "".join([*parts, source[done:]]), strings


def _end_of_code(source: str, start: int, strings: list[Stretch]) -> int:
    looking_up: list[bool] = []  # for each open bracket, whether what it holds is a key
    for token in _IN_CODE.finditer(source, start):
        text, before = token[0], source[max(start, token.start() - 30) : token.start()]
        if text in "([{":
            name = _CALL.findall(before)[0]
            subscript = text == "[" and bool(re.search(r"[\w)\]]$", before))
            inherited = text != "(" and looking_up[-1:] == [True]
            looking_up.append(subscript or inherited or (text == "(" and bool(_LOOKUPS.fullmatch(name))))
        elif text == "%}" or (text == "}" and not looking_up):
            return min(token.start() + 2, len(source))
        elif text in ")]}":
            del looking_up[-1:]
        elif looking_up[-1:] != [True] and not _FILE.fullmatch(text[1:-1]):
            compared = _COMPARED.search(before) or _KEY_OR_COMPARED.match(source, token.end())
            if not compared:
                strings.append((token.start() + 1, re.sub(r"%s|\\n", VALUE + " ", text[1:-1])))
    return len(source)


def _blank(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])
