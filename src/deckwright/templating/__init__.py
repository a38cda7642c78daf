"""Runs layouts, manuals and expressions in Jinja2's sandbox, and prints their values."""
