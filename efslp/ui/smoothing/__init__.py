"""The views of the Smoothing and edges page, which follows the paper's Fig. 2."""
