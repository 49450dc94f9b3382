"""A straight line for each pair of points."""

from ..options import REVEAL, STROKE
from ..points import read_pairs
from ..series import Kind

KIND = Kind(read_pairs, ("points",), STROKE | REVEAL)
