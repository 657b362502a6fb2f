"""The network: its cuts, rules and criteria, the trainer, and model files."""
