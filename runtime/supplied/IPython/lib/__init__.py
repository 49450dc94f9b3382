"""The other names under which notebooks import from IPython."""
