"""Turns `style` and `design` into what a stock layout draws."""
