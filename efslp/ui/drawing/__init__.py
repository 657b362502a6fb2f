"""The parts of the Your drawings page."""
