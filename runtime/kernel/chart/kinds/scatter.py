"""A marker at each point."""

from ..options import MARKER, REVEAL
from ..points import read_points
from ..series import Kind

KIND = Kind(read_points, ("points",), MARKER | REVEAL, aliases=("points", "dots"))
