"""Turns SVG text into elements, with their styles and outlines worked out."""
