"""Tracebacks for learners, and plain explanations."""
