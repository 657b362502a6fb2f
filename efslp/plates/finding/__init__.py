"""From a photo to the rows that may be a plate's."""
