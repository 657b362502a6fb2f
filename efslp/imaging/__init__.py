"""Image steps: arrays in, arrays out."""
