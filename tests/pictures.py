"""Small pictures for tests, and a frame to place them in."""

import io

import numpy
from PIL import Image, ImageDraw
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


def painting(seed=0, size=(1500, 2100), dark=False):
    """Clouds of colour, with detail at every scale. A dark one is mostly at the press's ink limit."""
    chance = numpy.random.default_rng(seed)
    pixels = numpy.zeros((size[1], size[0], 3))
    for across, contrast in ((3, 150), (20, 50), (100, 30), (size[0] // 3, 25)):
        noise = Image.fromarray(chance.integers(0, contrast, (across, across, 3), numpy.uint8))
        pixels += numpy.asarray(noise.resize(size, Image.Resampling.BICUBIC))
    return Image.fromarray(((pixels - 90) * 1.2 if dark else pixels).clip(0, 255).astype(numpy.uint8))


def line_art(size=(1500, 2100), paper="white"):
    """Rings and hatching with soft edges, as a drawing program exports them."""
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), paper)
    pen = ImageDraw.Draw(image)
    for step in range(40, 2 * max(size), 90):
        pen.circle(size, step, outline="black", width=7)
        pen.line((step, 0, 0, step), fill=(step % 256, 40, 160), width=5)
    return image.reduce(2)
