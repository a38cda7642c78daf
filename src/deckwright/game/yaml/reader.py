"""Turns the text of a YAML file into nodes, keeping what was typed and naming the usual slips."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from typing import Any

import yaml

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error, shortened, warning
from deckwright.game.scalars import read_scalar
from deckwright.game.yaml.nodes import Node

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_COLOUR = re.compile(r"\s*(#(?:[0-9a-fA-F]{3}){1,2})(?:\s+#.*|\s*)")
_CURLY_COLOUR = re.compile("[“‘„](#[0-9a-fA-F]{6})[”’“]")
_NEVER_OPENED = (
    r'[^"“„]*[^\d\s"“„½¼¾]"',  # and not inches, as in `6"`
    r"[^'‘]*[.!?]'",  # and not the apostrophe of a plural
    r"[^\[({<>=]*\w[\]}]",  # and not an expression, which has an error of its own
)
_MOST_JOINED = 5  # non-breaking spaces; more come from a web page, and not by choice
_TAG = "tag:yaml.org,2002:"
_QUOTE = 'put the whole text in straight quotes ("...")'

# What a line that YAML rejects most likely suffers from, in the order to try.
_CAUSES = (
    (r"^ *\t", "this line is indented with a tab", "indent with spaces only"),
    (r"^ *\xa0", "this line is indented with non-breaking spaces", "retype the spaces at its start"),
    (r"^[^\"']*(:|^ *-)\xa0", "a non-breaking space follows the colon or dash", "retype that space"),
    (r"^\{\\rtf", "this file was saved as rich text", "save it as plain text"),
    (r"^ *//", "`//` does not start a comment", "start each line of a comment with `#`"),
    (r"^```", "this line is a Markdown fence, not YAML", "delete it"),
    (r"^(<{7}|={7}|>{7})", "a merge conflict is left in this file", "keep one side, and delete the marks"),
    (r"(: |- )\s*\{[{%]", "text that starts with `{{` or `{%` needs quotes", _QUOTE),
    (r"^[^\"]*[{\[].*: +#\w", "a `#` outside quotes starts a comment", 'write a colour in quotes: "#c33"'),
    (r": +[“‘„].*[:,#]", "curly quotes do not quote text", _QUOTE),
    (r": +\[[^\]]*\] *[^\s,}\]#]", "text that starts with `[` needs quotes", _QUOTE),
    (r": +(\*\*|\*\S.*\*|[@`%]|[>|&*!?-] +[^\s#])", "text that starts with a sign needs quotes", _QUOTE),
    (r"^[^\"'{\[]*: [^\"'{\[]*:( |$)", "text with `: ` in it needs quotes", _QUOTE),
    (r"\{.*: +[^\"'\[{,]+[\[{]", "inside `{ }`, text with brackets in it needs quotes", _QUOTE),
    (r"\{.*: +[^\"'\[{,]+: ", "a comma is missing, or text with `: ` in it needs quotes", _QUOTE),
    (r": +(\"[^\"]*\"|'[^']*') *[^\s,}\]#]", "text goes on after its closing quote", "quote the whole text"),
    (r"^\s*(- )?\w+:[^\s/]", "a colon needs a space after it", "write `key: value`"),
)


def read_yaml(text: str, file: str, findings: list[Finding]) -> Node:
    """The file's tree. Slips that it can read past go to `findings`; others raise Problem."""
    reader = _YamlReader(unicodedata.normalize("NFC", text), file, findings)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as fault:
        raise Problem(reader.explain(fault)) from fault


def margin_of(line: str) -> int:
    """The column at which a line's key starts, after any dashes."""
    return len(line) - len(line.lstrip(" -"))


def _unclosed(where: Location) -> Finding:
    hint = "close it; if the quote belongs to the text, put the other kind of quote around it"
    return error("bad-yaml", "this quote is never closed", where, hint)


def _line_keys(lines: list[str]) -> list[str]:
    """What looks like a key at the start of each line. `Attack:`, with its capital, is more likely text."""
    return [key[1] for line in lines if (key := re.match(r" *(?:- +)?\{?([a-z_]\w*):(?: |$)", line))]


