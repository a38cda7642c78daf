"""Turns faces into PDF files, and checks those that must be PDF/X."""
