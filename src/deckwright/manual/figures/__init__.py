"""Draws a manual's pictures: cards, the map, the table and the cover."""
