"""A vertical line across the chart at each x."""

from ..options import STROKE
from ..points import values_column
from ..series import Kind

KIND = Kind(lambda series, axes: {"values": values_column(series, axes, axes.x)}, ("values",), STROKE)
