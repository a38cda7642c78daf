"""Turns faces into PDF: sheets, CMYK and PDF/X."""
