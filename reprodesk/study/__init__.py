"""Raff's survival analysis, on his data or a lab's own."""
