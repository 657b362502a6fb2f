"""Data to train on, and how it becomes memberships."""
