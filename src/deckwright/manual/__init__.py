"""Turns Markdown, the game and its faces into a manual."""
