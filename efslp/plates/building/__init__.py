"""Render plates, and train the shipped models on them."""
