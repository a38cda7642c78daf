"""Runs the setup's steps and the claims at each player count."""
