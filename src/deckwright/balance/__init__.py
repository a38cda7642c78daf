"""Turns a game into the figures of its deck, and those and its odds into charts."""
