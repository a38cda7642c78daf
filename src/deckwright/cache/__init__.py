"""Keeps costly results on disk, each under a key that holds all that made it."""
