"""Turns a `<text>` element into what the typesetter takes, and places its lines."""
