"""Builds a manual's index: the glossary's terms, each with the passages that say most about it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from deckwright.findings import Finding, error
from deckwright.game.ids import slug
from deckwright.manual import numbering, phrases
from deckwright.manual.spans import Span, plain
from deckwright.manual.tree import (
    Block,
    Container,
    Heading,
    Index,
    IndexEntry,
    ItemList,
    ListItem,
    ManualText,
    Mention,
    Paragraph,
    Target,
    walk,
)
from deckwright.templating.names import plural_of

_MOST_STRESSED = 5  # words
_MOST_MENTIONS = 5  # of a term; a reader looks up no more


class _Passage(NamedTuple):
    """A heading or paragraph, with what a reader would call its place."""

    block: Heading | Paragraph
    section: Heading | None
    name: str
    ids: frozenset[str]  # of itself and of its rule
    minor: bool  # it is a step, a ruling, or in a section that has a page to itself


def fill(manual: ManualText, language: str, findings: list[Finding]) -> None:
    """Gives each index its entries, and the words that it points at their ids."""
    indexes = [block for block in walk(manual.blocks) if isinstance(block, Index)]
    if not indexes:
        return
    boxes = [it for it in walk(manual.blocks) if isinstance(it, Container) and it.kind == "glossary"]
    paragraphs = (it for box in boxes for it in box.blocks if isinstance(it, Paragraph))
    terms = {numbering.term(it): it for it in paragraphs if it.id and numbering.term(it)}
    if not terms:
        hint = "add a `::: glossary` box whose entries start with a term in bold"
        findings.append(error("unknown-reference", "there is no glossary to index", indexes[0].where, hint))
    passages = list(_passages(manual))
    # The longest come first, since marking `draw` would cut `draw pile` in two.
    entries = [
        IndexEntry(term, terms[term].id, _mentions(manual, passages, _pattern(term, language), terms[term]))
        for term in sorted(terms, key=len, reverse=True)
    ]
    entries.sort(key=lambda entry: phrases.sorting_key(entry.term))
    for index in indexes:
        index.entries = entries


def _passages(manual: ManualText) -> Iterator[_Passage]:
    for part in numbering.sections(manual.blocks):
        if "unlisted" not in getattr(part[0], "marks", ()):
            yield from _within(manual, part, None, None, numbering.has_own_page(part[0]))


def _within(
    manual: ManualText, blocks: list[Block], heading: Heading | None, rule: ListItem | None, minor: bool
) -> Iterator[_Passage]:
    for block in blocks:
        heading = block if isinstance(block, Heading) else heading
        if isinstance(block, Heading | Paragraph):
            name = rule.name if rule else plain(manual.resolved(heading.text if heading else manual.title))
            yield _Passage(block, heading, name, frozenset([block.id, rule.id if rule else ""]), minor)
        elif isinstance(block, Container) and block.kind not in ("glossary", "example"):
            yield from _within(manual, block.blocks, heading, rule, minor)
        elif isinstance(block, ItemList):
            lesser = minor or block.kind in ("steps", "rulings")
            for item in block.items:
                yield from _within(manual, item.blocks, heading, item if item.name else rule, lesser)


def _pattern(term: str, language: str) -> re.Pattern[str]:
    """A term is also found with an ending, and `Hall of Fame` as `Hall`."""
    if not language.lower().startswith("en"):
        edge = r"\b" * (max(term) < "\u0e00")  # most later scripts put no spaces between words
        return re.compile(edge + re.escape(term) + (r"\w{0,2}\b" if edge else ""), re.IGNORECASE)
    forms = "|".join(map(re.escape, (plural_of(term), term)))
    short = f"|(?-i:{re.escape(term.partition(' of ')[0])})" if " of " in term else ""
    return re.compile(rf"(?<![\w-])(?:(?:{forms})(?:e?d|\w?ing)?{short})(?![\w-])", re.IGNORECASE)


def _mentions(
    manual: ManualText, passages: list[_Passage], pattern: re.Pattern[str], entry: Paragraph
) -> list[Mention]:
    """First what the glossary links to, then headings, bold words, and the sections that use it most."""
    links = (manual.targets.get(span.link[1:]) for span in entry.text if span.link.startswith("#"))
    linked = {target.id for target in links if target}
    found = {it: _spans_with(pattern, it.block) for it in passages}
    uses = Counter(passage.section for passage, spans in found.items() for _ in spans)

    def weight(passage: _Passage) -> int:
        if passage.ids & linked:
            return 3
        if passage.minor or not found[passage]:
            return 0
        return 2 if isinstance(passage.block, Heading) else int(_is_stressed(pattern, passage.block))

    candidates = [it for it in passages if found[it] or weight(it)]
    candidates.sort(key=lambda it: (-weight(it), it.minor, -uses[it.section]))
    chosen: dict[Heading | None, _Passage] = {}
    for passage in candidates:
        if len(chosen) < 2 or weight(passage) or (uses[passage.section] > 1 and not passage.minor):
            chosen.setdefault(passage.section, passage)
    best = list(chosen.values())[:_MOST_MENTIONS]
    return [
        Mention(_marked(manual, it.block, pattern), it.name, it is best[0] and weight(it) > 0)
        for it in sorted(best, key=passages.index)
    ]


def _is_stressed(pattern: re.Pattern[str], paragraph: Paragraph) -> bool:
    """Whether the term is among a few bold words. A whole question in bold does not define it."""
    runs = (plain(tuple(run)) for bold, run in groupby(paragraph.text, lambda span: span.bold) if bold)
    return any(pattern.search(run) and len(run.split()) <= _MOST_STRESSED for run in runs)


def _spans_with(pattern: re.Pattern[str], block: Heading | Paragraph) -> list[Span]:
    return [span for span in block.text if span.kind == "text" for _ in pattern.finditer(span.text)]


def _marked(manual: ManualText, block: Heading | Paragraph, pattern: re.Pattern[str]) -> str:
    """The id of the word itself, since its paragraph may run on to another page."""
    if isinstance(block, Heading):
        return block.id
    spans = _spans_with(pattern, block)
    words = (span for span in block.text if span.kind == "text" and span.text.strip())
    if not (span := next((it for it in spans if it.bold), None) or next(iter(spans), next(words, None))):
        return block.id
    if span.id:
        return span.id
    found = pattern.search(span.text) or re.search(r"\S+", span.text)
    assert found
    id, at = f"-{slug(found[0])}-{len(manual.targets)}", block.text.index(span)
    cut = (span.text[: found.start()], ""), (found[0], id), (span.text[found.end() :], "")
    pieces = (span._replace(text=text, id=own) for text, own in cut if text)
    block.text = (*block.text[:at], *pieces, *block.text[at + 1 :])
    manual.targets[id] = Target(id, ())
    return id
