"""Turns a checked setup into tables and sample deals."""