class _YamlReader:
    def __init__(self, text: str, file: str, findings: list[Finding]) -> None:
        if control := _CONTROL.search(text):
            where = Location(file, text.count("\n", 0, control.start()) + 1)
            summary = f"this line holds the control character U+{ord(control[0]):04X}"
            raise Problem(error("bad-yaml", summary, where, "delete it, and save the file as UTF-8"))
        self.file, self.findings = file, findings
        self.lines = LINE_BREAK.split(text)
        self.parser: Any = _Parser(text)
        self.anchors: dict[str, tuple[Node, int, int] | None] = {}  # with its size and height, once closed
        self.unused_anchors: dict[str, Location] = {}
        self.size = self.deepest = 0
        self.runaway: tuple[Location, int] | None = None  # a quote that seems unclosed, and its last line

    def document(self) -> Node:
        self.parser.get_event()
        if not self.parser.check_event(yaml.DocumentStartEvent):
            return Node(None, Location(self.file, 1))
        self.parser.get_event()
        root = self.node(self.parser.get_event(), 0)
        self.parser.get_event()
        if not isinstance(following := self.parser.get_event(), yaml.StreamEndEvent):
            summary = "`---` starts a second document, and a game file holds one"
            raise Problem(error("bad-yaml", summary, self.at(following), "delete this line"))
        for anchor, where in self.unused_anchors.items():
            summary = f"`&{anchor}` is read as a YAML anchor, and left out of the text"
            self.findings.append(warning("cut-text", summary, where, _QUOTE))
        return root

    def at(self, event: Any) -> Location:
        return Location(self.file, event.start_mark.line + 1)

    def node(self, event: Any, depth: int) -> Node:
        where = self.at(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), where, depth)
        size, deepest, self.deepest = self.size, self.deepest, 0
        self.count_nodes(1, depth, where)
        if event.tag and event.tag.removeprefix(_TAG) not in ("str", "int", "float", "bool", "map", "seq"):
            summary = f"`{event.tag.replace(_TAG, '!!')}` is read as a YAML tag, not as text"
            self.findings.append(error("bad-yaml", summary, where, _QUOTE))
        if event.anchor:
            self.anchors[event.anchor] = None
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, where)
        elif isinstance(event, yaml.MappingStartEvent):
            node = Node(self.mapping(depth + 1), where)
        else:
            node = Node([], where)
            while not isinstance(item := self.parser.get_event(), yaml.SequenceEndEvent):
                node.value.append(self.node(item, depth + 1))
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return node

    def count_nodes(self, nodes: int, depth: int, where: Location) -> None:
        self.size += nodes
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            summary = f"this is nested more deeply than the limit of {limits.NESTING} levels"
            raise Problem(error("limit", summary, where, "look for brackets that are not closed"))
        if self.size > limits.YAML_NODES:
            summary = f"with its aliases, this file passes the limit of {limits.YAML_NODES:,} values"
            raise Problem(error("limit", summary, where, "use fewer aliases, or move cards to a table"))

    def alias(self, anchor: str, where: Location, depth: int) -> Node:
        if anchor not in self.anchors:
            summary = f"`*{anchor}` is read as a YAML alias, and no `&{anchor}` comes before it"
            raise Problem(error("bad-yaml", summary, where, f"if it is text, {_QUOTE}"))
        if not (target := self.anchors[anchor]):
            summary = f"the alias `*{anchor}` lies inside the value that it stands for"
            raise Problem(error("bad-yaml", summary, where, "a value cannot contain itself"))
        node, size, height = target
        self.count_nodes(size, depth + height, where)
        self.unused_anchors.pop(anchor, None)
        node = node.copy()
        node.where = where
        return node

    def mapping(self, depth: int) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while not isinstance(event := self.parser.get_event(), yaml.MappingEndEvent):
            where = self.at(event)
            if not isinstance(event, yaml.ScalarEvent) or event.value.startswith("\xa0"):
                hint = "write `key: value`, with a name or number as the key"
                raise Problem(self.cause(where) or error("bad-yaml", "this cannot be a key", where, hint))
            key = event.value
            node = self.node(self.parser.get_event(), depth)
            node.where = where
            bases = node.sequence or [node]
            if key == "<<" and all(isinstance(base.value, dict) for base in bases):
                for base in bases:
                    merged = base.mapping | merged
            elif key in own:
                summary = f"`{key}` is given twice; the first is on line {own[key].where.line}"
                hint = "keep one of them; if this starts another card, put `- ` before it"
                self.findings.append(error("repeated-key", summary, where, hint))
            else:
                own[key] = node
        return merged | own

    def scalar(self, event: Any, where: Location) -> Node:
        text = event.value
        if event.end_mark.line > event.start_mark.line:
            self.check_swallowed(event, where)
        if text.count("\xa0") > _MOST_JOINED and " " not in text:
            summary = "all the spaces of this text are non-breaking, so it cannot wrap"
            self.findings.append(warning("no-break-spaces", summary, where, "retype its spaces"))
        if event.style or event.tag == _TAG + "str":
            text = text.rstrip("\n") if event.style in ("|", ">") else text
            return Node(text, where, text)
        if event.anchor:
            self.unused_anchors[event.anchor] = where
        end = event.end_mark
        rest = self.lines[end.line][end.column : end.column + 80] if end.line < len(self.lines) else ""
        if not text and (colour := _COLOUR.fullmatch(rest)):
            summary = f"`{colour[1]}` is read as a comment, because a `#` outside quotes starts one"
            self.findings.append(error("no-value", summary, where, f'write it in quotes: "{colour[1]}"'))
            return Node(colour[1], where, colour[1])
        if colour := _CURLY_COLOUR.fullmatch(text):
            summary = "curly quotes do not quote a colour"
            self.findings.append(warning("curly-quotes", summary, where, f'write "{colour[1]}"'))
            return Node(colour[1], where, colour[1])
        value = None if text in ("", "null", "~") else read_scalar(text)
        if isinstance(value, str):
            self.check_unquoted(value, rest, Location(self.file, end.line + 1))
        return Node(value, where, text)

    def check_swallowed(self, event: Any, where: Location) -> None:
        """A value of several lines may have taken in lines that were meant to stand alone."""
        start, end = event.start_mark, event.end_mark
        first, *others = self.lines[start.line : end.line + bool(end.column)]
        own = Counter(_line_keys([first, *others]))
        for number, line in enumerate(others, start.line + 2):
            text = line.lstrip(" ")
            has_key = any(self.key_uses[key] > own[key] for key in _line_keys([line]))
            if event.style in ('"', "'"):
                if len(line) - len(text) <= margin_of(first) and (
                    text.startswith("- ") or _line_keys([line])
                ):
                    self.runaway = where, end.line + 1
                    closed_by_colour = others[-1][end.column :].startswith("#")
                    if has_key or closed_by_colour:
                        raise Problem(_unclosed(where))
            elif has_key if event.style else text.startswith("- ") and not _line_keys([first]):
                summary = f"`{shortened(text)}` is read as a part of the text above it"
                hint = "if it stands alone, indent it less; if not, put the whole text in quotes"
                self.findings.append(warning("swallowed-line", summary, Location(self.file, number), hint))
                return

    @cached_property
    def key_uses(self) -> Counter[str]:
        return Counter(_line_keys(self.lines))

    def check_unquoted(self, text: str, rest: str, where: Location) -> None:
        if cut := re.match(r" (# ?\d+|# of\b|#[^\s#]+)", rest):
            summary = f"the text ends at `{shortened(text)}`, because `{cut[1]}` starts a comment"
            hint = f"{_QUOTE}; if it is a comment, put two spaces before the `#`"
            if cut[1].removeprefix("#")[0].isdigit():
                self.findings.append(error("cut-text", summary, where, hint))
            else:
                self.findings.append(warning("cut-text", summary, where, hint))
        is_version = re.fullmatch(r"version: [\d.]+[\"']", self.lines[(where.line or 1) - 1])
        if is_version or re.fullmatch("|".join(_NEVER_OPENED), text):
            summary = f"the `{text[-1]}` at the end of this text is never opened, so it would be printed"
            hint = "open it; to print it, put the whole text in quotes of another kind"
            self.findings.append(warning("never-opened", summary, where, hint))
        if text[0] in "“‘„" and text[-1] in "”’“":
            summary = f"the curly quotes of {shortened(text)} are part of its text"
            hint = 'use straight quotes ("...") in their place or, to print them, around them'
            self.findings.append(warning("curly-quotes", summary, where, hint))

    def cause(self, where: Location) -> Finding | None:
        line = self.lines[(where.line or 1) - 1][:400]
        for pattern, summary, hint in _CAUSES:
            if re.search(pattern, line):
                return error("bad-yaml", summary, where, hint)
        return None

    def explain(self, fault: yaml.MarkedYAMLError) -> Finding:
        """The parser often stops some lines after the slip, so look at where its phrase began too."""
        last = max(number for number, line in enumerate(self.lines, 1) if line.strip() or number == 1)
        stop, start = (
            Location(self.file, min(mark.line + 1, last) if mark else 1)
            for mark in (fault.problem_mark, fault.context_mark or fault.problem_mark)
        )
        problem, context = fault.problem or "", fault.context or ""
        if self.runaway and self.runaway[1] in (start.line, stop.line):
            return _unclosed(self.runaway[0])
        if "escape" in problem or "hex" in problem:
            summary = "in double quotes, a backslash starts a code such as `\\n`"
            return error("bad-yaml", summary, stop, "write `/` in paths, and `\\\\` for a backslash")
        if "quoted scalar" in context:
            return _unclosed(start)
        if "mapping values" in problem and stop.line and stop.line > 1:
            above = Location(self.file, stop.line - 1)  # a line with no key runs on into the next
            if ": " not in self.lines[stop.line - 2] and (finding := self.cause(above)):
                return finding
        if finding := self.cause(stop) or (None if "block" in context else self.cause(start)):
            return finding
        if "flow" in context:
            summary = f"a bracket here is not closed, or a comma or quote is missing by line {stop.line}"
            return error("bad-yaml", summary, start, "match each { and [, and quote text that holds them")
        if "simple key" in context:
            return error("bad-yaml", "this line has no colon", start, "write `key: value`, or indent it")
        hint = "line it up with its neighbours, and check the colons and quotes here and on the line above"
        return error("bad-yaml", f"this is not valid YAML: {problem}", stop, hint)
