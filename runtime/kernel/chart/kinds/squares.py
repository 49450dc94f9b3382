"""A square with each pair of points as one side."""

from ..options import REVEAL, STROKE
from ..points import read_pairs
from ..series import Kind

KIND = Kind(read_pairs, ("points",), STROKE | REVEAL)
