"""Describes the arguments of magics, which a cell never calls."""


def argument(*names, **options):
    return lambda function: function


magic_arguments = argument


def parse_argstring(magic, line):
    raise NotImplementedError("Magics need IPython, and this cell runs in plain Python.")
