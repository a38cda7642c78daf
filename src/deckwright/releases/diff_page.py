"""Turns a comparison into one web page, with the old and new faces side by side."""

import base64
from collections.abc import Callable
from importlib import resources

from jinja2 import Environment, StrictUndefined

from deckwright.releases.comparison import HEADINGS, Comparison

FindPicture = Callable[[str], bytes | None]  # by a face's hash


def diff_page(comparison: Comparison, sides: tuple[str, str], picture: FindPicture) -> str:
    """`sides` label the old and the new pictures. The page needs no other file, and has no script."""

    def source(name: str) -> str:
        data = picture(name) if name else None
        return f"data:image/webp;base64,{base64.b64encode(data).decode()}" if data else ""

    old, new = comparison.old.facts, comparison.new.facts
    cards = [card for card in comparison.cards if "back" in card.sides and card.before and card.now]
    backs = dict.fromkeys((card.before.back, card.now.back) for card in cards if card.before and card.now)
    tokens = {
        f'token "{id}"': [(old.get((kind, id), {}).get(side, ""), now) for side, now in fact.items()]
        for (kind, id), fact in new.items()
        if kind == "token"
    }
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string((resources.files(__package__) / "diff_page.html").read_text("utf-8"))
    return template.render(
        comparison=comparison, headings=HEADINGS, sides=sides, source=source, backs=backs, tokens=tokens
    )
