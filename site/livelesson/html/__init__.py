"""The HTML of cells, questions and saved results, which reads well before the page's script arrives."""
