"""Describes each printed piece (card, token or box panel) in one way, for every later stage."""
