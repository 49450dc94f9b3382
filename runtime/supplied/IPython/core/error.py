"""The error that helper modules raise from their magics."""


class UsageError(Exception):
    pass
