"""Draws the README's pictures from the games as they stand. Run it with `make pictures`."""

import io
import re
import tempfile
from pathlib import Path

import pypdfium2
import resvg_py
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import deckwright

HERE = Path(__file__).resolve().parent
TUTORIAL = HERE.parent / "tutorial"
FONTS = HERE.parents[1] / "fonts/alegreya-sans"
TABLE = "#e9e4d8"
WIDTH = 3200  # drawn at twice the size that is saved
HANDS = {
    "renown": "backs/back vae-8 pyrae-6 aerae-9 terrae-6 hydrae-8 vitae-6",
    "badger": "backs/back stars-7 clubs-fool moons-wizard flowers-queen hearts-monster coins-0",
    "scions": "bats-castle diamonds-ace spades-monster hearts-king coins-sorceress clubs-hero flowers-3",
}
STOCK_CARDS = ["empress-of-tea", "skerry-light", "merry-dancers", "iron-duchess", "kettle-cove"]
PAGES = (
    ("renown/home/renown-home-a4.pdf", 2),
    ("renown/bw/renown-bw-a4.pdf", 3),
    ("scions/bw/scions-bw-a4.pdf", 0),
    ("renown/manual/renown-manual-a4.pdf", 0),
    ("scions/manual/scions-manual-a4.pdf", 4),
)


def cut_out(path: Path) -> Image.Image:
    """The card without its bleed, and with round corners."""
    with Image.open(path) as image:
        card = image.convert("RGBA").crop((38, 38, image.width - 38, image.height - 38))
    mask = Image.new("L", card.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *card.size), 38, fill=255)
    card.putalpha(mask)
    return card


