"""Draws the answers to one question, for one game or two: bars for a chance, and columns for a number."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from deckwright.balance.axes import Columns, signed
from deckwright.balance.panel import BOTH, GAME_COLOURS, INK, MUTED, TRACK, ChartType, Panel
from deckwright.display.face import Colour, Shape, Stroke
from deckwright.display.shapes import polygon
from deckwright.findings import shortened
from deckwright.geometry import Box
from deckwright.rules.expressions.findings_by_players import ANY, counts
from deckwright.rules.odds.answer import Odds, percent
from deckwright.rules.questions import Answered
from deckwright.rules.report.odds_tables import assumptions

_MOST_BARS, _MOST_SPREADS = 10, 6  # rows of a chart
_MOST_COLUMNS = 13
_TAIL = Fraction(1, 2000)  # of all deals, at each end of a long spread


class _Row(NamedTuple):
    label: str
    odds: list[Odds | None]  # for each game


def question_chart(lettering: ChartType, answers: Sequence[Answered]) -> Panel:
    """`answers` has one for each game. At least one has odds."""
    first = next(answered for answered in answers if answered.odds)
    is_chance = next(iter(first.odds.values())).is_chance
    same = len(answers) > 1 and answers[0].odds == answers[1].odds
    panel, rows = Panel(lettering), _rows(answers[:1] if same else answers)
    colours, notes = ([BOTH], ["The same in both."]) if same else (list(GAME_COLOURS), [])
    texts = dict.fromkeys(" ".join(answered.expression.split()) for answered in answers if answered.odds)
    panel.heading(first.words, "; beside it, ".join(shortened(text, 190) for text in texts))
    if len(rows) > (most := _MOST_BARS if is_chance else _MOST_SPREADS):
        rows = [rows[round(at * (len(rows) - 1) / (most - 1))] for at in range(most)]
        notes.append("Only some of the player counts are shown.")
    every = [odds for row in rows for odds in row.odds if odds]
    if all(odds.is_chance for odds in every):
        _chances(panel, rows, colours, first.least)
    else:
        values = [value for odds in every for value in _likely(odds)]
        _spreads(panel, rows, colours, min(values), max(values))
        low, high = (end(value for odds in every for value in odds.shares) for end in (min, max))
        if low < min(values) or high > max(values):
            notes.append(f"The rarest values are not drawn: it runs from {signed(low)} to {signed(high)}.")
    if estimates := [odds for odds in every if not odds.exact]:
        widest = max(estimates, key=lambda odds: odds.margin)
        notes.append(f"Estimated from {widest.deals:,} deals: within {widest.margin_words}, 19 times in 20.")
    if first.least:
        notes.append(f"The game claims at least {percent(first.least, 6)}.")
    assumed = list(dict.fromkeys(words for answered in answers for words in assumptions(answered)))
    panel.paragraph(" ".join([*notes, *(f"{words[0].upper()}{words[1:]}." for words in assumed)]), 7.5)
    return panel


def _likely(odds: Odds) -> list[float]:
    """The values, but for the thin ends of a long spread."""
    if len(odds.shares) <= _MOST_COLUMNS:
        return list(odds.shares)
    reached = zip(odds.shares.items(), accumulate(odds.shares.values()), strict=True)
    return [value for (value, share), total in reached if total > _TAIL and total - share < 1 - _TAIL]


def _rows(answers: Sequence[Answered]) -> list[_Row]:
    """Player counts with the same answers share a row."""
    groups: list[tuple[list[int], list[Odds | None]]] = []
    for players in sorted({players for answered in answers for players in answered.odds}):
        odds = [answered.odds.get(players) for answered in answers]
        if groups and groups[-1][1] == odds and groups[-1][0] != [ANY]:
            groups[-1][0].append(players)
        else:
            groups.append(([players], odds))
    nouns: dict[tuple[int, ...], str] = {(ANY,): "", (1,): "1 player"}
    return [_Row(nouns.get(tuple(some), f"{counts(some)} players"), odds) for some, odds in groups]


def _figure(odds: Odds) -> str:
    return ("" if odds.exact else "about ") + odds.figure().replace("-", "−")


def _margins(panel: Panel, rows: Sequence[_Row], size: float) -> tuple[float, float]:
    """The left and right of the drawing, between the labels and the figures."""
    labels = max(min(panel.measure(row.label), 70.0) + 7 if row.label else 0.0 for row in rows)
    figures = max(panel.measure(_figure(odds), size, True) for row in rows for odds in row.odds if odds)
    return labels, panel.width - max(figures + 6 + 4 * len(rows[0].odds), 32.0)


def _chances(panel: Panel, rows: Sequence[_Row], colours: Sequence[Colour], least: Fraction | None) -> None:
    paired, alone = len(rows[0].odds) > 1, len(rows) == 1
    if alone:
        thick, size = (12.0, 12.0) if paired else (18.0, 19.0)
    else:
        thick, size = (7.5, 8.5) if paired else (10.0, 9.5)
    (left, right), top = _margins(panel, rows, size), panel.y
    for row in rows:
        start = panel.y
        for odds, colour in zip(row.odds, colours, strict=False):
            track, middle = Box(left, panel.y, right, panel.y + thick), panel.y + thick / 2
            panel.bar(track, TRACK)
            if odds:
                end, reach = left + track.width * float(odds.mean), track.width * odds.margin
                panel.bar(track._replace(right=max(end, left + 0.6) if odds.mean else left), colour)
                if reach:
                    panel.rule(max(end - reach, left), min(end + reach, right), middle, INK, 0.8)
            panel.text(_figure(odds) if odds else "–", panel.width, middle, size, INK, 1.0, bold=True)
            panel.y += thick + 1.5
        panel.text(row.label, 0.0, (start + panel.y - 1.5) / 2, colour=MUTED, width=70.0)
        panel.y += 4.5 if paired else 3.0
    if least:
        x = left + (right - left) * float(least)
        panel.stroke((x, top - 3), (x, panel.y - 1.5), Stroke(INK, 0.8, dashes=(2.0, 1.5)))


def _spreads(panel: Panel, rows: Sequence[_Row], colours: Sequence[Colour], low: float, high: float) -> None:
    """A row of columns for each player count, or of outlines where the columns would be too thin."""
    every = [odds for row in rows for odds in row.odds if odds]
    columns = Columns((value for odds in every for value in odds.shares if low <= value <= high), 100)
    left, right = _margins(panel, rows, 9.5)

    def heights(odds: Odds) -> list[float]:
        return columns.heights({value: it for value, it in odds.shares.items() if low <= value <= high})

    tallest, games = max(max(heights(odds)) for odds in every), len(rows[0].odds)
    height = {1: 62.0, 2: 44.0, 3: 32.0}.get(len(rows), 26.0)
    panel.text("mean", panel.width, panel.y, 7.5, MUTED, 1.0)
    for row in rows:
        panel.y += height + 9
        area = Box(left, panel.y - height, right, panel.y)
        panel.rule(left, right, area.bottom)
        panel.text(row.label, 0.0, area.bottom - 5, colour=MUTED, width=70.0)
        for game, (odds, colour) in enumerate(zip(row.odds, colours, strict=False)):
            middle = area.bottom - 5 - 11 * (games - 1 - game)
            width = panel.text(_figure(odds) if odds else "–", panel.width, middle, 9.5, INK, 1.0, bold=True)
            if games > 1:
                panel.dot(panel.width - width - 4.5, middle, 2.2, colour)
            if odds:
                if columns.number * games > 2 * _MOST_COLUMNS:
                    _outline(panel, area, [share / tallest for share in heights(odds)], colour)
                else:
                    _columns(panel, area, heights(odds), tallest, (game, games), colour)
                across = min(max(columns.across(float(odds.mean)), 0.0), 1.0)
                panel.mean_mark(left + area.width * across, area.bottom, colour)
    panel.y += 3
    columns.label(panel, left, right)


def _columns(
    panel: Panel, area: Box, shares: Sequence[float], tallest: float, lane: tuple[int, int], colour: Colour
) -> None:
    """`lane` is which of how many games this is."""
    pitch = area.width / len(shares)
    thick = min(0.82 * pitch, 34.0) / lane[1]
    for column, share in enumerate(shares):
        x = area.left + (column + 0.5) * pitch + (lane[0] - lane[1] / 2) * thick
        top = area.bottom - max((area.height - 5) * share / tallest, 0.4 if share else 0.0)
        panel.bar(Box(x, top, x + thick, area.bottom), colour, 0.8)
        if thick >= 12.5 and share:
            words = "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
            panel.text(words, x + thick / 2, top - 4, 6.5, MUTED, 0.5)


def _outline(panel: Panel, area: Box, heights: Sequence[float], colour: Colour) -> None:
    """Steps, through which another game's show. Each height is a share of the area's."""
    pitch, filled = area.width / len(heights), [at for at, height in enumerate(heights) if height] or [0]
    points = [
        (area.left + (column + side) * pitch, area.bottom - area.height * heights[column])
        for column in range(filled[0], filled[-1] + 1)
        for side in (0, 1)
    ]
    steps = polygon((points[0][0], area.bottom), *points, (points[-1][0], area.bottom), fill=colour).outline
    panel.items.append(Shape(steps, colour._replace(alpha=0.5)))
    panel.items.append(Shape(steps[:-1], stroke=Stroke(colour, 0.7, join="round")))
