"""Measures the false alarms and the misses of `stale-text`:  python bench/stale_text.py [-v] [GAME]...

Each name and number of a game is changed in turn, in a variant. The game is then checked twice:

- as it is written, where nearly all is computed, so that a warning is most likely a false alarm;
- with its manual typed out as it printed before the change. A paragraph or row that has the old value, and
  that the real manual now prints differently, is stale. A warning on one that still prints the same is false.
"""

import json
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import deckwright
from deckwright import rules
from deckwright.api.game_tools import GameTools
from deckwright.cache.store import Cache
from deckwright.findings import Finding, Findings, Problem
from deckwright.game.model import Game
from deckwright.manual.output.plain_text import section_texts
from deckwright.manual.phrases import words
from deckwright.stale_text.check import check_stale_text
from deckwright.templating.names import short

REPOSITORY = Path(__file__).resolve().parents[1]
GAMES = {"renown": "renown", "scions": "scions", "tutorial": "game"}
NEW_NAME = "Quorl"


def changes(game: Game) -> Iterator[tuple[str, str, dict[str, object]]]:
    """Each as its kind, a pattern of the old value, and the keys of a variant."""
    for section in ("suits", "ranks", "roles"):
        for id, entry in getattr(game, section).items():
            if isinstance(id, str):
                yield "name", rf"\b{entry.name}(e?s)?\b", {section: {id: {"name": NEW_NAME}}}
    for card in game.cards:
        for field in ("place",) if card.rank is not None else ("name",):
            if old := card.fields.get(field):
                edit = {"cards": {"id": card.id}, "set": {field: f"The {NEW_NAME}"}}
                name = short(old) if old.startswith("The ") else old
                yield "name", rf"\b{name}\b", {"edit": [edit]}
    for name, value in game.rules.items():
        if isinstance(value, tuple):
            yield "number", _number(*value), {"rules": {name: [it + 1 for it in value]}}
        elif isinstance(value, int):
            yield "number", _number(value), {"rules": {name: value + 1}}
        elif value[0].isdigit():
            yield "number", _number(4, 5), {"rules": {name: 3}}
    yield "number", _number(game.players[-1]), {"players": list(game.players[:-1])}


def _number(*values: int) -> str:
    return rf"\b({'|'.join(f'{value}|{words(value)}' for value in values)})\b"


def printed(game: Game) -> list[str]:
    tools = GameTools(game, rules.analyse(game), Findings(), Cache())
    return "\n".join(section_texts(tools.analysis, tools.renderer, "").values()).split("\n")


def warnings(root: Path, keys: dict[str, object]) -> tuple[Game, list[Finding]]:
    (root / "cards/changed.yaml").write_text(json.dumps(keys), "utf-8")
    game = deckwright.load("changed", root=root)
    folder = root / "layouts" / str(keys["extends"])
    layouts = (folder if folder.is_dir() else root / "layouts").rglob("*.*")
    templates = [path for path in layouts if path.suffix in (".svg", ".jinja")]
    return game, check_stale_text(rules.analyse(game), templates, most=1000)


def measure(title: str, root: Path, verbose: bool) -> Counter[str]:
    parent, counts = GAMES[title], Counter[str]()
    before = printed(deckwright.load(parent, root=root))
    (root / "manual/typed.md").write_text("\n\n".join(before), "utf-8")
    for kind, pattern, keys in changes(deckwright.load(parent, root=root)):
        try:
            game, found = warnings(root, {"extends": parent, **keys})
            now = set(printed(game))
        except Problem:
            counts["changes that the game refuses"] += 1
            continue
        counts["changes"] += 1
        counts["warnings as written"] += len(found)
        report = [f"  as written  {it.where}: {it.summary}" for it in found]
        stale = {line for line in before if line not in now and re.search(pattern, line, re.IGNORECASE)}
        _, found = warnings(root, {"extends": parent, "manual": "typed.md", **keys})
        places = (it.where for it in found if it.where and it.where.file == "manual/typed.md")
        warned = {before[((line or 0) - 1) // 2] for _, line in places}
        counts[f"{kind}s: stale"] += len(stale)
        counts[f"{kind}s: found"] += len(stale & warned)
        counts[f"{kind}s: false"] += len(warned & now)
        report += [f"  missed  {line}" for line in stale - warned] + [f"  false  {it}" for it in warned & now]
        if verbose and report:
            print(keys, *report, sep="\n", flush=True)
    return counts


def main(arguments: list[str]) -> None:
    for title in [it for it in arguments if it != "-v"] or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            source = REPOSITORY / "docs/tutorial" if title == "tutorial" else REPOSITORY
            for name in ("cards", "layouts", "manual"):
                shutil.copytree(source / name, Path(folder, name))
            print(title, dict(sorted(measure(title, Path(folder), "-v" in arguments).items())))


if __name__ == "__main__":
    main(sys.argv[1:])
