"""Turns a game file, and those that it extends, into one tree that remembers file and line."""
