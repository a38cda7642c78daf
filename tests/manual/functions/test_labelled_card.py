"""A card with its parts named."""

from itertools import combinations

import pypdfium2
from support import page_images, svg

FACE = svg(
    '<rect width="100%" height="100%" fill="#00f"/><text x="75%" y="80%" font-size="12" fill="#fff">Cost</text>'
)
PARTS = "{'Alpha': [10, 10], 'Beta': [12, 11], 'Gamma': [14, 12], 'Price': 'cost'}"


def test_each_label_stands_clear_beside_its_part_with_a_line_to_it(market):
    game = market(
        f"{{{{ labelled_card('sun-3', {PARTS}) }}}}", files={"layouts/market/face.svg": FACE}
    ).build()
    page = page_images(game.file())[0]
    blue = [
        (x, y)
        for x in range(page.width)
        for y in range(page.height // 2)
        if page.getpixel((x, y)) == (0, 0, 255)
    ]
    (left, top), (right, bottom) = ([edge(axis) for axis in zip(*blue, strict=True)] for edge in (min, max))
    with pypdfium2.PdfDocument(game.file()) as pdf:
        text = pdf[0].get_textpage()
        boxes = {
            word: text.get_charbox(text.search(word).get_next()[0])
            for word in ("Alpha", "Beta", "Gamma", "Price", "Cost")
        }
    cost, price = boxes.pop("Cost"), boxes.pop("Price")
    assert price[0] > right and abs(price[1] - cost[1]) < 4
    assert all(box[2] < left for box in boxes.values())
    assert all(one[1] > other[3] for one, other in combinations(boxes.values(), 2))
    y = round(top + 0.1 * (bottom - top))
    assert all(page.getpixel((x, y))[0] > 50 for x in range(left, left + (right - left) // 10))
    assert "3 of Sun; Alpha; Beta; Gamma; Price" in game.web.values("aria-label")
