"""The Markdown side: finds cells, questions and maths, and leaves placeholders of them in the HTML."""
