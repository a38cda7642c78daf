"""Turns a manual into PDF files and a web page."""
