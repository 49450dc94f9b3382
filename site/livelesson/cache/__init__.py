"""What builds keep for later builds: in the project's `.cache`, and in the user's own cache folder."""
