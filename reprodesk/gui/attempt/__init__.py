"""Attempts, timers and time spent."""
