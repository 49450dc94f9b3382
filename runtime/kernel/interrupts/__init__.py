"""Stop, and waiting for the page."""
