"""The stock styles and icons, which are ordinary files under `layouts/stock/`."""

from deckwright.project import BUNDLED

STYLES = {
    "classic": "A framed trading card",
    "full-art": "A picture from edge to edge, under a see-through panel",
    "modern": "Clean and flat; it suits text alone too",
    "prototype": "Plain and quick to read; it spares ink",
}
SIDES = {"layout": "face.svg", "back": "back.svg", "box": "box.svg"}  # the keys that a style fills in


def stock_icons() -> dict[str, str]:
    """Each icon's file under `layouts/`, by its name."""
    paths = sorted((BUNDLED / "layouts/stock/icons").glob("*.svg"))
    return {path.stem: f"stock/icons/{path.name}" for path in paths}
