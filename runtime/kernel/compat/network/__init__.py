"""HTTP by way of the browser or the site's own copies, and plain refusals of all else."""
