"""An arrow for each pair of points, or from each plain point to the next."""

from ..options import REVEAL, STROKE
from ..points import read_pairs
from ..series import Kind

KIND = Kind(
    lambda series, axes: read_pairs(series, axes, paths=True),
    ("points",),
    STROKE | REVEAL,
    aliases=("vector",),
)
