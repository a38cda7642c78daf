"""Draws the pictures of the guides, from the tutorial's game and the pages' own examples."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from make import HERE, TABLE, TUTORIAL, WIDTH, cut_out, font, lay
from PIL import Image, ImageDraw

import deckwright

A4 = deckwright.Options(papers=("a4",))
FOR_THE_REPORT = """
questions:
  ships_in_hand: {ask: "count('hands.1', kind='Ship')", say: Ships in the first hand}
  early_play: {ask: "count('hands.1', oil_cost=at_most(1)) >= 1", say: You can play on your first turn}
"""
EXAMPLE_GAME = """
layout: first.svg
back: none
icons: {coin: stock/icons/coin.svg}
keywords: {Guard: {colour: "#b3261e", reminder: Enemies must attack this first.}}
suits: {sea: {colour: "#4d87b3", symbol: stock/icons/lighthouse.svg}}
cards:
  - {name: Last Beacon, suit: sea, text: "**Dock:** Gain 2 [coin] for each ship that you have at sea."}
"""
RECIPE_CARD = {"name": "Last Beacon", "cost": 3, "picture": "picture.jpg", "focus": "top"}
RECIPE_CARD |= {"text": "Guard. Choose one:\n- Gain 2 [coin].\n- Draw a card.", "flavour": "It still burns."}
RECIPE_CARD |= {"link": "https://example.org"}
# A caption, and words that pick the page's example.
RECIPES = {
    "Keywords": "reminders=true",
    "Paragraphs": "<hr/>",
    "A column": 'grow="1" height="80"',
    "Text on a path": "<textPath",
    "Numbers, icons, QR codes": "qr_code",
}


def save_small(table: Image.Image, name: str) -> None:
    table.resize((table.width * 3 // 8, table.height * 3 // 8), Image.LANCZOS).save(
        HERE / f"{name}.jpg", quality=80, optimize=True
    )


def build(root: Path, *targets: str) -> Path:
    report = deckwright.build("game", root=root, targets=targets, options=A4)
    if not report.ok:
        raise SystemExit("\n".join(finding.message for finding in report.findings))
    return root / "build/game"


def row_of_pages(name: str, width: int, pages: list[tuple[Path, int]]) -> None:
    images = []
    for path, number in pages:
        with pypdfium2.PdfDocument(path) as pdf:
            images.append(pdf[number].render(scale=width / pdf[number].get_width()).to_pil())
    table = Image.new("RGB", (WIDTH, max(image.height for image in images) + 120), TABLE)
    for place, image in enumerate(images):
        lay(table, image, WIDTH / 2 + (width + 70) * (place - (len(images) - 1) / 2), table.height / 2, width)
    save_small(table, name)


def jobs(root: Path) -> None:
    shutil.copytree(TUTORIAL, root)
    with (root / "cards/game.yaml").open("a", encoding="utf-8") as game:
        game.write(FOR_THE_REPORT)
    rules = root / "manual/rules.md"
    with_picture = "{{ setup() }}\n\n{{ setup_picture(3) }}"
    rules.write_text(rules.read_text("utf-8").replace("{{ setup() }}", with_picture), "utf-8")
    out = build(root, "home", "bw", "proof", "manual", "balance")
    home, bw = out / "home/game-home-a4.pdf", out / "bw/game-bw-a4.pdf"
    row_of_pages("prototype", 940, [(home, 4), (home, 5), (bw, 2)])
    row_of_pages("proof", 760, [(out / "proof/game-proof.pdf", number) for number in (5, 30, 50)])
    row_of_pages("rulebook", 940, [(out / "manual/game-manual-a4.pdf", number) for number in range(3)])
    row_of_pages("balance", 1200, [(out / "balance/game-balance.pdf", number) for number in range(2)])


def examples_of(page: str) -> list[str]:
    return re.findall(r"```svg\n(.*?)```", (HERE.parent / page).read_text("utf-8"), re.DOTALL)


def examples(root: Path) -> Path:
    """Builds the first layout of layouts.md, and a card for each recipe of typography.md."""
    (root / "cards").mkdir(parents=True)
    (root / "layouts").mkdir()
    shutil.copy(TUTORIAL / "layouts/art/last-beacon.jpg", root / "layouts/picture.jpg")
    first, game = examples_of("layouts.md")[0], EXAMPLE_GAME
    (root / "layouts/first.svg").write_text(first, "utf-8")
    for place, words in enumerate(RECIPES.values()):
        recipe = next(it for it in examples_of("typography.md") if words in it)
        (root / f"layouts/{place}.svg").write_text(f"{first.splitlines()[0]}\n{recipe}</svg>", "utf-8")
        game += f"  - {json.dumps(RECIPE_CARD | {'id': f'recipe-{place}', 'layout': f'{place}.svg'})}\n"
    (root / "cards/game.yaml").write_text(game, "utf-8")
    return build(root, "png") / "png"


def recipes(faces: Path) -> None:
    table = Image.new("RGB", (WIDTH, 1010), TABLE)
    for place, caption in enumerate(RECIPES):
        x = WIDTH / 2 + 630 * (place - 2)
        lay(table, cut_out(faces / f"recipe-{place}.png"), x, 465, 590)
        ImageDraw.Draw(table).text((x, 945), caption, "#333", font(54), "mm")
    save_small(table, "typography")


def anatomy(faces: Path) -> None:
    """A card with its bleed, and the names of its three edges."""
    table, left, top = Image.new("RGB", (2200, 1245), TABLE), 60, 60
    with Image.open(faces / "last-beacon.png") as card:
        table.paste(card, (left, top))
    pen, right, bottom = ImageDraw.Draw(table), left + card.width, top + card.height
    edges = (
        (18, "#222222", "Bleed", "Run the background out to here. It is cut off."),
        (38, "#c8161d", "Trim", "The card is cut here."),
        (75, "#14662f", "Safe area", "Keep text inside this line."),
    )
    for place, (inset, colour, name, meaning) in enumerate(edges):
        if name != "Bleed":
            pen.rectangle((left + inset, top + inset, right - inset, bottom - inset), None, colour, 6)
        y = 330 + 280 * place
        pen.line((right - inset, y, right + 90, y), colour, 5)
        pen.circle((right - inset, y), 11, colour)
        pen.text((right + 120, y), name, colour, font(72, "Bold"), "lm")
        pen.text((right + 120, y + 80), meaning, "#333", font(58), "lm")
    save_small(table, "bleed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        faces = examples(Path(folder) / "examples")
        anatomy(faces)
        recipes(faces)
        jobs(Path(folder) / "skerry-light")
