"""Turns numbers and data into PDF's syntax."""

from collections.abc import Iterable

from zlib_ng import zlib_ng


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def precise(values: Iterable[float]) -> str:
    """For matrices and whatever else a later scale may magnify."""
    return " ".join([f"{value:.7f}".rstrip("0").rstrip(".") for value in values])


def stream(entries: str, data: bytes, encoding: str = "") -> bytes:
    """A stream object. `data` is deflated, unless `encoding` says how it is already packed."""
    if not encoding:
        data = zlib_ng.compress(data, 4)
    head = f"<<{entries}{encoding or '/Filter/FlateDecode'}/Length {len(data)}>>stream\n"
    return b"%b%b\nendstream" % (head.encode(), data)
