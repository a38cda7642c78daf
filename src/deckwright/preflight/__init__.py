"""Turns faces into findings about how they will print."""
