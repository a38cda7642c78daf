"""Turns rich text, a font and a box into placed glyph runs."""
