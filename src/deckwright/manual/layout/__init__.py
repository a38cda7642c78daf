"""Turns blocks into rows, and rows into pages."""
