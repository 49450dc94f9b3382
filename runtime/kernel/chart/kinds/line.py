"""A line through points, in the order given."""

from ..options import MARKER, REVEAL, STROKE
from ..points import read_points
from ..series import Kind
from ..values import flag

KIND = Kind(read_points, ("points",), {**STROKE, "markers": flag, **MARKER, **REVEAL})