def lay(table: Image.Image, piece: Image.Image, x: float, y: float, width: int, turn: float = 0) -> None:
    piece = piece.convert("RGBA").resize((width, width * piece.height // piece.width), Image.LANCZOS)
    padded = Image.new("RGBA", (piece.width + 120, piece.height + 120))
    padded.paste(piece, (60, 60))
    turned = padded.rotate(turn, Image.BICUBIC, expand=True)
    left, top = round(x - turned.width / 2), round(y - turned.height / 2)
    shadow = turned.getchannel("A").filter(ImageFilter.GaussianBlur(12)).point(lambda level: level * 2 // 5)
    table.paste("black", (left, top + 8), shadow)
    table.paste(turned, (left, top), turned)


def save(table: Image.Image, name: str) -> None:
    table.reduce(2).save(HERE / f"{name}.jpg", quality=88, subsampling=0, optimize=True)


def hand(out: Path, game: str) -> None:
    table, ids = Image.new("RGB", (WIDTH, 900), TABLE), HANDS[game].split()
    for place, id in enumerate(ids):
        away = place - (len(ids) - 1) / 2
        card = cut_out(out / game / "png" / f"{id}.png")
        lay(table, card, WIDTH / 2 + 428 * away, 405 + 9 * away**2, 480, -2.4 * away)
    save(table, game)


def pages(out: Path) -> None:
    table = Image.new("RGB", (WIDTH, 960), TABLE)
    for place, (name, number) in enumerate(PAGES):
        with pypdfium2.PdfDocument(out / name) as pdf:
            page = pdf[number].render(scale=2).to_pil()
        lay(table, page, WIDTH * (place + 0.55) / (len(PAGES) + 0.1), 475, 590)
    save(table, "pages")


def board_game(out: Path) -> None:
    table, folder = Image.new("RGB", (WIDTH, 1300), TABLE), out / "clover-hill"
    lay(table, Image.open(folder / "png/tokens/board.png"), 680, 650, 1160, 2)
    lay(table, Image.open(folder / "png/tokens/comb.png"), 1680, 960, 620, -3)
    for place, id in enumerate(("royal-reserve", "wildflower-blend", "waggle-dance")):
        card = cut_out(folder / f"png/{id}.png")
        lay(table, card, 1520 + 240 * place, 370 + 20 * place, card.width * 2 // 5, 6 - 7 * place)
    for place, name in enumerate(("deck-meadows", "standees", "box")):
        with pypdfium2.PdfDocument(folder / f"home/clover-hill-home-{name}-a4.pdf") as pdf:
            page = pdf[0].render(scale=2).to_pil()
        lay(table, page, (2440, 2900, 2680)[place], (400, 420, 900)[place], 480, (2, -3, 1)[place])
    save(table, "board-game")


def font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        FONTS / f"AlegreyaSans-{weight}.ttf", size, layout_engine=ImageFont.Layout.BASIC
    )


def stock_cards(folder: Path, style: str, ids: list[str], pictures: bool = True) -> Path:
    """Builds some of the tutorial's cards as `new` makes them, and gives the game's output folder."""
    root = folder / f"{style}-{pictures}" / "skerry-light"
    art = TUTORIAL / "layouts/art" if pictures else None
    deckwright.new(root, table=TUTORIAL / "cards/cards.xlsx", art=art, style=style)
    game = root / "cards/game.yaml"
    game.write_text(re.sub("emblem: .*", "emblem: lighthouse", game.read_text("utf-8")), "utf-8")
    options = deckwright.Options(papers=("letter",), backs="none", only=tuple(f"id={id}" for id in ids))
    if not deckwright.build(root=root, targets=("png", "bw"), options=options).ok:
        raise SystemExit(f"the style `{style}` has errors")
    return root / "build/game"


def spreadsheet(ids: list[str]) -> Image.Image:
    """Those cards' rows of the tutorial's table."""
    columns = {"Name": 290, "Kind": 130, "Oil cost": 160, "Cargo": 130, "Berths": 140, "Rules Text": 900}
    columns["Flavour"] = 540
    cards = {card.id: card.fields for card in deckwright.load("game", root=TUTORIAL).cards}
    rows = [[str(cards[id].get(name.lower().replace(" ", "_"), "")) for name in columns] for id in ids]
    sheet = Image.new("RGB", (sum(columns.values()), 62 * (len(rows) + 1)), "white")
    pen = ImageDraw.Draw(sheet)
    for down, row in enumerate([list(columns), *rows]):
        left, top = 0, 62 * down
        for text, width in zip(row, columns.values(), strict=True):
            pen.rectangle((left, top, left + width, top + 62), "white" if down else "#dfe8df", "#b9bfb9", 2)
            pen.text((left + 14, top + 31), text, "#222", font(38, "Regular" if down else "Bold"), "lm")
            left += width
    return sheet


def stock(folder: Path) -> None:
    styles = [style.name for style in deckwright.styles()]
    built = {style: stock_cards(folder, style, STOCK_CARDS) for style in styles}

    table = Image.new("RGB", (WIDTH, 1330), TABLE)
    pen = ImageDraw.Draw(table)
    lay(table, spreadsheet(STOCK_CARDS), 1225, 225, 2290)
    for place, id in enumerate(STOCK_CARDS[:3]):
        with Image.open(TUTORIAL / f"layouts/art/{id}.jpg") as picture:
            lay(table, picture, 2640 + 150 * place, 205 + 22 * place, 380, 7 - 7 * place)
    arrow = [(-26, 0), (26, 0), (26, 36), (60, 36), (0, 92), (-60, 36), (-26, 36)]
    pen.polygon([(WIDTH / 2 + x, 436 + y) for x, y in arrow], "#24466b")
    shown = [("classic", "backs/back"), *zip(["classic", *styles], STOCK_CARDS, strict=True)]
    for place, (style, id) in enumerate(shown):
        x = WIDTH / 2 + 516 * (place - 2.5)
        lay(table, cut_out(built[style] / f"png/{id}.png"), x, 895, 480)
        pen.text((x, 1280), style, "#555", font(44, "Italic"), "mm")
    save(table, "spreadsheet")

    table = Image.new("RGB", (WIDTH, 760), TABLE)
    for place, id in enumerate([*STOCK_CARDS, "backs/back"]):
        lay(table, cut_out(built["classic"] / f"png/{id}.png"), WIDTH / 2 + 520 * (place - 2.5), 376, 490)
    save(table, "../tutorial/cards")

    table = Image.new("RGB", (WIDTH, 1200), TABLE)
    for place, style in enumerate(styles):
        id = STOCK_CARDS[place]
        generated = stock_cards(folder, style, [id], pictures=False)
        with pypdfium2.PdfDocument(generated / "bw/game-bw-letter.pdf") as pdf:
            page = pdf[0].render(scale=300 / 72).to_pil()
        page.crop((112, 37, 938, 1163)).save(generated / "bw.png")  # the first card, with its bleed
        files = built[style] / f"png/{id}.png", generated / f"png/{id}.png", generated / "bw.png"
        for step, file in enumerate((*files, generated / "png/backs/back.png")):
            x = 230 + 1605 * (place % 2) + 378 * step
            lay(table, cut_out(file), x, 315 + 570 * (place // 2), 360)
    save(table, "styles")


def icons() -> None:
    files = sorted((HERE.parents[1] / "layouts/stock/icons").glob("*.svg"))
    sheet = Image.new("L", (1560, 125 * -(-len(files) // 13) + 15), "white")
    for place, file in enumerate(files):
        x, y = 60 + 120 * (place % 13), 20 + 125 * (place // 13)
        with Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path=str(file), width=64)))) as icon:
            sheet.paste(30, (x - 32, y), icon.getchannel("A"))
        ImageDraw.Draw(sheet).text((x, y + 86), file.stem, 60, font(22), "mm")
    sheet.save(HERE / "icons.png", optimize=True)


if __name__ == "__main__":
    icons()
    with tempfile.TemporaryDirectory() as folder:
        stock(Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        targets, options = ("png", "home", "bw", "manual"), deckwright.Options(papers=("a4",))
        report = deckwright.build(root=HERE.parents[1], targets=targets, out=folder, options=options)
        if not report.ok:
            raise SystemExit("a game has errors: run `deckwright check`")
        for game in HANDS:
            hand(Path(folder), game)
        pages(Path(folder))
        deckwright.build(
            root=HERE.parent / "board-game", targets=("png", "home"), out=folder, options=options
        )
        board_game(Path(folder))
