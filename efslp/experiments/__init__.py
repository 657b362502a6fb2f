"""Measurements: the paper's tables, and the reader's score on labelled plates."""
