"""After `init_printing()`, a notebook also typesets collections of expressions, such as `solve()` gives."""

import sys
from typing import Any


def collection_latex(value: object) -> str | None:
    sympy = sys.modules["sympy"]

    def is_maths(item: Any) -> bool:
        if type(item) in (list, tuple, set, dict):
            return all(map(is_maths, item.items() if type(item) is dict else item))
        return type(item) in (int, float) or isinstance(item, sympy.Basic | sympy.MatrixBase)

    try:
        if type(value) in (list, tuple, set, dict) and is_maths(value):
            return rf"$\displaystyle {sympy.latex(value)}$"
    except RecursionError:  # A list may hold itself.
        pass
    return None
