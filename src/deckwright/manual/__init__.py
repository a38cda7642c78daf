"""Turns a game's Markdown manual into typeset pages and a web page."""
