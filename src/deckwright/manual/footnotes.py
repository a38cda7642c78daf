"""Numbers a manual's footnotes, and sets each at the end of the section that first refers to it."""

from deckwright.findings import Finding, error
from deckwright.manual.tree import Block, Container, ItemList, ListItem, texts_of, walk

PREFIX = "-note-"  # of a footnote's id


def placed(sections: list[list[Block]], findings: list[Finding]) -> list[Block]:
    """The sections' blocks. A footnote that nothing refers to ends the section that it was written in."""
    written = [_taken_out(section) for section in sections]
    notes: dict[str, ListItem] = {}
    for note in (note for section in written for note in section):
        if notes.setdefault(note.id, note) is not note:
            summary = f"the footnote `[^{note.id.removeprefix(PREFIX)}]` is already given, at "
            hint = "give one of the two another name"
            findings.append(error("duplicate-id", summary + str(notes[note.id].where), note.where, hint))
    everything = [*sections, *(note.blocks for note in notes.values())]
    wanted = {id for blocks in everything for id in _referred_to(blocks)}
    blocks, count = list[Block](), 0
    for section, own in zip(sections, written, strict=True):
        ids, items = _referred_to(section) + [note.id for note in own if note.id not in wanted], []
        for id in ids:
            if found := notes.pop(id, None):
                count += 1
                found.label = str(count)
                items.append(found)
                ids += _referred_to(found.blocks)
        blocks += [*section, ItemList(items, "footnotes")] if items else section
    return blocks


def _taken_out(blocks: list[Block]) -> list[ListItem]:
    """The footnotes among the blocks, which no longer hold them."""
    notes = []
    for inner in [blocks, *(it.blocks for it in walk(blocks) if isinstance(it, Container | ListItem))]:
        lists = [block for block in inner if isinstance(block, ItemList) and block.kind == "footnotes"]
        inner[:] = [block for block in inner if block not in lists]
        notes += [item for item_list in lists for item in item_list.items]
    return notes


def _referred_to(blocks: list[Block]) -> list[str]:
    spans = (span for block in walk(blocks) for text in texts_of(block) for span in text)
    return [span.text for span in spans if span.kind == "number" and span.text.startswith(PREFIX)]
