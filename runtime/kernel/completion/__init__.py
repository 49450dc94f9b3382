"""Completions and signatures for the editor."""
