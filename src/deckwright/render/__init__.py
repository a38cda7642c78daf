"""Turns a card, its layout and an ink into a face."""
