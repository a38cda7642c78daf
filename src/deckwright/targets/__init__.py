"""Turns a checked game into files: a module a target, each with a function `write(job)`."""

TARGETS = ("home", "bw", "drivethru", "proof", "gamecrafter", "mpc", "manual", "kit", "png", "svg", "tts")
DEFAULT_TARGETS = ("home", "bw", "drivethru", "manual")
