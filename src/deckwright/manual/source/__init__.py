"""Turns a manual's template and Markdown into blocks."""
