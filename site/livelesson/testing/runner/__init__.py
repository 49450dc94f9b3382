"""`livelesson test`: builds a course, tries it in a browser, and reports."""
