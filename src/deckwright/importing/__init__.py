"""Turns a spreadsheet and a folder of pictures into a game file; and a link into a spreadsheet."""
