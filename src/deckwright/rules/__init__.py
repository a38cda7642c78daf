"""Turns a game into role counts, setup ledgers and findings."""
