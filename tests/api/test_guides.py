"""Follows the guide to each job, in order, with the spreadsheet that the first one shows."""

import re
import shlex

import openpyxl
from support import REPOSITORY, page_texts, run

GUIDES = [
    (REPOSITORY / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in ("prototype", "rulebook", "ordering", "balance")
]


def save_spreadsheet(path):
    table = re.search(r"^\| Name .*?\n\n", GUIDES[0], re.DOTALL | re.MULTILINE)[0]
    header, _, *rows = table.strip().splitlines()
    book = openpyxl.Workbook()
    for row in (header, *rows):
        cells = [cell.strip(" `") for cell in row.split("|")[1:-1]]
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in cells])
    book.save(path)


def command(folder, line):
    program, *words = shlex.split(line)
    result = run(folder, *words)
    assert (program, result.exit_code) == ("deckwright", 0), result.output
    assert "warning[" not in result.output
    return result.output


def follow(folder, kind, text):
    """Do what one block of a guide says, and give the folder that it ends in."""
    if kind == "sh":
        for line in text.splitlines():
            if line.startswith("cd "):
                folder /= line.removeprefix("cd ")
            elif line != "deckwright preview":  # the tutorial's test starts one
                command(folder, line)
    elif kind == "console":
        line, shown = text.removeprefix("$ ").split("\n", 1)
        assert command(folder, line).strip() == shown.strip()
    elif kind == "markdown":
        (folder / "manual/rules.md").write_text(text, encoding="utf-8")
    elif text.startswith("extends:"):
        (folder / "cards/big-hands.yaml").write_text(text, encoding="utf-8")
    else:
        with (folder / "cards/game.yaml").open("a", encoding="utf-8") as game:
            game.write(text)
    return folder


def test_the_guides_work(tmp_path):
    save_spreadsheet(tmp_path / "cards.xlsx")
    folder = tmp_path
    for guide in GUIDES:
        for kind, text in re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL):
            folder = follow(folder, kind, text)
        assert [name for name in re.findall(r"`(build/.*?)`", guide) if not (folder / name).is_file()] == []

    rules = " ".join(" ".join(page_texts(folder / "build/game/manual/game-manual-a4.pdf")).split())
    assert [it for it in ("score 20 points", "(rule 1.2)", "Scout, which costs 1") if it not in rules] == []
