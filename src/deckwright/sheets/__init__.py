"""Turns pieces into sheets for a home printer."""
