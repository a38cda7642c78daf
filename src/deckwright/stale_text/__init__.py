"""Turns a game and its earlier versions into warnings of prose that still has an old name or number."""
