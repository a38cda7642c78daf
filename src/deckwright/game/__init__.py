"""Turns YAML and tables into a typed, frozen game that remembers file and line."""
