"""Runs cells: their shared script, imports, files and event loop."""
