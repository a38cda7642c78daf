"""The page on manuals keeps up with the generator."""

import dataclasses
import inspect
import re

from support import REPOSITORY

from deckwright.manual.functions import game_parts, game_tables, setup_figures
from deckwright.manual.settings import Settings
from deckwright.manual.source import blocks

PAGE = (REPOSITORY / "docs/manuals.md").read_text(encoding="utf-8")


def test_its_examples_build(market):
    first, pictures, labelled, settings = re.findall(r"```markdown\n(.*?)```", PAGE, re.DOTALL)
    [rulings] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    text = market(f"{settings}{first}\n{pictures}\n{labelled}\n{{{{ rulings() }}}}", rulings).build().text
    assert all(it in text for it in ("3 + 9 = 12", "(rule 1.1)", "A flush", "H1 Ties."))


def test_it_lists_every_setting_part_option_box_and_mark():
    settings = re.findall(r"^\| `(\w+)`", PAGE.split("## Settings")[1].split("\n## ")[0], re.MULTILINE)
    assert settings == [field.name for field in dataclasses.fields(Settings)]
    wanted = [f"`{part.__name__}(" for part in (*game_parts.PARTS, *game_tables.PARTS, *setup_figures.PARTS)]
    wanted += [f"`{name}" for part in setup_figures.PARTS for name in inspect.getfullargspec(part).kwonlyargs]
    wanted += [f"`{kind}`" for kind in blocks.BOXES] + [f"`.{mark}`" for mark in blocks.HEADING_MARKS]
    assert [name for name in wanted if name not in PAGE] == []
