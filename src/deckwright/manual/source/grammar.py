"""Turns Markdown into markdown-it's tokens, with boxes and generated parts added to its grammar."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from deckwright.manual.source.source_map import PLACEHOLDER, SourceMap

_OPENS = re.compile(r":{3,}\s*([^\s:].*)")
_CLOSES = re.compile(r":{3,}")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


def parser(marks: SourceMap) -> MarkdownIt:
    def part(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        line = _line(state, start)
        numbers, words = PLACEHOLDER.findall(line), PLACEHOLDER.sub("", line).strip()
        if not numbers or words or not all(callable(marks.thing(n)) for n in numbers):
            return False
        if not silent:
            for number in numbers:
                token = state.push("part", "", 0)
                token.content, token.map = number, [start, start + 1]
            state.line = start + 1
        return True

    # Of HTML's blocks only comments are wanted; any other tag is met, and refused, within its line.
    markdown = MarkdownIt("commonmark", {"typographer": True, "maxNesting": 200})
    markdown.enable(["table", "strikethrough", "smartquotes"]).disable(["code", "html_block", "text_join"])
    for name, rule in (("part", part), ("box", _box), ("comment", _comment)):
        markdown.block.ruler.before("table", name, rule, {"alt": _INTERRUPTS})
    # Addresses are judged where they are used, so that a bad one is an error rather than stray text.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    markdown.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return markdown


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = _OPENS.fullmatch(_line(state, start))
    if not opening and not _CLOSES.fullmatch(_line(state, start)):
        return False
    if silent:
        return True
    depth, last, fenced = 1, start, False
    while opening and depth and last + 1 < end:
        line = _line(state, last + 1)
        if line and state.sCount[last + 1] < state.blkIndent:
            break
        last += 1
        fenced ^= line.startswith(("```", "~~~"))
        depth += 0 if fenced else bool(_OPENS.fullmatch(line)) - bool(_CLOSES.fullmatch(line))
    if not opening or depth:
        token = state.push("unpaired", "", 0)
        token.info, token.map = opening[1] if opening else "", [start, start + 1]
        state.line = start + 1
        return True
    token = state.push("box_open", "div", 1)
    token.info, token.map = opening[1], [start, last]
    limit, state.lineMax = state.lineMax, last
    state.md.block.tokenize(state, start + 1, last)
    state.lineMax, state.line = limit, last + 1
    state.push("box_close", "div", -1)
    return True


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _line(state, start).startswith("<!--"):
        return False
    last = next((number for number in range(start, end) if "-->" in _line(state, number)), None)
    if last is None or _line(state, last).partition("-->")[2]:
        return False
    if not silent:
        state.line = last + 1
    return True
