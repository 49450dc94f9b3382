"""A cell has no magics, so a helper module that defines some keeps them as plain functions."""


def register_line_magic(function):
    return function if callable(function) else register_line_magic


register_cell_magic = register_line_cell_magic = register_line_magic
