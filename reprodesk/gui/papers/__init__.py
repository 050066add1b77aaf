"""The Papers page and its table."""
