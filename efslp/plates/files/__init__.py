"""Many files at once, and their readings as pictures and tables."""
