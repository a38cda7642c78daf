"""Draws the counts of a deck as bars, and each of its numbers as a curve of stacked columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from deckwright.balance.axes import Columns, signed, ticks
from deckwright.balance.figures import DeckFigures, Spread
from deckwright.balance.panel import GAME_COLOURS, INK, KIND_COLOURS, MUTED, NAMED_COLOURS, NEUTRAL, Panel
from deckwright.display.face import Colour, Face
from deckwright.display.shapes import moved
from deckwright.findings import counted, listing
from deckwright.geometry import Box
from deckwright.svg.parse import values

_MOST_BARS, _MOST_COLOURS = 24, 12
_LABELS, _ICON, _PLOT = 95.0, 10.0, 92.0  # the widest label, an icon's side, and the height of a curve

Stacks = Mapping[str, Counter[str]]  # for each bar, the copies of each kind


def kind_colours(deck: DeckFigures) -> dict[str, Colour]:
    """The cards' own colours, if each kind has one of its own. Kinds past the palette's end have none."""
    kinds = list(deck.kinds.get(deck.by or "", ()))[:_MOST_COLOURS]
    own: dict[str, set[str]] = {kind: set() for kind in kinds}
    for card, kind in deck.kind_of.items():
        own.get(kind, set()).add(str(card.fields.get("colour") or card.fields.get("color") or ""))
    named = {kind: NAMED_COLOURS[kind.casefold()] for kind in kinds if kind.casefold() in NAMED_COLOURS}
    one_each = all(len(texts) == 1 for texts in own.values())
    distinct = one_each and len(set().union(*own.values())) == len(kinds)
    if distinct and len(named) < 2:
        with suppress(values.BadValue):
            return {kind: values.colour("colour", *texts)._replace(alpha=1.0) for kind, texts in own.items()}
    spare = (colour for colour in KIND_COLOURS if colour not in named.values())
    return {kind: colour for kind in kinds if (colour := named.get(kind) or next(spare, None))}


def kinds_key(panel: Panel, deck: DeckFigures, colours: Mapping[str, Colour], shown: set[str]) -> None:
    entries = [(deck.label(deck.by or "", kind), colour) for kind, colour in colours.items() if kind in shown]
    if deck.by and entries:
        panel.key(entries + [("other", NEUTRAL)] * bool(shown - colours.keys()), 7.5)


def count_bars(
    panel: Panel,
    games: Sequence[Stacks],
    labels: Mapping[str, str],
    colours: Mapping[str, Colour],
    icons: Mapping[str, Face],
) -> None:
    """A row for each name. Two games get a bar each; one game's bar is coloured by kind."""
    every = list(dict.fromkeys(name for stacks in games for name in stacks))
    names, indent = every[:_MOST_BARS], _ICON + 4 if icons else 0.0
    left = indent + min(max(panel.measure(labels.get(name, name)) for name in names), _LABELS) + 7
    most = max(stack.total() for stacks in games for stack in stacks.values())
    scale = (panel.width - left - panel.measure(str(most), bold=True) - 4) / max(most, 1)
    thick = 9.0 if len(games) == 1 else 6.5
    for name in names:
        middle = panel.y + (len(games) * (thick + 1) - 1) / 2
        panel.text(labels.get(name, name), indent, middle, width=_LABELS)
        if icon := icons.get(name):
            size = _ICON / max(icon.size)
            corner = (_ICON - icon.size.width * size) / 2, middle - icon.size.height * size / 2
            panel.items.append(moved(icon.items, *corner, size))
        for stacks, own in zip(games, GAME_COLOURS, strict=False):
            stack, x = stacks.get(name, Counter()), left
            for copies, colour in _layers(stack, colours) if len(games) == 1 else [(stack.total(), own)]:
                length = copies * scale
                panel.bar(Box(x, panel.y, x + length - min(0.6, length / 4), panel.y + thick), colour)
                x += length
            panel.text(str(stack.total()), x + 3, panel.y + thick / 2, min(thick + 0.5, 8.5), bold=True)
            panel.y += thick + 1
        panel.y += 2.5
    if len(every) > len(names):
        panel.paragraph(f"And {len(every) - len(names)} more.", 7.5)


def _layers(stack: Counter[str], colours: Mapping[str, Colour]) -> list[tuple[int, Colour]]:
    """The copies of each kind that has a colour, and then all the rest."""
    layers = [(stack[kind], colour) for kind, colour in colours.items()]
    layers.append((stack.total() - sum(copies for copies, _ in layers), NEUTRAL))
    return [layer for layer in layers if layer[0]]


def spread_words(spread: Spread) -> str:
    words = f"{counted(sum(spread.copies.values()), 'card')}; mean {signed(spread.mean)}"
    others = listing([f"{copies} with {text}" for text, copies in spread.others.items()], most=3)
    return f"{words}, median {signed(spread.median)}" + (f". Not shown: {others}" if others else "")


def curve(
    panel: Panel, deck: DeckFigures, spread: Spread, beside: Sequence[Spread], colours: Mapping[str, Colour]
) -> None:
    """Its axes suit all the spreads in `beside`, of which it is one."""
    columns = Columns(value for one in beside for value in one.copies)
    tallest = max(max(columns.heights(one.copies)) for one in beside)
    pitch = panel.width / columns.number
    labelled = pitch >= panel.measure(str(int(tallest)), 7.5, True) + 2
    levels = [] if labelled else ticks([0, tallest], 4)
    left = panel.measure(signed(levels[-1]), 7.5) + 5 if levels else 0.0
    pitch, scale = (panel.width - left) / columns.number, _PLOT / max([tallest, *levels])
    bottom = panel.y = panel.y + _PLOT + 8
    for level in levels:
        panel.rule(left, panel.width, bottom - level * scale)
        panel.text(signed(level), left - 4, bottom - level * scale, 7.5, MUTED, 1.0)
    stacks = [Counter[str]() for _ in range(columns.number)]
    for card, value in spread.values.items():
        stacks[columns.of(value)][deck.kind_of.get(card, "")] += card.count
    thick = min(0.8 * pitch, 38.0)
    for column, stack in enumerate(stacks):
        x, y = left + (column + 0.5) * pitch, bottom
        for copies, colour in _layers(stack, colours):
            height = copies * scale
            box = Box(x - thick / 2, y - height, x + thick / 2, y - min(0.6, height / 4))
            panel.bar(box, colour, 0.8)
            y -= height
        if labelled and stack:
            panel.text(str(stack.total()), x, y - 5, 7.5, INK, 0.5, bold=True)
    panel.rule(left, panel.width, bottom, MUTED)
    panel.mean_mark(left + (panel.width - left) * columns.across(spread.mean), bottom, INK)
    panel.y += 3
    columns.label(panel, left, panel.width)
    kinds_key(panel, deck, colours, {kind for stack in stacks for kind in +stack})
