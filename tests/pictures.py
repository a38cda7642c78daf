"""Small pictures for tests, and a frame to place them in."""

import io

from PIL import Image
from pytest import approx

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
PLACE = '<image href="{}" x="40" y="40" width="100" height="100" {}/>'


def halves(size=(1000, 500)):
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def near(colour, within=12):
    return approx(colour, abs=within)
