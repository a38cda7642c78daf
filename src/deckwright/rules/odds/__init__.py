"""Turns a question about the piles into its odds: exact where they can be counted, or else estimated."""
