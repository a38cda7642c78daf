"""Turns parsed elements into items, or into a bitmap where vectors cannot hold them."""
