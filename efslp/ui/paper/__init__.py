"""The parts of the page named The paper."""
