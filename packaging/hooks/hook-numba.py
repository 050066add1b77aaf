"""Replaces the usual hook, which expects the real numba and not our stand-in."""
