"""From a row to its text and its score."""
