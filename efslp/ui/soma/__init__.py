"""The views of the Inside a soma page."""
