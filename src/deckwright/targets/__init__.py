"""Turns a checked game into files: a module a target."""
