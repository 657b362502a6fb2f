"""The loops that run soma.py and rules.py at speed: sorting, buffers and compiling.

Edit any of it, and the next run compiles it again.
"""
