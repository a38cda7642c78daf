"""Turns a piece, its layout and an ink into a face."""
