"""Reads a PDF back without Deckwright's help: where things lie, what it holds, and its ink plates."""

import io
from typing import NamedTuple

import numpy
import pikepdf
from support import page_images

IDENTITY = pikepdf.Matrix()


def opened(pdf):
    return pikepdf.open(io.BytesIO(pdf if isinstance(pdf, bytes) else pdf.read_bytes()))


def saved(document, **options):
    file = io.BytesIO()
    document.save(file, **options)
    return file.getvalue()


def streams(document, subtype):
    return [o for o in document.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == subtype]


class Mark(NamedTuple):
    """Something painted. The matrix takes it to the page, in PDF's own space with y up."""

    operator: str
    colour: tuple[float, ...]
    matrix: pikepdf.Matrix
    points: tuple[tuple[float, float], ...] = ()


def marks(owner, matrix=IDENTITY):
    """Each fill, stroke, text, gradient and image of a page, in order, through its forms."""
    fill, stroke, stack, points, text = (), (), [], [], None
    for operands, operator in pikepdf.parse_content_stream(owner):
        name = str(operator)
        if name == "q":
            stack.append((matrix, fill, stroke))
        elif name == "Q":
            matrix, fill, stroke = stack.pop()
        elif name == "cm":
            matrix = pikepdf.Matrix(*operands) @ matrix
        elif name == "Tm":
            text = pikepdf.Matrix(*operands)
        elif name in ("g", "rg", "k"):
            fill = tuple(map(float, operands))
        elif name in ("G", "RG", "K"):
            stroke = tuple(map(float, operands))
        elif name in ("m", "l", "c"):
            points.append(matrix.transform((float(operands[-2]), float(operands[-1]))))
        elif name in ("f", "f*", "S", "sh", "n"):
            if name != "n":
                yield Mark(name, stroke if name == "S" else fill, matrix, tuple(points))
            points = []
        elif name in ("TJ", "Tj"):
            yield Mark("text", fill, text @ matrix)
        elif name == "Do":
            target = owner.Resources.XObject[operands[0]]
            yield from marks(target, matrix) if target.Subtype == "/Form" else [Mark("image", (), matrix)]


def page_marks(pdf, *operators):
    with opened(pdf) as document:
        return [
            [m for m in marks(page) if not operators or m.operator in operators] for page in document.pages
        ]


def plates(pdf, dpi=100):
    """For each page of a CMYK file, an array of rows, columns and the four inks in percent.

    Each ink is turned into a grey copy of the file and rendered, so no colour conversion takes part.
    """
    rendered = [page_images(_plate(pdf, ink), dpi) for ink in range(4)]
    return [
        100 - numpy.stack([numpy.asarray(image)[:, :, 0] for image in page], axis=2) / 2.55
        for page in zip(*rendered, strict=True)
    ]


def image_inks(image):
    """Rows, columns and four inks from 0 to 255, as a reader decodes them."""
    data = image.read_bytes(pikepdf.StreamDecodeLevel.all)
    return numpy.frombuffer(data, numpy.uint8).reshape(int(image.Height), int(image.Width), 4)


def _plate(pdf, ink):
    with opened(pdf) as document:
        for stream in [*streams(document, "/Form"), *(page.Contents for page in document.pages)]:
            instructions = [
                ([1 - operands[ink]], pikepdf.Operator("g" if str(operator) == "k" else "G"))
                if str(operator) in ("k", "K")
                else (operands, operator)
                for operands, operator in pikepdf.parse_content_stream(stream)
            ]
            stream.write(pikepdf.unparse_content_stream(instructions))
        for image in streams(document, "/Image"):
            assert image.ColorSpace == "/DeviceCMYK"
            image.write((255 - image_inks(image)[:, :, ink]).tobytes())
            image.ColorSpace = pikepdf.Name.DeviceGray
        for entry in (o for o in document.objects if isinstance(o, pikepdf.Dictionary)):
            if "/ShadingType" in (entry := entry.Shading if "/PatternType" in entry else entry):
                entry.ColorSpace = pikepdf.Name.DeviceGray
                for function in entry.Function.Functions:
                    function.C0, function.C1 = [1 - function.C0[ink]], [1 - function.C1[ink]]
        return saved(document)
