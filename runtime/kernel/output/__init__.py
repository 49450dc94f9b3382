"""What a cell shows: text, values, figures and files."""
