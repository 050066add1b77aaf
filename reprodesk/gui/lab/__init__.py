"""The Lab page, sharing and dual review."""
