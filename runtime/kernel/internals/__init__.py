"""All that the kernel knows of CPython and Pyodide beyond their documentation.

tests/kernel/test_internals.py checks each assumption in Pyodide.
NumPy's internals are in compat/numpy/.
"""
