"""`livelesson import`: turns Jupyter notebooks into lessons."""
