"""What a cell takes in from outside, recorded so that it can run again in the same way."""
