"""The step over built pages that turns placeholders into a working site."""
