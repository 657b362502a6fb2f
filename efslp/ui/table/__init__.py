"""The parts of the Your table page."""
