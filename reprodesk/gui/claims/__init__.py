"""Claims, obstacles and reports."""
