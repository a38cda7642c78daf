"""Turns CSV, TSV, XLSX and ODS files into rows of fields."""
