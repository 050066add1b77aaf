"""Replaces the usual hook, which would bundle every corpus on the builder. We use none."""
