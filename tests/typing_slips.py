"""Makes every single slip that a person makes in a YAML file, at every place where it can be made."""

import re
from typing import NamedTuple

import yaml

LOST = {
    yaml.FlowMappingStartToken: "lost {",
    yaml.FlowMappingEndToken: "lost }",
    yaml.FlowSequenceStartToken: "lost [",
    yaml.FlowSequenceEndToken: "lost ]",
    yaml.FlowEntryToken: "lost comma",
    yaml.ValueToken: "lost colon",
}


class Slip(NamedTuple):
    kind: str
    line: int
    text: str  # the whole file


def slips(text):
    for kind, start, end, typed in (*_in_tokens(text), *_in_margins(text)):
        line = text.count("\n", 0, start) + 1 + (kind == "repeated key")
        yield Slip(kind, line, text[:start] + typed + text[end:])


def _in_tokens(text):
    """Each slip's kind, where it starts and ends, and what is typed there."""
    previous = None
    for token in yaml.scan(text):
        start, end = token.start_mark.index, token.end_mark.index
        spaced = text[end : end + 1] == " "
        if type(token) in LOST:
            yield LOST[type(token)], start, end, ""
        if isinstance(token, yaml.ValueToken) and spaced and not re.match(" +[ #]", text[end:]):
            yield "no space after colon", end, end + 1, ""
        if isinstance(token, yaml.BlockEntryToken) and spaced:
            yield "lost dash", start, end, " "
            yield "lost dash and space", start, end + 1, ""
            yield "no space after dash", end, end + 1, ""
        if isinstance(token, yaml.ScalarToken) and isinstance(previous, yaml.ValueToken):
            yield from _in_value(token, text[start:end], start, end)
        previous = token


def _in_value(token, typed, start, end):
    inner, space = token.value, start + typed.find(" ")
    if token.style in ('"', "'"):
        for quote in '"' if "'" in inner or "\n" in typed else "\"'":
            yield f"lost closing {quote}", start, end, quote + typed[1:-1]
            yield f"lost opening {quote}", start, end, typed[1:-1] + quote
        yield "unlike quotes", end - 1, end, "'" if token.style == '"' else '"'
        yield "curly quotes", start, end, f"“{typed[1:-1]}”"
        yield "curly closing quote", end - 1, end, "”"
        yield "no quotes", start, end, typed[1:-1]
    if token.style not in ("|", ">") and " " in inner and "'" not in inner:
        yield "apostrophe in single quotes", start, end, "'" + inner.replace(" ", "'s ", 1) + "'"
        yield "quotes in quotes", start, end, '"' + inner.replace(" ", ' "so" ', 1) + '"'
    if token.plain and " " in typed:
        yield "colon in text", space, space, ":"
        yield "# in text", space, space, " #1"


def _in_margins(text):
    for line in re.finditer(r"^( *)([^\s#].*)\n", text, re.MULTILINE):
        start, end = line.span(1)
        for spaces in (1, 2):
            yield f"indented {spaces} too far", start, start, " " * spaces
            if end - start >= spaces:
                yield f"indented {spaces} too little", start, start + spaces, ""
        yield "tab", start, end, "\t"
        if re.match(r"\w+: +[^\s>|#]", line[2]):
            yield "repeated key", start, start, line[0]
