"""The functions that a manual's template can call."""
