"""Finds what a pile can hold over every possible shuffle."""
