"""Turns blocks into a whole manual: a title, numbered rules, ids, and references that all lead somewhere."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import unquote

from deckwright.findings import Finding, Location, error, suggest
from deckwright.game.ids import slug
from deckwright.manual import footnotes
from deckwright.manual.settings import Settings
from deckwright.manual.spans import Span, Text, plain
from deckwright.manual.tree import (
    Block,
    Container,
    Heading,
    ItemList,
    ListItem,
    ManualText,
    Paragraph,
    Target,
    texts_of,
    walk,
)


def arrange(manual: ManualText, blocks: list[Block], settings: Settings, findings: list[Finding]) -> None:
    """Fills an empty manual with the blocks. It keeps its title unless they give one."""
    aliases = _without_anchors(blocks)
    manual.title = (Span(settings.title),) if settings.title else manual.title
    title = blocks[:1]
    tops = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if blocks and tops == blocks[:1] and not tops[0].marks:
        manual.title, blocks = tops[0].text, blocks[1:]
    manual.blocks = blocks
    highest = min((heading.level for heading in manual.headings), default=1)
    for block in walk(blocks):
        if isinstance(block, Heading):
            block.level = max(block.level - highest + 1, 1 if block in blocks else 2)
        elif isinstance(block, Container) and block.kind == "glossary":
            _make_entries(block)
    _move_back_page(manual, findings)
    blocks[:] = footnotes.placed(sections(blocks), findings)
    _number_rules(blocks, settings)
    nodes = [node for node in walk(blocks) if isinstance(node, Heading | ListItem | Paragraph)]
    _give_ids(nodes, findings)
    _find_targets(manual, nodes)
    _add_aliases(manual, aliases, [block for block in title if block not in blocks])


def sections(blocks: Iterable[Block]) -> list[list[Block]]:
    """The blocks, cut before each section and around each part that has a page to itself."""
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            first = parts[-1][0] if parts[-1] else None
            within = first.level if isinstance(first, Heading) and has_own_page(first) else 0
            if block.level <= max(within, 1) or (has_own_page(block) and not within):
                parts.append([])
        parts[-1].append(block)
    return [part for part in parts if part]


def has_own_page(block: Block) -> bool:
    return isinstance(block, Heading) and bool(block.marks & {"page", "back"})


def is_back(block: Block) -> bool:
    return isinstance(block, Heading) and "back" in block.marks


def check_references(manual: ManualText, labels: list[Text], rulings: Collection[str]) -> Iterator[Finding]:
    """`labels` are the texts within pictures."""
    texts = [manual.title, *(text for block in walk(manual.blocks) for text in texts_of(block)), *labels]
    for span in (span for text in texts for span in text if span.link.startswith("#")):
        id = span.link[1:]
        if known := manual.targets.get(unquote(id)) or manual.targets.get(unquote(id).lower()):
            manual.targets[id] = known
        elif id.startswith(footnotes.PREFIX):
            name = id.removeprefix(footnotes.PREFIX)
            hint = f"give its words in a line that starts `[^{name}]:`"
            yield error("unknown-reference", f"there is no footnote `[^{name}]`", span.where, hint)
        elif id.removeprefix("ruling-") in rulings:
            summary = f"the ruling `{id}` is referred to, but never printed"
            yield error("unknown-reference", summary, span.where, "add `{{ rulings() }}` to the manual")
        else:
            summary = f"there is no section, rule or ruling `{id}`"
            hint = suggest(id, manual.targets) or f"give one that id, with `{{#{id}}}`"
            yield error("unknown-reference", summary, span.where, hint)


def _without_anchors(blocks: list[Block]) -> dict[str, Heading | Paragraph | None]:
    """What each of HTML's anchors leads to. A paragraph that holds nothing else is taken out."""
    aliases: dict[str, Heading | Paragraph | None] = {}
    waiting: list[str] = []
    empty: set[Block] = set()
    last = None
    for block in walk(blocks):
        spans = [span for text in texts_of(block) for span in text]
        waiting += [span.text for span in spans if span.kind == "anchor"]
        shown = any(span.kind != "anchor" and (span.kind != "text" or span.text.strip()) for span in spans)
        if isinstance(block, Paragraph) and not shown and not block.id:
            empty.add(block)
        elif isinstance(block, Heading | Paragraph) or spans:
            last = block if isinstance(block, Heading | Paragraph) else last
            aliases |= dict.fromkeys(waiting, last)
            waiting = []
    for inner in [blocks, *(it.blocks for it in walk(blocks) if isinstance(it, Container | ListItem))]:
        inner[:] = [block for block in inner if block not in empty]
    aliases |= dict.fromkeys(waiting, last)
    for number, node in enumerate(aliases.values()):
        if isinstance(node, Paragraph) and not node.id:
            node.id = f"-anchor-{number}"
    return aliases


