"""Draws the README's pictures from the games as they stand. Run it with `make pictures`."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

import deckwright

HERE = Path(__file__).resolve().parent
TABLE = "#e9e4d8"
WIDTH = 3200  # drawn at twice the size that is saved
HANDS = {
    "renown": "backs/back vae-8 pyrae-6 aerae-9 terrae-6 hydrae-8 vitae-6",
    "badger": "backs/back stars-7 clubs-fool moons-wizard flowers-queen hearts-monster coins-0",
    "scions": "bats-castle diamonds-ace spades-monster hearts-king coins-sorceress clubs-hero flowers-3",
}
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


if __name__ == "__main__":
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
