"""Says in plain words what can be built, and turns a page's request into the options of a build."""

from typing import Any, NamedTuple, get_args

from deckwright.targets import SHOP_TARGETS, TARGETS
from deckwright.targets.shared.job import Backs, Options
from deckwright.units import MM, PAPERS
from deckwright.workers import usable_cores

# Under each heading, each target with its name and what it is.
_CHOICES = {
    "Print at home": {
        "home": ("Sheets in colour", "Cards, tokens and the box, to cut out"),
        "bw": ("Sheets in one ink", "For a quick test, or a laser printer"),
        "manual": ("Rulebook", "As pages, as a booklet and for the screen"),
        "kit": ("Playtest kit", "One PDF with all that a tester prints"),
    },
    "Order from a shop": {
        "drivethru": ("DriveThruCards", "A PDF for their press"),
        "gamecrafter": ("The Game Crafter", "Pictures to upload, and an order list"),
        "mpc": ("MakePlayingCards", "Pictures to upload, and an order list"),
        "proof": ("Proof", "Each card in press colours, to check first"),
    },
    "Play online": {
        "vtt": ("VirtualTabletop", "A table that deals itself, free in a browser"),
        "tts": ("Tabletop Simulator", "A saved object with the whole game"),
        "web": ("Web site", "The cards and rules, to put anywhere"),
    },
    "Show and study": {
        "png": ("Card pictures", "A PNG file of each card"),
        "svg": ("Card drawings", "An SVG file of each card, to edit"),
        "balance": ("Balance report", "Charts of the deck and its odds, as a PDF"),
    },
}
TARGET_NAMES = {target: name for group in _CHOICES.values() for target, (name, _) in group.items()}


class BuildOrder(NamedTuple):
    """All that a page may ask for. It cannot say where files go."""

    game: str
    targets: list[str]
    options: Options


def choices() -> list[dict[str, Any]]:
    return [
        {
            "title": title,
            "targets": [
                {"id": target, "name": name, "about": about, "shop": target in SHOP_TARGETS}
                for target, (name, about) in group.items()
                if target in TARGETS
            ],
        }
        for title, group in _CHOICES.items()
    ]


def read_order(asked: object) -> BuildOrder:
    """Raises ValueError for anything that the page would not send."""
    match asked:
        case {
            "game": str(game),
            "targets": [_, *_] as targets,
            "paper": str(paper),
            "backs": str(backs),
            "offset": [int() | float() as right, int() | float() as down],
            "draft": bool(draft),
            **rest,
        } if not rest and paper in PAPERS and backs in ("", *get_args(Backs)):
            wanted = [target for target in TARGETS if target in targets]
            kind = next((it for it in get_args(Backs) if it == backs), None)
            offset, jobs = (right * MM, down * MM), usable_cores()
            if len(wanted) == len(targets):
                options = Options(papers=(paper,), backs=kind, back_offset=offset, draft=draft, jobs=jobs)
                return BuildOrder(game, wanted, options)
    raise ValueError("that is not a build which the page offers")
