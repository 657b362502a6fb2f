"""Rendered characters, bands and scenes: all that the shipped models ever learn from."""
