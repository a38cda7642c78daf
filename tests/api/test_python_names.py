"""A program written against docs/python.md, which must run unchanged in every later release."""

import json
import re
from pathlib import Path

import pytest
from support import REPOSITORY, make_game, svg

import deckwright

GAME = """
version: "1.0"
players: 2..3
suits: {sun: {name: Sun, glow: 2}}
ranks: {low: {name: Low, value: 1}}
roles: {leader: {name: Leader, cards: {id: [dawn, dusk]}, brave: true}}
cards: [{id: dawn, name: Dawn, suit: sun, rank: low, count: 3}, {name: Dusk}]
setup: [{gather: all, into: deck}, {deal: 2, from: deck, to: hands, per: player}]
back: back.svg
"""
SMALL = svg('<text x="20" y="40" font-size="3">{{ card.name }}</text>')


def test_a_game_and_its_cards(tmp_path):
    game = deckwright.load("game", root=make_game(tmp_path, GAME, files={"layouts/back.svg": svg("")}))
    assert isinstance(game, deckwright.Game)
    assert (game.id, game.name, game.version, game.copies) == ("game", "Test Game", "1.0", 4)
    assert (game.size.width, game.size.height, list(game.players)) == (180, 252, [2, 3])
    suit, rank, role = game.suits["sun"], game.ranks["low"], game.roles["leader"]
    assert (suit.id, suit.name, suit.fields["glow"]) == ("sun", "Sun", 2)
    assert (rank.id, rank.name, rank.fields["value"]) == ("low", "Low", 1)
    assert (role.id, role.name, role.fields["brave"]) == ("leader", "Leader", True)
    card = game.cards[0]
    assert isinstance(card, deckwright.Card)
    assert (card.id, card.name, card.suit, card.rank, card.role) == ("dawn", "Dawn", "sun", "low", "leader")
    assert (card.count, card.fields["glow"], card.fields["value"]) == (3, 2, 1)


def test_a_report_and_its_findings(tmp_path):
    make_game(tmp_path, GAME, SMALL, {"layouts/back.svg": svg("")})
    steps = []
    report = deckwright.check("game", root=tmp_path, strict=True, progress=lambda *step: steps.append(step))
    assert isinstance(report, deckwright.Report)
    assert (report.ok, report.waived, report.files, list(report.games)) == (False, [], [], ["game"])
    assert set(json.loads(json.dumps(report.to_json()))) == {"findings", "waived", "games"}
    assert steps[-1][0] == "game: check" and steps[-1][1] == steps[-1][2]
    (short,) = (finding for finding in report.findings if finding.severity == "error")
    assert isinstance(short, deckwright.Finding)
    assert (short.code, list(short.players)) == ("pile-runs-out", [3])
    assert (short.where.file, short.where.line) == ("cards/game.yaml", 10)
    assert "deals 6" in short.message and "`players`" in short.hint and "3 players" in short.detail


def test_a_project_is_made_built_released_and_built_again(tmp_path):
    assert tmp_path / "mine/cards/game.yaml" in deckwright.new(folder=tmp_path / "mine", game=None)
    with pytest.raises(deckwright.Problem) as problem:
        deckwright.new(tmp_path / "mine")
    assert problem.value.findings[0].severity == "error"

    root, steps = tmp_path / "mine", []
    version, first = (game := deckwright.load("game", root=root)).version, game.cards[0].id
    (record,) = deckwright.release("game", root=root, progress=lambda *step: steps.append(step)).files
    assert record.is_file() and steps

    options = deckwright.Options(
        papers=("a4",),
        backs="none",
        back_offset=(1, 2),
        only=(f"id={first}",),
        since=None,
        base_url="https://example.org/",
        strict=True,
        gap=0,
        draft=False,
        cache=False,
        jobs=1,
    )
    assert deckwright.check(root=root, columns=True, cache=True, jobs=2).ok
    steps.clear()
    report = deckwright.build(
        "game",
        root=root,
        targets=["home"],
        out="mine",
        options=options,
        progress=lambda *it: steps.append(it),
    )
    assert report.ok and steps
    assert report.files == [root / "mine/game/home/game-home-a4.pdf"]
    again = deckwright.build(root=root, targets=["png"], options=deckwright.Options(since=version))
    assert [file.name for file in again.files] == ["game-changes.txt"]
    with pytest.raises(ValueError, match="no target"):
        deckwright.build(root=root, targets=["poster"])


def test_a_project_from_a_table(tmp_path):
    (tmp_path / "cards.csv").write_text("name\nOx\n")
    said = {}
    deckwright.new(tmp_path, table=tmp_path / "cards.csv", art=None, style="modern", decided=said.setdefault)
    (used,) = [style for style in deckwright.styles("game", root=tmp_path) if style.in_use]
    assert (said["Title"], used.name, used.where.file) == ("name", "modern", "cards/game.yaml")
    assert isinstance(used, deckwright.StockStyle)
    assert "text alone" in used.description
    assert [finding.code for finding in deckwright.pull(root=tmp_path).findings] == ["no-source"]


def test_this_file_uses_every_name_in_the_tables_of_the_page():
    page = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
    cells = " ".join(re.findall(r"`([^`]+)`", "".join(re.findall(r"^\| `.*", page, re.MULTILINE))))
    names = set(re.findall(r"[A-Za-z_]+", cells))
    assert set(deckwright.__all__) <= names
    assert names - set(re.findall(r"[A-Za-z_]+", Path(__file__).read_text(encoding="utf-8"))) == set()
