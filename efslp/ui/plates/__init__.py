"""What the pages about plates share."""
