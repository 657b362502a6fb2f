"""The player, charts and controls that the pages share."""
