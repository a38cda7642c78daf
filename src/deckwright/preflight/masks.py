"""Turns a picture into a mask of the pixels that count."""

from PIL import Image


def marked(image: Image.Image, least: int) -> Image.Image:
    """White where any band is above `least`, and else black."""
    table = [0] * (least + 1) + [255] * (255 - least)
    return image.point(table * len(image.getbands())).convert("L").point([0] + [255] * 255)
