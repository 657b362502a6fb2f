"""The one error that bad input raises."""


class InputError(ValueError):
    """A file, array or setting that cannot be used. Its one-line message names the cause."""
