"""Turns SVG into the items of a face."""
