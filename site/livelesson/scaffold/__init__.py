"""`livelesson new`: the starter course, whose files are in `course`."""
