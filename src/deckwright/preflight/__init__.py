"""Turns the faces of a game into warnings of what would print badly."""
