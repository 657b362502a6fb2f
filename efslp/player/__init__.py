"""A run's frames and the browser code that plays them. Nothing here imports Streamlit."""
