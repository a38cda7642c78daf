"""Turns a manual into the plain words of each section, by which two versions of it are compared."""

from collections import Counter
from dataclasses import replace

from deckwright.manual import tree
from deckwright.manual.book import read_book
from deckwright.manual.spans import Span, Text, plain
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer
from deckwright.rules import Analysis


def section_texts(analysis: Analysis, renderer: Renderer, version: str) -> dict[str, str]:
    """By title, with a line for each paragraph or row. It is stamped with `version`. Raises Problem."""
    stamped = Inventory(replace(renderer.game, version=version), analysis.supply)
    manual = read_book(analysis, Renderer(stamped, renderer.aside().findings, renderer)).manual

    def words(text: Text) -> str:
        spans = manual.resolved(text)
        return plain(tuple(Span(f"[{span.text}]") if span.kind == "icon" else span for span in spans))

    title = words(manual.title)
    sections, seen = {title: list[str]()}, Counter([title])
    for block in tree.walk(manual.blocks):
        if isinstance(block, tree.Heading) and block.level == 1:
            seen[title := words(block.text)] += 1
            title = title if seen[title] == 1 else f"{title} ({seen[title]})"
            sections[title] = []
        elif isinstance(block, tree.Table):
            for row in (block.header, *block.rows):
                sections[title].append(" | ".join(words(cell) for cell in row if isinstance(cell, tuple)))
        elif isinstance(block, tree.Code):
            sections[title] += block.text.splitlines()
        else:
            sections[title] += map(words, tree.texts_of(block))
    return {title: "\n".join(filter(None, lines)) for title, lines in sections.items() if any(lines)}
