"""The runs that Train offers and the lessons made of them, for the dashboard and for a site."""
