"""Measures a layout's parts, and rewrites those that follow from their sizes as plain SVG."""
