"""The inner loops, compiled by Numba. Read soma, rules, learning and loop, in that order.

The symbols are those of docs/algorithm.md. Edit any of it, and the next run compiles it again.
"""