def _add_aliases(
    manual: ManualText, anchors: dict[str, Heading | Paragraph | None], title: list[Block]
) -> None:
    """Links may use HTML's anchors, and the ids that GitHub gives to headings."""
    aliases, seen = {"top": None} | anchors, Counter[str]()
    for heading in (block for block in (*title, *walk(manual.blocks)) if isinstance(block, Heading)):
        name = re.sub(r"[^\w\s\ufe0f-]", "", plain(heading.text).lower()).replace(" ", "-")
        aliases.setdefault(f"{name}-{seen[name]}" if seen[name] else name, heading)
        seen[name] += 1
    first = next(iter(manual.targets.values()), None)
    for name, node in aliases.items():
        if target := manual.targets.get(node.id if node else "", first):
            manual.targets.setdefault(name, target)


def _make_entries(glossary: Container) -> None:
    entries: list[Block] = []
    for block in glossary.blocks:
        if not isinstance(block, ItemList):
            entries.append(block)
            continue
        for item in block.items:
            if item.blocks and isinstance(item.blocks[0], Paragraph):
                item.blocks[0].id = item.id
            entries += item.blocks
    for entry in entries:
        if isinstance(entry, Paragraph) and not entry.id and (name := term(entry)):
            entry.id = f"term-{slug(name)}"
    glossary.blocks = entries


def term(paragraph: Paragraph) -> str:
    """The bold words that a paragraph starts with."""
    spans = [span for span in paragraph.text if span.kind != "icon"]
    end = next((index for index, span in enumerate(spans) if not span.bold and span.text.strip()), len(spans))
    return plain(tuple(spans[:end])).rstrip(".:")


def _move_back_page(manual: ManualText, findings: list[Finding]) -> None:
    parts = sections(manual.blocks)
    for extra in [heading for heading in manual.headings if is_back(heading)][1:]:
        hint = "mark one section `.back`, and the other `.page`"
        findings.append(error("bad-markdown", "a manual has only one back page", extra.where, hint))
    manual.blocks[:] = [block for part in sorted(parts, key=lambda part: is_back(part[0])) for block in part]


def _number_rules(blocks: list[Block], settings: Settings) -> None:
    section = rule = 0
    within: Heading | None = None
    for block in blocks:
        if isinstance(block, Heading):
            if "rules" in block.marks and not (within and block.level > within.level):
                section, rule, within = section + 1, 0, block
                block.number = str(section)
            elif within and block.level <= within.level:
                within = None
        for item_list in _numbered_lists([block]) if within else []:
            item_list.kind = "rules"
            for item in item_list.items:
                rule += 1
                item.label = f"{section}.{rule}"
                item.name = f"{settings.word('rule')}\xa0{item.label}"
                _letter(item)


def _numbered_lists(blocks: list[Block]) -> Iterable[ItemList]:
    for block in blocks:
        if isinstance(block, ItemList) and block.kind == "numbers":
            yield block
        elif isinstance(block, Container) and block.kind in ("columns", "together"):
            yield from _numbered_lists(block.blocks)


def _letter(rule: ListItem) -> None:
    count = 0
    for item_list in _numbered_lists(rule.blocks):
        item_list.kind = "letters"
        for item in item_list.items:
            letter = chr(ord("a") + count % 26) * (count // 26 + 1)
            item.label, item.name, count = f"{letter}.", rule.name + letter, count + 1


def _give_ids(nodes: list[Heading | ListItem | Paragraph], findings: list[Finding]) -> None:
    places: dict[str, Location | None] = {}
    for node in nodes:
        if node.id in places and node.id.startswith(("ruling-", "term-")):
            node.id = ""  # printed twice; links lead to the first
        elif node.id in places:
            summary = f"the id `{node.id}` is already used, at {places[node.id]}"
            findings.append(error("duplicate-id", summary, node.where, "give one of the two another id"))
        elif node.id:
            places[node.id] = node.where
    # A section has first claim on an id that a subsection of the same name would also take.
    for heading in sorted((n for n in nodes if isinstance(n, Heading) and not n.id), key=lambda n: n.level):
        stem = heading.id = slug(plain(heading.text)) or "section"
        count = 1
        while heading.id in places:
            count += 1
            heading.id = f"{stem}-{count}"
        places[heading.id] = heading.where


def _find_targets(manual: ManualText, nodes: list[Heading | ListItem | Paragraph]) -> None:
    targets, section = manual.targets, manual.title
    for node in nodes:
        if isinstance(node, Heading):
            section = node.text
            targets[node.id] = Target(node.id, node.text, node.number)
        elif isinstance(node, ListItem) and node.id:
            number = node.name.rpartition("\xa0")[2] or node.label.rstrip(".")
            targets[node.id] = Target(node.id, (Span(node.name or number),) if number else section, number)
        elif isinstance(node, Paragraph) and node.id:
            targets[node.id] = Target(node.id, (Span(term(node)),) if term(node) else section)
    for id, target in list(targets.items()):
        if id.startswith("ruling-"):
            targets.setdefault(id.removeprefix("ruling-"), target)
