"""Import, export and reports."""
