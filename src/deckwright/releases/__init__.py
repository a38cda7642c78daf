"""Turns a game into a record of what it prints, and two records into what must be printed again."""
