"""A horizontal line across the chart at each y."""

from ..options import STROKE
from ..points import values_column
from ..series import Kind

KIND = Kind(lambda series, axes: {"values": values_column(series, axes, axes.y)}, ("values",), STROKE)
