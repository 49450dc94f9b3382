"""A rectangle with each pair of points as opposite corners."""

from ..options import REVEAL, STROKE
from ..points import read_pairs
from ..series import Kind

KIND = Kind(read_pairs, ("points",), STROKE | REVEAL)
