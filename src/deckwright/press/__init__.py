"""Turns faces into PDF: documents, sheets for home printers, and CMYK for the press."""
