"""Users' tables: reading them, turning their columns into inputs, and writing results."""
