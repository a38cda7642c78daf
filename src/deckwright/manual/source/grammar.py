"""Turns Markdown into markdown-it's tokens, with boxes, generated parts and footnotes added."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from deckwright.manual.source import html_tags
from deckwright.manual.source.source_map import PLACEHOLDER, SourceMap

_OPENS = re.compile(r":{3,}\s*([^\s:].*)")
_CLOSES = re.compile(r":{3,}")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]")
_JEKYLL = re.compile(r"\{: *(?:[.#][\w-]|toc\b|[\w-]+=)[^{}\n]*\}")  # classes for a site's stylesheet
_TIGHT_HEADING = re.compile(r"(#{2,6})([^\W\d].*?)[ #]*")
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

    markdown = MarkdownIt("commonmark", {"typographer": True, "maxNesting": 200})
    markdown.enable(["table", "strikethrough", "smartquotes"]).disable(["code", "html_block", "text_join"])
    for rule in (part, _box, _comment, _html, _footnote, _one_line):
        markdown.block.ruler.before("table", rule.__name__, rule, {"alt": _INTERRUPTS})
    markdown.inline.ruler.before("link", "marks", _inline_mark)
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


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Takes the lines of a whole element, since blank lines within it do not end it."""
    name = re.match(r"</?(\w+)", _line(state, start))
    if not name or name[1].lower() not in html_tags.BLOCKS:
        return False
    outside = (n for n in range(start + 1, end) if not state.isEmpty(n) and state.sCount[n] < state.blkIndent)
    text = state.getLines(start, next(outside, end), state.blkIndent, False).lstrip()
    position = 0
    while (tag := html_tags.tag_at(text, position)) and tag.name in html_tags.BLOCKS:
        if silent:
            return True
        position = html_tags.element(text, tag).end
        position = len(text) - len(text[position:].lstrip(" \t"))
    if not position:
        return False
    rest = text[position:].partition("\n")[0]
    state.line = start + text.count("\n", 0, position) + 1
    # Words after the tag start a paragraph, which the next lines carry on.
    more = text[position + len(rest) :].split("\n")[1:] if rest else []
    count = next((n for n, line in enumerate(more) if not line.strip() or line.lstrip()[0] == "<"), len(more))
    state.line += count
    token = state.push("html", "", 0)
    token.content, token.map = "\n".join([text[:position] + rest, *more[:count]]), [start, state.line]
    return True


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = _FOOTNOTE.match(line := _line(state, start))
    if not found or not line.startswith(":", found.end()):
        return False
    if silent:
        return True
    last = start
    for number in range(start + 1, end):
        if state.isEmpty(number):
            continue
        indented = state.sCount[number] >= state.sCount[start] + 2
        if not indented and (number > last + 1 or re.match(r"\[\^|#|:::|[-*] ", _line(state, number))):
            break
        last = number
    token = state.push("footnote", "", 0)
    rest = state.getLines(start + 1, last + 1, state.sCount[start] + 4, False)
    token.info, token.content = found[1], f"{line[found.end() + 1 :].strip()}\n{rest}"
    state.line = last + 1
    token.map = [start, state.line]
    return True


def _one_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Lines from other dialects: Jekyll's classes, Pandoc's page break, and `##Heading` with no space."""
    line = _line(state, start)
    if heading := _TIGHT_HEADING.fullmatch(line):
        kind, content, markup = "tight_heading", heading[2], heading[1]
    elif _JEKYLL.fullmatch(line):
        kind, content, markup = "classes", line, ""
    elif line in ("\\newpage", "\\pagebreak"):
        kind, content, markup = "page_break", "", ""
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.markup, token.map = content, markup, [start, start + 1]
        state.line = start + 1
    return True


def _inline_mark(state: StateInline, silent: bool) -> bool:
    """A reference to a footnote, or Jekyll's classes, which are left out."""
    found = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("footnote_reference", "", 0).info = found[1]
    found = found or _JEKYLL.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
    return bool(found)


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _line(state, start).startswith("<!--"):
        return False
    last = next((number for number in range(start, end) if "-->" in _line(state, number)), None)
    if last is None or _line(state, last).partition("-->")[2]:
        return False
    if not silent:
        state.line = last + 1
    return True
