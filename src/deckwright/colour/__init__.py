"""Turns a face's colours into grey or CMYK, and flattens its transparency for the press."""
