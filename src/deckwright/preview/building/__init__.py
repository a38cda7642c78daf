"""Builds that are started from the page."""
