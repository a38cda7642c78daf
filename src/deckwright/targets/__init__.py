"""Turns a checked game into files: a module a target, each with a function `write(job)`.

A slow one has `parts(job)` in its place, which lists functions like it that may run in any process. It may
also have `prepare(cards, renderer, pdfs, options)`, which fills the cache while those cards are at hand.
"""

TARGETS = (
    "home",
    "bw",
    "drivethru",
    "proof",
    "gamecrafter",
    "mpc",
    "manual",
    "kit",
    "png",
    "svg",
    "tts",
    "vtt",
    "web",
    "balance",
)
DEFAULT_TARGETS = ("home", "bw", "drivethru", "manual")
SHOP_TARGETS = ("drivethru", "proof", "gamecrafter", "mpc")  # which a draft may not have
